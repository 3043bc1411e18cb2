// CGAL and Detour behind a C interface, each given the navmesh's own triangles.
#ifndef THRONG_TESTS_BENCH_NAVMESH_PEERS_H
#define THRONG_TESTS_BENCH_NAVMESH_PEERS_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

struct peer_triangle {
    throng_vec2 corners[3];
    int neighbours[3]; // across the side that starts at each corner; negative at a wall
};

struct peer_query {
    throng_vec2 from, to;
    int from_triangle, to_triangle;
};

struct cgal_mesh;

// The buildings must stand clear of the walls: CGAL would remove those with them.
struct cgal_mesh *cgal_create(const struct peer_triangle *triangles, int count, const throng_rect *buildings,
                              int building_count);
void cgal_destroy(struct cgal_mesh *mesh);

// Adds and then removes each building in turn. False unless that leaves as many vertices as before.
bool cgal_add_and_remove(struct cgal_mesh *mesh);

struct detour_mesh;

// Null if the mesh has more vertices or polygons than a tile can hold.
struct detour_mesh *detour_create(const struct peer_triangle *triangles, int count);
void detour_destroy(struct detour_mesh *mesh);

// Runs findPath and findStraightPath. Gives the length, or a negative number if there is no whole path.
double detour_find(struct detour_mesh *mesh, const struct peer_query *query);

#ifdef __cplusplus
}
#endif

#endif
