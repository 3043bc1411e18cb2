// Where a field's directions lead: straight in the open, and clear of walls everywhere else.
#include "rig.h"

#include "flow/trace.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

static void a_scattered_group_heads_straight_over_open_ground(void **state) {
    (void)state;
    const double two_degrees = 0.035;
    uint64_t seed = 1;
    for (int trial = 0; trial < 6; trial++) {
        struct rig rig;
        rig_open(&rig, 900, 700, 0, 0, THRONG_SIMD_AUTO);
        throng_vec2 points[12],
            goal = vec_add_scaled(vec(50.0f, 50.0f), random_point(&seed, rig.terrain), 0.85f);
        for (int i = 0; i < COUNT_OF(points); i++)
            points[i] = vec_add_scaled(vec(50.0f, 50.0f), random_point(&seed, rig.terrain), 0.85f);
        int field = rig_field(&rig, goal, 1 + trial % 2, trial % 4);
        rig_settle(&rig, field, points, COUNT_OF(points));
        for (int i = 0; i < COUNT_OF(points); i++) {
            throng_vec2 straight = vec_unit_or(vec_sub(goal, points[i]), vec(0.0f, 0.0f));
            assert_near(vec_cross(rig_read(&rig, field, points[i]).direction, straight), 0.0, two_degrees);
            assert_between(rig_walk(&rig, field, points[i]).length / vec_distance(goal, points[i]), 0.999,
                           1.003);
        }
        rig_close(&rig);
    }
}

static void a_pending_field_already_points_along_the_route(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 300, 200, 0, 0, THRONG_SIMD_AUTO);
    rig_paint(&rig, (throng_rect){100, 0, 2, 150}, THRONG_BLOCKED);
    rig.work.budget = 1;
    throng_vec2 start = {20.5f, 20.5f};
    int field = rig_field(&rig, vec(280.5f, 20.5f), 1, 0);
    struct flow_sample sample;
    while (rig_tile_count(&rig, field) == 0)
        rig_tick(&rig, field, &start, 1);
    assert_int_equal(flow_sample(rig.flow, field, start, &sample), FLOW_PENDING);
    assert_true(vec_dot(sample.direction, rig_read(&rig, field, start).direction) > 0.98f);
    rig_close(&rig);
}

static void walks_among_walls_arrive_and_keep_their_radius(void **state) {
    (void)state;
    const float brush = 0.08f; // cells; a straight step leaves the arc round a corner
    uint64_t seed = 2;
    for (int trial = 0; trial < 24; trial++) {
        struct rig rig;
        int size_class = 1 + trial % 3;
        rig_open(&rig, 160, 130, 70 / size_class, seed, THRONG_SIMD_AUTO);
        throng_vec2 goal = rig_place(&rig, &seed, size_class);
        int field = rig_field(&rig, goal, size_class, trial % 4);
        for (int i = 0; i < 20; i++) {
            throng_vec2 start = rig_place(&rig, &seed, size_class);
            if (region_at(rig.terrain, size_class, start) != region_at(rig.terrain, size_class, goal))
                continue;
            struct walk walk = rig_walk(&rig, field, start);
            assert_between(walk.least_clearance, 0.5f * (float)size_class - brush, 100.0);
            assert_between(walk.length, 0.0, rig_read(&rig, field, start).remaining * 1.05f + 0.5f);
        }
        rig_close(&rig);
    }
}

static void a_body_is_led_through_a_gap_of_its_own_width(void **state) {
    (void)state;
    for (int size_class = 1; size_class <= 5; size_class++) {
        struct rig rig;
        rig_open(&rig, 64, 48, 0, 0, THRONG_SIMD_AUTO);
        rig_paint(&rig, (throng_rect){30, 0, 4, 48}, THRONG_BLOCKED);
        rig_paint(&rig, (throng_rect){30, 15, 4, size_class}, 0);
        int field = rig_field(&rig, vec(55.5f, 30.5f), size_class, size_class % 4);
        for (int y = 4; y < 44; y++)
            assert_between(rig_walk(&rig, field, vec(26.3f, (float)y + 0.1f)).least_clearance,
                           0.5 * size_class - 0.06, 100.0);
        rig_close(&rig);
    }
}

static void a_ridge_between_equal_ways_is_left_at_once(void **state) {
    (void)state;
    for (int length = 40; length <= 41; length++) {
        struct rig rig;
        rig_open(&rig, 100, 40 + length, 0, 0, THRONG_SIMD_AUTO);
        rig_paint(&rig, (throng_rect){50, 20, 2, length}, THRONG_BLOCKED);
        float middle = 20.0f + 0.5f * (float)length;
        int field = rig_field(&rig, vec(90.5f, middle), 1, 0);
        rig_settle_everywhere(&rig, field);
        assert_true(fabsf(rig_read(&rig, field, vec(30.2f, middle)).direction.y) > 0.6f);
        rig_close(&rig);
    }
}

static void an_army_is_not_pushed_from_a_goal_beside_a_wall(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 64, 64, 0, 0, THRONG_SIMD_AUTO);
    int field = rig_field(&rig, vec(0.5f, 30.5f), 1, MAX_WIDTH_CLASS);
    struct flow_sample sample = rig_read(&rig, field, vec(0.5f, 35.5f));
    assert_near(sample.remaining, 5.0, 0.01);
    assert_near(sample.direction.y, -1.0, 0.01);
    rig_close(&rig);
}

static void an_army_keeps_clear_of_costly_ground(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 128, 96, 0, 0, THRONG_SIMD_AUTO);
    rig_paint(&rig, (throng_rect){48, 28, 32, 60}, 64);
    assert_between(rig_walk(&rig, rig_field(&rig, vec(112.5f, 48.5f), 1, 0), vec(16.5f, 48.5f)).span.y, 27.0,
                   28.0);
    assert_between(rig_walk(&rig, rig_field(&rig, vec(112.5f, 48.5f), 1, 2), vec(16.5f, 48.5f)).span.y, 20.0,
                   25.0);
    rig_close(&rig);
}

static void a_traced_path_joins_its_ends_and_keeps_its_radius(void **state) {
    (void)state;
    struct rig rig;
    uint64_t seed = 3;
    rig_open(&rig, 160, 130, 50, seed, THRONG_SIMD_AUTO);
    struct point_list points = {0};
    for (int trial = 0; trial < 150; trial++) {
        float radius = 0.35f * (float)(trial % 5);
        int size_class = size_class_of(radius), work;
        throng_route route = {.from = rig_place(&rig, &seed, size_class), .radius = radius};
        route.to = rig_place(&rig, &seed, size_class);
        if (regions_judge_route(rig.terrain, route) != THRONG_PATH_FOUND)
            continue;
        require(flow_trace(rig.graph, route, &points, &work));
        assert_true(vec_equal(points.items[0], route.from) &&
                    vec_equal(points.items[points.count - 1], route.to));
        for (int i = 1; i < points.count; i++)
            assert_true(terrain_sees(rig.terrain, points.items[i - 1], points.items[i], radius));
    }
    array_free(&rig.memory, &points);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scattered_group_heads_straight_over_open_ground),
        cmocka_unit_test(a_pending_field_already_points_along_the_route),
        cmocka_unit_test(walks_among_walls_arrive_and_keep_their_radius),
        cmocka_unit_test(a_body_is_led_through_a_gap_of_its_own_width),
        cmocka_unit_test(a_ridge_between_equal_ways_is_left_at_once),
        cmocka_unit_test(an_army_is_not_pushed_from_a_goal_beside_a_wall),
        cmocka_unit_test(an_army_keeps_clear_of_costly_ground),
        cmocka_unit_test(a_traced_path_joins_its_ends_and_keeps_its_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
