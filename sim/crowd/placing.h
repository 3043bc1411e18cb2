// Finding ground for bodies: spreading new ones over an area, and putting some down near a point.
#ifndef THRONG_CROWD_PLACING_H
#define THRONG_CROWD_PLACING_H

#include "crowd/landing.h"

struct spread {
    throng_area area;
    int count;
    float radius;
    bool flying;
    uint64_t seed;
    const struct terrain *terrain;
};

// Leaves `count` points in the layout's `spots`, clear of walls, bodies and each other. With
// THRONG_NO_ROOM, `*room` is how many would fit.
throng_result placing_spread(struct layout *layout, const struct crowd *crowd, const struct spread *spread,
                             int *room);

struct landing_party {
    throng_vec2 point;
    int count;
    float radius;
    bool flying;
    const struct terrain *terrain;
};

// Leaves a point for each in the layout's `spots`: on the free ground nearest to the party's, clear of bodies
// and of the discs that are `taken`.
throng_result placing_land(struct layout *layout, const struct crowd *crowd,
                           const struct landing_party *party, const struct disc *taken, int taken_count);

// For one body alone: the nearest place where it fits, on its own side of older walls and on nobody else if
// that can be had. False if there is none, or memory ran out.
bool placing_evict(struct layout *layout, const struct crowd *crowd, const struct eviction *eviction,
                   throng_vec2 *place);

#endif
