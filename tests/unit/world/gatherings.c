// Groups that arrive, beside walls and each other, and come to rest.
#include "arena.h"

#include "base/hash.h"

static void a_scattered_army_gathers_and_rests(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(90, 90, turn);
        struct squad army = arena_spawn(arena, SOLDIER, 400, AREA(5, 5, 80, 80));
        arena_move(arena, army, 43.0f, 47.0f);
        arena_assert_all_home(arena, 16.0f);
        assert_between(arena_furthest(arena, army, 43.0f, 47.0f), 0.0, loose_radius(400));
        arena_close(arena);
    }
}

// Those who take no slot until they are near the goal pack in too tightly, and must back out again.
static void an_army_fills_a_dead_end_from_the_back(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(110, 40, turn);
        arena_build(arena, 40, 0, 70, 17);
        arena_build(arena, 40, 23, 70, 17);
        arena_move(arena, arena_spawn(arena, SOLDIER, 200, AREA(10, 10, 20, 20)), 108.5f, 20.5f);
        arena_assert_all_home(arena, 29.0f);
        arena_close(arena);
    }
}

static void tanks_that_come_late_gather_round_the_infantry(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(100, 60, turn);
        struct squad tanks = arena_spawn(arena, walker(1.4f, 3.0f, 0), 24, AREA(4, 20, 20, 20));
        arena_move(arena, arena_spawn(arena, SOLDIER, 150, AREA(30, 20, 20, 20)), 80.0f, 30.0f);
        arena_move(arena, tanks, 80.0f, 30.0f);
        arena_assert_all_home(arena, 30.0f);
        // A tank covers as much ground as eight soldiers, and may stand out by its own radius.
        assert_between(arena_furthest(arena, tanks, 80.0f, 30.0f), 0.0, loose_radius(150 + 8 * 24) + 1.4f);
        arena_close(arena);
    }
}

static void an_army_goes_round_one_that_rests_in_the_open(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(110, 60, turn);
        struct squad resting = arena_spawn(arena, SOLDIER, 200, AREA(49, 19, 22, 22));
        arena_move(arena, resting, 60.0f, 30.0f);
        arena_finish(arena, 10.0f);
        float beyond = 6.0f + 4.0f * (float)turn;
        arena_move(arena, arena_spawn(arena, SOLDIER, 200, AREA(5, 19, 22, 22)), 60.0f + beyond, 30.0f);
        for (int second = 0; second < 30; second++) {
            arena_run(arena, ARENA_TICK_RATE);
            assert_between(arena_furthest(arena, resting, 60.0f, 30.0f), 0.0, loose_radius(200));
        }
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], 400);
        arena_assert_rest(arena);
        arena_close(arena);
    }
}

static void one_who_is_shoved_off_its_spot_gets_back_round_its_neighbours(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(30, 30, turn);
        struct squad one = arena_put(arena, SOLDIER, 12.0f, 15.0f);
        arena_move(arena, one, 15.0f, 15.0f);
        arena_finish(arena, 3.0f);
        struct squad giant = arena_put(arena, (throng_unit_def){3.0f, 4.0f, .mass = 100.0f}, 8.0f, 14.0f);
        arena_move(arena, giant, 26.0f, 14.0f);
        while (arena_furthest(arena, one, 15.0f, 15.0f) < 3.0f && arena->ended[THRONG_END_ARRIVED] < 2)
            arena_run(arena, 1);
        assert_ok(throng_remove(arena->world, giant.units, 1));
        // One stands squarely in its way, and with another makes a pocket to one side.
        throng_vec2 at = arena_position(arena, one.units[0]);
        throng_vec2 home = vec_unit_or(vec_sub(vec(15.0f, 15.0f), at), vec(0.0f, 0.0f));
        throng_vec2 square = vec_add_scaled(at, home, 1.5f),
                    aside = vec_add_scaled(vec_add_scaled(at, home, 0.9f), vec_right(home), 1.3f);
        arena_order(arena, arena_put(arena, SOLDIER, square.x, square.y),
                    &(throng_order_def){.kind = THRONG_ORDER_HOLD});
        arena_order(arena, arena_put(arena, SOLDIER, aside.x, aside.y),
                    &(throng_order_def){.kind = THRONG_ORDER_HOLD});
        arena_run(arena, 8 * ARENA_TICK_RATE);
        assert_between(arena_furthest(arena, one, 15.0f, 15.0f), 0.0, 0.3);
        arena_assert_rest(arena);
        arena_close(arena);
    }
}

static void a_formation_forms_on_both_sides_of_a_thin_wall(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(70, 50, turn);
        arena_build(arena, 46 + turn % 4, 19, 1, 12);
        struct squad troop = arena_spawn(arena, SOLDIER, 40, AREA(6, 12, 16, 16));
        arena_order(arena, troop,
                    &(throng_order_def){THRONG_ORDER_MOVE, .to = arena_point(arena, 43.5f, 25.0f),
                                        .formation = THRONG_FORMATION_KEEP});
        arena_assert_all_home(arena, 16.0f);
        arena_close(arena);
    }
}

static int draw(uint64_t *chance, int limit) {
    *chance = scramble(*chance + 1);
    return (int)(*chance % (uint64_t)limit);
}

// Slots on both sides of a thin wall send group-mates round its end in opposite directions. One game in
// a hundred has two large groups cross in a gap and takes a minute, so only the mean has a tight bound.
static void groups_sent_about_among_thin_walls_all_come_to_rest(void **state) {
    (void)state;
    enum {
        GROUPS = 4,
        GAMES = 2 * TURNS
    };
    float seconds = 0.0f;
    for (int game = 0; game < GAMES; game++) {
        uint64_t chance = (uint64_t)game;
        struct arena *arena = arena_open(80, 80, game % TURNS);
        struct squad groups[GROUPS];
        for (int i = 0; i < 9; i++)
            arena_build(arena, 20 + i % 3 * 16, 24 + i / 3 * 16, i % 2 ? 1 : 10, i % 2 ? 10 : 1);
        for (int i = 0; i < GROUPS; i++)
            groups[i] = arena_spawn(arena, SOLDIER, 120 >> draw(&chance, 5), AREA(2 + 19 * i, 2, 16, 16));
        for (int i = 0; i < 2 * GROUPS; i++) {
            float x = 25.5f + (float)draw(&chance, 30);
            arena_move(arena, groups[i % GROUPS], x, 30.5f + (float)draw(&chance, 30));
            arena_run(arena, 5 * ARENA_TICK_RATE);
        }
        seconds += arena_finish(arena, 90.0f);
        assert_int_equal(arena->ended[THRONG_END_BLOCKED], 0);
        seconds += arena_settle(arena, 45.0f);
        arena_close(arena);
    }
    assert_between(seconds / GAMES, 0.0, 25.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scattered_army_gathers_and_rests),
        cmocka_unit_test(an_army_fills_a_dead_end_from_the_back),
        cmocka_unit_test(tanks_that_come_late_gather_round_the_infantry),
        cmocka_unit_test(an_army_goes_round_one_that_rests_in_the_open),
        cmocka_unit_test(one_who_is_shoved_off_its_spot_gets_back_round_its_neighbours),
        cmocka_unit_test(a_formation_forms_on_both_sides_of_a_thin_wall),
        cmocka_unit_test(groups_sent_about_among_thin_walls_all_come_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
