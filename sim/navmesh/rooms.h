// Convex polygons merged from the walkable triangles, and the form of them that searches read.
//
// Each jutting corner wants the one or two short edges that split its angle into convex parts. Those
// edges and the walls are the polygons' sides. The rule looks at one vertex at a time, so an edit has
// only local effects and leaves the polygons that a fresh build would.
//
// Most polygons of a game map are notches: single triangles in the steps of a slanted wall. No path
// leads through one. So a room is a polygon with its notches, and it lists only its doors, the sides
// that lead to other rooms.
#ifndef THRONG_NAVMESH_ROOMS_H
#define THRONG_NAVMESH_ROOMS_H

#include "navmesh/cell_bits.h"
#include "navmesh/triangulation.h"

enum {
    EDGE_WANTED = EDGE_FIRST_SPARE_FLAG, // by the vertex at which it starts
    EDGE_SIDE = EDGE_WANTED << 1,        // of a polygon
    EDGE_DOOR = EDGE_SIDE << 1,
    TRIANGLE_WALKABLE = TRIANGLE_FIRST_SPARE_FLAG,
    TRIANGLE_CORNERED = TRIANGLE_WALKABLE << 1, // has two walls
    DOOR_BLOCK_SIZES = 26                       // powers of two
};

// Left and right are as seen by someone who leaves the room.
struct door {
    struct grid_point left, right;
    int32_t left_vertex, right_vertex;
    int32_t room;                        // the one across it
    uint8_t left_pattern, right_pattern; // of a jutting corner; otherwise 0
    bool last;                           // of its room
};

// A room is named by the index of its first door. Its doors follow its sides in order, from the one
// whose left post comes first. A room with no way out has one door of no width, with `clearance` NO_INDEX.
struct rooms {
    ARRAY(struct door) doors;
    int free_blocks[DOOR_BLOCK_SIZES]; // one more than the first of a list linked through `clearance`
    struct int_list found;             // the doors of the room being built, as edges
    int released_doors;                // of the rooms that wait to be rebuilt
};

// Follows the triangulation's touched triangles. In each walkable triangle it keeps `polygon`, the
// first edge of one triangle that stands for the whole room; only that one's `clearance` is set.
// False when out of memory; it may be called again, if the touched triangles are not forgotten.
bool rooms_update(struct rooms *rooms, struct triangulation *mesh, const struct cell_bits *cells);

// The door that a side is, or would be. Its `clearance` is left for the caller.
struct door door_of_side(const struct triangulation *mesh, int side);

// The side through which a walkable triangle opens, if it is a notch; otherwise NO_INDEX.
int notch_mouth(const struct triangulation *mesh, int triangle);

static inline bool triangle_is_walkable(const struct triangle *triangle) {
    return triangle->flags & TRIANGLE_WALKABLE;
}

// The room of a walkable triangle, given by any of its edges.
static inline int room_at(const struct triangulation *mesh, int edge) {
    return triangle_at(mesh, triangle_at(mesh, edge)->polygon)->room;
}

// The side of the same polygon that starts where this one ends.
static inline int next_side(const struct triangulation *mesh, int side) {
    int edge = next_edge(side);
    while (!(*edge_flags(mesh, edge) & EDGE_SIDE))
        edge = next_edge(twin_edge(mesh, edge));
    return edge;
}

#endif
