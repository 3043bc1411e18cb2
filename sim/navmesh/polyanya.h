// Polyanya: any-angle search on the mesh's convex polygons. A point's path is the shortest; a disc's
// is taut, clear of the walls and close to the shortest.
#ifndef THRONG_NAVMESH_POLYANYA_H
#define THRONG_NAVMESH_POLYANYA_H

#include "navmesh/funnel.h"

// The working memory of searches, for one thread. It belongs to no mesh.
struct polyanya;

// Null when out of memory.
struct polyanya *polyanya_create(struct memory *memory);
void polyanya_destroy(struct polyanya *store);

// Frees what a great search has swollen.
void polyanya_shed(struct polyanya *store);

// Replaces `path`, which grows from the store's memory, with at least two points. The disc must fit
// at both ends, within WALL_TOLERANCE. To learn that there is no way takes a search of all the ground
// in reach, so ask the terrain's regions first. The path and `*expanded`, the count of nodes, depend
// only on the arguments and the blocked cells.
enum mesh_answer polyanya_find(struct polyanya *store, const struct navmesh *mesh, throng_vec2 from,
                               throng_vec2 to, float radius, struct point_list *path, int *expanded);

// The next find gives MESH_PAUSED if it has no way yet after so many nodes. Asked the same again on an
// unchanged mesh it goes on from there, with the answer and the count that a fresh start would give.
void polyanya_pause_next_at(struct polyanya *store, int nodes);

#endif
