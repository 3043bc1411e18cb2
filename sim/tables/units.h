// What the world knows of each unit, apart from its body and its course. A unit's index here is that of its
// id.
#ifndef THRONG_TABLES_UNITS_H
#define THRONG_TABLES_UNITS_H

#include "tables/courses.h"

enum unit_state {
    UNIT_ALIVE = 1 << 0,
    UNIT_UNDER_WAY = 1 << 1,  // its destination is that of its order; otherwise it only rests there
    UNIT_HAS_PLACE = 1 << 2,  // `place` is where it is to stand
    UNIT_CHOSE_AREA = 1 << 9, // `stage` is the area that it goes to
};

struct unit {
    uint64_t user_data;
    uint32_t generation, number;
    int order, queue;            // the one that it is carrying out, and the first that waits; or NONE
    int destination, slot, path; // or NONE
    throng_vec2 own_point;       // of its assignment
    throng_vec2 place;
    float speed, speed_scale;
    uint16_t state;
    uint16_t stage; // which of its order's points it is going to
};

struct units {
    ARRAY(struct unit) all;
    struct heap vacant;
    uint32_t spawned; // units so far
    uint64_t digest;  // of what commands have set in them, which no step changes
};

void units_destroy(struct units *units, struct memory *memory);
bool units_reserve(struct units *units, struct memory *memory, int more);

// Needs a units_reserve. Returns the index.
int units_add(struct units *units, float speed, uint64_t user_data);
void units_remove(struct units *units, int index);

void units_note_traits(struct units *units, uint64_t user_data, const float *traits, size_t size);
void units_set_user_data(struct units *units, int index, uint64_t user_data);
void units_set_speed_scale(struct units *units, int index, float scale);

// The rest is changed by the journeys alone, which keep the other tables in step.
void units_change_state(struct units *units, int index, int set, int clear);
void units_set_order(struct units *units, int index, int order);
void units_set_own_point(struct units *units, int index, throng_vec2 point);
void units_set_queue(struct units *units, int index, int queue);
void units_set_stage(struct units *units, int index, int stage);
void units_set_destination(struct units *units, int index, int destination);
void units_set_slot(struct units *units, int index, int slot);
void units_set_place(struct units *units, int index, throng_vec2 place);
void units_set_path(struct units *units, int index, int path);

// Indices into other tables are read unchecked.
void units_archive(struct units *units, struct courses *courses, struct memory *memory,
                   struct archive *archive);

// Indices are below this.
static inline int units_limit(const struct units *units) {
    return units->all.count;
}
static inline int units_count(const struct units *units) {
    return units->all.count - units->vacant.count;
}
static inline const struct unit *unit_at(const struct units *units, int index) {
    return &units->all.items[index];
}

static inline bool unit_is_alive(const struct unit *unit) {
    return unit->state & UNIT_ALIVE;
}
static inline bool unit_is_under_way(const struct unit *unit) {
    return unit->state & UNIT_UNDER_WAY;
}
static inline bool unit_has_place(const struct unit *unit) {
    return unit->state & UNIT_HAS_PLACE;
}

// The index of a live unit, or NONE.
static inline int units_find(const struct units *units, throng_unit_id id) {
    if (id.index >= (uint32_t)units_limit(units))
        return NONE;
    const struct unit *unit = unit_at(units, (int)id.index);
    return unit->generation == id.generation && unit_is_alive(unit) ? (int)id.index : NONE;
}

// Zero for NONE, and for an index that no live unit has.
static inline throng_unit_id units_id(const struct units *units, int index) {
    if (index < 0 || !unit_is_alive(unit_at(units, index)))
        return (throng_unit_id){0, 0};
    return (throng_unit_id){(uint32_t)index, unit_at(units, index)->generation};
}

#endif
