// What a step does first: catching up with the ground's edits, and with bodies that were put down.
#ifndef THRONG_WORLD_UPKEEP_H
#define THRONG_WORLD_UPKEEP_H

#include "world/state.h"

// Refreshes the ground, evicts whoever is in a wall, and has the paths and destinations that an edit
// touched looked at again. False when out of memory; it must then be called again before anyone moves.
bool follow_edits(struct state *state);

// Keeps the traffic grid, the direction map and the blockers a moment old at most. False when out of memory.
bool survey_units(struct state *state);

#endif
