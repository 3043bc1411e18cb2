// A set of units, which may outlive them. All zero is an empty one. When memory runs out, units are
// left out.
#ifndef THRONG_RENDER_SCENE_SELECTION_H
#define THRONG_RENDER_SCENE_SELECTION_H

#include "render/paint/sequence.h"

#include <throng/throng.h>

struct selection {
    SEQUENCE(throng_unit_id) units;
    SEQUENCE(uint32_t) generations; // by a unit's index: its generation if it is in the set, or else 0
};

void selection_free(struct selection *selection);
void selection_clear(struct selection *selection);
void selection_add(struct selection *selection, throng_unit_id unit);
void selection_add_all(struct selection *selection, const struct selection *others);

// Adds the units that touch an area. A null filter takes all.
void selection_add_area(struct selection *selection, const throng_world *world, throng_area area,
                        const throng_unit_filter *filter);

// Drops the units that are gone.
void selection_prune(struct selection *selection, const throng_world *world);

// Reads the first unit that is still there. False if there is none.
bool selection_leader(const struct selection *selection, const throng_world *world, throng_unit_id *unit,
                      throng_unit_state *state);

static inline bool selection_has(const struct selection *selection, throng_unit_id unit) {
    return unit.index < (uint32_t)selection->generations.count &&
           selection->generations.items[unit.index] == unit.generation;
}

#endif
