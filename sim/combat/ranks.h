// Leaving room for friends. A unit that has its target in range stops at once if it is alone, but in a crowd
// it may first take a few more steps.
#ifndef THRONG_COMBAT_RANKS_H
#define THRONG_COMBAT_RANKS_H

#include "guide/targets.h"

// Whether it goes on, as its engagement, which it changes, then tells.
bool makes_room(const struct view *view, int row, const struct target *target, struct engagement *engagement);

// One that is stalled next to a friend who waits for a fight takes an interest in it, however far off.
void join_queue(const struct view *view, int row, struct engagement *engagement);

// Whether its last step was no more than that share of its pace.
bool is_held_up(const struct crowd *crowd, int row, float share);

#endif
