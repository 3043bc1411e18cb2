// Routes in a world that changes: which planner a unit takes, and how it follows edits and traffic.
#include "arena.h"

#include "inspect/unit_view.h"

static enum unit_route route_of(const struct arena *arena, struct squad squad) {
    struct unit_view view;
    assert_true(inspect_unit(arena->world, squad.units[0], false, &view));
    return view.route;
}

// A wall with a near gap at y = 10 and a far one at y = 60.
static struct arena *two_gaps(int turn) {
    struct arena *arena = arena_open(100, 70, turn);
    arena_build(arena, 50, 0, 2, 7);
    arena_build(arena, 50, 13, 2, 44);
    arena_build(arena, 50, 63, 2, 7);
    return arena;
}

static void few_take_paths_and_many_or_costly_take_fields(void **state) {
    (void)state;
    struct arena *arena = two_gaps(0);
    assert_ok(throng_apply(
        arena->world, &(throng_command){THRONG_COMMAND_SET_COST, .paint = {{20, 50, 10, 20}, .value = 100}},
        NULL));
    struct squad few = arena_spawn(arena, SOLDIER, 3, AREA(5, 20, 5, 5)),
                 many = arena_spawn(arena, SOLDIER, 30, AREA(5, 28, 10, 10));
    struct squad wader = arena_put(arena, SOLDIER, 5.0f, 60.0f);
    arena_move(arena, few, 90.0f, 20.0f);
    arena_move(arena, many, 90.0f, 35.0f);
    arena_move(arena, wader, 90.0f, 60.0f);
    arena_run(arena, 20);
    assert_int_equal(route_of(arena, few), UNIT_ROUTE_PATH);
    assert_int_equal(route_of(arena, many), UNIT_ROUTE_FIELD);
    assert_int_equal(route_of(arena, wader), UNIT_ROUTE_FIELD);
    for (int tick = 0; tick < 200; tick++) {
        arena_run(arena, 1);
        throng_vec2 position = arena_position(arena, wader.units[0]);
        assert_int_equal(throng_get_cell(arena->world, (int)position.x, (int)position.y).cost, 0);
    }
    arena_close(arena);
}

static void every_planner_follows_a_gate_that_shuts_and_opens(void **state) {
    (void)state;
    for (int planner = 0; planner < THRONG_PLANNER_COUNT; planner++)
        for (int shuts = 0; shuts < 2; shuts++) {
            struct arena *arena = two_gaps(planner % TURNS);
            throng_building_id gate = shuts ? (throng_building_id){0} : arena_build(arena, 50, 7, 2, 6);
            struct squad squad =
                arena_spawn(arena, SOLDIER, planner == THRONG_PLANNER_FLOW ? 20 : 1, AREA(6, 6, 8, 8));
            arena_order(arena, squad,
                        &(throng_order_def){THRONG_ORDER_MOVE, arena_point(arena, 90.0f, 10.0f),
                                            .planner = (throng_planner)planner});
            arena_run(arena, 20);
            if (shuts)
                arena_build(arena, 50, 7, 2, 6);
            else
                assert_ok(throng_demolish(arena->world, gate));
            assert_between(arena_finish(arena, 60.0f), shuts ? 28.0 : 18.0, shuts ? 38.0 : 23.5);
            assert_int_equal(arena->ended[THRONG_END_ARRIVED], squad.count);
            arena_close(arena);
        }
}

static void an_unreachable_goal_means_the_nearest_ground_until_it_opens(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        bool opens = turn % 2;
        struct arena *arena = arena_open(90, 40, turn);
        throng_building_id wall = arena_build(arena, 60, 0, 2, 40);
        struct squad squad = arena_spawn(arena, SOLDIER, turn < 4 ? 1 : 30, AREA(5, 15, 10, 10));
        arena_move(arena, squad, 80.0f, 20.0f);
        arena_run(arena, 40);
        if (opens)
            assert_ok(throng_demolish(arena->world, wall));
        arena_finish(arena, 22.0f);
        assert_int_equal(arena->ended[opens ? THRONG_END_ARRIVED : THRONG_END_NEAREST], squad.count);
        assert_between(arena_furthest(arena, squad, opens ? 80.0f : 59.5f, 20.0f), 0.0, turn < 4 ? 0.1 : 5.5);
        arena_close(arena);
    }
}

static void a_unit_walled_in_or_robbed_of_its_goal_stops_as_near_as_it_can(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(90, 40, turn);
        struct squad squad = arena_spawn(arena, SOLDIER, turn < 4 ? 1 : 30, AREA(5, 15, 10, 10));
        arena_move(arena, squad, 70.0f, 20.0f);
        arena_run(arena, 60);
        arena_build(arena, turn % 2 ? 40 : 67, turn % 2 ? 0 : 16, 8, turn % 2 ? 40 : 8);
        arena_finish(arena, 20.0f);
        assert_int_equal(arena->ended[THRONG_END_NEAREST], squad.count);
        assert_between(arena_furthest(arena, squad, turn % 2 ? 39.5f : 66.5f, 20.0f), 0.0,
                       turn < 4 ? 0.1 : 6.0);
        arena_close(arena);
    }
}

static void a_unit_evicted_beside_a_thin_wall_stays_on_its_side(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(60, 60, turn);
        arena_build(arena, 30, 2, 1, 56);
        struct squad squad = arena_spawn(arena, SOLDIER, 12, AREA(27, 25, 3, 10));
        arena_run(arena, 1);
        if (turn % 2)
            arena_move(arena, squad, 50.0f, 30.0f);
        arena_run(arena, 2);
        // Half of the time the building covers the wall as well.
        arena_build(arena, 18, 18, turn < 4 ? 12 : 13, 24);
        arena_run(arena, 1);
        assert_int_equal(arena->evictions, squad.count);
        for (int i = 0; i < squad.count; i++) {
            assert_between(arena_position(arena, squad.units[i]).x, 0.0, 30.0);
            assert_int_equal(arena_unit(arena, squad.units[i]).order.number != 0, turn % 2);
        }
        arena_run(arena, 8);
        assert_between(arena->worst_overlap, 0.0, 0.15);
        arena_close(arena);
    }
}

static void planning_keeps_to_its_budget_while_units_set_off(void **state) {
    (void)state;
    enum {
        COUNT = 200
    };
    struct arena *arena = two_gaps(0);
    throng_settings settings = throng_default_settings();
    settings.path_budget = 200;
    arena_set(arena, settings);
    struct squad squad = arena_spawn(arena, SOLDIER, COUNT, AREA(2, 2, 30, 66));
    throng_vec2 goals[COUNT];
    for (int i = 0; i < COUNT; i++)
        goals[i] = vec_add(arena_position(arena, squad.units[i]), vec(62.0f, 0.0f));
    arena_order(arena, squad,
                &(throng_order_def){THRONG_ORDER_MOVE_EACH, .points = goals, .point_count = COUNT});
    arena_run(arena, 6);
    assert_in_range(throng_get_world_stats(arena->world).waiting_paths, COUNT / 2, COUNT - 1);
    for (int i = 0; i < COUNT; i++)
        assert_between(arena_unit(arena, squad.units[i]).velocity.x, 1.0, 5.0);
    arena_finish(arena, 60.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], COUNT);
    arena_close(arena);
}

static struct arena *among_pillars(int path_budget) {
    struct arena *arena = arena_open(128, 128, 0);
    throng_settings settings = throng_default_settings();
    settings.path_budget = path_budget;
    arena_set(arena, settings);
    for (int i = 0; i < 20 * 20; i++)
        arena_build(arena, 5 + i % 20 * 6, 5 + i / 20 * 6, 3, 3);
    // With no speed they stay put, so that any budget is asked the same.
    for (int i = 0; i < 3; i++)
        arena_move(arena, arena_put(arena, walker(0.5f, 0.0f, 0), 2.0f, 2.0f + 3.0f * (float)i), 126.0f,
                   100.0f - 20.0f * (float)i);
    return arena;
}

static void a_long_search_is_spread_over_ticks_and_finds_the_same_path(void **state) {
    (void)state;
    struct arena *at_once = among_pillars(1000000), *by_slices = among_pillars(400);
    arena_run(at_once, 1);
    arena_run(by_slices, 2);
    assert_int_equal(throng_get_world_stats(at_once->world).waiting_paths, 0);
    assert_int_equal(throng_get_world_stats(by_slices->world).waiting_paths, 3);
    arena_run(at_once, 98);
    arena_run(by_slices, 97);
    assert_int_equal(throng_get_world_stats(by_slices->world).path_searches, 3);
    for (int i = 0; i < 3; i++) {
        float remaining = arena_unit(at_once, at_once->units[i]).remaining;
        assert_between(remaining, 130.0, 180.0);
        assert_near(arena_unit(by_slices, by_slices->units[i]).remaining, remaining, 0.0);
    }
    arena_close(at_once);
    arena_close(by_slices);
}

static void paused_searches_outlast_restores_and_endless_edits(void **state) {
    (void)state;
    static uint8_t bytes[1 << 20];
    for (int first_edit = 3; first_edit < 100; first_edit += 12) {
        struct arena *arenas[] = {among_pillars(400), among_pillars(400)};
        for (int tick = 0; tick < 100; tick++) {
            size_t size;
            assert_ok(throng_snapshot(arenas[1]->world, bytes, sizeof bytes, &size));
            assert_ok(throng_restore(arenas[1]->world, bytes, size));
            for (int i = 0; i < 2; i++) {
                if (tick >= first_edit)
                    arena_build(arenas[i], 20 + tick, 127, 1, 1);
                arena_run(arenas[i], 1);
            }
            assert_int_equal(throng_hash(arenas[0]->world), throng_hash(arenas[1]->world));
        }
        assert_int_equal(throng_get_world_stats(arenas[0]->world).waiting_paths, 0);
        arena_close(arenas[0]);
        arena_close(arenas[1]);
    }
}

static void the_direction_map_steers_routes_clear_of_an_oncoming_column(void **state) {
    (void)state;
    for (int heeded = 0; heeded < 2; heeded++) {
        struct arena *arena = arena_open(224, 112, 0);
        throng_settings settings = throng_default_settings();
        settings.traffic_avoidance *= (float)heeded;
        arena_set(arena, settings);
        arena_build(arena, 64, 0, 96, 20);
        arena_build(arena, 64, 28, 96, 52);
        arena_build(arena, 64, 88, 96, 24);
        arena_move(arena, arena_spawn(arena, SOLDIER, 900, AREA(165, 4, 45, 40)), 20.0f, 20.0f);
        arena_run(arena, 25 * ARENA_TICK_RATE);
        struct squad squad = arena_spawn(arena, SOLDIER, 20, AREA(10, 46, 8, 8));
        arena_move(arena, squad, 215.0f, 50.0f);
        arena_run(arena, 12 * ARENA_TICK_RATE);
        assert_int_equal(arena_position(arena, squad.units[0]).y > 56.0f, heeded);
        arena_close(arena);
    }
}

static void the_remaining_route_runs_by_way_of_the_checkpoints(void **state) {
    (void)state;
    struct arena *arena = two_gaps(0);
    struct squad creep = arena_put(arena, SOLDIER, 10.0f, 35.0f);
    throng_vec2 checkpoints[] = {{40.0f, 35.0f}, {62.0f, 35.0f}};
    arena_order(arena, creep,
                &(throng_order_def){THRONG_ORDER_MOVE, {90.0f, 35.0f}, checkpoints, .point_count = 2});
    arena_run(arena, 10);
    float remaining = arena_unit(arena, creep.units[0]).remaining;
    assert_near(arena_finish(arena, 40.0f) * 4.0f, remaining, 0.05 * remaining);
    assert_int_equal(arena->checkpoints, 2);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_take_paths_and_many_or_costly_take_fields),
        cmocka_unit_test(every_planner_follows_a_gate_that_shuts_and_opens),
        cmocka_unit_test(an_unreachable_goal_means_the_nearest_ground_until_it_opens),
        cmocka_unit_test(a_unit_walled_in_or_robbed_of_its_goal_stops_as_near_as_it_can),
        cmocka_unit_test(a_unit_evicted_beside_a_thin_wall_stays_on_its_side),
        cmocka_unit_test(planning_keeps_to_its_budget_while_units_set_off),
        cmocka_unit_test(a_long_search_is_spread_over_ticks_and_finds_the_same_path),
        cmocka_unit_test(paused_searches_outlast_restores_and_endless_edits),
        cmocka_unit_test(the_direction_map_steers_routes_clear_of_an_oncoming_column),
        cmocka_unit_test(the_remaining_route_runs_by_way_of_the_checkpoints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
