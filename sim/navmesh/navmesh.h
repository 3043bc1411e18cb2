// The constrained Delaunay triangulation of the free ground, and convex polygons merged from it.
// It is a pure function of the blocked cells, down to how searches break ties, so it is never saved.
#ifndef THRONG_NAVMESH_NAVMESH_H
#define THRONG_NAVMESH_NAVMESH_H

#include "terrain/terrain.h"

struct navmesh;

// The terrain outlives the mesh, which needs a navmesh_refresh. Null when out of memory.
struct navmesh *navmesh_create(const struct terrain *terrain);
void navmesh_destroy(struct navmesh *mesh);

// Notes that the cells of `rect` may have changed. Never fails.
void navmesh_invalidate(struct navmesh *mesh, throng_rect rect);

// Follows the edits. False when out of memory; it may then be called again.
bool navmesh_refresh(struct navmesh *mesh);

// Whether the mesh is a sound triangulation of exactly the free ground. For tests.
bool navmesh_validate(const struct navmesh *mesh);

#endif
