// Keeps a triangulation's vertices at the corners of the free ground's outline, and its walls along it.
// An edit is followed by the difference between two outlines, never by a building's own rectangle, so
// it does not matter how buildings touch or overlap.
#ifndef THRONG_NAVMESH_OUTLINE_H
#define THRONG_NAVMESH_OUTLINE_H

#include "navmesh/cell_bits.h"
#include "navmesh/triangulation.h"
#include "terrain/terrain.h"

struct outline {
    struct cell_bits cells; // what the triangulation shows
    struct cell_bits next;  // the same, but for the rectangle that is being followed
    ARRAY(struct site) sites;
    ARRAY(uint64_t) order;
    int *site_above; // for each column of grid points, the latest site in it
};

// Begins with every cell blocked. Call outline_free even if it gives false.
bool outline_init(struct outline *outline, struct memory *memory, int width, int height);
void outline_free(struct outline *outline, struct memory *memory);

// Follows the terrain within `rect`, and keeps each vertex's `pattern`. False when out of memory: the
// triangulation is then as it was, and the next call must cover this rectangle.
bool outline_follow(struct outline *outline, struct triangulation *mesh, const struct terrain *terrain,
                    throng_rect rect);

#endif
