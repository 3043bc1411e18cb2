// The last part of a step, so that what it says of ranges is true when the game reads it: units look at their
// targets, stop to fight or set off again, and those whose fronts are due are given their way.
#ifndef THRONG_COMBAT_COMBAT_H
#define THRONG_COMBAT_COMBAT_H

#include "combat/seekers.h"
#include "journey/journeys.h"

// Fronts are solved in batches of up to this many, whatever the threads.
enum {
    FRONT_BATCH = 8
};

// Working memory, made on first use. It is no part of the state.
struct combat {
    struct enemy_grid grid;
    ARRAY(struct look) looks; // each task fills the start of its own stretch of rows
    struct int_list look_counts;
    struct seekers seekers;
    struct front fronts[FRONT_BATCH];
    struct point_list points[FRONT_BATCH];
    struct int_list lists[FRONT_BATCH];
};

void combat_destroy(struct combat *combat, struct memory *memory);

// False when out of memory; the units concerned will look again.
bool combat_step(struct combat *combat, struct journeys *journeys);

#endif
