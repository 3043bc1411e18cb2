// A world's cells, and the regions that follow from them. Read-only.
#ifndef THRONG_INSPECT_GROUND_VIEW_H
#define THRONG_INSPECT_GROUND_VIEW_H

#include <throng/throng.h>

enum {
    VIEW_CHUNK_SIDE = 16,     // cells
    VIEW_CLEARANCE_STEPS = 4, // steps of `clearance` to a cell
    VIEW_MAX_CLEARANCE = 63
};

// The arrays have a byte for each cell, row by row, and are valid until the world changes.
struct ground_view {
    int width, height;
    const uint8_t *ground;    // the cost byte, without buildings
    const uint8_t *slowdown;  // per cent; null if it is 0 everywhere
    const uint8_t *clearance; // from the cell's centre to blocked ground; 0 in a wall or a building
    bool costly;              // whether any cell has a cost between open and blocked
    uint64_t digest;          // changes whenever any of them does
};

// False when out of memory.
bool inspect_ground(const throng_world *world, struct ground_view *view);

int inspect_size_class(float radius);

// Call it before inspect_region. False when out of memory.
bool inspect_prepare_regions(const throng_world *world, int size_class);

// A number for the connected ground on which a body of the class can stand at this cell, or 0.
int inspect_region(const throng_world *world, int size_class, int x, int y);

#endif
