// Following, and getting within range of units and buildings.
#include "arena.h"

static void attackers_fill_the_ring_round_a_target(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        const float target_radius = turn % 2 ? 3.0f : 1.0f, range = 0.25f;
        struct arena *arena = arena_open(70, 50, turn);
        struct squad target = arena_put(arena, walker(target_radius, 2.0f, 1), 45.0f, 25.0f);
        struct squad attackers = arena_spawn(arena, SOLDIER, 30, AREA(8, 20, 10, 10));
        arena_order(
            arena, attackers,
            &(throng_order_def){THRONG_ORDER_APPROACH, .target_unit = target.units[0], .range = range});
        arena_finish(arena, 30.0f);
        arena_assert_rest(arena);
        // The angle that those in range take up, as seen from the target.
        double filled = 0.0;
        for (int i = 0; i < attackers.count; i++) {
            float distance = vec_distance(arena_position(arena, attackers.units[i]), vec(45.0f, 25.0f));
            filled += distance <= target_radius + 0.5f + range + 0.05f ? 2.0 * asin(0.5 / distance) : 0.0;
        }
        assert_between(filled / (2.0 * PI), 0.8, 1.1);
        assert_int_equal(arena->ended[THRONG_END_ARRIVED] + arena->ended[THRONG_END_NEAREST],
                         attackers.count);
        assert_near(arena_furthest(arena, target, 45.0f, 25.0f), 0.0, 0.0);
        arena_close(arena);
    }
}

static void workers_shuttle_steadily_for_ten_minutes(void **state) {
    (void)state;
    enum {
        WORKERS = 30,
        MINUTES = 10
    };
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(60, 40, turn);
        throng_building_id ends[] = {arena_build(arena, 10, 18, 5, 5), arena_build(arena, 36, 17, 3, 3)};
        struct squad workers = arena_spawn(arena, walker(0.4f, 3.0f, 0), WORKERS, AREA(18, 12, 14, 14));
        int legs[WORKERS] = {0}, trips[MINUTES] = {0}, total = 0;
        for (int tick = 0; tick < MINUTES * 60 * ARENA_TICK_RATE; tick++) {
            for (int i = 0; i < WORKERS; i++)
                if (arena_unit(arena, workers.units[i]).order.number == 0)
                    arena_order(arena, (struct squad){workers.units + i, 1},
                                &(throng_order_def){THRONG_ORDER_APPROACH,
                                                    .target_building = ends[legs[i]++ % 2], .range = 0.2f});
            arena_run(arena, 1);
            trips[tick / (60 * ARENA_TICK_RATE)] += arena->ended[THRONG_END_ARRIVED] - total;
            total = arena->ended[THRONG_END_ARRIVED];
        }
        // A leg of 20 cells takes 6.7 s on an empty road.
        assert_between(total, 0.7 * WORKERS * MINUTES * 60 / 6.7, INFINITY);
        for (int minute = 1; minute < MINUTES; minute++)
            assert_between(trips[minute], 0.8 * total / MINUTES, INFINITY);
        arena_close(arena);
    }
}

static void a_building_is_approached_on_its_open_side(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 40, 4);
    throng_building_id hall = arena_build(arena, 30, 18, 4, 4);
    arena_build(arena, 27, 15, 3, 10);
    arena_build(arena, 30, 15, 4, 3);
    arena_build(arena, 30, 22, 4, 3);
    struct squad unit = arena_put(arena, SOLDIER, 5.0f, 20.0f);
    arena_order(arena, unit,
                &(throng_order_def){THRONG_ORDER_APPROACH, .target_building = hall, .range = 0.5f});
    arena_finish(arena, 15.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 1);
    assert_between(arena_position(arena, unit.units[0]).x, 34.0, 35.1);
    arena_close(arena);
}

static void followers_keep_up_round_walls_until_the_target_is_lost(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(90, 60, turn);
        arena_build(arena, 40, 0, 2, 45);
        struct squad leader = arena_put(arena, walker(0.5f, 5.0f, 0), 25.0f, 10.0f);
        struct squad escort = arena_spawn(arena, SOLDIER, turn % 2 ? 12 : 1, AREA(5, 5, 8, 8));
        arena_order(arena, escort,
                    &(throng_order_def){THRONG_ORDER_FOLLOW, .target_unit = leader.units[0], .range = 3.0f});
        arena_move(arena, leader, 70.0f, 10.0f);
        arena_run(arena, 36 * ARENA_TICK_RATE);
        arena_assert_rest(arena);
        assert_between(arena_furthest(arena, escort, 70.0f, 10.0f), 0.0, 6.0);
        assert_int_equal(arena_unit(arena, escort.units[0]).activity, THRONG_ACTIVITY_IN_RANGE);
        assert_ok(throng_remove(arena->world, leader.units, 1));
        arena_run(arena, 10);
        assert_int_equal(arena->ended[THRONG_END_TARGET_LOST], escort.count);
        arena_close(arena);
    }
}

static void neither_a_chase_nor_a_crawl_counts_as_being_stuck(void **state) {
    (void)state;
    struct arena *arena = arena_open(200, 20, 0);
    struct squad hare = arena_put(arena, SOLDIER, 25.0f, 5.0f), hound = arena_put(arena, SOLDIER, 5.0f, 5.0f);
    arena_move(arena, hare, 190.0f, 5.0f);
    arena_order(arena, hound,
                &(throng_order_def){THRONG_ORDER_APPROACH, .target_unit = hare.units[0], .range = 1.0f});
    arena_move(arena, arena_put(arena, walker(0.5f, 0.02f, 0), 5.0f, 15.0f), 6.0f, 15.0f);
    arena_finish(arena, 55.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 3);
    arena_close(arena);
}

enum {
    MINERS = 24,
    PATCHES = 8,
    MINING_TICKS = 30,
};

struct harvest {
    int trips, longest_leg; // in ticks
    float furthest_shove;   // of one at its patch
};

// Patches stand in an arc before the depot, with walls close behind them and all round.
static struct harvest run_base(int turn, bool ghosts, int first, int end) {
    static const int corners[PATCHES][2] = {{9, 2},  {5, 3},  {3, 6},  {2, 9},
                                            {2, 12}, {3, 15}, {5, 18}, {9, 19}};
    struct arena *arena = arena_open(20, 22, turn);
    throng_building_id depot = arena_build(arena, 12, 8, 5, 5), patches[PATCHES];
    for (int i = 0; i < PATCHES; i++)
        patches[i] = arena_build(arena, corners[i][0], corners[i][1], 2, 1);
    struct {
        int legs, since, rests_until;
        throng_vec2 stood;
    } miners[MINERS] = {0};
    struct harvest harvest = {0};
    for (int i = first; i < end; i++)
        arena_put(arena, (throng_unit_def){0.375f, 4.0f, 1.0f, .ghost = ghosts}, 7.0f + (float)(i % 4),
                  8.0f + (float)(int)(i / 4));
    for (int tick = 0; tick < 120 * ARENA_TICK_RATE; tick++) {
        for (int i = 0; i < end - first; i++) {
            throng_unit_state unit = arena_unit(arena, arena->units[i]);
            if (tick < miners[i].rests_until)
                harvest.furthest_shove =
                    max_float(harvest.furthest_shove, vec_distance(unit.position, miners[i].stood));
            else if (unit.order.number == 0)
                arena_order(arena, (struct squad){arena->units + i, 1},
                            &(throng_order_def){THRONG_ORDER_APPROACH,
                                                .target_building = miners[i].legs % 2
                                                                       ? depot
                                                                       : patches[(first + i) % PATCHES],
                                                .range = 0.2f});
            harvest.longest_leg = max_int(harvest.longest_leg, tick - miners[i].since);
        }
        arena_run(arena, 1);
        throng_events events = throng_get_events(arena->world);
        for (const throng_event *event = events.items; events.count > 0; events.count--, event++) {
            if (event->kind != THRONG_EVENT_ORDER_ENDED || event->reason != THRONG_END_ARRIVED)
                continue;
            bool delivers = miners[event->unit.index].legs++ % 2;
            harvest.trips += delivers;
            miners[event->unit.index].since = miners[event->unit.index].rests_until =
                tick + (delivers ? 0 : MINING_TICKS);
            miners[event->unit.index].stood = arena_unit(arena, event->unit).position;
        }
    }
    arena_close(arena);
    return harvest;
}

static void ghost_miners_make_as_many_trips_as_they_would_alone(void **state) {
    (void)state;
    int alone = 0, together = run_base(0, true, 0, MINERS).trips;
    for (int i = 0; i < MINERS; i++)
        alone += run_base(0, true, i, i + 1).trips;
    print_message("%d trips together, %d alone\n", together, alone);
    assert_between(alone, 15 * MINERS, INFINITY);
    assert_between(together, 0.95 * alone, 1.05 * alone);
}

static void solid_miners_keep_their_patches_and_are_never_long_on_a_leg(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct harvest harvest = run_base(turn, false, 0, MINERS);
        print_message("%d trips, longest leg %.1f s\n", harvest.trips,
                      (double)harvest.longest_leg / ARENA_TICK_RATE);
        assert_between(harvest.longest_leg, 1, 10 * ARENA_TICK_RATE);
        assert_between(harvest.furthest_shove, 0.0, 0.1);
    }
}

static void one_who_has_approached_makes_way_for_a_passer_by(void **state) {
    (void)state;
    struct arena *arena = arena_open(40, 6, 0);
    throng_building_id hall = arena_build(arena, 18, 1, 4, 5);
    struct squad worker = arena_put(arena, SOLDIER, 20.0f, 0.5f),
                 passer = arena_put(arena, SOLDIER, 5.0f, 3.0f);
    arena_order(arena, worker,
                &(throng_order_def){THRONG_ORDER_APPROACH, .target_building = hall, .range = 0.2f});
    arena_move(arena, passer, 35.0f, 3.0f);
    arena_finish(arena, 12.0f);
    assert_int_equal(arena->ended[THRONG_END_ARRIVED], 2);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(attackers_fill_the_ring_round_a_target),
        cmocka_unit_test(workers_shuttle_steadily_for_ten_minutes),
        cmocka_unit_test(a_building_is_approached_on_its_open_side),
        cmocka_unit_test(followers_keep_up_round_walls_until_the_target_is_lost),
        cmocka_unit_test(neither_a_chase_nor_a_crawl_counts_as_being_stuck),
        cmocka_unit_test(ghost_miners_make_as_many_trips_as_they_would_alone),
        cmocka_unit_test(solid_miners_keep_their_patches_and_are_never_long_on_a_leg),
        cmocka_unit_test(one_who_has_approached_makes_way_for_a_passer_by),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
