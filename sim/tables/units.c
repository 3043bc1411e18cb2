#include "tables/units.h"

#include "base/hash.h"

void units_destroy(struct units *units, struct memory *memory) {
    array_free(memory, &units->all);
    array_free(memory, &units->vacant);
}

bool units_copy(struct units *units, const struct units *source, struct memory *memory) {
    struct units copy = *source;
    bool copied = array_copy(memory, &units->all, &source->all) &&
                  array_copy(memory, &units->vacant, &source->vacant) && units_reserve(units, memory, 0);
    copy.all = units->all;
    copy.vacant = units->vacant;
    *units = copy;
    return copied;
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

// Adds a unit's shares to the digests or, with a sign of -1, takes them out.
static void tally_identity(struct units *units, int index, int sign) {
    const struct unit *unit = unit_at(units, index);
    uint64_t digest = hash_number(scramble((uint64_t)index << 32 | unit->generation), unit->user_data);
    digest = hash_number(digest, (uint64_t)unit->number << 32 | (uint32_t)unit->type);
    units->digest += (uint64_t)sign * hash_point(digest, vec(unit->speed_scale, unit->team));
}

static void tally_orders(struct units *units, int index, int sign) {
    const struct unit *unit = unit_at(units, index);
    uint64_t digest = scramble((uint64_t)index << 32 | unit->stage);
    digest = hash_number(digest, (uint64_t)(uint32_t)unit->order << 32 | (uint32_t)unit->queue);
    units->orders_digest += unit->order == NONE ? 0 : (uint64_t)sign * hash_point(digest, unit->own_point);
}

int units_add(struct units *units, int type, int team, uint64_t user_data) {
    int index = pool_take(&units->all, &units->vacant);
    struct unit *unit = &units->all.items[index];
    *unit = blank_unit(unit->generation == UINT32_MAX ? 1 : unit->generation + 1);
    unit->phase = PHASE_IDLE;
    unit->number = units->spawned++;
    unit->user_data = user_data;
    unit->type = type;
    unit->team = (uint8_t)team;
    unit->speed_scale = 1.0f;
    tally_identity(units, index, 1);
    return index;
}

void units_remove(struct units *units, int index) {
    tally_identity(units, index, -1);
    units->all.items[index] = blank_unit(units->all.items[index].generation);
    pool_give_back(&units->vacant, index);
}

void units_set_user_data(struct units *units, int index, uint64_t user_data) {
    tally_identity(units, index, -1);
    units->all.items[index].user_data = user_data;
    tally_identity(units, index, 1);
}

void units_set_speed_scale(struct units *units, int index, float scale) {
    tally_identity(units, index, -1);
    units->all.items[index].speed_scale = scale;
    tally_identity(units, index, 1);
}

void units_redefine(struct units *units, int index, int type, int team) {
    tally_identity(units, index, -1);
    units->all.items[index].type = type;
    units->all.items[index].team = (uint8_t)team;
    tally_identity(units, index, 1);
}

void units_set_order(struct units *units, int index, int order, throng_vec2 own_point, int stage) {
    tally_orders(units, index, -1);
    units->all.items[index].order = order;
    units->all.items[index].own_point = own_point;
    units->all.items[index].stage = (uint16_t)stage;
    tally_orders(units, index, 1);
}

void units_set_queue(struct units *units, int index, int queue) {
    tally_orders(units, index, -1);
    units->all.items[index].queue = queue;
    tally_orders(units, index, 1);
}

void units_set_phase(struct units *units, int index, enum phase phase) {
    units->all.items[index].phase = (uint8_t)phase;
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

static void archive_unit(struct unit *unit, struct archive *archive) {
    archive_u32(archive, &unit->number);
    archive_u64(archive, &unit->user_data);
    archive_int(archive, &unit->type, 0, INT32_MAX);
    unit->team = (uint8_t)archive_narrow(archive, unit->team, 0, THRONG_MAX_TEAMS - 1);
    archive_float(archive, &unit->speed_scale, 0.0f, 100.0f);
    archive_int(archive, &unit->order, NONE, INT32_MAX);
    archive_int(archive, &unit->queue, NONE, INT32_MAX);
    archive_point(archive, &unit->own_point);
    unit->stage = (uint16_t)archive_narrow(archive, unit->stage, 0, UINT16_MAX);
}

static void adopt(struct units *units, int index, struct unit unit, bool alive) {
    unit.phase = alive ? PHASE_IDLE : PHASE_NONE;
    units->all.items[index] = unit;
    if (!alive) {
        pool_give_back(&units->vacant, index);
        return;
    }
    tally_identity(units, index, 1);
    tally_orders(units, index, 1);
}

void units_archive(struct units *units, struct memory *memory, struct archive *archive) {
    archive_u32(archive, &units->spawned);
    archive_length(archive, memory, &units->all, sizeof(uint32_t) + 1);
    if (archive->reading && !archive_allocated(archive, units_reserve(units, memory, 0)))
        return;
    for (int i = 0; i < units->all.count; i++) {
        struct unit unit = archive->reading ? blank_unit(0) : units->all.items[i];
        bool alive = unit_is_alive(&unit);
        archive_u32(archive, &unit.generation);
        archive_bool(archive, &alive);
        if (alive)
            archive_unit(&unit, archive);
        if (archive->reading)
            adopt(units, i, unit, alive);
    }
}

void units_archive_working(struct units *units, struct archive *archive) {
    for (struct unit *unit = units->all.items; unit < array_end(&units->all); unit++) {
        if (!unit_is_alive(unit))
            continue;
        int phase = archive_narrow(archive, unit->phase, PHASE_IDLE, PHASE_COUNT - 1);
        if (archive->reading)
            unit->phase = (uint8_t)phase;
        archive_int(archive, &unit->destination, NONE, INT32_MAX);
        archive_int(archive, &unit->slot, NONE, INT32_MAX);
        archive_int(archive, &unit->path, NONE, INT32_MAX);
        archive_point(archive, &unit->place);
    }
}
