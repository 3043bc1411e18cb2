#include "world/roster.h"

#include "crowd/traffic.h"

void roster_destroy(struct roster *roster, struct memory *memory) {
    array_free(memory, &roster->units);
    array_free(memory, &roster->vacant);
}

static struct unit blank_unit(uint32_t generation) {
    return (struct unit){.generation = generation,
                         .order = NONE,
                         .queue = NONE,
                         .destination = NONE,
                         .slot = NONE,
                         .path = NONE};
}

int roster_add(struct roster *roster, float speed, uint64_t user_data) {
    int index = pool_take(&roster->units, &roster->vacant);
    struct unit *unit = &roster->units.items[index];
    *unit = blank_unit(unit->generation == UINT32_MAX ? 1 : unit->generation + 1);
    unit->state = UNIT_ALIVE;
    unit->number = roster->spawned++;
    unit->user_data = user_data;
    unit->speed = speed;
    unit->speed_scale = 1.0f;
    return index;
}

void roster_remove(struct roster *roster, int index) {
    roster->units.items[index] = blank_unit(roster->units.items[index].generation);
    pool_give_back(&roster->vacant, index);
}

static int narrow(struct archive *archive, int value, int low, int high) {
    archive_int(archive, &value, low, high);
    return value;
}

static void archive_unit(struct unit *unit, struct archive *archive) {
    archive_u32(archive, &unit->number);
    archive_u64(archive, &unit->user_data);
    int *links[] = {&unit->order, &unit->queue, &unit->destination, &unit->slot, &unit->path};
    for (int i = 0; i < COUNT_OF(links); i++)
        archive_int(archive, links[i], NONE, INT32_MAX);
    archive_point(archive, &unit->point);
    archive_point(archive, &unit->place);
    archive_point(archive, &unit->mark);
    archive_float(archive, &unit->best_remaining, 0.0f, INFINITY);
    archive_float(archive, &unit->speed, 0.0f, THRONG_MAX_SPEED);
    archive_float(archive, &unit->speed_scale, 0.0f, 100.0f);
    archive_u32(archive, &unit->review_tick);
    archive_u32(archive, &unit->progress_tick);
    unit->stage = (uint16_t)narrow(archive, unit->stage, 0, UINT16_MAX);
    archive_bytes(archive, &unit->stalls, 1);
    archive_bytes(archive, &unit->returns, 1);
    unit->swerve = (int8_t)narrow(archive, unit->swerve, -MAX_SWERVE, MAX_SWERVE);
}

void roster_archive(struct roster *roster, struct memory *memory, struct archive *archive) {
    archive_u32(archive, &roster->spawned);
    archive_u64(archive, &roster->digest);
    archive_length(archive, memory, &roster->units, 2 * sizeof(uint32_t));
    if (archive->reading &&
        !archive_allocated(archive, pool_reserve(memory, &roster->units, &roster->vacant, 0)))
        return;
    for (int i = 0; i < roster->units.count; i++) {
        struct unit unit = archive->reading ? blank_unit(0) : roster->units.items[i];
        archive_u32(archive, &unit.generation);
        unit.state = (uint16_t)narrow(archive, unit.state, 0, UNIT_ALL_STATES);
        if (unit_is(&unit, UNIT_ALIVE))
            archive_unit(&unit, archive);
        if (!archive->reading)
            continue;
        roster->units.items[i] = unit;
        if (!unit_is(&unit, UNIT_ALIVE))
            roster_remove(roster, i);
    }
}
