// What a navmesh is made of. Only this folder and its tests look inside.
#ifndef THRONG_NAVMESH_PARTS_H
#define THRONG_NAVMESH_PARTS_H

#include "base/lock.h"
#include "navmesh/navmesh.h"
#include "navmesh/outline.h"
#include "navmesh/polygons.h"

struct navmesh {
    const struct terrain *terrain;
    struct triangulation triangulation; // of blocked ground too, so that freeing it is an ordinary edit
    struct outline outline;
    struct polygons polygons;
    ARRAY(throng_rect) stale; // oldest first; it always has room for one
    bool unfinished;          // a refresh ran out of memory
    bool built;               // one has finished
    uint64_t revision;        // counts the refreshes that had work to do
    struct lock lock;
    struct navmesh *_Atomic next; // of the other footings', from the base on
};

// A point moved, by far less than a float's step on a large map, to lie strictly inside a walkable
// triangle. Searches from such points meet no ties about which polygon they are in.
struct spot {
    struct fine_point at;
    int triangle;
};

// False for a point in a wall or off the map.
bool navmesh_find_spot(const struct navmesh *mesh, throng_vec2 point, struct spot *spot);

static inline throng_vec2 vec_of_grid(struct grid_point point) {
    return vec(point.x, point.y);
}

#endif
