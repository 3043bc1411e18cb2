// The chunks of all derived terrains. Equal ones are kept once, so open sea, the void between decks, and the
// ground that two classes see alike take next to no memory.
#ifndef THRONG_TERRAIN_CELL_POOL_H
#define THRONG_TERRAIN_CELL_POOL_H

#include "terrain/terrain.h"

enum {
    CELL_POOL_BUCKETS = 2048
};

// All zero is empty.
struct cell_pool {
    struct pooled_cells *buckets[CELL_POOL_BUCKETS];
};

// Takes a reference to the pool's copy. Null when out of memory.
const struct chunk_cells *cell_pool_take(struct cell_pool *pool, struct memory *memory,
                                         const struct chunk_cells *cells);

// Null is allowed in both.
const struct chunk_cells *cell_pool_retain(const struct chunk_cells *cells);
void cell_pool_release(struct cell_pool *pool, struct memory *memory, const struct chunk_cells *cells);

#endif
