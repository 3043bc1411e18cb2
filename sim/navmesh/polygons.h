// Convex polygons merged from the walkable triangles, and the form of them that searches read.
//
// Each jutting corner wants the one or two short edges that split its angle into convex parts. Those
// edges and the walls are the polygons' sides. The rule looks at one vertex at a time, so an edit has
// only local effects and leaves the polygons that a fresh build would.
//
// Most polygons of a game map are notches: single triangles in the steps of a slanted wall. No path
// leads through one. So here a notch counts as part of the polygon that it opens on, and a polygon lists
// only its portals, the sides that lead to other polygons.
#ifndef THRONG_NAVMESH_POLYGONS_H
#define THRONG_NAVMESH_POLYGONS_H

#include "navmesh/cell_bits.h"
#include "navmesh/triangulation.h"

enum {
    EDGE_WANTED = EDGE_FIRST_SPARE_FLAG, // by the vertex at which it starts
    EDGE_SIDE = EDGE_WANTED << 1,        // of a polygon
    EDGE_PORTAL = EDGE_SIDE << 1,
    TRIANGLE_WALKABLE = TRIANGLE_FIRST_SPARE_FLAG,
    TRIANGLE_CORNERED = TRIANGLE_WALKABLE << 1, // has two walls
    PORTAL_BLOCK_SIZES = 26                     // powers of two
};

// Left and right are as seen by someone who leaves the polygon.
struct mesh_portal {
    struct grid_point left, right;
    int32_t left_vertex, right_vertex;
    int32_t polygon;                     // the one across it
    uint8_t left_pattern, right_pattern; // of a jutting corner; otherwise 0
    bool last;                           // of its polygon
};

// Searches name a polygon by the index of its first portal. Its portals follow its sides in order, from the
// one whose left end comes first. A polygon with no way out has one portal of no width, with `polygon`
// NO_INDEX.
struct polygons {
    ARRAY(struct mesh_portal) portals;
    int free_blocks[PORTAL_BLOCK_SIZES]; // one more than the first of a list linked through `polygon`
    struct int_list found;               // the portals of the polygon being built, as edges
    int released_portals;                // of the polygons that wait to be rebuilt
};

// Follows the triangulation's touched triangles. In each walkable triangle it keeps `representative`, the
// first edge of one triangle that stands for the whole polygon; only that one's `polygon` is set.
// False when out of memory; it may be called again, if the touched triangles are not forgotten.
bool polygons_update(struct polygons *polygons, struct triangulation *mesh, const struct cell_bits *cells);

// The portal that a side is, or would be. Its `polygon` is left for the caller.
struct mesh_portal portal_of_side(const struct triangulation *mesh, int side);

// The side through which a walkable triangle opens, if it is a notch; otherwise NO_INDEX.
int notch_mouth(const struct triangulation *mesh, int triangle);

static inline bool triangle_is_walkable(const struct triangle *triangle) {
    return triangle->flags & TRIANGLE_WALKABLE;
}

// The polygon of a walkable triangle, given by any of its edges.
static inline int polygon_at(const struct triangulation *mesh, int edge) {
    return triangle_at(mesh, triangle_at(mesh, edge)->representative)->polygon;
}

// The side of the same polygon that starts where this one ends.
static inline int next_side(const struct triangulation *mesh, int side) {
    int edge = next_edge(side);
    while (!(*edge_flags(mesh, edge) & EDGE_SIDE))
        edge = next_edge(twin_edge(mesh, edge));
    return edge;
}

#endif
