// Checks a navmesh against its terrain, and its polygons against its triangles. For tests.
#include "navmesh/parts.h"

static int sign(int value) {
    return clamp_int(value, -1, 1);
}

static bool runs_along_wall(const struct terrain *terrain, struct grid_point from, struct grid_point to) {
    int along_x = sign(to.x - from.x), along_y = sign(to.y - from.y);
    if (along_x != 0 && along_y != 0)
        return false;
    for (int x = from.x, y = from.y; x != to.x || y != to.y; x += along_x, y += along_y) {
        int right_x = x + (along_x - along_y - 1) / 2, right_y = y + (along_y + along_x - 1) / 2;
        if (terrain_blocked(terrain, right_x, right_y) ||
            !terrain_blocked(terrain, right_x + along_y, right_y - along_x))
            return false;
    }
    return true;
}

static bool corner_is_sound(const struct navmesh *mesh, int edge) {
    const struct vertex *vertex =
        &mesh->triangulation.vertices.items[edge_origin(&mesh->triangulation, edge)];
    struct patterns patterns = patterns_from(&mesh->outline.cells, vertex->at.x, vertex->at.y);
    return (outline_corners(patterns) & 1) && vertex->pattern == pattern_at(patterns, 0);
}

static bool portal_is_listed(const struct navmesh *mesh, int side) {
    const struct triangulation *triangulation = &mesh->triangulation;
    struct mesh_portal expected = portal_of_side(triangulation, side);
    const struct mesh_portal *portal = &mesh->polygons.portals.items[polygon_at(triangulation, side)];
    while (portal->left_vertex != expected.left_vertex && !portal->last)
        portal++;
    return portal->left_vertex == expected.left_vertex && portal->right_vertex == expected.right_vertex &&
           portal->left_pattern == expected.left_pattern && portal->right_pattern == expected.right_pattern &&
           grid_rank(portal->left) == grid_rank(expected.left) &&
           grid_rank(portal->right) == grid_rank(expected.right) &&
           portal->polygon == polygon_at(triangulation, twin_edge(triangulation, side));
}

static bool edge_is_sound(const struct navmesh *mesh, int edge) {
    const struct triangulation *triangulation = &mesh->triangulation;
    struct grid_point from = edge_start(triangulation, edge), to = edge_end(triangulation, edge);
    uint32_t flags = *edge_flags(triangulation, edge);
    if ((flags & EDGE_SIDE) &&
        grid_turn(from, to, edge_end(triangulation, next_side(triangulation, edge))) < 0)
        return false;
    if (flags & EDGE_WALL)
        return runs_along_wall(mesh->terrain, from, to);
    if (flags & EDGE_PORTAL)
        return portal_is_listed(mesh, edge);
    const struct triangle *own = triangle_at(triangulation, edge);
    const struct triangle *across = triangle_at(triangulation, twin_edge(triangulation, edge));
    return triangle_is_walkable(across) && own->representative == across->representative;
}

// Twice the free area, or -1 if the mesh's copy of the cells is out of date.
static int64_t twice_free_area(const struct navmesh *mesh) {
    int64_t area = 0;
    for (int y = 0; y < mesh->terrain->height; y++)
        for (int x = 0; x < mesh->terrain->width; x++) {
            if (terrain_blocked(mesh->terrain, x, y) != cell_is_blocked(&mesh->outline.cells, x, y))
                return -1;
            area += terrain_blocked(mesh->terrain, x, y) ? 0 : 2;
        }
    return area;
}

static bool is_sound(const struct navmesh *mesh) {
    const struct triangulation *triangulation = &mesh->triangulation;
    if (!triangulation_validate(triangulation))
        return false;
    int64_t area = 0;
    for (int triangle = 0; triangle < triangle_count(triangulation); triangle++) {
        int base = first_edge_of(triangle);
        if (!triangle_is_walkable(triangle_at(triangulation, base)))
            continue;
        for (int edge = base; edge < base + 3; edge++)
            if (!corner_is_sound(mesh, edge) || !edge_is_sound(mesh, edge))
                return false;
        area += grid_turn(edge_start(triangulation, base), edge_start(triangulation, base + 1),
                          edge_start(triangulation, base + 2));
    }
    return area == twice_free_area(mesh);
}

bool navmesh_validate(const struct navmesh *mesh) {
    while (mesh && is_sound(mesh))
        mesh = mesh->next;
    return !mesh;
}
