// The Eikonal solver against closed forms and a plain fast marching, fresh and after edits.
#include "rig.h"

#include "support/fast_marching.h"

enum {
    WIDTH = 150,
    HEIGHT = 117
};

static void a_point_goal_gives_the_distance_to_it(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, WIDTH, HEIGHT, 0, 0, THRONG_SIMD_AUTO);
    throng_vec2 goal = {40.2f, 50.9f};
    int field = rig_field(&rig, goal, 1, 0);
    rig_settle_everywhere(&rig, field);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            float distance = vec_distance(goal, node_position(1, x, y));
            assert_between(rig_value(&rig, field, x, y), distance - 0.01f, distance * 1.012f + 0.01f);
        }
    }
    rig_close(&rig);
}

static void a_plane_front_is_exact_across_costly_ground(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, WIDTH, HEIGHT, 0, 0, THRONG_SIMD_AUTO);
    rig_paint(&rig, (throng_rect){60, 0, 20, HEIGHT}, 12);
    throng_area shore = {0.0f, 0.0f, 10.5f, HEIGHT};
    int field = flow_acquire(rig.flow, &(struct field_key){&shore, 1, 1, 0, .team = 0});
    rig_settle_everywhere(&rig, field);
    for (int x = 0; x < WIDTH; x++)
        assert_near(rig_value(&rig, field, x, x % HEIGHT),
                    max_int(x - 10, 0) + 1.5 * clamp_int(x - 59, 0, 20), 1e-3);
    rig_close(&rig);
}

static void a_way_round_a_wall_is_two_straight_lines(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, WIDTH, HEIGHT, 0, 0, THRONG_SIMD_AUTO);
    rig_paint(&rig, (throng_rect){70, 0, 1, 90}, THRONG_BLOCKED);
    throng_vec2 goal = {10.5f, 10.5f}, bend = {70.5f, 90.5f}, start = {140.5f, 30.5f};
    float shortest = vec_distance(goal, bend) + vec_distance(bend, start);
    assert_between(rig_read(&rig, rig_field(&rig, goal, 1, 0), start).remaining, shortest, 1.02f * shortest);
    rig_close(&rig);
}

static void several_goals_give_the_nearest(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, WIDTH, HEIGHT, 0, 0, THRONG_SIMD_AUTO);
    throng_rect keep = {120, 50, 6, 6};
    rig_paint(&rig, keep, THRONG_BLOCKED);
    throng_area goals[] = {{10.5f, 52.5f, 0.0f, 0.0f}, area_of_rect(keep)};
    int field = flow_acquire(rig.flow, &(struct field_key){goals, 2, 1, 0, .team = 0});
    assert_near(rig_read(&rig, field, vec(60.5f, 52.5f)).remaining, 50.0, 0.1);
    assert_near(rig_read(&rig, field, vec(70.5f, 52.5f)).remaining, 49.5, 0.1);
    rig_close(&rig);
}

// The goal is an area too large for exact seeds, so that both start from the same ones.
static void check_against_fast_marching(struct rig *rig, int field, throng_rect goal, double tolerance) {
    static float values[WIDTH * HEIGHT];
    for (int cell = 0; cell < WIDTH * HEIGHT; cell++) {
        float value = rig_value(rig, field, cell % WIDTH, cell / WIDTH);
        bool near = span_has((struct span){goal.x - 1, goal.y - 1, goal.x + goal.width, goal.y + goal.height},
                             cell % WIDTH, cell / WIDTH);
        values[cell] = near ? value : FLOW_FAR;
    }
    require(fast_march(rig->terrain, values));
    for (int cell = 0; cell < WIDTH * HEIGHT; cell++)
        assert_near(rig_value(rig, field, cell % WIDTH, cell / WIDTH), values[cell], tolerance);
}

static int solve_for_area(struct rig *rig, throng_rect goal) {
    throng_area area = area_of_rect(goal);
    int field = flow_acquire(rig->flow, &(struct field_key){&area, 1, 1, 0, .team = 0});
    rig_settle_everywhere(rig, field);
    return field;
}

static void values_match_fast_marching_among_walls_and_costs(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        struct rig rig;
        rig_open(&rig, WIDTH, HEIGHT, 10 * (int)seed, seed, THRONG_SIMD_AUTO);
        uint64_t chance = seed;
        for (int i = 0; i < 40; i++)
            rig_paint(&rig, random_rect(&chance, rig.terrain, 20), (uint8_t)random_below(&chance, 100));
        throng_rect goal = {15 * (int)seed, 40, 2, 30};
        check_against_fast_marching(&rig, solve_for_area(&rig, goal), goal, 0.1);
        rig_close(&rig);
    }
}

static void a_mended_field_matches_fast_marching(void **state) {
    (void)state;
    struct rig rig;
    uint64_t seed = 5;
    rig_open(&rig, WIDTH, HEIGHT, 25, seed, THRONG_SIMD_AUTO);
    throng_rect goal = {100, 40, 2, 30};
    int field = solve_for_area(&rig, goal);
    for (int round = 0; round < 120; round++) {
        static const uint8_t costs[] = {0, 0, 40, THRONG_BLOCKED, THRONG_BLOCKED};
        throng_rect rect =
            round % 2 ? random_fence(&seed, rig.terrain, 60) : random_rect(&seed, rig.terrain, 10);
        rig_paint(&rig, rect, costs[random_below(&seed, COUNT_OF(costs))]);
        rig_settle_everywhere(&rig, field);
        check_against_fast_marching(&rig, field, goal, 0.2);
    }
    rig_close(&rig);
}

static void a_small_building_is_mended_when_a_unit_nears_for_a_fraction_of_a_solve(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 600, 200, 0, 0, THRONG_SIMD_AUTO);
    throng_vec2 start = {590.5f, 100.5f}, near = {520.5f, 100.5f};
    int field = rig_field(&rig, vec(10.5f, 100.5f), 1, 0);
    rig_settle(&rig, field, &start, 1);
    uint64_t solves = flow_get_stats(rig.flow).chunk_solves;
    rig_paint(&rig, (throng_rect){500, 84, 4, 4}, THRONG_BLOCKED);
    assert_true(rig_tick(&rig, field, &start, 1) && flow_get_stats(rig.flow).chunk_solves == solves);
    assert_true(!rig_tick(&rig, field, &near, 1) && rig_tick(&rig, field, &near, 1));
    assert_between(flow_get_stats(rig.flow).chunk_solves - solves, 1, 0.25 * (double)solves);
    assert_true(rig_value(&rig, field, 501, 85) == FLOW_FAR);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_goal_gives_the_distance_to_it),
        cmocka_unit_test(a_plane_front_is_exact_across_costly_ground),
        cmocka_unit_test(a_way_round_a_wall_is_two_straight_lines),
        cmocka_unit_test(several_goals_give_the_nearest),
        cmocka_unit_test(values_match_fast_marching_among_walls_and_costs),
        cmocka_unit_test(a_mended_field_matches_fast_marching),
        cmocka_unit_test(a_small_building_is_mended_when_a_unit_nears_for_a_fraction_of_a_solve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
