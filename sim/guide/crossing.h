// Guiding a unit on a leg that ends at a link or at the end of a deck.
#ifndef THRONG_GUIDE_CROSSING_H
#define THRONG_GUIDE_CROSSING_H

#include "guide/agent.h"

struct intent to_crossing(const struct agent *agent);

// Whether a walker is still on the ground that a destination's routes are for.
bool is_on_ground_of(const struct crowd *crowd, int row, const struct destination *destination);

// The part of a deck's end that a group of that radius makes for; for a link, its mouth.
throng_area crossing_goal(const struct passage *passage, float spread);

#endif
