// Moving units out of walls: those that rose over them, and those that they were put down in. Also off decks
// that have fallen, and out of great heaps of each other.
#ifndef THRONG_JOURNEY_EVICTION_H
#define THRONG_JOURNEY_EVICTION_H

#include "journey/journeys.h"
#include "tables/edit_log.h"

// False when out of memory; it must then be called again before anyone moves.
bool evict_buried(struct journeys *journeys, const struct edit_log *log);

#endif
