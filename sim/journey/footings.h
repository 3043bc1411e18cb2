// Keeping each walker on a terrain of its own class and team, with all levels of it prepared.
#ifndef THRONG_JOURNEY_FOOTINGS_H
#define THRONG_JOURNEY_FOOTINGS_H

#include "crowd/traffic.h"
#include "journey/journeys.h"

// Prepares what units of a kind and team need, on refreshed ground, up to that level at least. False when out
// of memory.
bool footings_prepare(const struct terrain *base, const throng_unit_def *type, int team, int level);

// Prepares what the units of a restored world need. False when out of memory.
bool footings_restore(const struct view *view);

// After a team has got its first gate, or a level its first deck. False when out of memory; it must then be
// called again before anyone moves.
bool footings_follow(struct journeys *journeys, struct traffic *traffic);

#endif
