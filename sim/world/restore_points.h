// A world's restore points. They lie along its one history: going back to one drops those after it.
#ifndef THRONG_WORLD_RESTORE_POINTS_H
#define THRONG_WORLD_RESTORE_POINTS_H

#include "terrain/journal.h"
#include "world/state.h"

// All zero has none.
struct restore_points {
    ARRAY(struct restore_point *) list; // those that are kept, oldest first, and then spares
    int kept;
    uint32_t latest_number;
    struct journal journal; // of the ground since the oldest
};

// Frees all that they hold. It comes before the state is destroyed.
void restore_points_drop_all(struct restore_points *points, struct state *state);

#endif
