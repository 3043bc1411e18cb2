// Helping a unit that makes no headway: it makes do with where it is, tries another way, or gives up.
#ifndef THRONG_JOURNEY_STUCK_H
#define THRONG_JOURNEY_STUCK_H

#include "journey/journeys.h"

// Reserve the unit's events first. False when out of memory.
bool help_stuck_unit(struct journeys *journeys, int index);

#endif
