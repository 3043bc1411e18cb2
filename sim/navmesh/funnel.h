// The one funnel: it pulls a path taut through a row of gates, for a point or a disc.
#ifndef THRONG_NAVMESH_FUNNEL_H
#define THRONG_NAVMESH_FUNNEL_H

#include "navmesh/navmesh.h"

// As seen on the screen by someone who walks through.
struct gate {
    throng_vec2 left, right;
};

// A place where a point's taut path bends, or one of its ends.
struct peg {
    throng_vec2 at;
    int side; // 1 if the path has it on the right, -1 on the left, 0 for an end
};

// Working memory, for one thread. All zero is ready.
struct funnel {
    struct memory *memory; // set this before use
    ARRAY(struct peg) pegs, nearby, pending, touched;
};

enum mesh_answer {
    MESH_FOUND,
    MESH_NO_WAY,
    MESH_PAUSED,
    MESH_OUT_OF_MEMORY
};

void funnel_free(struct funnel *funnel);

// Replaces `path` with the shortest way from `from` through the gates in order to `to`, both included.
// With a radius the gates must be edges of the mesh, and the disc must fit at both ends. The path then
// clears every wall, at a gate or not; MESH_NO_WAY says that the gates lead through too narrow a gap,
// which takes a radius over 0.5. Without a radius any gates will do, and `mesh` is not read.
enum mesh_answer funnel_pull(struct funnel *funnel, const struct navmesh *mesh, throng_vec2 from,
                             throng_vec2 to, const struct gate *gates, int gate_count, float radius,
                             struct point_list *path);

// The funnel's second half, for a caller that has filled `funnel->pegs` with a point's taut path, ends
// included, that crosses no gap too narrow for the radius. False when out of memory.
bool funnel_wrap_pegs(struct funnel *funnel, const struct navmesh *mesh, float radius,
                      struct point_list *path);

#endif
