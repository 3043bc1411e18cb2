// The inner loops of routing, each built for every vector width with the same result.
#ifndef THRONG_FLOW_KERNELS_H
#define THRONG_FLOW_KERNELS_H

#include "base/simd.h"
#include "flow/ways.h"

enum {
    GRID_STRIDE = 2 * CHUNK_SIDE,           // keeps every row of the chunk itself aligned
    GRID_ORIGIN = GRID_STRIDE + CHUNK_SIDE, // where its first node is
};

// One chunk's values, with the nodes across each side round them.
struct eikonal_grid {
    _Alignas(64) float values[(CHUNK_SIDE + 2) * GRID_STRIDE + 1];
};

// Lowers the chunk's values until each solves the Eikonal equation with its neighbours.
SIMD_DECLARE(void, eikonal_relax, (struct eikonal_grid * grid, const float *weights));

// Finds the squares of four nodes of the chunk, each named by its first, over which the values are nearly
// a plane.
SIMD_DECLARE(struct node_set, eikonal_find_planes, (const struct eikonal_grid *grid));

// Fills in the cost between each two portals, by steps to eight neighbours.
SIMD_DECLARE(void, measure_crossings, (struct chunk_ways * ways, const float *weights));

#endif
