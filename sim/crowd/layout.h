// The working memory for finding room: a flood over the cells, nearest first, and a set of discs that
// new ones must keep clear of. It holds nothing between uses. A failed allocation sets `failed`, and
// the flood then ends early.
#ifndef THRONG_CROWD_LAYOUT_H
#define THRONG_CROWD_LAYOUT_H

#include "base/heap.h"
#include "terrain/terrain.h"

struct flood_cell {
    int x, y;
    float walk; // cells from the start, by steps to the eight neighbours
};

struct disc {
    throng_vec2 centre;
    float radius;
    int next; // in its bucket
};

typedef bool flood_filter(const void *context, int x, int y);

struct layout {
    struct memory *memory;
    bool failed;

    int width, height;
    flood_filter *is_open;
    const void *context;
    ARRAY(struct flood_cell) cells;
    ARRAY(uint8_t) reached; // a bit for each cell of the map
    struct heap frontier;

    ARRAY(struct disc) discs;
    struct int_list buckets;
    float bucket_side;

    struct point_list spots; // for the caller's candidates
    struct heap spot_order;
    struct int_list buried; // units that wait to be evicted
};

void layout_destroy(struct layout *layout);

// Frees the memory if a great layout has swollen it.
void layout_shed(struct layout *layout);

// Starts a flood, and clears `failed`.
void flood_begin(struct layout *layout, const struct terrain *terrain, int x, int y, flood_filter *is_open,
                 const void *context);

// False when there are no more.
bool flood_next(struct layout *layout, struct flood_cell *cell);

void discs_clear(struct layout *layout);
void discs_add(struct layout *layout, throng_vec2 centre, float radius);

// Readies the discs added so far, and up to `more` of `radius`, for tests with that radius.
void discs_index(struct layout *layout, float radius, int more);
bool discs_overlap(const struct layout *layout, throng_vec2 centre, float radius);

#endif
