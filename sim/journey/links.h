// Setting off over a link, and landing.
#ifndef THRONG_JOURNEY_LINKS_H
#define THRONG_JOURNEY_LINKS_H

#include "journey/journeys.h"

// For a unit at the mouth. It waits while the other end is crowded or full, and gives up if it stays full.
// Reserve the unit's events first. False when out of memory.
bool link_set_off(struct journeys *journeys, int index);

// Lands those whose time is up. False when out of memory; they then land later.
bool links_land(struct journeys *journeys);

#endif
