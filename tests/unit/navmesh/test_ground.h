// Small random maps with a mesh on them, for the navmesh's tests.
#ifndef THRONG_TESTS_NAVMESH_TEST_GROUND_H
#define THRONG_TESTS_NAVMESH_TEST_GROUND_H

#include "navmesh/polyanya.h"
#include "support/check.h"

struct test_ground {
    struct memory memory;
    struct terrain *terrain;
    struct navmesh *mesh;
    struct polyanya *search;
    struct point_list path;
    int expanded;
};

// `costs` may be null.
struct test_ground *test_ground_create(int width, int height, const uint8_t *costs);

// Rows of '#' and '.', ended by a null.
struct test_ground *test_ground_draw(const char *const *rows);

// Noise, boxes or round hills by the seed, with features about `scale` cells apart.
struct test_ground *test_ground_random(uint64_t *seed, int side, int scale);

// Also checks that nothing leaked.
void test_ground_destroy(struct test_ground *ground);

void test_ground_refresh(struct test_ground *ground);

// Leaves the answer in `path` and `expanded`.
bool test_ground_find(struct test_ground *ground, throng_vec2 from, throng_vec2 to, float radius);

// A place where the disc fits, often on the half-cell lattice or touching a wall. False if none turns up.
bool random_standing_place(uint64_t *seed, const struct terrain *terrain, float radius, throng_vec2 *place);

double path_length(const struct point_list *path);

// The given count, times THRONG_TEST_EFFORT if that is set.
int scaled_by_effort(int count);

#endif
