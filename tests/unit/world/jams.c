// Doors, passes, gates and pickets, and the units that stand in them.
#include "arena.h"

// A wall across the map at x = 30, with doors of a width at these heights.
static void build_wall(struct arena *arena, const int *doors, int count, int width) {
    for (int i = 0, top = 0; i <= count; top = i < count ? doors[i] + width : 0, i++)
        arena_build(arena, 30, top, 2, (i < count ? doors[i] : arena->height) - top);
}

static void one_too_large_for_a_door_gets_out_of_the_way(void **state) {
    (void)state;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        struct arena *arena = arena_open(64, 36, turn % TURNS);
        build_wall(arena, (int[]){17}, 1, 2);
        throng_unit_def def = turn < TURNS ? walker(1.5f, 3.0f, 0) : walker(2.0f, 2.0f, 0);
        def.mass = turn < TURNS ? 10.0f : 1.0f;
        arena_move(arena, arena_put(arena, def, 22.0f, 18.0f), 50.0f, 18.0f);
        arena_finish(arena, 10.0f);
        struct squad foot = arena_spawn(arena, SOLDIER, 40, AREA(2, 12, 10, 12));
        arena_move(arena, foot, 50.0f, 18.0f);
        arena_finish(arena, 45.0f);
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], foot.count);
        arena_assert_rest(arena);
        arena_close(arena);
    }
}

static void columns_of_vehicles_take_turns_at_a_pass(void **state) {
    (void)state;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        struct arena *arena = arena_open(70, 30, turn % TURNS);
        int width = turn < TURNS ? 5 : 3, count = turn < TURNS ? 20 : 10;
        arena_build(arena, 25, 0, 20, 13);
        arena_build(arena, 25, 13 + width, 20, 17 - width);
        throng_unit_def tank = {1.0f, 4.0f, 1.0f, .acceleration = 4.0f, .turn_rate = 1.57f};
        arena_move(arena, arena_spawn(arena, tank, count, AREA(4, 7, 16, 16)), 60.0f, 15.0f);
        arena_move(arena, arena_spawn(arena, tank, count, AREA(50, 7, 16, 16)), 10.0f, 15.0f);
        arena_finish(arena, 55.0f);
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], 2 * count);
        arena_close(arena);
    }
}

// Returns how many went through the second door.
static int drain(int count, int second_door, int turn, float most_seconds) {
    struct arena *arena = arena_open(80, 72, turn);
    build_wall(arena, (int[]){15, second_door}, 2, 2);
    struct squad army = arena_spawn(arena, SOLDIER, count, AREA(4, 4, 24, 24));
    arena_move(arena, army, 62.0f, 16.0f);
    bool seen[ARENA_UNITS] = {false};
    int diverted = 0;
    for (int tick = 0; arena->ended[THRONG_END_ARRIVED] < count; tick += 4) {
        assert_between(tick, 0, most_seconds * ARENA_TICK_RATE);
        arena_run(arena, 4);
        for (int i = 0; i < count; i++)
            if (!seen[i] && vec_distance(arena_position(arena, army.units[i]),
                                         vec(31.0f, (float)second_door + 1.0f)) < 1.5f)
                diverted += seen[i] = true;
    }
    arena_close(arena);
    return diverted;
}

static void a_queue_uses_a_second_door_only_when_that_is_sooner(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        assert_between(drain(300, 35, turn, 58.0f), 80, 150);
        assert_int_equal(drain(60, 55, turn, 30.0f), 0);
    }
}

static void an_army_does_not_turn_back_at_every_blink_of_a_gate(void **state) {
    (void)state;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        struct arena *arena = arena_open(64, 64, turn % TURNS);
        build_wall(arena, (int[]){14, 56}, 2, 4);
        struct squad army = arena_spawn(arena, SOLDIER, turn < TURNS ? 60 : 2, AREA(2, 10, 10, 12));
        arena_move(arena, army, 52.0f, 16.0f);
        for (int blink = 0; blink < 7; blink++) {
            arena_run(arena, 4 * ARENA_TICK_RATE);
            throng_building_id gate = arena_build(arena, 30, 14, 2, 4);
            arena_run(arena, 5 * ARENA_TICK_RATE);
            assert_ok(throng_demolish(arena->world, gate));
        }
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], army.count);
        arena_close(arena);
    }
}

static void flyers_go_round_a_picket_even_out_of_a_pocket(void **state) {
    (void)state;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        struct arena *arena = arena_open(70, 64, turn % TURNS);
        throng_unit_def flyer = {0.7f, 8.0f, 1.0f, .flying = true};
        for (int i = -8; i <= 8; i++)
            arena_put(arena, flyer, 34.0f - (turn < TURNS ? 0.0f : 0.7f * fabsf((float)i)),
                      32.0f + 1.4f * (float)i);
        arena_order(arena, (struct squad){arena->units, arena->unit_count},
                    &(throng_order_def){.kind = THRONG_ORDER_HOLD});
        arena_move(arena, arena_spawn(arena, flyer, turn % 2 ? 20 : 3, AREA(4, 27, 10, 10)), 60.0f, 32.0f);
        arena_assert_all_home(arena, 25.0f);
        arena_close(arena);
    }
}

static void idlers_that_made_way_go_back(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(50, 20, turn);
        struct squad idlers = arena_spawn(arena, SOLDIER, 30, AREA(20, 6, 8, 8));
        throng_vec2 stood[30];
        for (int i = 0; i < idlers.count; i++)
            stood[i] = arena_position(arena, idlers.units[i]);
        arena_move(arena, arena_put(arena, walker(1.0f, 4.0f, 0), 5.0f, 10.0f), 45.0f, 10.0f);
        arena_assert_all_home(arena, 20.0f);
        for (int i = 0; i < idlers.count; i++)
            assert_between(vec_distance(arena_position(arena, idlers.units[i]), stood[i]), 0.0, 1.0);
        arena_close(arena);
    }
}

static void a_sled_brakes_for_a_corner_and_for_a_checkpoint(void **state) {
    (void)state;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        struct arena *arena = arena_open(64, 64, turn % TURNS);
        if (turn < TURNS)
            arena_build(arena, 0, 24, 44, 40);
        struct squad sled =
            arena_put(arena, (throng_unit_def){0.5f, 8.0f, 1.0f, .acceleration = 4.0f}, 4.0f, 22.0f);
        throng_vec2 corner = arena_point(arena, 45.0f, 22.0f);
        arena_order(arena, sled,
                    &(throng_order_def){THRONG_ORDER_MOVE, arena_point(arena, 45.0f, 56.0f), &corner,
                                        .point_count = turn / TURNS});
        for (int tick = 0; tick < 18 * ARENA_TICK_RATE; tick++) {
            arena_run(arena, 1);
            assert_between(arena_position(arena, sled.units[0]).x, 0.0, 47.0);
        }
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], 1);
        arena_close(arena);
    }
}

static void a_goal_in_a_wall_means_the_near_side_unless_the_far_is_much_closer(void **state) {
    (void)state;
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        struct arena *arena = arena_open(60, 40, turn % TURNS);
        arena_build(arena, 26, 8, 8, 24);
        struct squad scout = arena_put(arena, SOLDIER, 6.0f, 14.0f);
        arena_move(arena, scout, turn < TURNS ? 31.0f : 33.5f, 20.0f);
        arena_finish(arena, 20.0f);
        assert_between(arena_furthest(arena, scout, turn < TURNS ? 25.5f : 34.5f, 20.0f), 0.0, 0.4);
        arena_close(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_too_large_for_a_door_gets_out_of_the_way),
        cmocka_unit_test(columns_of_vehicles_take_turns_at_a_pass),
        cmocka_unit_test(a_queue_uses_a_second_door_only_when_that_is_sooner),
        cmocka_unit_test(an_army_does_not_turn_back_at_every_blink_of_a_gate),
        cmocka_unit_test(flyers_go_round_a_picket_even_out_of_a_pocket),
        cmocka_unit_test(idlers_that_made_way_go_back),
        cmocka_unit_test(a_sled_brakes_for_a_corner_and_for_a_checkpoint),
        cmocka_unit_test(a_goal_in_a_wall_means_the_near_side_unless_the_far_is_much_closer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
