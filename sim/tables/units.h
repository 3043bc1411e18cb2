// What the world knows of each unit, apart from its body and its course. A unit's index here is that of its
// id.
#ifndef THRONG_TABLES_UNITS_H
#define THRONG_TABLES_UNITS_H

#include "base/archive.h"
#include "base/pool.h"

// What a unit is doing. journey/phases.h has the transitions.
enum phase {
    PHASE_NONE,       // the index is vacant
    PHASE_IDLE,       // no order, and nowhere in particular to be
    PHASE_RESTING,    // no order, but a place that it goes back to if it is shoved
    PHASE_RETURNING,  // going back to that place
    PHASE_CLEARING,   // going to a new one, out of a gap that it plugged
    PHASE_STARTING,   // an order, but no destination yet for its present stage
    PHASE_TRAVELLING, // on the way to its destination
    PHASE_PLACING,    // the same, with a place of its own there
    PHASE_IN_RANGE,   // near enough to the unit that it follows
    PHASE_ENGAGING,   // off its route, going for a target
    PHASE_WAITING,    // the same, but there is no room for it
    PHASE_FIGHTING,   // rooted, with a target in range
    PHASE_POSTED,     // no order, and rooted at the target that it approached
    PHASE_HOLDING,
    PHASE_DRIVEN,
    PHASE_HIDDEN,
    PHASE_CROSSING, // over a link
    PHASE_COUNT
};

// As the stage of THRONG_ORDER_NEAREST.
enum {
    NO_AREA_CHOSEN = UINT16_MAX
};

struct unit {
    // Lasting.
    uint64_t user_data;
    uint32_t generation, number;
    int type;
    float speed_scale;
    int order, queue;      // the one that it is carrying out, and the first that waits; or NONE
    throng_vec2 own_point; // of its assignment
    uint16_t stage;        // which of its order's points it is going to
    uint8_t team;

    // Working.
    uint8_t phase;
    int destination, slot, path; // or NONE
    throng_vec2 place;
};

_Static_assert(sizeof(struct unit) == 64, "a unit must be one cache line, for unit_fetch_ahead");

struct units {
    ARRAY(struct unit) all;
    struct heap vacant;
    uint32_t spawned; // units so far
    uint64_t digest,
        orders_digest; // derived: sums over the units, of who they are and of what they were told
};

void units_destroy(struct units *units, struct memory *memory);

// For restore points. False when out of memory.
bool units_copy(struct units *units, const struct units *source, struct memory *memory);

bool units_reserve(struct units *units, struct memory *memory, int more);

// Needs a units_reserve. Returns the index.
int units_add(struct units *units, int type, int team, uint64_t user_data);
void units_remove(struct units *units, int index);

void units_set_user_data(struct units *units, int index, uint64_t user_data);
void units_set_speed_scale(struct units *units, int index, float scale);

void units_redefine(struct units *units, int index, int type, int team);

// The rest is changed by the journeys alone, which keep the other tables in step.
void units_set_phase(struct units *units, int index, enum phase phase);
void units_set_order(struct units *units, int index, int order, throng_vec2 own_point, int stage);
void units_set_queue(struct units *units, int index, int queue);
void units_set_destination(struct units *units, int index, int destination);
void units_set_slot(struct units *units, int index, int slot);
void units_set_place(struct units *units, int index, throng_vec2 place);
void units_set_path(struct units *units, int index, int path);

// Indices into other tables are read unchecked. The lasting part alone leaves each unit idle.
void units_archive(struct units *units, struct memory *memory, struct archive *archive);
void units_archive_working(struct units *units, struct archive *archive);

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
    return unit->phase != PHASE_NONE;
}

static inline bool unit_is_off_map(const struct unit *unit) {
    return unit->phase >= PHASE_HIDDEN;
}

static inline int unit_index(const struct units *units, const struct unit *unit) {
    return (int)(unit - units->all.items);
}

// Whether its destination is that of its order. Otherwise it only rests there.
static inline bool unit_is_under_way(const struct unit *unit) {
    return unit->phase >= PHASE_TRAVELLING && unit->phase <= PHASE_IN_RANGE;
}

// One that is starting keeps its slot, in case it is sent to the same point again.
static inline bool unit_has_place(const struct unit *unit) {
    return unit->phase == PHASE_PLACING || unit->phase == PHASE_RESTING || unit->phase == PHASE_RETURNING ||
           unit->phase == PHASE_CLEARING || unit->slot != NONE;
}

// The index of a live unit, or NONE.
static inline int units_find(const struct units *units, throng_unit_id id) {
    if (id.index >= (uint32_t)units_limit(units))
        return NONE;
    const struct unit *unit = unit_at(units, (int)id.index);
    return unit->generation == id.generation && unit_is_alive(unit) ? (int)id.index : NONE;
}

// Any index will do. Left to itself, gcc takes a call that only prefetches for one that does nothing.
__attribute__((always_inline)) static inline void unit_fetch_ahead(const struct units *units,
                                                                   uint32_t index) {
    const struct unit *unit = unit_at(units, index < (uint32_t)units_limit(units) ? (int)index : 0);
    __builtin_prefetch(unit);
}

// Zero for NONE, and for an index that no live unit has.
static inline throng_unit_id units_id(const struct units *units, int index) {
    if (index < 0 || !unit_is_alive(unit_at(units, index)))
        return (throng_unit_id){0, 0};
    return (throng_unit_id){(uint32_t)index, unit_at(units, index)->generation};
}

#endif
