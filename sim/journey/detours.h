// Leading a unit off its route for a stretch: round units that stand in its way, or to another door.
#ifndef THRONG_JOURNEY_DETOURS_H
#define THRONG_JOURNEY_DETOURS_H

#include "guide/preview.h"
#include "journey/journeys.h"
#include "journey/patch.h"

// Whom a detour keeps clear of.
enum shunning {
    SHUN_STANDING, // every stranger who stands still
    SHUN_BARRING,  // only those who will never make way
};

void detour_open_patch(struct patch *patch, const struct view *view, int index, throng_vec2 centre,
                       enum shunning shunning);

// Floods it from the last point of a route that is open, and no earlier than `first`. Gives that point, or
// NONE.
int detour_flood_patch(struct patch *patch, const struct preview *route, int first);

// Sets a traveller on a way, if it may take another setback. False when out of memory.
bool detour_take(struct journeys *journeys, int index, struct patch_way way);

// The same for the way round those who stand on its route, if there is one.
bool detour_past(struct journeys *journeys, int index, enum shunning shunning);

#endif
