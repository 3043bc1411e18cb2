// A world's cells, and the regions that follow from them. Read-only.
#ifndef THRONG_INSPECT_GROUND_VIEW_H
#define THRONG_INSPECT_GROUND_VIEW_H

#include <throng/throng.h>

enum {
    VIEW_CHUNK_SIDE = 16,     // cells
    VIEW_CLEARANCE_STEPS = 4, // steps of `clearance` to a cell
    VIEW_MAX_CLEARANCE = 63
};

// The cells as one class and team meet them on one level. Valid until the world changes.
struct terrain;

// The arrays have a byte for each cell, row by row, and are valid until the world changes.
struct ground_view {
    int width, height;
    const uint8_t *ground;       // the cost byte, without buildings
    const uint8_t *slowdown;     // per cent; null if it is 0 everywhere
    const uint8_t *clearance;    // from the cell's centre to what blocks class 0; 0 in it
    const uint8_t *surfaces;     // null if it is 0 everywhere
    const struct terrain *walls; // with only walls and buildings; null if `clearance` has no more than those
    int level_count;             // one more than the highest deck's level
    bool gated;                  // whether there has ever been a gate
    bool costly;                 // whether any cell has a cost between open and blocked
    uint64_t digest;             // changes whenever any of them does
};

// False when out of memory.
bool inspect_ground(const throng_world *world, struct ground_view *view);

// That of the walker's `from_level`. Null when out of memory, or for a walker that is not valid.
const struct terrain *inspect_terrain(const throng_world *world, throng_walker walker);

// These take a cell on the map.
int inspect_cost(const struct terrain *terrain, int x, int y);
int inspect_clearance(const struct terrain *terrain, int x, int y);

int inspect_size_class(float radius);

// Call it before inspect_region. False when out of memory.
bool inspect_prepare_regions(const struct terrain *terrain, int size_class);

// A number for the connected ground on which a body of the class can stand at this cell, or 0.
int inspect_region(const struct terrain *terrain, int size_class, int x, int y);

#endif
