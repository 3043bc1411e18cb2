// The ways across one chunk: its portals, and the cost from each to each. A portal is a point on a
// side where both chunks have nodes. Both find the same portals there, in the same order.
#ifndef THRONG_FLOW_WAYS_H
#define THRONG_FLOW_WAYS_H

#include "flow/weights.h"

enum {
    SIDE_PORTALS = CHUNK_SIDE / 2, // the most on one side
    MAX_PORTALS = SIDE_COUNT * SIDE_PORTALS,
    WINDOW_SIDE = 3 * CHUNK_SIDE,
};

// A bit for each node of a chunk and the eight round it: node (x, y) of the chunk is bit
// CHUNK_SIDE + x of row CHUNK_SIDE + y.
struct node_window {
    uint64_t rows[WINDOW_SIDE];
};

struct portal {
    uint8_t cell; // the node on this side of it
    uint8_t side;
    uint8_t rank;  // among the portals of that side
    uint8_t piece; // as label_pieces numbers them
};

struct chunk_ways {
    struct node_set nodes;
    struct portal portals[MAX_PORTALS];
    uint8_t first_of_side[SIDE_COUNT];
    int portal_count;
    float costs[]; // a row for each portal; FLOW_FAR between pieces
};

static inline bool window_has(const struct node_window *window, int x, int y) {
    return window->rows[CHUNK_SIDE + y] >> (CHUNK_SIDE + x) & 1;
}

// Fills in all but the costs. Nodes in `barred`, which may be null, count as walls.
void ways_find_portals(struct chunk_ways *ways, const struct terrain *terrain, int size_class, int chunk,
                       const struct node_window *barred);

// Bytes, with the costs.
size_t ways_size(const struct chunk_ways *ways);

void ways_measure(struct chunk_ways *ways, const float weights[CHUNK_CELLS], throng_simd simd);

// A quick stand-in for ways_measure, for ways that are used once: it goes by straight lines and the mean
// weight.
void ways_estimate(struct chunk_ways *ways, const float weights[CHUNK_CELLS]);

// From the chunk's first node to the middle of the step through a portal.
static inline throng_vec2 portal_offset(struct portal portal) {
    int x = portal.cell % CHUNK_SIDE, y = portal.cell / CHUNK_SIDE;
    return vec((float)x + 0.5f * (float)side_step_x(portal.side),
               (float)y + 0.5f * (float)side_step_y(portal.side));
}

#endif
