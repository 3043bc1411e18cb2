// The triangles of a world's navigation mesh. Read-only.
#ifndef THRONG_INSPECT_MESH_VIEW_H
#define THRONG_INSPECT_MESH_VIEW_H

#include <throng/throng.h>

enum mesh_edge {
    MESH_EDGE_WALL,
    MESH_EDGE_BETWEEN_POLYGONS,
    MESH_EDGE_INSIDE_POLYGON
};

struct triangle_view {
    throng_vec2 corners[3];  // whole numbers
    enum mesh_edge edges[3]; // edge i runs from corner i to the next
    bool changed;            // by the latest edit
};

typedef void triangle_visitor(void *context, const struct triangle_view *triangle);

// Visits each walkable triangle, in an order that may depend on past edits. False when out of memory.
// The mesh is that of the walker's class, team and `from_level`. False too for a walker that is not valid.
bool inspect_mesh(const throng_world *world, throng_walker walker, triangle_visitor *visit, void *context);

#endif
