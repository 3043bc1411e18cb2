// Whether a building would close a route that is open now.
#ifndef THRONG_TERRAIN_CUTS_H
#define THRONG_TERRAIN_CUTS_H

#include "terrain/buildings.h"
#include "terrain/passages.h"

struct tried_route {
    struct place from, to;
    float radius;
    struct footing footing;
    uint8_t team;
};

// A route whose start is under the building must stay open from every side of it; one whose goal is under it
// is cut. Needs a refreshed base, changes nothing in it, and uses up the routes. False when out of memory.
bool building_would_cut(const struct terrain *base, const struct building *building,
                        struct tried_route *routes, int count, bool *cuts);

#endif
