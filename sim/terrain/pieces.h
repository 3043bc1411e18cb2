// The nodes of one chunk as bits, and the pieces into which walls split them. Pieces are numbered by
// their first node, row by row, so the numbers are a pure function of the nodes.
#ifndef THRONG_TERRAIN_PIECES_H
#define THRONG_TERRAIN_PIECES_H

#include "terrain/terrain.h"

enum {
    MAX_PIECES = CHUNK_CELLS / 2,
    SIDE_COUNT = 4,
};

// A side and the one that faces it differ in the lowest bit.
enum side {
    SIDE_LEFT,
    SIDE_RIGHT,
    SIDE_TOP,
    SIDE_BOTTOM
};

// Bit x of row y.
struct node_set {
    uint16_t rows[CHUNK_SIDE];
};

struct node_set nodes_of_chunk(const struct terrain *terrain, int size_class, int chunk);

// Bit i is the i-th node along a side, from the left or the top.
unsigned nodes_on_side(const struct node_set *nodes, enum side side);

// Writes the piece of each node, leaves the other cells alone, and gives the count of pieces.
int label_pieces(const struct node_set *nodes, uint8_t labels[CHUNK_CELLS]);

static inline bool node_set_has(const struct node_set *nodes, int cell) {
    return nodes->rows[cell / CHUNK_SIDE] >> cell % CHUNK_SIDE & 1;
}

static inline void node_set_add(struct node_set *nodes, int cell) {
    nodes->rows[cell / CHUNK_SIDE] |= (uint16_t)(1u << cell % CHUNK_SIDE);
}

static inline void node_set_remove(struct node_set *nodes, int cell) {
    nodes->rows[cell / CHUNK_SIDE] &= (uint16_t) ~(1u << cell % CHUNK_SIDE);
}

// The first node from `cell` on, or CHUNK_CELLS.
static inline int node_set_next(const struct node_set *nodes, int cell) {
    for (; cell < CHUNK_CELLS; cell = (cell / CHUNK_SIDE + 1) * CHUNK_SIDE) {
        unsigned rest = (unsigned)nodes->rows[cell / CHUNK_SIDE] >> cell % CHUNK_SIDE;
        if (rest != 0)
            return cell + lowest_bit(rest);
    }
    return CHUNK_CELLS;
}

static inline bool node_set_is_empty(const struct node_set *nodes) {
    return node_set_next(nodes, 0) == CHUNK_CELLS;
}

// Columns and rows from a chunk or a node to the one across a side.
static inline int side_step_x(enum side side) {
    return (side == SIDE_RIGHT) - (side == SIDE_LEFT);
}

static inline int side_step_y(enum side side) {
    return (side == SIDE_BOTTOM) - (side == SIDE_TOP);
}

static inline enum side facing_side(enum side side) {
    return (enum side)(side ^ 1);
}

// The index within a chunk of the i-th cell along a side.
static inline int cell_on_side(enum side side, int i) {
    int depth = side & 1 ? CHUNK_SIDE - 1 : 0;
    return side < SIDE_TOP ? i * CHUNK_SIDE + depth : depth * CHUNK_SIDE + i;
}

// The chunk across a side, or -1 at the edge of the map.
static inline int chunk_beside(const struct terrain *terrain, int chunk, enum side side) {
    int wide = terrain->chunks_wide;
    switch (side) {
    case SIDE_LEFT:
        return chunk % wide > 0 ? chunk - 1 : -1;
    case SIDE_RIGHT:
        return chunk % wide < wide - 1 ? chunk + 1 : -1;
    case SIDE_TOP:
        return chunk >= wide ? chunk - wide : -1;
    default:
        return chunk + wide < terrain_chunk_count(terrain) ? chunk + wide : -1;
    }
}

#endif
