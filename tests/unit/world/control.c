// What a unit's build does to how it moves, and the commands that take units in hand.
#include "arena.h"

static void a_tank_turns_before_it_drives_and_gathers_speed_slowly(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(60, 30, turn);
        struct squad tank =
            arena_put(arena, (throng_unit_def){1.0f, 3.0f, 5.0f, 2.0f, .turn_rate = 1.0f}, 50.0f, 15.0f);
        arena_move(arena, tank, 10.0f, 15.0f);
        throng_unit_state last = arena_unit(arena, tank.units[0]);
        for (int tick = 1; tick <= 24 * ARENA_TICK_RATE; tick++) {
            arena_run(arena, 1);
            throng_unit_state now = arena_unit(arena, tank.units[0]);
            assert_near(vec_cross(last.facing, now.facing), 0.0, 1.01 / ARENA_TICK_RATE);
            assert_near(vec_length(now.velocity), vec_length(last.velocity), 2.02 / ARENA_TICK_RATE);
            assert_near(vec_cross(now.facing, now.velocity), 0.0, 1e-3);
            if (tick == 2 * ARENA_TICK_RATE) {
                assert_int_equal(now.activity, THRONG_ACTIVITY_TURNING);
                assert_near(arena_furthest(arena, tank, 50.0f, 15.0f), 0.0, 0.0);
            }
            last = now;
        }
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], 1);
        assert_between(arena_furthest(arena, tank, 10.0f, 15.0f), 0.0, 0.5);
        arena_close(arena);
    }
}

static void flyers_ignore_walls_and_mud_slows_only_walkers(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 30, 0);
    arena_build(arena, 20, 0, 2, 12);
    assert_ok(throng_apply(
        arena->world, &(throng_command){THRONG_COMMAND_SET_SLOWDOWN, .paint = {{0, 0, 60, 30}, .value = 75}},
        NULL));
    struct squad flyer = arena_put(arena, (throng_unit_def){0.5f, 4.0f, 1.0f, .flying = true}, 5.0f, 5.0f),
                 wader = arena_put(arena, SOLDIER, 5.0f, 20.0f);
    arena_move(arena, flyer, 55.0f, 5.0f);
    arena_move(arena, wader, 55.0f, 20.0f);
    arena_run(arena, 10 * ARENA_TICK_RATE);
    assert_near(arena_furthest(arena, flyer, 45.0f, 5.0f), 0.0, 1.0);
    assert_near(arena_furthest(arena, wader, 15.0f, 20.0f), 0.0, 0.3);
    arena_close(arena);
}

static void the_lighter_of_two_gives_more_ground(void **state) {
    (void)state;
    struct arena *arena = arena_open(20, 20, 0);
    struct squad light = arena_put(arena, SOLDIER, 10.0f, 10.0f),
                 heavy = arena_put(arena, (throng_unit_def){0.5f, 4.0f, .mass = 4.0f}, 10.85f, 10.0f);
    arena_run(arena, 1);
    assert_near(arena_furthest(arena, light, 10.0f, 10.0f) / arena_furthest(arena, heavy, 10.85f, 10.0f), 4.0,
                0.1);
    arena_close(arena);
}

static void an_impulse_goes_by_mass_fades_and_stops_at_walls(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 30, 0);
    arena_build(arena, 12, 20, 1, 10);
    arena_put(arena, SOLDIER, 10.0f, 5.0f);
    arena_put(arena, (throng_unit_def){0.5f, 4.0f, .mass = 2.0f}, 10.0f, 15.0f);
    arena_put(arena, SOLDIER, 10.0f, 25.0f);
    arena_control(arena, (struct squad){arena->units, 3},
                  (throng_command){THRONG_COMMAND_IMPULSE, .vector = {40.0f, 0.0f}});
    arena_assert_rest(arena);
    // A speed that loses four times itself a second carries a body for a quarter of a second.
    assert_near(arena_position(arena, arena->units[0]).x, 20.0, 0.1);
    assert_near(arena_position(arena, arena->units[1]).x, 15.0, 0.1);
    assert_near(arena_position(arena, arena->units[2]).x, 11.5, 0.01);
    arena_close(arena);
}

static void teleporting_keeps_the_order_and_scaling_changes_the_pace(void **state) {
    (void)state;
    struct arena *arena = arena_open(100, 30, 0);
    arena_build(arena, 30, 0, 4, 20);
    struct squad unit = arena_put(arena, SOLDIER, 5.0f, 25.0f);
    arena_move(arena, unit, 90.0f, 10.0f);
    arena_run(arena, 10);
    arena_control(arena, unit, (throng_command){THRONG_COMMAND_TELEPORT, .vector = {33.8f, 10.0f}});
    arena_control(arena, unit, (throng_command){THRONG_COMMAND_SCALE_SPEED, .scale = 0.0f});
    arena_run(arena, 200 * ARENA_TICK_RATE);
    assert_int_equal(arena->evictions, 1);
    assert_int_equal(arena_unit(arena, unit.units[0]).activity, THRONG_ACTIVITY_IMMOBILE);
    arena_control(arena, unit, (throng_command){THRONG_COMMAND_SCALE_SPEED, .scale = 5.0f});
    assert_near(arena_finish(arena, 10.0f), 55.5 / 20.0, 0.5);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 1);
    arena_close(arena);
}

static void a_set_velocity_holds_until_the_next_order(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 30, 0);
    struct squad unit = arena_put(arena, SOLDIER, 5.0f, 5.0f);
    arena_move(arena, unit, 5.0f, 25.0f);
    arena_run(arena, 1);
    arena_control(arena, unit, (throng_command){THRONG_COMMAND_SET_VELOCITY, .vector = {10.0f, 2.0f}});
    arena_run(arena, 2 * ARENA_TICK_RATE);
    assert_int_equal(arena->ended[THRONG_END_CANCELLED], 1);
    assert_int_equal(arena_unit(arena, unit.units[0]).activity, THRONG_ACTIVITY_DRIVEN);
    assert_near(arena_furthest(arena, unit, 25.0f, 9.2f), 0.0, 0.01);
    arena_order(arena, unit, &(throng_order_def){.kind = THRONG_ORDER_STOP});
    arena_assert_rest(arena);
    arena_close(arena);
}

static void movement_does_not_depend_much_on_the_tick_rate(void **state) {
    (void)state;
    for (int tick_rate = 5; tick_rate <= 240; tick_rate = tick_rate * 5 / 2) {
        throng_world_def def = throng_default_world_def();
        def.tick_rate = tick_rate;
        throng_world *world;
        throng_unit_id units[60];
        assert_ok(throng_create_world(&def, &world));
        assert_ok(throng_build(world, AREA(30, 0, 2, 40), NULL));
        assert_ok(
            throng_spawn(world, &(throng_spawn_def){SOLDIER, 60, .area = {5.0f, 5.0f, 12.0f, 12.0f}}, units));
        assert_ok(throng_move(world, units, 60, vec(50.0f, 10.0f)));
        int ticks = 0;
        for (int arrived = 0; arrived < 60 && ticks < 60 * tick_rate; ticks++) {
            assert_ok(throng_step(world));
            for (int i = 0; i < throng_get_events(world).count; i++)
                arrived += throng_get_events(world).items[i].reason == THRONG_END_ARRIVED;
        }
        assert_between((double)ticks / tick_rate, 18.0, 28.0);
        throng_destroy_world(world);
    }
}

static void a_group_keeps_to_whoever_is_slowest_now(void **state) {
    (void)state;
    struct arena *arena = arena_open(200, 30, 0);
    struct squad fast = arena_put(arena, walker(0.5f, 6.0f, 0), 5.0f, 10.0f),
                 slow = arena_put(arena, SOLDIER, 5.0f, 20.0f);
    arena_order(arena, (struct squad){fast.units, 2},
                &(throng_order_def){.to = {190.0f, 15.0f}, .match_speed = true});
    static const float scales[] = {1.0f, 0.5f, 1.0f, 0.0f, 3.0f, 0.25f},
                       speeds[] = {4.0f, 2.0f, 4.0f, 6.0f, 6.0f, 1.0f};
    for (int i = 0; i < COUNT_OF(scales); i++) {
        arena_control(arena, slow, (throng_command){THRONG_COMMAND_SCALE_SPEED, .scale = scales[i]});
        arena_run(arena, 2 * ARENA_TICK_RATE);
        assert_near(vec_length(arena_unit(arena, fast.units[0]).velocity), speeds[i], 0.05);
    }
    arena_order(arena, slow, &(throng_order_def){.kind = THRONG_ORDER_STOP});
    arena_run(arena, 2 * ARENA_TICK_RATE);
    assert_near(vec_length(arena_unit(arena, fast.units[0]).velocity), 6.0, 0.05);
    arena_close(arena);
}

// In a lane a unit insists on its right of way. The validator of phases sees if a driven one still does.
static void a_driven_unit_keeps_nothing_of_its_order(void **state) {
    (void)state;
    for (int speed = 0; speed < 2; speed++) {
        struct arena *arena = arena_open(60, 1, 0);
        struct squad unit = arena_put(arena, SOLDIER, 5.0f, 0.5f);
        arena_move(arena, unit, 55.0f, 0.5f);
        arena_run(arena, ARENA_TICK_RATE);
        arena_control(arena, unit,
                      (throng_command){THRONG_COMMAND_SET_VELOCITY, .vector = {(float)speed, 0.0f}});
        arena_run(arena, 1);
        assert_int_equal(arena_unit(arena, unit.units[0]).activity,
                         speed ? THRONG_ACTIVITY_DRIVEN : THRONG_ACTIVITY_IDLE);
        arena_close(arena);
    }
}

static void vehicles_that_can_hardly_accelerate_stay_put(void **state) {
    (void)state;
    static const float ACCELERATIONS[] = {1e-40f, 1e-20f, 1e-9f};
    for (int i = 0; i < COUNT_OF(ACCELERATIONS); i++) {
        struct arena *arena = arena_open(64, 64, i);
        throng_unit_def truck = SOLDIER;
        truck.acceleration = ACCELERATIONS[i];
        arena_build(arena, 20, 0, 2, 40);
        struct squad trucks = arena_spawn(arena, truck, 9, AREA(4, 4, 6, 6));
        arena_move(arena, trucks, 50.5f, 8.5f);
        arena_run(arena, ARENA_TICK_RATE);
        assert_between(arena_furthest(arena, trucks, 7.0f, 7.0f), 0.0, 4.0);
        arena_close(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tank_turns_before_it_drives_and_gathers_speed_slowly),
        cmocka_unit_test(flyers_ignore_walls_and_mud_slows_only_walkers),
        cmocka_unit_test(the_lighter_of_two_gives_more_ground),
        cmocka_unit_test(an_impulse_goes_by_mass_fades_and_stops_at_walls),
        cmocka_unit_test(teleporting_keeps_the_order_and_scaling_changes_the_pace),
        cmocka_unit_test(a_set_velocity_holds_until_the_next_order),
        cmocka_unit_test(movement_does_not_depend_much_on_the_tick_rate),
        cmocka_unit_test(a_group_keeps_to_whoever_is_slowest_now),
        cmocka_unit_test(a_driven_unit_keeps_nothing_of_its_order),
        cmocka_unit_test(vehicles_that_can_hardly_accelerate_stay_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
