// The constrained Delaunay triangulation of the free ground, and convex polygons merged from it.
// It is a pure function of the blocked cells, down to how searches break ties, so it is never saved.
#ifndef THRONG_NAVMESH_NAVMESH_H
#define THRONG_NAVMESH_NAVMESH_H

#include "terrain/terrain.h"

struct navmesh;

// The terrain outlives the mesh, which needs a navmesh_refresh. Null when out of memory.
struct navmesh *navmesh_create(const struct terrain *terrain);
void navmesh_destroy(struct navmesh *mesh);

// The mesh of a footing, built on first use. It belongs to that of the base terrain, and is patched with it.
// Safe on many threads, on refreshed ground. Null when out of memory.
const struct navmesh *navmesh_for(const struct navmesh *base, struct footing footing);

// Notes that the cells of `rect` may have changed. Never fails.
void navmesh_invalidate(struct navmesh *mesh, throng_rect rect);

// Follows the edits. False when out of memory; it may then be called again.
bool navmesh_refresh(struct navmesh *mesh);

// Whether the mesh is a sound triangulation of exactly the free ground. For tests.
bool navmesh_validate(const struct navmesh *mesh);

// What follows reads a refreshed mesh, and is safe on many threads at once. The numbers of vertices,
// triangles, polygons and sides depend on the order of edits: index arrays by them, but break ties by
// coordinates or by the order of discovery. The order of corners and sides follows coordinates alone.

enum {
    NAVMESH_NONE = -1
};

// Side i runs from corner i to the next, with the inside on its right as seen on the screen. So to
// someone who leaves through it, corner i is on the left.
struct navmesh_triangle {
    throng_vec2 corners[3]; // whole numbers; the first is the topmost, then leftmost
    int vertices[3];        // below navmesh_vertex_limit
    int neighbours[3];      // across each side, or NAVMESH_NONE at a wall
    int polygon;            // the convex polygon that it is part of; below navmesh_triangle_limit
    bool changed;           // by the latest refresh that had an edit to follow
};

// A side of a polygon, directed as a triangle's is.
struct navmesh_side {
    throng_vec2 from, to;
    int neighbour; // the polygon across it, or NAVMESH_NONE at a wall
    int next;      // the side that starts at `to`
};

int navmesh_vertex_limit(const struct navmesh *mesh);
int navmesh_triangle_limit(const struct navmesh *mesh);

// False if the index names no walkable triangle.
bool navmesh_triangle(const struct navmesh *mesh, int index, struct navmesh_triangle *triangle);

// The side that starts at the polygon's topmost, then leftmost corner.
int navmesh_first_side(const struct navmesh *mesh, int polygon);
struct navmesh_side navmesh_side(const struct navmesh *mesh, int side);

// The walkable triangle under a point, or NAVMESH_NONE. A point on a wall's face counts as free.
int navmesh_locate(const struct navmesh *mesh, throng_vec2 point);

#endif
