// Answering the player at once, changing units in place, and reading what they mean to do.
#include "arena.h"

static void a_new_goal_on_every_tick_is_followed_at_full_speed(void **state) {
    (void)state;
    for (int count = 1; count <= 20; count += 19) {
        struct arena *arena = arena_open(120, 120, 0);
        struct squad squad = arena_spawn(arena, SOLDIER, count, AREA(55, 55, 10, 10));
        for (int tick = 0; tick < 5 * ARENA_TICK_RATE; tick++) {
            throng_vec2 way = turn_of_angle(0.03f * (float)tick),
                        before = arena_position(arena, squad.units[0]);
            throng_vec2 goal = vec_add_scaled(before, way, 30.0f);
            arena_move(arena, squad, goal.x, goal.y);
            arena_run(arena, 1);
            float gained =
                vec_dot(vec_sub(arena_position(arena, squad.units[0]), before), way) * ARENA_TICK_RATE;
            assert_between(gained, count == 1 ? 3.95 : 3.0, 4.01);
        }
        arena_close(arena);
    }
}

static void clicks_near_one_spot_keep_the_route_and_end_at_the_last(void **state) {
    (void)state;
    struct arena *arena = arena_open(120, 40, 0);
    arena_build(arena, 40, 0, 2, 30);
    struct squad unit = arena_put(arena, SOLDIER, 5.0f, 5.0f);
    for (int click = 0; click < 100; click++) {
        arena_move(arena, unit, 110.0f + 0.01f * (float)click, 5.0f + (float)(click % 2));
        arena_run(arena, 1);
    }
    assert_int_equal(throng_get_world_stats(arena->world).path_searches, 1);
    assert_int_equal(arena->ended[THRONG_END_CANCELLED], 99);
    arena_assert_all_home(arena, 30.0f);
    assert_near(arena_furthest(arena, unit, 110.99f, 6.0f), 0.0, 0.05);
    arena_close(arena);
}

static void a_changed_unit_keeps_its_id_and_orders_and_is_what_it_was_told(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 20, 0);
    arena_build(arena, 30, 0, 4, 20);
    struct squad unit = arena_put(arena, SOLDIER, 5.0f, 10.0f);
    throng_order_id order = arena_move(arena, unit, 55.0f, 10.0f);
    arena_run(arena, ARENA_TICK_RATE);
    throng_unit_def hawk = {0.8f, 10.0f, 2.0f, .team = 5, .flying = true, .range = 2.0f};
    arena_control(arena, unit, (throng_command){THRONG_COMMAND_CHANGE, .change = {hawk, .keep_team = true}});
    arena_run(arena, 2 * ARENA_TICK_RATE + 9);
    throng_unit_state read = arena_unit(arena, unit.units[0]);
    assert_int_equal(read.order.number, order.number);
    assert_true(read.def.flying && read.def.team == 0 && read.def.radius == 0.8f && read.def.range == 2.0f);
    assert_near(read.position.x, 5.0 + 4.0 + 24.5, 0.5);

    // It comes down over the far side of the wall.
    arena_control(arena, unit,
                  (throng_command){THRONG_COMMAND_CHANGE, .change = {.unit = walker(0.5f, 4.0f, 3)}});
    assert_ok(throng_step(arena->world));
    assert_int_equal(throng_get_events(arena->world).items[0].kind, THRONG_EVENT_EVICTED);
    arena_finish(arena, 10.0f);
    assert_int_equal(arena->last_end.reason, THRONG_END_ARRIVED);
    assert_int_equal(arena_unit(arena, unit.units[0]).def.team, 3);
    arena_close(arena);
}

static void allies_and_turncoats_make_way(void **state) {
    (void)state;
    for (int how = 0; how < 3; how++) {
        struct arena *arena = arena_open(40, 1, 0);
        struct squad unit = arena_put(arena, SOLDIER, 5.0f, 0.5f),
                     other = arena_put(arena, walker(0.5f, 4.0f, 7), 10.0f, 0.5f);
        if (how == 1)
            arena_control(arena, other, (throng_command){THRONG_COMMAND_SET_TEAM, .team = 0});
        assert_ok(throng_apply(
            arena->world,
            &(throng_command){THRONG_COMMAND_SET_ALLIANCE, .alliance = {7, 0, .allied = how == 2}}, NULL));
        arena_move(arena, unit, 20.0f, 0.5f);
        arena_finish(arena, 30.0f);
        assert_int_equal(arena->last_end.reason, how == 0 ? THRONG_END_BLOCKED : THRONG_END_ARRIVED);
        assert_int_equal(arena_unit(arena, other.units[0]).def.team, how == 1 ? 0 : 7);
        arena_close(arena);
    }
}

static void hidden_units_are_nowhere_and_come_out_clear_with_their_orders(void **state) {
    (void)state;
    struct arena *arena = arena_open(80, 40, 0);
    arena_build(arena, 36, 16, 8, 8);
    struct squad cargo = arena_spawn(arena, SOLDIER, 12, AREA(2, 2, 8, 8));
    cargo.count += arena_spawn(arena, walker(1.2f, 4.0f, 0), 3, AREA(2, 12, 10, 10)).count;
    struct squad guards = arena_spawn(arena, walker(0.5f, 4.0f, 1), 10, AREA(30, 14, 6, 12));
    arena_move(arena, cargo, 70.0f, 32.0f);
    arena_control(arena, cargo, (throng_command){THRONG_COMMAND_HIDE, .unit_count = 1});
    arena_run(arena, ARENA_TICK_RATE);
    assert_int_equal(throng_read_units(arena->world, NULL), guards.count);
    assert_int_equal(
        throng_units_in_area(arena->world, (throng_area){0.0f, 0.0f, 80.0f, 40.0f}, NULL, NULL, 0),
        guards.count);
    assert_int_equal(arena_unit(arena, cargo.units[0]).activity, THRONG_ACTIVITY_HIDDEN);

    arena_control(arena, cargo, (throng_command){THRONG_COMMAND_SHOW, .vector = {37.0f, 20.0f}});
    assert_between(arena_furthest(arena, cargo, 37.0f, 20.0f), 0.0, 12.0);
    for (int i = 0; i < cargo.count; i++) {
        throng_unit_state unit = arena_unit(arena, cargo.units[i]);
        assert_int_equal(
            throng_units_in_circle(arena->world, unit.position, 0.98f * unit.def.radius, NULL, NULL, 0), 1);
        assert_true(throng_line_of_sight(arena->world, unit.position, unit.position, unit.def.radius));
    }
    arena_assert_all_home(arena, 30.0f);
    arena_close(arena);
}

static void showing_more_than_fit_changes_nothing(void **state) {
    (void)state;
    struct arena *arena = arena_open(30, 10, 0);
    arena_build(arena, 27, 0, 1, 10);
    struct squad cargo = arena_spawn(arena, SOLDIER, 40, AREA(0, 0, 20, 10));
    arena_control(arena, cargo, (throng_command){THRONG_COMMAND_HIDE, .unit_count = 1});
    uint64_t hash = throng_hash(arena->world);
    assert_int_equal(throng_apply(arena->world,
                                  &(throng_command){THRONG_COMMAND_SHOW, cargo.count, cargo.units,
                                                    .vector = {29.0f, 5.0f}},
                                  NULL),
                     THRONG_NO_ROOM);
    assert_int_equal(throng_hash(arena->world), hash);
    arena_close(arena);
}

static void a_unit_faces_as_told_no_faster_than_it_can_turn(void **state) {
    (void)state;
    struct arena *arena = arena_open(20, 20, 0);
    struct squad pair = arena_put(arena, SOLDIER, 5.0f, 5.0f);
    pair.count +=
        arena_put(arena, (throng_unit_def){1.0f, 3.0f, 5.0f, .turn_rate = 1.0f}, 15.0f, 15.0f).count;
    arena_run(arena, ARENA_TICK_RATE);
    arena_control(arena, pair, (throng_command){THRONG_COMMAND_FACE, .vector = {0.0f, 3.0f}});
    arena_run(arena, ARENA_TICK_RATE);
    assert_near(arena_unit(arena, pair.units[0]).facing.y, 1.0, 1e-6);
    assert_near(arena_unit(arena, pair.units[1]).facing.y, sin(1.0), 1e-3);
    arena_run(arena, ARENA_TICK_RATE);
    assert_near(arena_unit(arena, pair.units[1]).facing.y, 1.0, 1e-6);
    assert_near(arena_furthest(arena, (struct squad){pair.units + 1, 1}, 15.0f, 15.0f), 0.0, 0.0);
    arena_close(arena);
}

static void the_queue_and_the_route_ahead_can_be_read(void **state) {
    (void)state;
    for (int on_field = 0; on_field < 2; on_field++) {
        struct arena *arena = arena_open(60, 40, 0);
        throng_building_id wall = arena_build(arena, 30, 0, 2, 30);
        struct squad unit = arena_put(arena, SOLDIER, 10.0f, 10.0f);
        throng_order_id first =
            arena_order(arena, unit,
                        &(throng_order_def){THRONG_ORDER_ATTACK_MOVE,
                                            {50.0f, 10.0f},
                                            .planner = on_field ? THRONG_PLANNER_FLOW : THRONG_PLANNER_AUTO});
        arena_order(arena, unit,
                    &(throng_order_def){THRONG_ORDER_APPROACH, .target_building = wall, .queue = true});
        arena_order(arena, unit, &(throng_order_def){THRONG_ORDER_HOLD, .queue = true});
        arena_run(arena, 2);
        throng_order_state orders[3] = {0};
        assert_int_equal(throng_get_orders(arena->world, unit.units[0], orders, 2), 3);
        assert_true(orders[0].order.number == first.number && orders[0].kind == THRONG_ORDER_ATTACK_MOVE &&
                    orders[0].goal.x == 50.0f);
        assert_true(orders[1].target_building.generation == wall.generation &&
                    vec_equal(orders[1].goal, vec(31.0f, 15.0f)));
        assert_int_equal(orders[2].order.number, 0);

        throng_vec2 points[64], from = arena_position(arena, unit.units[0]);
        int count = throng_get_route(arena->world, unit.units[0], points, COUNT_OF(points));
        require(count > 1 && count <= COUNT_OF(points));
        double length = 0.0;
        for (int i = 0; i < count; from = points[i++]) {
            assert_true(throng_line_of_sight(arena->world, from, points[i], 0.0f));
            length += vec_distance(from, points[i]);
        }
        assert_true(vec_equal(from, vec(50.0f, 10.0f)));
        assert_near(length, hypot(20.0, 20.0) + 2.0 + hypot(18.0, 20.0) + 1.0, 1.5);
        arena_close(arena);
    }
}

static void the_nearest_by_edge_is_not_the_nearest_by_centre(void **state) {
    (void)state;
    struct arena *arena = arena_open(40, 20, 0);
    struct squad small = arena_put(arena, SOLDIER, 7.0f, 10.0f),
                 large = arena_put(arena, walker(6.0f, 1.0f, 0), 18.0f, 10.0f);
    throng_unit_filter filter = throng_default_unit_filter();
    for (filter.by_edge = 0; filter.by_edge < 2; filter.by_edge++) {
        throng_unit_id nearest;
        assert_ok(
            throng_nearest_units(arena->world, &(throng_vec2){10.0f, 10.0f}, 1, 3.5f, &filter, &nearest));
        assert_int_equal(nearest.generation, 1);
        assert_int_equal(nearest.index, (filter.by_edge ? large : small).units[0].index);
    }
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_goal_on_every_tick_is_followed_at_full_speed),
        cmocka_unit_test(clicks_near_one_spot_keep_the_route_and_end_at_the_last),
        cmocka_unit_test(a_changed_unit_keeps_its_id_and_orders_and_is_what_it_was_told),
        cmocka_unit_test(allies_and_turncoats_make_way),
        cmocka_unit_test(hidden_units_are_nowhere_and_come_out_clear_with_their_orders),
        cmocka_unit_test(showing_more_than_fit_changes_nothing),
        cmocka_unit_test(a_unit_faces_as_told_no_faster_than_it_can_turn),
        cmocka_unit_test(the_queue_and_the_route_ahead_can_be_read),
        cmocka_unit_test(the_nearest_by_edge_is_not_the_nearest_by_centre),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
