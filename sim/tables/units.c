#include "tables/units.h"

#include "base/hash.h"
#include "crowd/traffic.h"

void units_destroy(struct units *units, struct memory *memory) {
    array_free(memory, &units->all);
    array_free(memory, &units->vacant);
}

bool units_reserve(struct units *units, struct memory *memory, int more) {
    return pool_reserve(memory, &units->all, &units->vacant, more);
}

static struct unit blank_unit(uint32_t generation) {
    return (struct unit){.generation = generation,
                         .order = NONE,
                         .queue = NONE,
                         .destination = NONE,
                         .slot = NONE,
                         .path = NONE};
}

int units_add(struct units *units, float speed, uint64_t user_data) {
    int index = pool_take(&units->all, &units->vacant);
    struct unit *unit = &units->all.items[index];
    *unit = blank_unit(unit->generation == UINT32_MAX ? 1 : unit->generation + 1);
    unit->state = UNIT_ALIVE;
    unit->number = units->spawned++;
    unit->user_data = user_data;
    unit->speed = speed;
    unit->speed_scale = 1.0f;
    return index;
}

void units_remove(struct units *units, int index) {
    units->all.items[index] = blank_unit(units->all.items[index].generation);
    pool_give_back(&units->vacant, index);
}

void units_note_traits(struct units *units, uint64_t user_data, const float *traits, size_t size) {
    units->digest = hash_bytes(hash_number(units->digest, user_data), traits, size);
}

void units_set_user_data(struct units *units, int index, uint64_t user_data) {
    units->all.items[index].user_data = user_data;
    units->digest = hash_number(units->digest + (uint64_t)index, user_data);
}

void units_set_speed_scale(struct units *units, int index, float scale) {
    units->all.items[index].speed_scale = scale;
    units->digest = hash_point(units->digest + (uint64_t)index, vec(scale, 0.0f));
}

void units_change_state(struct units *units, int index, int set, int clear) {
    units->all.items[index].state = (uint16_t)((units->all.items[index].state & ~clear) | set);
}
void units_set_order(struct units *units, int index, int order) {
    units->all.items[index].order = order;
}
void units_set_own_point(struct units *units, int index, throng_vec2 point) {
    units->all.items[index].own_point = point;
}
void units_set_queue(struct units *units, int index, int queue) {
    units->all.items[index].queue = queue;
}
void units_set_stage(struct units *units, int index, int stage) {
    units->all.items[index].stage = (uint16_t)stage;
}
void units_set_destination(struct units *units, int index, int destination) {
    units->all.items[index].destination = destination;
}
void units_set_slot(struct units *units, int index, int slot) {
    units->all.items[index].slot = slot;
}
void units_set_place(struct units *units, int index, throng_vec2 place) {
    units->all.items[index].place = place;
}
void units_set_path(struct units *units, int index, int path) {
    units->all.items[index].path = path;
}

static int narrow(struct archive *archive, int value, int low, int high) {
    archive_int(archive, &value, low, high);
    return value;
}

static void archive_unit(struct unit *unit, struct course *course, struct archive *archive) {
    archive_u32(archive, &unit->number);
    archive_u64(archive, &unit->user_data);
    int *links[] = {&unit->order, &unit->queue, &unit->destination, &unit->slot, &unit->path};
    for (int i = 0; i < COUNT_OF(links); i++)
        archive_int(archive, links[i], NONE, INT32_MAX);
    archive_point(archive, &unit->own_point);
    archive_point(archive, &unit->place);
    archive_point(archive, &course->review_position);
    archive_float(archive, &course->best_remaining, 0.0f, INFINITY);
    archive_float(archive, &unit->speed, 0.0f, THRONG_MAX_SPEED);
    archive_float(archive, &unit->speed_scale, 0.0f, 100.0f);
    archive_u32(archive, &course->review_tick);
    archive_u32(archive, &course->progress_tick);
    unit->stage = (uint16_t)narrow(archive, unit->stage, 0, UINT16_MAX);
    archive_bytes(archive, &course->stalls, 1);
    archive_bytes(archive, &course->returns, 1);
    course->swerve = (int8_t)narrow(archive, course->swerve, -MAX_SWERVE, MAX_SWERVE);
}

// The course's flags share a word with the unit's.
static void archive_state(struct unit *unit, struct course *course, struct archive *archive) {
    int bits = course->leg << 3 | course->needs_field << 5 | course->returning << 6 | course->planning << 7 |
               course->in_range << 8 | course->funnelled << 10;
    bits = narrow(archive, unit_is_alive(unit) ? unit->state | bits : 0, 0, (1 << 11) - 1);
    unit->state = (uint16_t)(bits & (UNIT_ALIVE | UNIT_UNDER_WAY | UNIT_HAS_PLACE | UNIT_CHOSE_AREA));
    course->leg = (uint8_t)min_int(bits >> 3 & 3, LEG_OWN_PATH);
    course->needs_field = bits >> 5 & 1;
    course->returning = bits >> 6 & 1;
    course->planning = bits >> 7 & 1;
    course->in_range = bits >> 8 & 1;
    course->funnelled = bits >> 10 & 1;
}

void units_archive(struct units *units, struct courses *courses, struct memory *memory,
                   struct archive *archive) {
    archive_u32(archive, &units->spawned);
    archive_u64(archive, &units->digest);
    archive_length(archive, memory, &units->all, 2 * sizeof(uint32_t));
    if (archive->reading &&
        !archive_allocated(archive, units_reserve(units, memory, 0) &&
                                        courses_reserve(courses, memory, units->all.count)))
        return;
    for (int i = 0; i < units->all.count; i++) {
        struct unit unit = archive->reading ? blank_unit(0) : units->all.items[i];
        struct course course = archive->reading ? (struct course){0} : *course_at(courses, i);
        archive_u32(archive, &unit.generation);
        archive_state(&unit, &course, archive);
        if (unit_is_alive(&unit))
            archive_unit(&unit, &course, archive);
        if (!archive->reading)
            continue;
        units->all.items[i] = unit;
        courses_add(courses, i);
        *course_to_edit(courses, i) = course;
        if (!unit_is_alive(&unit))
            units_remove(units, i);
    }
}
