// Crowds in tight spots and in each other's way, each over several seeds and orientations.
#include "arena.h"

static void armies_pass_through_each_other(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(140, 140, turn);
        arena_move(arena, arena_spawn(arena, SOLDIER, 150, AREA(10, 61, 18, 18)), 121.0f, 70.0f);
        arena_move(arena, arena_spawn(arena, SOLDIER, 150, AREA(112, 61, 18, 18)), 19.0f, 70.0f);
        arena_move(arena, arena_spawn(arena, SOLDIER, 150, AREA(61, 10, 18, 18)), 70.0f, 121.0f);
        arena_move(arena, arena_spawn(arena, SOLDIER, 150, AREA(61, 112, 18, 18)), 70.0f, 19.0f);
        arena_assert_all_home(arena, 1.7f * 102.0f / 4.0f);
        arena_close(arena);
    }
}

// The long way is for one side to back off before the other, which takes a third as long again.
static void great_armies_slide_past_each_other_head_on(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(192 + turn, 96, turn);
        arena_move(arena, arena_spawn(arena, SOLDIER, 800, AREA(12, 28, 40, 40)), 160.0f, 48.0f);
        arena_move(arena, arena_spawn(arena, SOLDIER, 800, AREA(140, 28, 40, 40)), 32.0f, 48.0f);
        arena_assert_all_home(arena, 1.45f * 128.0f / 4.0f);
        arena_close(arena);
    }
}

static void a_unit_that_a_building_grazes_is_only_nudged(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(30, 30, turn);
        struct squad grazed = arena_put(arena, SOLDIER, 15.48f, 15.0f);
        arena_put(arena, SOLDIER, 16.44f, 15.0f);
        arena_build(arena, 10, 10, 5, 10);
        arena_run(arena, 1);
        assert_between(arena_furthest(arena, grazed, 15.5f, 15.0f), 0.0, 0.05);
        arena_close(arena);
    }
}

static void a_ring_crosses_itself_and_each_ends_on_its_own_spot(void **state) {
    (void)state;
    enum {
        COUNT = 150
    };
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(90, 90, turn);
        throng_vec2 spokes[COUNT], goals[COUNT];
        for (int i = 0; i < COUNT; i++) {
            spokes[i] = vec_scale(turn_of_angle(PI * (2.0f * (float)i / COUNT - 1.0f)), 38.0f);
            arena_put(arena, SOLDIER, 45.0f + spokes[i].x, 45.0f + spokes[i].y);
            goals[i] = arena_point(arena, 45.0f - spokes[i].x, 45.0f - spokes[i].y);
        }
        arena_order(arena, (struct squad){arena->units, COUNT},
                    &(throng_order_def){THRONG_ORDER_MOVE_EACH, .points = goals, .point_count = COUNT});
        arena_assert_all_home(arena, 1.5f * 76.0f / 4.0f);
        for (int i = 0; i < COUNT; i++)
            assert_between(vec_distance(arena_unit(arena, arena->units[i]).position, goals[i]), 0.0, 1.0);
        arena_close(arena);
    }
}

static void fifty_pass_fifty_in_corridors_of_any_width(void **state) {
    (void)state;
    for (int width = 1; width <= 8; width *= 2)
        for (int turn = 0; turn < TURNS; turn++) {
            struct arena *arena = arena_open(80, 41, turn);
            arena_build(arena, 30, 0, 20, 18);
            arena_build(arena, 30, 18 + width, 20, 23 - width);
            struct squad east = arena_spawn(arena, walker(0.4f, 4.0f, 0), 50, AREA(12, 15, 10, 10));
            struct squad west = arena_spawn(arena, walker(0.4f, 4.0f, 0), 50, AREA(58, 15, 10, 10));
            arena_move(arena, east, 70.0f, 20.0f);
            arena_move(arena, west, 10.0f, 20.0f);
            arena_assert_all_home(arena, width <= 2 ? 90.0f : 50.0f);
            assert_between(arena_furthest(arena, east, 70.0f, 20.0f), 0.0, loose_radius(50));
            assert_between(arena_furthest(arena, west, 10.0f, 20.0f), 0.0, loose_radius(50));
            arena_close(arena);
        }
}

static void fast_units_overtake_slow_ones(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(130, 40, turn);
        arena_move(arena, arena_spawn(arena, walker(0.5f, 1.0f, 0), 60, AREA(22, 14, 12, 12)), 70.0f, 20.0f);
        struct squad fast = arena_spawn(arena, SOLDIER, 60, AREA(4, 14, 12, 12));
        arena_move(arena, fast, 120.0f, 20.0f);
        arena_run(arena, 33 * ARENA_TICK_RATE);
        assert_between(arena_furthest(arena, fast, 120.0f, 20.0f), 0.0, loose_radius(60));
        arena_close(arena);
    }
}

static void idle_friends_make_way_unless_pushing_is_off(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(60, 21, turn);
        throng_settings settings = throng_default_settings();
        settings.pushing = turn % 2 ? THRONG_PUSH_NOBODY : THRONG_PUSH_FRIENDS;
        arena_set(arena, settings);
        arena_build(arena, 25, 0, 10, 10);
        arena_build(arena, 25, 11, 10, 10);
        for (int i = 0; i < 5; i++)
            arena_put(arena, SOLDIER, 27.0f + 1.5f * (float)i, 10.5f);
        arena_run(arena, 2);
        arena_move(arena, arena_spawn(arena, SOLDIER, 6, AREA(12, 7, 6, 6)), 50.0f, 10.0f);
        arena_finish(arena, 25.0f);
        assert_int_equal(arena->ended[turn % 2 ? THRONG_END_BLOCKED : THRONG_END_ARRIVED], 6);
        assert_int_equal(arena_position(arena, arena->units[0]).x == 27.0f, turn % 2);
        arena_assert_rest(arena);
        arena_close(arena);
    }
}

static void a_heap_spreads_out(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(40, 40, turn);
        arena_build(arena, 21, 14, 1, 12);
        for (int i = 0; i < 150; i++)
            arena_put(arena, SOLDIER, 20.0f, 20.0f);
        arena_run(arena, 6 * ARENA_TICK_RATE);
        arena->worst_overlap = 0.0f;
        arena_assert_rest(arena);
        assert_between(arena->worst_overlap, 0.0, 0.1);
        arena_close(arena);
    }
}

static void the_smallest_and_the_largest_share_a_world(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(120, 90, turn);
        arena_build(arena, 58, 0, 3, 20);
        arena_build(arena, 58, 21, 3, 39);
        arena_build(arena, 58, 76, 3, 14);
        struct squad giant = arena_put(arena, (throng_unit_def){8.0f, 4.0f, .mass = 500.0f}, 20.0f, 20.0f);
        struct squad mites = arena_spawn(arena, walker(0.1f, 4.0f, 0), 100, AREA(40, 17, 6, 6));
        arena_spawn(arena, SOLDIER, 40, AREA(34, 44, 16, 16));
        arena_move(arena, giant, 100.0f, 50.0f);
        arena_move(arena, mites, 80.0f, 20.0f);
        arena_run(arena, 17 * ARENA_TICK_RATE);
        assert_between(arena_furthest(arena, mites, 80.0f, 20.0f), 0.0, 2.0);
        arena_finish(arena, 30.0f);
        assert_between(arena_furthest(arena, giant, 100.0f, 50.0f), 0.0, 1.0);
        arena_close(arena);
    }
}

static void nobody_is_driven_out_of_a_slanted_pen(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(80, 80, turn);
        for (int i = 0; i < 80; i++)
            arena_build(arena, i, i, 1, 1);
        struct squad herd = arena_spawn(arena, SOLDIER, 1000, AREA(1, 41, 38, 38));
        arena_control(arena, herd,
                      (throng_command){THRONG_COMMAND_SET_VELOCITY,
                                       .vector = arena_direction(arena, 4.0f, turn == 1 ? -4.0f : -1.0f)});
        arena_run(arena, 2000);
        int at_wall = 0;
        for (int i = 0; i < herd.count; i++) {
            throng_vec2 position = arena_position(arena, herd.units[i]);
            assert_true(position.y > position.x);
            at_wall += position.y - position.x < 2.5f;
        }
        assert_between(at_wall, 20, 1000);
        arena_close(arena);
    }
}

static void an_enemy_line_is_walked_round_or_never_passed(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        bool way_round = turn % 2;
        struct arena *arena = arena_open(90, 60, turn);
        arena_build(arena, 35, 0, 20, 10);
        arena_build(arena, 35, 18, 20, way_round ? 34 : 42);
        for (int i = 0; i < 7; i++)
            arena_put(arena, walker(0.5f, 4.0f, 1), 45.0f, 10.7f + 1.1f * (float)i);
        struct squad army = arena_spawn(arena, walker(0.4f, turn < 4 ? 4.0f : 12.0f, 0),
                                        turn % 4 < 2 ? 150 : 3, AREA(8, 6, 16, 16));
        arena_move(arena, army, 75.0f, 14.0f);
        arena_finish(arena, 70.0f);
        assert_int_equal(arena->ended[way_round ? THRONG_END_ARRIVED : THRONG_END_BLOCKED], army.count);
        for (int i = 0; i < army.count; i++)
            assert_int_equal(arena_position(arena, army.units[i]).x > 45.0f, way_round);
        for (int i = 0; i < 7; i++)
            assert_near(arena_position(arena, arena->units[i]).x, 45.0, 0.0);
        if (!way_round)
            assert_int_equal(arena_unit(arena, arena->last_end.blocker).def.team, 1);
        // A crowd that was pressed against the line takes a while to loosen, or to put up with its overlaps.
        arena_run(arena, 14 * ARENA_TICK_RATE);
        arena_assert_rest(arena);
        arena_close(arena);
    }
}

static float seconds_to_empty_room(int door_count, int turn) {
    struct arena *arena = arena_open(120, 100, turn);
    const int door_x[] = {45, 73}, door_y[] = {19, 79}, door_width = 2;
    arena_build(arena, 29, 19, 1, 61);
    arena_build(arena, 90, 19, 1, 61);
    throng_area exits[2];
    for (int side = 0; side < 2; side++) {
        bool open = side == 0 || door_count == 4;
        arena_build(arena, 30, door_y[side], open ? door_x[0] - 30 : 60, 1);
        arena_build(arena, door_x[0] + door_width, door_y[side], door_x[1] - door_x[0] - door_width, 1);
        arena_build(arena, door_x[1] + door_width, door_y[side], 90 - door_x[1] - door_width, 1);
        exits[side] = area_of_rect(arena_rect(arena, 0, side * 96, 120, 4));
    }
    struct squad crowd = arena_spawn(arena, SOLDIER, 1000, AREA(30, 20, 60, 59));
    arena_order(arena, crowd, &(throng_order_def){THRONG_ORDER_NEAREST, .areas = exits, .area_count = 2});
    int ticks = 0;
    for (int inside = crowd.count; inside > 0; ticks += 4) {
        assert_between(ticks, 0, 300 * ARENA_TICK_RATE);
        arena_run(arena, 4);
        inside = 0;
        for (int i = 0; i < crowd.count; i++) {
            if (throng_get_unit(arena->world, crowd.units[i], &(throng_unit_state){0}) != THRONG_OK)
                continue;
            float y = arena_position(arena, crowd.units[i]).y;
            inside += y > 19.0f && y < 80.0f;
            if (y < 15.0f || y > 84.0f)
                assert_ok(throng_remove(arena->world, &crowd.units[i], 1));
        }
    }
    arena_close(arena);
    return (float)ticks / ARENA_TICK_RATE;
}

static void two_doors_take_about_twice_as_long_as_four(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++)
        assert_between(seconds_to_empty_room(2, turn) / seconds_to_empty_room(4, turn), 1.6, 2.4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(armies_pass_through_each_other),
        cmocka_unit_test(great_armies_slide_past_each_other_head_on),
        cmocka_unit_test(a_unit_that_a_building_grazes_is_only_nudged),
        cmocka_unit_test(a_ring_crosses_itself_and_each_ends_on_its_own_spot),
        cmocka_unit_test(fifty_pass_fifty_in_corridors_of_any_width),
        cmocka_unit_test(fast_units_overtake_slow_ones),
        cmocka_unit_test(idle_friends_make_way_unless_pushing_is_off),
        cmocka_unit_test(a_heap_spreads_out),
        cmocka_unit_test(the_smallest_and_the_largest_share_a_world),
        cmocka_unit_test(nobody_is_driven_out_of_a_slanted_pen),
        cmocka_unit_test(an_enemy_line_is_walked_round_or_never_passed),
        cmocka_unit_test(two_doors_take_about_twice_as_long_as_four),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
