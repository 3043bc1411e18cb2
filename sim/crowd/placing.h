// Finding ground for bodies: spreading new ones over an area, and moving one out of a wall.
#ifndef THRONG_CROWD_PLACING_H
#define THRONG_CROWD_PLACING_H

#include "crowd/crowd.h"
#include "crowd/layout.h"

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

struct eviction {
    int row;
    const struct terrain *terrain;
    throng_vec2 from;
    flood_filter
        *was_open; // whether a cell could be crossed before the walls that trap the body rose; null for any
    const void *context;
    int region; // the region that it would best end in, or NO_REGION
    bool apart; // it looks further for a place on nobody else, and does not put up with touching
};

// The nearest place where the body fits, on its own side of older walls and on nobody else if
// that can be had. False if there is none, or memory ran out.
bool placing_evict(struct layout *layout, const struct crowd *crowd, const struct eviction *eviction,
                   throng_vec2 *place);

#endif
