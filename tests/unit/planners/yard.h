// A piece of ground with everything that planning needs, and a brute-force judge of paths on it.
#ifndef THRONG_TESTS_PLANNERS_YARD_H
#define THRONG_TESTS_PLANNERS_YARD_H

#include "planners/search.h"
#include "support/terrains.h"

// It must stay where it was opened.
struct yard {
    struct memory memory;
    struct parallel parallel;
    struct terrain *terrain;
    struct chunk_graph *graph;
    struct navmesh *mesh;
    struct planners *planners;
    struct path_search *search;
};

// These start from a yard that is all zero but for its allocator. `costs` may be null.
void yard_open(struct yard *yard, int width, int height, const uint8_t *costs);
void yard_open_random(struct yard *yard, uint64_t *seed, int width, int height, int blocks);

// '#' is a wall. The rows end with a null.
void yard_open_drawn(struct yard *yard, const char *const *rows);

// Checks that no memory is left.
void yard_close(struct yard *yard);

void yard_paint(struct yard *yard, throng_rect rect, uint8_t cost);

throng_path yard_find(struct yard *yard, throng_planner planner, throng_vec2 from, throng_vec2 to,
                      float radius);

// A query between places where a unit might stand: at nodes, against walls, or anywhere between.
throng_path_query random_query(const struct yard *yard, uint64_t *seed, float radius);

// Fails unless the path joins the query's ends, has its stated length and keeps the radius from all walls.
void assert_walkable(const struct yard *yard, const throng_path_query *query, const throng_path *path);

#endif
