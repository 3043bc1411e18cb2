// Each kind of order, and the one event with which it ends.
#include "arena.h"

#include "base/memory.h"

#include "support/busy_world.h"

#include <string.h>

static void every_order_ends_exactly_once(void **state) {
    (void)state;
    throng_host host = {.thread_count = 1};
    for (uint64_t seed = 0; seed < 3; seed++) {
        // For each unit's index: orders that it has been seen to hold, and that have yet to end.
        static uint32_t open[BUSY_MOST_UNITS];
        static uint8_t ended[BUSY_MOST_UNITS][1024];
        static throng_unit_id units[BUSY_MOST_UNITS];
        memset(open, 0, sizeof open);
        memset(ended, 0, sizeof ended);
        throng_world *world;
        int reasons[THRONG_END_TARGET_LOST + 1] = {0};
        assert_ok(busy_create(&host, seed, &world));
        for (int tick = 0; tick <= 900; tick++) {
            int count = throng_read_units(world, &(throng_unit_arrays){BUSY_MOST_UNITS, .ids = units});
            assert_ok(tick < 900 ? busy_commands(world, 200) : throng_remove(world, units, count));
            assert_ok(throng_step(world));
            throng_events events = throng_get_events(world);
            for (const throng_event *event = events.items; event < array_end(&events); event++)
                if (event->kind == THRONG_EVENT_ORDER_ENDED) {
                    assert_in_range(event->order.number, 1, 1023);
                    assert_int_equal(ended[event->unit.index][event->order.number]++, 0);
                    reasons[event->reason]++;
                }
            for (int i = 0; i < count; i++) {
                throng_unit_state unit = {0};
                throng_get_unit(world, units[i], &unit);
                uint32_t index = units[i].index;
                assert_true(open[index] == 0 ||
                            ended[index][open[index]] == (open[index] != unit.order.number));
                open[index] = unit.order.number;
            }
        }
        assert_true(reasons[THRONG_END_ARRIVED] && reasons[THRONG_END_CANCELLED]);
        throng_destroy_world(world);
    }
}

static void queued_orders_are_walked_in_turn_without_stopping(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 60, 5);
    struct squad unit = arena_put(arena, SOLDIER, 10.0f, 10.0f);
    arena_move(arena, unit, 50.0f, 10.0f);
    throng_order_id last = arena_order(
        arena, unit, &(throng_order_def){THRONG_ORDER_MOVE, arena_point(arena, 50.0f, 50.0f), .queue = true});
    assert_int_equal(arena_unit(arena, unit.units[0]).queued_orders, 1);
    assert_between(arena_finish(arena, 30.0f), 19.0, 20.6);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 2);
    assert_int_equal(arena->last_end.order.number, last.number);
    assert_between(arena_furthest(arena, unit, 50.0f, 50.0f), 0.0, 0.05);
    arena_close(arena);
}

static void stopping_cancels_the_queue_too(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 20, 0);
    struct squad unit = arena_put(arena, SOLDIER, 5.0f, 10.0f);
    arena_move(arena, unit, 50.0f, 10.0f);
    arena_order(arena, unit, &(throng_order_def){THRONG_ORDER_HOLD, .queue = true});
    arena_run(arena, 20);
    throng_vec2 stopped = arena_position(arena, unit.units[0]);
    arena_order(arena, unit, &(throng_order_def){.kind = THRONG_ORDER_STOP});
    arena_run(arena, 20);
    assert_int_equal(arena->ended[THRONG_END_CANCELLED], 2);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 1);
    assert_near(arena_furthest(arena, unit, stopped.x, stopped.y), 0.0, 0.0);
    arena_close(arena);
}

static void holders_are_walked_round_and_never_shoved(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(80, 60, turn);
        for (int i = 0; i < 24; i++)
            arena_put(arena, SOLDIER, 40.0f, 18.0f + (float)i);
        arena_order(arena, (struct squad){arena->units, 24}, &(throng_order_def){.kind = THRONG_ORDER_HOLD});
        struct squad army = arena_spawn(arena, SOLDIER, turn % 2 ? 60 : 1, AREA(10, 24, 12, 12));
        arena_move(arena, army, turn < 4 ? 65.0f : 47.0f, 30.0f);
        arena_finish(arena, 26.0f);
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], army.count);
        for (int i = 0; i < 24; i++)
            assert_near(vec_distance(arena_position(arena, arena->units[i]), vec(40.0f, 18.0f + (float)i)),
                        0.0, 0.0);
        assert_int_equal(arena_unit(arena, arena->units[0]).activity, THRONG_ACTIVITY_HOLDING);
        arena_close(arena);
    }
}

static void a_patrol_goes_there_and_back(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 30, 3);
    struct squad guards = arena_spawn(arena, SOLDIER, 9, AREA(7, 12, 6, 6));
    arena_order(arena, guards,
                &(throng_order_def){THRONG_ORDER_PATROL, .to = arena_point(arena, 50.0f, 15.0f)});
    arena_run(arena, 65 * ARENA_TICK_RATE);
    assert_int_equal(arena->checkpoints, 6 * guards.count);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 0);
    arena_close(arena);
}

static void the_nearest_goal_is_the_nearest_by_walking(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(90, 70, turn);
        arena_build(arena, 34, 0, 1, 66);
        throng_area goals[] = {area_round(arena_point(arena, 30.0f, 15.0f), 0.0f),
                               area_of_rect(arena_rect(arena, 70, 5, 16, 20))};
        struct squad squad = arena_spawn(arena, SOLDIER, turn % 2 ? 60 : 1, AREA(37, 9, 12, 12));
        arena_order(arena, squad, &(throng_order_def){THRONG_ORDER_NEAREST, .areas = goals, .area_count = 2});
        arena_finish(arena, 14.0f);
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], squad.count);
        for (int i = 0; i < squad.count; i++) {
            throng_vec2 position = arena_unit(arena, squad.units[i]).position;
            assert_near(vec_distance(position, nearest_in_area(position, goals[1])), 0.0, 0.0);
        }
        arena_close(arena);
    }
}

static throng_vec2 extent_of(const struct arena *arena, struct squad squad) {
    throng_vec2 low = vec(INFINITY, INFINITY), high = vec(0.0f, 0.0f);
    for (int i = 0; i < squad.count; i++) {
        throng_vec2 position = arena_position(arena, squad.units[i]);
        low = vec(min_float(low.x, position.x), min_float(low.y, position.y));
        high = vec(max_float(high.x, position.x), max_float(high.y, position.y));
    }
    return vec_sub(high, low);
}

static void formations_squeeze_through_a_choke_and_form_again(void **state) {
    (void)state;
    // Depth and width in spacings, of 21 units that face along x.
    static const throng_vec2 shapes[] = {[THRONG_FORMATION_LINE] = {0, 20},
                                         [THRONG_FORMATION_BOX] = {4, 4},
                                         [THRONG_FORMATION_WEDGE] = {5, 5}};
    for (int turn = 0; turn < 2 * TURNS; turn++) {
        throng_formation formation = (throng_formation)(THRONG_FORMATION_KEEP + turn / 4);
        struct arena *arena = arena_open(130, 60, turn % TURNS);
        arena_build(arena, 50, 0, 3, 28);
        arena_build(arena, 50, 31, 3, 29);
        struct squad squad = arena_spawn(arena, SOLDIER, 21, AREA(8, 20, 8, 20));
        throng_vec2 expected =
            formation == THRONG_FORMATION_KEEP ? extent_of(arena, squad) : vec_scale(shapes[formation], 1.4f);
        arena_order(arena, squad,
                    &(throng_order_def){THRONG_ORDER_MOVE, arena_point(arena, 110.0f, 30.0f),
                                        .formation = formation,
                                        .facing = arena_direction(arena, 1.0f, 0.0f)});
        arena_finish(arena, 42.0f);
        arena_assert_rest(arena);
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], squad.count);
        assert_near(vec_distance(extent_of(arena, squad), expected), 0.0, 0.5);
        arena_close(arena);
    }
}

static void a_formation_keeps_its_shape_and_pace_on_the_way(void **state) {
    (void)state;
    for (int matched = 0; matched < 2; matched++) {
        struct arena *arena = arena_open(160, 40, 6);
        arena_spawn(arena, walker(0.5f, 2.0f, 0), 5, AREA(8, 10, 3, 10));
        arena_spawn(arena, walker(0.5f, 8.0f, 0), 5, AREA(8, 20, 3, 10));
        struct squad all = {arena->units, 10};
        arena_order(arena, all,
                    &(throng_order_def){THRONG_ORDER_MOVE, arena_point(arena, 150.0f, 20.0f),
                                        .formation = THRONG_FORMATION_LINE, .match_speed = matched});
        arena_run(arena, 15 * ARENA_TICK_RATE);
        assert_between(extent_of(arena, all).x, matched ? 0.0 : 10.0, matched ? 1.0 : 150.0);
        if (matched)
            assert_near(extent_of(arena, all).y, 9 * 1.4, 1.0);
        arena_close(arena);
    }
}

static void restore_in_place(throng_world *world) {
    static uint8_t bytes[1 << 20];
    size_t size;
    assert_ok(throng_snapshot(world, bytes, sizeof bytes, &size));
    assert_ok(throng_restore(world, bytes, size));
}

static void long_queues_keep_their_order_as_they_grow_and_drain(void **state) {
    (void)state;
    enum {
        UNITS = 4,
        ORDERS = 400
    };
    uint64_t seed = 1;
    uint32_t given[UNITS][ORDERS];
    int counts[UNITS] = {0};
    struct arena *arena = arena_open(40, 10, 0);
    struct squad squad = arena_spawn(arena, SOLDIER, UNITS, AREA(2, 2, 36, 6));
    for (int turn = 0; turn < ORDERS; turn++) {
        int unit = random_below(&seed, UNITS);
        throng_order_def def = {turn % 3 ? THRONG_ORDER_MOVE : THRONG_ORDER_STOP,
                                {random_between(&seed, 8.0f, 12.0f) * (float)unit, 5.0f},
                                .queue = true};
        given[unit][counts[unit]++] = arena_order(arena, (struct squad){squad.units + unit, 1}, &def).number;
        arena_run(arena, turn % 2);
        if (turn % 50 == 0)
            restore_in_place(arena->world);
        throng_order_state orders[ORDERS];
        int left = throng_get_orders(arena->world, squad.units[unit], orders, ORDERS);
        assert_int_equal(arena_unit(arena, squad.units[unit]).queued_orders, max_int(left - 1, 0));
        for (int i = 0; i < left; i++)
            assert_int_equal(orders[i].order.number, given[unit][counts[unit] - left + i]);
    }
    arena_finish(arena, 200.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED] + arena->ended[THRONG_END_NEAREST], ORDERS);
    arena_close(arena);
}

static void a_group_waits_for_one_who_has_its_order_queued_until_that_is_cancelled(void **state) {
    (void)state;
    struct arena *arena = arena_open(200, 40, 0);
    struct squad fast = arena_put(arena, walker(0.5f, 8.0f, 0), 5.0f, 10.0f),
                 slow = arena_put(arena, walker(0.5f, 1.0f, 0), 5.0f, 30.0f);
    throng_order_def queued = {THRONG_ORDER_MOVE, {190.0f, 10.0f}, .queue = true, .match_speed = true};
    for (int cancelled = 0; cancelled < 2; cancelled++) {
        arena_move(arena, slow, 190.0f, 30.0f + (float)cancelled);
        arena_order(arena, slow, &(throng_order_def){THRONG_ORDER_MOVE, {5.0f, 30.0f}, .queue = true});
        if (!cancelled)
            arena_order(arena, (struct squad){arena->units, 2}, &queued);
        float start = arena_position(arena, fast.units[0]).x;
        arena_run(arena, 4 * ARENA_TICK_RATE);
        assert_near(arena_position(arena, fast.units[0]).x - start, cancelled ? 32.0 : 4.0,
                    cancelled ? 4.0 : 1.0);
    }
    arena_close(arena);
}

static void repeating_an_order_costs_nothing(void **state) {
    (void)state;
    for (int count = 2; count <= 200; count *= 100) {
        uint64_t hashes[2], work[2];
        for (int repeat = 0; repeat < 2; repeat++) {
            struct arena *arena = arena_open(120, 60, 1);
            arena_build(arena, 50, 0, 2, 45);
            struct squad squad = arena_spawn(arena, SOLDIER, count, AREA(5, 5, 22, 22));
            throng_order_id first = arena_move(arena, squad, 110.0f, 10.0f);
            for (int tick = 0; tick < 300; tick++) {
                if (repeat)
                    assert_int_equal(arena_move(arena, squad, 110.0f, 10.0f).number, first.number);
                arena_run(arena, 1);
            }
            hashes[repeat] = throng_hash(arena->world);
            work[repeat] = throng_get_world_stats(arena->world).chunk_solves +
                           throng_get_world_stats(arena->world).path_searches;
            arena_close(arena);
        }
        assert_int_equal(hashes[0], hashes[1]);
        assert_int_equal(work[0], work[1]);
    }
}

static void an_order_repeated_after_arrival_moves_nobody(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 40, 2);
    struct squad squad = arena_spawn(arena, SOLDIER, 40, AREA(5, 5, 12, 12));
    arena_move(arena, squad, 45.0f, 20.0f);
    arena_finish(arena, 15.0f);
    arena_assert_rest(arena);
    throng_world_stats before = throng_get_world_stats(arena->world);
    for (int tick = 0; tick < 60; tick++) {
        arena_move(arena, squad, 45.0f, 20.0f);
        arena_run(arena, 1);
        for (int i = 0; i < squad.count; i++)
            assert_near(vec_length(arena_unit(arena, squad.units[i]).velocity), 0.0, 0.0);
    }
    assert_int_equal(throng_get_world_stats(arena->world).chunk_solves, before.chunk_solves);
    assert_int_equal(throng_get_world_stats(arena->world).path_searches, before.path_searches);
    arena_close(arena);
}

static void units_sent_one_by_one_share_a_rally_point(void **state) {
    (void)state;
    struct arena *arena = arena_open(70, 40, 7);
    for (int i = 0; i < 80; i++) {
        arena_move(arena, arena_put(arena, SOLDIER, 5.0f, 20.0f), 50.0f, 20.0f);
        arena_run(arena, 25);
    }
    arena_finish(arena, 20.0f);
    arena_assert_rest(arena);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 80);
    assert_between(arena_furthest(arena, (struct squad){arena->units, 80}, 50.0f, 20.0f), 0.0, 7.0);
    arena_close(arena);
}

static void stragglers_and_odd_sizes_get_home_too(void **state) {
    (void)state;
    struct arena *arena = arena_open(200, 120, 5);
    arena_spawn(arena, SOLDIER, 100, AREA(5, 5, 16, 16));
    arena_spawn(arena, walker(1.4f, 4.0f, 0), 6, AREA(5, 25, 12, 12));
    arena_put(arena, walker(0.3f, 4.0f, 0), 5.0f, 115.0f);
    struct squad all = {arena->units, arena->unit_count};
    arena_move(arena, all, 150.0f, 30.0f);
    arena_finish(arena, 50.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], all.count);
    assert_between(arena_furthest(arena, all, 150.0f, 30.0f), 0.0, 12.0);
    arena_close(arena);
}

static void a_waypoint_in_a_dead_end_does_not_trap_the_group(void **state) {
    (void)state;
    for (int width = 1; width <= 2; width++) {
        struct arena *arena = arena_open(96, 64, 3 * width);
        arena_build(arena, 60, 0, 36, 30);
        arena_build(arena, 60, 30 + width, 36, 34 - width);
        struct squad squad = arena_spawn(arena, SOLDIER, 60, AREA(20, 20, 22, 22));
        arena_move(arena, squad, 80.0f, 30.5f);
        arena_order(arena, squad,
                    &(throng_order_def){THRONG_ORDER_MOVE, arena_point(arena, 14.0f, 30.0f), .queue = true});
        arena_finish(arena, 90.0f);
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], 2 * squad.count);
        arena_close(arena);
    }
}

static void a_group_gathers_before_a_queued_hold(void **state) {
    (void)state;
    struct arena *arena = arena_open(80, 40, 2);
    struct squad squad = arena_spawn(arena, SOLDIER, 100, AREA(5, 12, 16, 16));
    arena_move(arena, squad, 60.0f, 20.0f);
    arena_order(arena, squad, &(throng_order_def){THRONG_ORDER_HOLD, .queue = true});
    arena_finish(arena, 22.0f);
    assert_between(arena_furthest(arena, squad, 60.0f, 20.0f), 0.0, 8.0);
    arena_close(arena);
}

static void a_group_sent_beside_another_gathers_round_it(void **state) {
    (void)state;
    struct arena *arena = arena_open(110, 60, 6);
    for (int group = 0; group < 2; group++) {
        arena_move(arena, arena_spawn(arena, SOLDIER, 200, AREA(5, 19, 22, 22)), 80.0f + (float)group, 30.0f);
        arena_finish(arena, 26.0f);
    }
    arena_assert_rest(arena);
    assert_between(arena_furthest(arena, (struct squad){arena->units, 400}, 80.0f, 30.0f), 0.0, 18.0);
    arena_close(arena);
}

static void nobody_arrives_on_the_wrong_side_of_a_thin_wall(void **state) {
    (void)state;
    struct arena *arena = arena_open(90, 70, 1);
    arena_build(arena, 50, 0, 1, 55);
    struct squad army = arena_spawn(arena, SOLDIER, 300, AREA(10, 20, 26, 26));
    arena_move(arena, army, 53.0f, 35.0f);
    arena_finish(arena, 60.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], army.count);
    for (int i = 0; i < army.count; i++)
        assert_between(arena_position(arena, army.units[i]).x, 51.0, 90.0);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_order_ends_exactly_once),
        cmocka_unit_test(queued_orders_are_walked_in_turn_without_stopping),
        cmocka_unit_test(stopping_cancels_the_queue_too),
        cmocka_unit_test(holders_are_walked_round_and_never_shoved),
        cmocka_unit_test(a_patrol_goes_there_and_back),
        cmocka_unit_test(the_nearest_goal_is_the_nearest_by_walking),
        cmocka_unit_test(formations_squeeze_through_a_choke_and_form_again),
        cmocka_unit_test(a_formation_keeps_its_shape_and_pace_on_the_way),
        cmocka_unit_test(long_queues_keep_their_order_as_they_grow_and_drain),
        cmocka_unit_test(a_group_waits_for_one_who_has_its_order_queued_until_that_is_cancelled),
        cmocka_unit_test(repeating_an_order_costs_nothing),
        cmocka_unit_test(an_order_repeated_after_arrival_moves_nobody),
        cmocka_unit_test(units_sent_one_by_one_share_a_rally_point),
        cmocka_unit_test(stragglers_and_odd_sizes_get_home_too),
        cmocka_unit_test(a_waypoint_in_a_dead_end_does_not_trap_the_group),
        cmocka_unit_test(a_group_gathers_before_a_queued_hold),
        cmocka_unit_test(a_group_sent_beside_another_gathers_round_it),
        cmocka_unit_test(nobody_arrives_on_the_wrong_side_of_a_thin_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
