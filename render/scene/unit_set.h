// A set of units, which may outlive them. All zero is an empty one. When memory runs out, units are
// left out.
#ifndef THRONG_RENDER_SCENE_UNIT_SET_H
#define THRONG_RENDER_SCENE_UNIT_SET_H

#include "render/paint/sequence.h"

#include <throng/throng.h>

struct unit_set {
    SEQUENCE(throng_unit_id) units;
    SEQUENCE(uint32_t) generations; // by a unit's index: its generation if it is in the set, or else 0
};

void unit_set_free(struct unit_set *set);
void unit_set_clear(struct unit_set *set);
void unit_set_add(struct unit_set *set, throng_unit_id unit);
void unit_set_add_all(struct unit_set *set, const struct unit_set *others);

// Adds the units that touch an area. A null filter takes all.
void unit_set_add_area(struct unit_set *set, const throng_world *world, throng_area area,
                       const throng_unit_filter *filter);

// Drops the units that are gone.
void unit_set_prune(struct unit_set *set, const throng_world *world);

// Reads the first unit that is still there. False if there is none.
bool unit_set_leader(const struct unit_set *set, const throng_world *world, throng_unit_id *unit,
                     throng_unit_state *state);

static inline bool unit_set_has(const struct unit_set *set, throng_unit_id unit) {
    return unit.index < (uint32_t)set->generations.count &&
           set->generations.items[unit.index] == unit.generation;
}

#endif
