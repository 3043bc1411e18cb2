#include "inspect/mesh_view.h"

#include "world/parts.h"

static enum mesh_edge edge_kind(const struct navmesh *mesh, const struct navmesh_triangle *triangle,
                                int side) {
    struct navmesh_triangle beyond;
    if (triangle->neighbours[side] == NAVMESH_NONE ||
        !navmesh_triangle(mesh, triangle->neighbours[side], &beyond))
        return MESH_EDGE_WALL;
    return beyond.polygon == triangle->polygon ? MESH_EDGE_INSIDE_POLYGON : MESH_EDGE_BETWEEN_POLYGONS;
}

bool inspect_mesh(const throng_world *world, throng_walker walker, triangle_visitor *visit, void *context) {
    const struct ground *ground = world_ground(world);
    if (walker_problem(walker) || !terrain_has_class(ground->terrain, walker.movement_class) ||
        !ground_refresh(ground))
        return false;
    const struct navmesh *mesh = navmesh_for(
        ground->mesh, footing_for(ground->terrain, walker.movement_class, walker.team, walker.from_level));
    if (!mesh)
        return false;
    for (int index = 0; index < navmesh_triangle_limit(mesh); index++) {
        struct navmesh_triangle triangle;
        if (!navmesh_triangle(mesh, index, &triangle))
            continue;
        struct triangle_view view = {.changed = triangle.changed};
        for (int side = 0; side < 3; side++) {
            view.corners[side] = triangle.corners[side];
            view.edges[side] = edge_kind(mesh, &triangle, side);
        }
        visit(context, &view);
    }
    return true;
}
