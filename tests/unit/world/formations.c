// Formations and patrols, which travel as one body.
#include "arena.h"

struct bounds {
    throng_vec2 low, high;
};

static struct bounds bounds_of(const struct arena *arena, struct squad squad) {
    struct bounds bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < squad.count; i++) {
        throng_vec2 position = arena_position(arena, squad.units[i]);
        bounds.low = vec(min_float(bounds.low.x, position.x), min_float(bounds.low.y, position.y));
        bounds.high = vec(max_float(bounds.high.x, position.x), max_float(bounds.high.y, position.y));
    }
    return bounds;
}

static throng_vec2 extent_of(const struct arena *arena, struct squad squad) {
    return vec_sub(bounds_of(arena, squad).high, bounds_of(arena, squad).low);
}

static throng_order_def march_to(const struct arena *arena, throng_formation formation, float x, float y) {
    return (throng_order_def){THRONG_ORDER_MOVE, arena_point(arena, x, y), .formation = formation};
}

static void a_line_wheels_to_face_each_leg(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(130, 150, turn);
        struct squad squad = arena_spawn(arena, SOLDIER, 12, AREA(8, 17, 6, 6));
        throng_vec2 corner = arena_point(arena, 100.0f, 20.0f);
        throng_order_def order = march_to(arena, THRONG_FORMATION_LINE, 100.0f, 140.0f);
        order.points = &corner;
        order.point_count = 1;
        arena_order(arena, squad, &order);
        arena_run(arena, 15 * ARENA_TICK_RATE);
        assert_near(vec_distance(extent_of(arena, squad), vec(0.0f, 11 * 1.4f)), 0.0, 2.0);
        arena_run(arena, 30 * ARENA_TICK_RATE);
        assert_near(vec_distance(extent_of(arena, squad), vec(11 * 1.4f, 0.0f)), 0.0, 2.0);
        arena_assert_all_home(arena, 20.0f);
        assert_int_equal(arena->checkpoints, squad.count);
        arena_close(arena);
    }
}

static void posts_keep_to_the_side_of_the_wall_that_was_clicked(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(80, 60, turn);
        arena_build(arena, 30, 24, 50, 1);
        struct squad squad = arena_spawn(arena, SOLDIER, 20, AREA(6, 26, 8, 8));
        throng_order_def order =
            march_to(arena, (throng_formation)(THRONG_FORMATION_KEEP + turn / 2), 60.0f, 26.0f);
        arena_order(arena, squad, &order);
        arena_assert_all_home(arena, 25.0f);
        assert_between(bounds_of(arena, squad).low.y, 25.0, 27.0);
        arena_close(arena);
    }
}

static void the_game_sets_spacing_files_and_who_goes_in_front(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(120, 50, turn);
        struct squad spears = arena_spawn(arena, SOLDIER, 6, AREA(6, 21, 3, 8));
        struct squad bows = arena_spawn(arena, SOLDIER, 12, AREA(10, 21, 5, 8));
        throng_order_def order = march_to(arena, THRONG_FORMATION_BOX, 100.0f, 25.0f);
        order.facing = arena_direction(arena, 1.0f, 0.0f);
        order.spacing = 2.5f;
        order.files = 6;
        order.front_count = spears.count;
        arena_order(arena, (struct squad){arena->units, arena->unit_count}, &order);
        arena_assert_all_home(arena, 35.0f);
        assert_near(vec_distance(extent_of(arena, spears), vec(0.0f, 5 * 2.5f)), 0.0, 0.3);
        assert_near(vec_distance(extent_of(arena, bows), vec(2.5f, 5 * 2.5f)), 0.0, 0.3);
        assert_near(bounds_of(arena, spears).low.x - bounds_of(arena, bows).high.x, 2.5, 0.3);
        arena_close(arena);
    }
}

static void each_size_has_its_own_spacing(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(100, 60, turn);
        struct squad small = arena_spawn(arena, SOLDIER, 10, AREA(6, 26, 5, 8));
        struct squad large = arena_spawn(arena, walker(1.5f, 4.0f, 0), 3, AREA(14, 23, 5, 14));
        throng_order_def order = march_to(arena, THRONG_FORMATION_LINE, 80.0f, 30.0f);
        order.facing = arena_direction(arena, 1.0f, 0.0f);
        arena_order(arena, (struct squad){arena->units, arena->unit_count}, &order);
        arena_assert_all_home(arena, 30.0f);
        assert_near(extent_of(arena, small).y, 9 * 1.4, 0.3);
        assert_near(extent_of(arena, large).y, 2 * 3 * 1.4, 0.3);
        arena_close(arena);
    }
}

static float seconds_through_hills(throng_formation formation, int turn) {
    struct arena *arena = arena_open(240, 100, turn);
    arena_build(arena, 45, 0, 20, 58);
    arena_build(arena, 105, 42, 20, 58);
    arena_build(arena, 165, 0, 8, 52);
    arena_build(arena, 165, 60, 8, 40);
    struct squad squad = arena_spawn(arena, SOLDIER, 24, AREA(6, 40, 9, 9));
    throng_order_def order = march_to(arena, formation, 225.0f, 50.0f);
    arena_order(arena, squad, &order);
    float seconds = arena_finish(arena, 100.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], squad.count);
    arena_close(arena);
    return seconds;
}

static void a_line_takes_at_most_a_tenth_longer_than_a_crowd(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++)
        assert_between(seconds_through_hills(THRONG_FORMATION_LINE, turn) /
                           seconds_through_hills(THRONG_FORMATION_NONE, turn),
                       0.9, 1.1);
}

static void a_patrol_stays_one_group(void **state) {
    (void)state;
    float longest = 0.0f;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        struct arena *arena = arena_open(80, 60, turn % TURNS);
        arena_build(arena, 30, 0, 12, 28);
        struct squad squad = arena_spawn(arena, SOLDIER, 24, AREA(8, 12, 8, 8));
        throng_vec2 corner = arena_point(arena, 40.0f, 50.0f);
        arena_order(arena, squad,
                    &(throng_order_def){THRONG_ORDER_PATROL, arena_point(arena, 66.0f, 16.0f), &corner,
                                        .point_count = turn / TURNS});
        for (int second = 0; second < 120; second++) {
            arena_run(arena, ARENA_TICK_RATE);
            longest = max_float(longest, vec_length(extent_of(arena, squad)));
        }
        assert_between(arena->checkpoints, 5 * squad.count, INFINITY);
        arena_close(arena);
    }
    print_message("a patrol that sets out 10 cells across is never more than %.1f\n", (double)longest);
    assert_between(longest, 0.0, 16.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_wheels_to_face_each_leg),
        cmocka_unit_test(posts_keep_to_the_side_of_the_wall_that_was_clicked),
        cmocka_unit_test(the_game_sets_spacing_files_and_who_goes_in_front),
        cmocka_unit_test(each_size_has_its_own_spacing),
        cmocka_unit_test(a_line_takes_at_most_a_tenth_longer_than_a_crowd),
        cmocka_unit_test(a_patrol_stays_one_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
