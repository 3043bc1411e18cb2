// The lasting part of the units' bodies, and making a world from the lasting state alone.
#ifndef THRONG_WORLD_BODIES_H
#define THRONG_WORLD_BODIES_H

#include "journey/journeys.h"

// For each unit, by rising index.
void bodies_write(const struct view *view, struct archive *archive);

// Gives each unit that was read a body, and sets it about its order afresh. The orders must be linked, and
// the regions prepared.
void bodies_read(struct journeys *journeys, struct traffic *traffic, struct archive *archive);

#endif
