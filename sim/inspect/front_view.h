// The front that a unit would follow to its target. A world keeps none, so it is solved on request.
// Read-only.
#ifndef THRONG_INSPECT_FRONT_VIEW_H
#define THRONG_INSPECT_FRONT_VIEW_H

#include <throng/throng.h>

struct front_view {
    throng_rect window; // cells; it may reach one off the map
    // For each cell, row by row: the weighted distance to a free place in range. It is 0 at such a place, and
    // negative where units or walls leave no way to one.
    float *distances;
    const throng_world *world;
    bool out_of_memory; // why it could not be solved
};

// Solves it out to `reach` cells round the unit, up to 128. False, with nothing to free, for a unit that has
// no target, and when out of memory.
bool inspect_front(const throng_world *world, throng_unit_id unit, int reach, struct front_view *view);
void inspect_free_front(struct front_view *view);

#endif
