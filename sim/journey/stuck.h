// Helping a unit that makes no headway: it makes do with where it is, tries another way, or gives up.
#ifndef THRONG_JOURNEY_STUCK_H
#define THRONG_JOURNEY_STUCK_H

#include "journey/journeys.h"

// When one gives up, so do the rest of its order, and strangers who have waited as long:
// all at once, so that none jostles those who have. One that cannot move has not tried yet.
bool gives_up_too(const struct view *view, int index);

// Reserve the unit's events first. False when out of memory.
bool help_stuck_unit(struct journeys *journeys, int index);

#endif
