// What holds for every planner, and what sets each apart.
#include "yard.h"

#include "terrain/regions.h"

static const float RADII[] = {0.0f, 0.1f, 0.45f, 0.5f, 0.7f, 1.0f, 1.4f, 2.0f};

#define FOR_EACH_PLANNER(planner)                                                                            \
    for (throng_planner planner = THRONG_PLANNER_POLYANYA; (planner) < THRONG_PLANNER_COUNT;                 \
         (planner)++) // NOLINT

static void check_query(struct yard *yard, throng_path_query query, int *found) {
    require(regions_prepare(yard->terrain, size_class_of(query.radius)));
    throng_path_status status =
        regions_judge_route(yard->terrain, (throng_route){query.from, query.to, query.radius});
    *found += status == THRONG_PATH_FOUND;
    FOR_EACH_PLANNER(planner) {
        assert_int_equal(yard_find(yard, planner, query.from, query.to, query.radius).status, status);
    }
}

static void all_find_a_clear_path_whenever_there_is_one(void **state) {
    (void)state;
    int found = 0;
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        struct yard yard = {0};
        yard_open_random(&yard, &seed, 44, 36, 3 + (int)round % 9);
        for (int i = 0; i < 2 * COUNT_OF(RADII); i++) {
            check_query(&yard, random_query(&yard, &seed, RADII[i / 2]), &found);
            yard_paint(&yard, random_rect(&seed, yard.terrain, 5), i % 3 ? THRONG_BLOCKED : 0);
        }
        yard_close(&yard);
    }
    assert_between(found, 400, 950);
}

static void all_say_why_there_is_no_path(void **state) {
    (void)state;
    struct yard yard = {0};
    yard_open_drawn(&yard, (const char *[]){"..#..", "..#..", "...#.", NULL});
    throng_vec2 left = {0.5f, 0.5f}, right = {4.5f, 0.5f}, wall = {2.5f, 0.5f}, outside = {-1.0f, 0.5f};
    FOR_EACH_PLANNER(planner) {
        assert_int_equal(yard_find(&yard, planner, left, right, 0).status, THRONG_PATH_CUT_OFF);
        assert_int_equal(yard_find(&yard, planner, wall, left, 0).status, THRONG_PATH_START_BLOCKED);
        assert_int_equal(yard_find(&yard, planner, left, wall, 0).status, THRONG_PATH_GOAL_BLOCKED);
        assert_int_equal(yard_find(&yard, planner, outside, left, 0).status, THRONG_PATH_START_OFF_MAP);
        assert_int_equal(yard_find(&yard, planner, left, outside, 0).status, THRONG_PATH_GOAL_OFF_MAP);
        throng_path standing = yard_find(&yard, planner, vec(0.7f, 0.9f), vec(0.7f, 0.9f), 0.5f);
        assert_int_equal(standing.point_count, 2);
        assert_near(standing.length, 0, 0);
    }
    yard_close(&yard);
}

static void an_end_may_graze_a_wall_that_lines_up_with_a_gate(void **state) {
    (void)state;
    struct yard yard = {0};
    yard_open_drawn(&yard,
                    (const char *[]){"......", "..##..", "..##..", "......", "..##..", "......", NULL});
    const throng_vec2 grazing[] = {{2.0009f, 1.5f}, {3.9991f, 2.5f}, {2.5f, 2.9991f}, {3.5f, 4.0009f}};
    FOR_EACH_PLANNER(planner) {
        for (int i = 0; i < 16; i++)
            assert_int_equal(yard_find(&yard, planner, grazing[i / 4], grazing[i % 4], 0).status,
                             THRONG_PATH_FOUND);
    }
    yard_close(&yard);
}

static void visibility_is_shortest_and_none_is_shorter(void **state) {
    (void)state;
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        struct yard yard = {0};
        yard_open_random(&yard, &seed, 40, 40, 8);
        throng_vec2 from = random_point(&seed, yard.terrain), to = random_point(&seed, yard.terrain);
        float shortest = yard_find(&yard, THRONG_PLANNER_POLYANYA, from, to, 0).length;
        assert_near(yard_find(&yard, THRONG_PLANNER_VISIBILITY, from, to, 0).length, shortest, 1e-3);
        FOR_EACH_PLANNER(planner) {
            assert_between(yard_find(&yard, planner, from, to, 0).length, shortest - 1e-3f, 2 * shortest + 2);
            assert_false(yard.search->fell_back);
        }
        yard_close(&yard);
    }
}

static void assert_same_answer(struct yard *a, struct yard *b, throng_planner planner,
                               throng_path_query query) {
    throng_path first = yard_find(a, planner, query.from, query.to, query.radius);
    throng_path second = yard_find(b, planner, query.from, query.to, query.radius);
    assert_int_equal(first.nodes_expanded, second.nodes_expanded);
    assert_int_equal(first.point_count, second.point_count);
    for (int i = 0; i < first.point_count; i++)
        assert_true(vec_equal(first.points[i], second.points[i]));
}

static void answers_depend_on_neither_past_edits_nor_past_queries(void **state) {
    (void)state;
    uint64_t seed = 7;
    struct yard edited = {0};
    yard_open_random(&edited, &seed, 40, 40, 5);
    for (int round = 0; round < 40; round++) {
        yard_paint(&edited, random_rect(&seed, edited.terrain, 6), round % 2 ? THRONG_BLOCKED : 0);
        struct yard fresh = {0};
        yard_open(&fresh, 40, 40, edited.terrain->cost);
        throng_path_query other = random_query(&edited, &seed, 0.3f);
        throng_path_query query = random_query(&edited, &seed, RADII[round % 6]);
        FOR_EACH_PLANNER(planner) {
            yard_find(&edited, planner, other.from, other.to, other.radius);
            assert_same_answer(&edited, &fresh, planner, query);
        }
        yard_close(&fresh);
    }
    yard_close(&edited);
}

enum {
    SIDE = 24
};

static bool relax(const struct terrain *terrain, double *distances, int cell) {
    int x = cell % SIDE, y = cell / SIDE;
    double before = distances[cell];
    for (int i = 0; i < 9; i++) {
        int right = i % 3 - 1, down = i / 3 - 1;
        if (!terrain_blocked(terrain, x, y) && !terrain_blocked(terrain, x + right, y + down) &&
            !terrain_blocked(terrain, x + right, y) && !terrain_blocked(terrain, x, y + down))
            distances[cell] =
                fmin(distances[cell], distances[cell + down * SIDE + right] + hypot(right, down));
    }
    return distances[cell] < before;
}

static void grid_matches_exhaustive_relaxation(void **state) {
    (void)state;
    uint64_t seed = 3;
    struct yard yard = {0};
    yard_open_random(&yard, &seed, SIDE, SIDE, 4);
    yard_paint(&yard, (throng_rect){11, 11, 2, 2}, 0);
    double distances[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        distances[cell] = cell == 11 * SIDE + 11 ? 0 : INFINITY;
    for (bool changed = true; changed;) {
        changed = false;
        for (int cell = 0; cell < SIDE * SIDE; cell++)
            changed |= relax(yard.terrain, distances, cell);
    }
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        throng_path path = yard_find(&yard, THRONG_PLANNER_GRID, vec(11.5f, 11.5f),
                                     node_position(1, cell % SIDE, cell / SIDE), 0.45f);
        assert_int_equal(path.status == THRONG_PATH_FOUND, isfinite(distances[cell]) != 0);
        if (path.status == THRONG_PATH_FOUND)
            assert_near(path.length, distances[cell], 1e-4);
    }
    yard_close(&yard);
}

static void planners_on_cells_go_round_costly_ground(void **state) {
    (void)state;
    struct yard yard = {0};
    yard_open(&yard, 48, 32, NULL);
    yard_paint(&yard, (throng_rect){16, 8, 16, 16}, 64);
    FOR_EACH_PLANNER(planner) {
        float length = yard_find(&yard, planner, vec(4.5f, 15.5f), vec(43.5f, 15.5f), 0.5f).length;
        if (planner >= THRONG_PLANNER_GRID)
            assert_between(length, 16 + 2 * hypot(11.5, 7.5), 48);
        else
            assert_near(length, 39, 1e-3);
    }
    yard_close(&yard);
}

static void an_eight_neighbour_field_is_biased_and_an_eikonal_one_is_not(void **state) {
    (void)state;
    struct yard yard = {0};
    yard_open(&yard, 80, 40, NULL);
    throng_vec2 from = {4.5f, 4.5f}, to = {74.5f, 33.5f};
    float straight = vec_distance(from, to);
    assert_near(yard_find(&yard, THRONG_PLANNER_DIJKSTRA, from, to, 0).length, 41 + 29 * sqrt(2), 1e-3);
    assert_between(yard_find(&yard, THRONG_PLANNER_FLOW, from, to, 0).length, straight - 1e-3f,
                   1.005f * straight);
    assert_near(yard_find(&yard, THRONG_PLANNER_THETA, from, to, 0).length, straight, 1e-3);
    yard_close(&yard);
}

static void triangulation_astar_passes_over_a_gap_that_is_too_narrow(void **state) {
    (void)state;
    struct yard yard = {0};
    yard_open(&yard, 40, 30, NULL);
    yard_paint(&yard, (throng_rect){18, 2, 3, 20}, THRONG_BLOCKED);
    throng_vec2 from = {5, 4}, to = {35, 4};
    assert_between(yard_find(&yard, THRONG_PLANNER_TA, from, to, 1.0f).length, 30, 32);
    assert_between(yard_find(&yard, THRONG_PLANNER_TA, from, to, 1.1f).length, 48, 52);
    assert_false(yard.search->fell_back);
    yard_close(&yard);
}

// The wrong way round an obstacle is still taut, so only the choice of corridor can make it longer.
static void assert_misled(throng_planner planner, const char *const *rows, throng_vec2 from, throng_vec2 to) {
    struct yard yard = {0};
    yard_open_drawn(&yard, rows);
    float shortest = yard_find(&yard, THRONG_PLANNER_VISIBILITY, from, to, 0).length;
    assert_near(yard_find(&yard, THRONG_PLANNER_POLYANYA, from, to, 0).length, shortest, 1e-4);
    assert_near(yard_find(&yard, THRONG_PLANNER_TA, from, to, 0).length, shortest, 1e-4);
    assert_between(yard_find(&yard, planner, from, to, 0).length, 2 * shortest, 3 * shortest);
    yard_close(&yard);
}

static void centroids_go_the_wrong_way_round(void **state) {
    (void)state;
    static const char *const rows[] = {
        "....................", //
        "....................", //
        "....................", //
        "....................", //
        "...........########.", //
        "...........########.", //
        "...........########.", //
        "....................", //
        NULL,
    };
    assert_misled(THRONG_PLANNER_CENTROID, rows, vec(15.5f, 1.5f), vec(9.5f, 6.5f));
}

static void midpoints_go_the_wrong_way_round(void **state) {
    (void)state;
    static const char *const rows[] = {
        "....................", //
        ".######.............", //
        ".######.########....", //
        "........########....", //
        "....................", //
        "....................", //
        "....................", //
        "....................", //
        NULL,
    };
    assert_misled(THRONG_PLANNER_MIDPOINT, rows, vec(11.5f, 6.5f), vec(6.5f, 0.5f));
}

static void vertices_go_the_wrong_way_round(void **state) {
    (void)state;
    static const char *const rows[] = {
        "....................", //
        "....................", //
        "...........#####....", //
        "......##########....", //
        "......########......", //
        "......########......", //
        "....................", //
        "....................", //
        NULL,
    };
    assert_misled(THRONG_PLANNER_VERTEX, rows, vec(6.5f, 7.5f), vec(8.5f, 0.5f));
}

static void survive_failed_allocation(throng_path_query query) {
    for (int failure = 1, left = 0; left <= 0; failure++) {
        atomic_int countdown = 0;
        uint64_t seed = 5;
        struct yard yard = {.memory.allocator = {allocate_until_countdown, NULL, &countdown}};
        yard_open_random(&yard, &seed, 30, 30, 2);
        yard_paint(&yard, (throng_rect){0, 0, 30, 10}, 0);
        yard_paint(&yard, (throng_rect){14, 0, 1, 6}, THRONG_BLOCKED);
        throng_path path;
        countdown = failure;
        throng_result result = planners_find(yard.planners, yard.search, &query, &path);
        left = atomic_exchange(&countdown, 0);
        assert_int_equal(result, left > 0 ? THRONG_OK : THRONG_OUT_OF_MEMORY);
        assert_ok(planners_find(yard.planners, yard.search, &query, &path));
        assert_walkable(&yard, &query, &path);
        yard_close(&yard);
    }
}

static void all_survive_each_failed_allocation(void **state) {
    (void)state;
    FOR_EACH_PLANNER(planner) {
        survive_failed_allocation(
            (throng_path_query){{2.2f, 2.3f}, {27.4f, 2.1f}, 0.7f, planner, .spline = true});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_find_a_clear_path_whenever_there_is_one),
        cmocka_unit_test(all_say_why_there_is_no_path),
        cmocka_unit_test(an_end_may_graze_a_wall_that_lines_up_with_a_gate),
        cmocka_unit_test(visibility_is_shortest_and_none_is_shorter),
        cmocka_unit_test(answers_depend_on_neither_past_edits_nor_past_queries),
        cmocka_unit_test(grid_matches_exhaustive_relaxation),
        cmocka_unit_test(planners_on_cells_go_round_costly_ground),
        cmocka_unit_test(an_eight_neighbour_field_is_biased_and_an_eikonal_one_is_not),
        cmocka_unit_test(triangulation_astar_passes_over_a_gap_that_is_too_narrow),
        cmocka_unit_test(centroids_go_the_wrong_way_round),
        cmocka_unit_test(midpoints_go_the_wrong_way_round),
        cmocka_unit_test(vertices_go_the_wrong_way_round),
        cmocka_unit_test(all_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
