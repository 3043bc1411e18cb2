// What the world knows of each unit, apart from its body. A unit's index here is that of its id.
#ifndef THRONG_WORLD_ROSTER_H
#define THRONG_WORLD_ROSTER_H

#include "base/archive.h"
#include "base/pool.h"

enum unit_state {
    UNIT_ALIVE = 1 << 0,
    UNIT_UNDER_WAY = 1 << 1,  // its destination is that of its order; otherwise it only rests there
    UNIT_HAS_PLACE = 1 << 2,  // `place` is where it is to stand
    UNIT_SIGHTED = 1 << 3,    // it can walk straight to that place
    UNIT_OWN_PATH = 1 << 4,   // it takes a path to that place, which it cannot see
    UNIT_ON_FIELD = 1 << 5,   // it takes the field however small its group, since a path was costly or barred
    UNIT_RETURNING = 1 << 6,  // it has no order, but is going back to its place
    UNIT_PLANNING = 1 << 7,   // its route is not ready
    UNIT_IN_RANGE = 1 << 8,   // of the unit that it follows
    UNIT_CHOSE_AREA = 1 << 9, // `stage` is the area that it goes to
    UNIT_FUNNELLED = 1 << 10, // its route has bent, so its offset in the group no longer means much
    UNIT_ALL_STATES = (1 << 11) - 1,
    UNIT_SELECTED = 1 << 11, // only while a command's list is read
};

struct unit {
    uint64_t user_data;
    uint32_t generation, number;
    int order, queue;            // the one that it is carrying out, and the first errand after it; or NONE
    int destination, slot, path; // or NONE
    throng_vec2 point;           // its errand's
    throng_vec2 place;
    throng_vec2 mark;     // where it was at its last review
    float best_remaining; // the nearest that it has been
    float speed, speed_scale;
    uint32_t review_tick, progress_tick;
    uint16_t state;
    uint16_t stage;  // which of its order's points it is going to
    uint8_t stalls;  // reviews in a row without headway
    uint8_t returns; // times lately that it set off back to its place
    int8_t swerve;
};

struct roster {
    ARRAY(struct unit) units;
    struct heap vacant;
    uint32_t spawned; // units so far
    uint64_t digest;  // of what commands have set in them, which no step changes
};

void roster_destroy(struct roster *roster, struct memory *memory);

// Needs a pool_reserve. Returns the index.
int roster_add(struct roster *roster, float speed, uint64_t user_data);
void roster_remove(struct roster *roster, int index);

// Indices into other tables are read unchecked.
void roster_archive(struct roster *roster, struct memory *memory, struct archive *archive);

static inline bool unit_is(const struct unit *unit, int state) {
    return (unit->state & state) != 0;
}
static inline void unit_change(struct unit *unit, int set, int clear) {
    unit->state = (uint16_t)((unit->state & ~clear) | set);
}
static inline void unit_set_off_home(struct unit *unit, throng_vec2 position, uint32_t now) {
    unit_change(unit, UNIT_RETURNING, 0);
    unit->review_tick = now;
    unit->mark = position;
    unit->stalls = 0;
}

static inline int roster_count(const struct roster *roster) {
    return roster->units.count - roster->vacant.count;
}

// The index of a live unit, or NONE.
static inline int roster_find(const struct roster *roster, throng_unit_id id) {
    if (id.index >= (uint32_t)roster->units.count)
        return NONE;
    const struct unit *unit = &roster->units.items[id.index];
    return unit->generation == id.generation && unit_is(unit, UNIT_ALIVE) ? (int)id.index : NONE;
}

// Zero for NONE, and for an index that no live unit has.
static inline throng_unit_id roster_id(const struct roster *roster, int index) {
    if (index < 0 || !unit_is(&roster->units.items[index], UNIT_ALIVE))
        return (throng_unit_id){0, 0};
    return (throng_unit_id){(uint32_t)index, roster->units.items[index].generation};
}

#endif
