// The working memory for finding room: a flood, and a set of discs that new ones must keep clear of. It holds
// nothing between uses. A failed allocation sets `failed`, or the flood's own.
#ifndef THRONG_CROWD_LAYOUT_H
#define THRONG_CROWD_LAYOUT_H

#include "base/heap.h"
#include "crowd/flood.h"

struct disc {
    throng_vec2 centre;
    float radius;
    int next; // in its bucket
};

struct layout {
    struct memory *memory;
    bool failed;

    struct flood flood;

    ARRAY(struct disc) discs;
    struct int_list buckets;
    float bucket_side;

    struct point_list spots; // for the caller's candidates
    struct heap spot_order;

    struct marks leaving;       // the rows of bodies that are to be moved
    struct marks covered, full; // cells under new walls, and cells with no room left
};

void layout_destroy(struct layout *layout);

// Frees the memory if a great layout has swollen it.
void layout_shed(struct layout *layout);

void discs_clear(struct layout *layout);
void discs_add(struct layout *layout, throng_vec2 centre, float radius);

// Readies the discs added so far, and up to `more` of `radius`, for tests with that radius.
void discs_index(struct layout *layout, float radius, int more);
bool discs_overlap(const struct layout *layout, throng_vec2 centre, float radius);

#endif
