// The same edits in CGAL's constrained Delaunay triangulation. Each is told a vertex nearby, so that
// CGAL does not pay for walking across the map.
#include "peers.h"

#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>

#include <array>
#include <vector>

using Triangulation =
    CGAL::Constrained_Delaunay_triangulation_2<CGAL::Exact_predicates_inexact_constructions_kernel>;
using Point = Triangulation::Point;
using Vertex = Triangulation::Vertex_handle;

struct Building {
    std::array<Point, 4> corners;
    Vertex nearby;
};

struct cgal_mesh {
    Triangulation triangulation;
    std::vector<Building> buildings;
};

static Building plan_building(const Triangulation &triangulation, throng_rect rect) {
    const int right = rect.x + rect.width, bottom = rect.y + rect.height;
    const Point first(rect.x, rect.y);
    return {{first, Point(right, rect.y), Point(right, bottom), Point(rect.x, bottom)},
            triangulation.locate(first)->vertex(0)};
}

cgal_mesh *cgal_create(const peer_triangle *triangles, int count, const throng_rect *buildings,
                       int building_count) {
    std::vector<std::pair<Point, Point>> walls;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < 3; side++) {
            const throng_vec2 from = triangles[i].corners[side], to = triangles[i].corners[(side + 1) % 3];
            if (triangles[i].neighbours[side] < 0)
                walls.emplace_back(Point(from.x, from.y), Point(to.x, to.y));
        }
    auto *mesh = new cgal_mesh;
    mesh->triangulation.insert_constraints(walls.begin(), walls.end());
    for (int i = 0; i < building_count; i++)
        mesh->buildings.push_back(plan_building(mesh->triangulation, buildings[i]));
    return mesh;
}

void cgal_destroy(cgal_mesh *mesh) {
    delete mesh;
}

bool cgal_add_and_remove(cgal_mesh *mesh) {
    Triangulation &triangulation = mesh->triangulation;
    const size_t vertex_count = triangulation.number_of_vertices();
    for (const Building &building : mesh->buildings) {
        std::array<Vertex, 4> corners;
        for (size_t i = 0; i < corners.size(); i++)
            corners[i] =
                triangulation.insert(building.corners[i], (i ? corners[i - 1] : building.nearby)->face());
        for (size_t i = 0; i < corners.size(); i++)
            triangulation.insert_constraint(corners[i], corners[(i + 1) % corners.size()]);
        for (const Vertex corner : corners) {
            triangulation.remove_incident_constraints(corner);
            triangulation.remove(corner);
        }
    }
    return triangulation.number_of_vertices() == vertex_count;
}
