// What a unit that cannot stop or turn at once must do ahead of time.
#ifndef THRONG_GUIDE_VEHICLES_H
#define THRONG_GUIDE_VEHICLES_H

#include "guide/agent.h"

// Slows an intent so that the unit can take the bends of its route.
void brake_for_bends(const struct agent *agent, struct intent *intent);

// Vehicles that meet in a pass cannot get round each other, so one waits beside the mouth while others come
// through, or are about to with an older order. True if it does so, and has been steered.
bool waits_its_turn(struct agent *agent, const struct intent *intent);

// Cells along its route beyond which those two do not look, bends allowed for. 0 for one that is no vehicle.
float furthest_preview(const struct view *view, int row);

#endif
