// Fighters: whom they take, where they stand, and what the game is told.
#include "arena.h"

#include "inspect/front_view.h"

static throng_unit_def fighter(float range, int team) {
    return (throng_unit_def){0.5f, 4.0f, 1.0f, .team = team, .range = range, .sight = 24.0f};
}

static void attack_move(struct arena *arena, struct squad squad, float x, float y) {
    arena_order(arena, squad, &(throng_order_def){THRONG_ORDER_ATTACK_MOVE, .to = arena_point(arena, x, y)});
}

static struct squad put_holder(struct arena *arena, throng_unit_def def, float x, float y) {
    struct squad holder = arena_put(arena, def, x, y);
    arena_order(arena, holder, &(throng_order_def){.kind = THRONG_ORDER_HOLD});
    return holder;
}

static float gap_between(const throng_unit_state *a, const throng_unit_state *b) {
    return vec_distance(a->position, b->position) - a->def.radius - b->def.radius;
}

static int count_in_range(const struct arena *arena, struct squad squad) {
    int count = 0;
    for (int i = 0; i < squad.count; i++)
        count += arena_unit(arena, squad.units[i]).activity == THRONG_ACTIVITY_IN_RANGE;
    return count;
}

static bool fights(const struct arena *arena, struct squad unit, struct squad target) {
    throng_unit_state state = arena_unit(arena, unit.units[0]);
    return state.activity == THRONG_ACTIVITY_IN_RANGE && state.target_unit.generation != 0 &&
           state.target_unit.index == target.units[0].index;
}

// Each fighter in range takes 1 off its target. Gives the teams that still have units, as bits.
static int land_blows(struct arena *arena, int *health) {
    throng_unit_id ids[ARENA_UNITS], targets[ARENA_UNITS];
    uint8_t activities[ARENA_UNITS], teams[ARENA_UNITS];
    int left = 0, count = throng_read_units(
                      arena->world, &(throng_unit_arrays){ARENA_UNITS, ids, .teams = teams,
                                                          .activities = activities, .target_units = targets});
    for (int i = 0; i < count; i++)
        health[targets[i].index] -= activities[i] == THRONG_ACTIVITY_IN_RANGE;
    for (int i = 0; i < count; i++)
        if (health[ids[i].index] <= 0)
            assert_ok(throng_remove(arena->world, ids + i, 1));
        else
            left |= 1 << teams[i];
    return left;
}

// The second army is the first turned half round, since all keep to the right.
static void spawn_mirrored(struct arena *arena, int team, uint64_t seed) {
    struct squad army = {arena->units + arena->unit_count, 40};
    for (int i = 0; i < army.count; i++) {
        int rank = i / 10, file = i % 10;
        float x = 30.0f - 2.0f * (float)rank + random_between(&seed, -0.4f, 0.4f);
        float y = 21.0f + 2.0f * (float)file + random_between(&seed, -0.4f, 0.4f);
        arena_put(arena, fighter(rank < 2 ? 0.3f : 5.0f, team), team ? 90.0f - x : x, team ? 60.0f - y : y);
    }
    attack_move(arena, army, team ? 10.0f : 80.0f, 30.0f);
}

static void mirrored_armies_win_about_as_often_whichever_comes_first(void **state) {
    (void)state;
    enum {
        SEEDS = 40
    };
    for (int first = 0; first < 2; first++) {
        int wins[4] = {0};
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            struct arena *arena = arena_open(90, 60, 0);
            int health[ARENA_UNITS], left = 3;
            for (int i = 0; i < ARENA_UNITS; i++)
                health[i] = 100;
            spawn_mirrored(arena, first, seed);
            spawn_mirrored(arena, !first, seed);
            for (int tick = 0; left == 3; tick++) {
                require(tick < 90 * ARENA_TICK_RATE);
                assert_ok(throng_step(arena->world));
                left = land_blows(arena, health);
            }
            wins[left]++;
            arena_close(arena);
        }
        print_message("team %d first: team 0 wins %d, team 1 wins %d\n", first, wins[1], wins[2]);
        assert_between(wins[1], 0.25 * SEEDS, 0.75 * SEEDS);
        assert_between(wins[2], 0.25 * SEEDS, 0.75 * SEEDS);
    }
}

static bool has_in_range(const struct arena *arena, const throng_unit_state *unit,
                         const throng_unit_state *other, float slack) {
    const throng_unit_def *def = &unit->def;
    float gap = gap_between(unit, other);
    return !throng_are_allied(arena->world, def->team, other->def.team) && gap <= def->range + slack &&
           (def->min_range == 0.0f || gap >= def->min_range - slack) &&
           def->hits != (other->def.flying ? THRONG_HITS_WALKERS : THRONG_HITS_FLYERS) &&
           (!def->needs_sight || throng_line_of_sight(arena->world, unit->position, other->position, 0.0f));
}

static void spawn_anything(struct arena *arena, uint64_t *seed) {
    throng_unit_def def =
        fighter(random_below(seed, 2) ? 0.3f : random_between(seed, 2.0f, 9.0f), random_below(seed, 4));
    def.radius = random_between(seed, 0.3f, 1.0f);
    def.min_range = def.range > 4.0f && random_below(seed, 2) ? 2.0f : 0.0f;
    def.hits = (uint8_t)random_below(seed, 3);
    def.needs_sight = random_below(seed, 2);
    def.flying = random_below(seed, 5) == 0;
    int x = 4 + 20 * random_below(seed, 3), y = 2 + 28 * random_below(seed, 2), what = random_below(seed, 4);
    struct squad squad = arena_spawn(arena, def, 1 + random_below(seed, 6), AREA(x, y, 16, 16));
    if (what > 0)
        arena_order(arena, squad,
                    &(throng_order_def){what == 1 ? THRONG_ORDER_HOLD : THRONG_ORDER_ATTACK_MOVE,
                                        .to = {32.0f, 24.0f}});
}

struct bookkeeping {
    throng_unit_id told[ARENA_UNITS]; // by the events of range
    int overlooked[ARENA_UNITS];      // ticks that a unit has stood with an enemy in range, and not taken it
    int fought;
};

static void check_against_brute_force(const struct arena *arena, struct bookkeeping *books) {
    throng_events events = throng_get_events(arena->world);
    for (const throng_event *event = events.items; events.count > 0; events.count--, event++) {
        if (event->kind != THRONG_EVENT_IN_RANGE && event->kind != THRONG_EVENT_OUT_OF_RANGE)
            continue;
        bool enters = event->kind == THRONG_EVENT_IN_RANGE;
        assert_int_equal(books->told[event->unit.index].generation,
                         enters ? 0 : event->target_unit.generation);
        books->told[event->unit.index] = enters ? event->target_unit : (throng_unit_id){0, 0};
    }
    throng_unit_state units[ARENA_UNITS / 16];
    for (int i = 0; i < arena->unit_count; i++)
        units[i] = arena_unit(arena, arena->units[i]);
    for (int i = 0; i < arena->unit_count; i++) {
        bool in_range = units[i].activity == THRONG_ACTIVITY_IN_RANGE, could = false;
        assert_int_equal(in_range, books->told[i].generation != 0);
        if (in_range) {
            assert_int_equal(units[i].target_unit.index, books->told[i].index);
            assert_true(has_in_range(arena, &units[i], &units[books->told[i].index], 1e-4f));
            assert_between(vec_dot(units[i].facing, vec_unit_or(vec_sub(units[books->told[i].index].position,
                                                                        units[i].position),
                                                                units[i].facing)),
                           0.999, 1.001);
        }
        for (int other = 0; other < arena->unit_count; other++)
            could |= has_in_range(arena, &units[i], &units[other], -1e-4f);
        books->overlooked[i] =
            could && !in_range && vec_length(units[i].velocity) == 0.0f ? books->overlooked[i] + 1 : 0;
        assert_between(books->overlooked[i], 0, 0.8 * ARENA_TICK_RATE);
        books->fought += in_range;
    }
}

static void what_is_said_of_ranges_is_so_and_every_fight_comes_to_rest(void **state) {
    (void)state;
    for (uint64_t game = 0; game < 12; game++) {
        struct arena *arena = arena_open(64, 48, 0);
        struct bookkeeping books = {0};
        uint64_t seed = game;
        arena_build(arena, 22, 20, 8, 2);
        arena_build(arena, 41, 10, 2, 20);
        assert_ok(throng_apply(
            arena->world, &(throng_command){THRONG_COMMAND_SET_ALLIANCE, .alliance = {0, 1, .allied = true}},
            NULL));
        assert_ok(throng_apply(
            arena->world,
            &(throng_command){THRONG_COMMAND_SET_ALLIANCE, .alliance = {1, 2, .allied = game % 2}}, NULL));
        for (int i = 0; i < 14; i++)
            spawn_anything(arena, &seed);
        for (int tick = 0; tick < 50 * ARENA_TICK_RATE; tick++) {
            arena_run(arena, 1);
            check_against_brute_force(arena, &books);
        }
        assert_true(books.fought > 1000);
        arena_assert_rest(arena);
        arena_close(arena);
    }
}

static void spears_wrap_round_a_block_and_the_rest_wait(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(80, 60, turn);
        for (int rank = 0; rank < 4; rank++)
            for (int file = 0; file < 4; file++)
                put_holder(arena, walker(0.5f, 4.0f, 1), 50.0f + 1.1f * (float)rank,
                           28.0f + 1.1f * (float)file);
        struct squad spears = arena_spawn(arena, fighter(0.3f, 0), 40, AREA(20, 25, 10, 10));
        attack_move(arena, spears, 75.0f, 30.0f);
        arena_run(arena, 14 * ARENA_TICK_RATE);
        // The contour in range is 4 sides of 3.3 and a circle of radius 1.3: 21 bodies long.
        assert_between(count_in_range(arena, spears), 16, 21);
        arena_assert_rest(arena);
        arena_close(arena);
    }
}

static void one_shooter_stops_at_its_range_and_a_block_when_all_can_shoot(void **state) {
    (void)state;
    for (int count = 1; count <= 30; count += 29) {
        struct arena *arena = arena_open(80, 60, 0);
        struct squad target = put_holder(arena, walker(0.5f, 4.0f, 1), 50.0f, 30.0f);
        struct squad bows = arena_spawn(arena, fighter(8.0f, 0), count, AREA(16, 26, 8, 8));
        attack_move(arena, bows, 75.0f, 30.0f);
        arena_run(arena, 10 * ARENA_TICK_RATE);
        assert_int_equal(count_in_range(arena, bows), count);
        throng_unit_state first = arena_unit(arena, bows.units[0]),
                          enemy = arena_unit(arena, target.units[0]);
        assert_between(gap_between(&first, &enemy), count == 1 ? 7.75 : 3.3, 8.0);
        assert_ok(throng_remove(arena->world, target.units, 1));
        arena_assert_all_home(arena, 20.0f);
        arena_close(arena);
    }
}

static void only_an_attack_move_or_a_patrol_goes_for_enemies(void **state) {
    (void)state;
    static const throng_order_kind kinds[] = {THRONG_ORDER_MOVE, THRONG_ORDER_HOLD, THRONG_ORDER_STOP,
                                              THRONG_ORDER_ATTACK_MOVE, THRONG_ORDER_PATROL};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        struct arena *arena = arena_open(80, 40, 0);
        struct squad enemy = put_holder(arena, walker(0.5f, 4.0f, 1), 30.0f, 26.0f),
                     unit = arena_put(arena, fighter(3.0f, 0), 20.0f, 20.0f);
        arena_order(arena, unit, &(throng_order_def){kinds[i], .to = {60.0f, 20.0f}});
        arena_run(arena, 15 * ARENA_TICK_RATE);
        assert_int_equal(fights(arena, unit, enemy), i >= 3);
        assert_int_equal(arena_furthest(arena, unit, 20.0f, 20.0f) == 0.0f, i == 1 || i == 2);
        arena_close(arena);
    }
}

static void an_enemy_beyond_a_cliff_is_shot_across_it_or_left_alone(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(80, 40, turn);
        arena_build(arena, 0, 24, 80, 3);
        struct squad enemy = put_holder(arena, walker(0.5f, 4.0f, 1), 40.0f, 28.0f);
        struct squad spear = arena_put(arena, fighter(0.3f, 0), 10.0f, 16.0f),
                     bow = arena_put(arena, fighter(6.0f, 0), 10.0f, 12.0f);
        struct squad raider = arena_put(arena, fighter(0.3f, 0), 60.0f, 5.0f);
        attack_move(arena, (struct squad){spear.units, 2}, 70.0f, 14.0f);
        arena_order(arena, raider, &(throng_order_def){THRONG_ORDER_ATTACK, .target_unit = enemy.units[0]});
        arena_run(arena, 17 * ARENA_TICK_RATE);
        assert_true(fights(arena, bow, enemy));
        assert_int_equal(arena->ended[THRONG_END_ARRIVED], 1);
        assert_int_equal(arena->ended[THRONG_END_NEAREST], 1);
        arena_close(arena);
    }
}

static void the_game_may_name_a_target_and_clicks_move_nobody(void **state) {
    (void)state;
    struct arena *arena = arena_open(40, 40, 0);
    struct squad near = put_holder(arena, walker(0.5f, 4.0f, 1), 23.0f, 20.0f),
                 far = put_holder(arena, walker(0.5f, 4.0f, 1), 20.0f, 26.0f);
    struct squad bow = put_holder(arena, fighter(6.0f, 0), 20.0f, 20.0f);
    arena_run(arena, 1);
    assert_true(fights(arena, bow, near));
    arena_control(arena, bow, (throng_command){THRONG_COMMAND_SET_TARGET, .target = far.units[0]});
    for (int click = 0; click < 10; click++) {
        attack_move(arena, bow, 2.0f, 3.0f * (float)click);
        arena_run(arena, 1);
        assert_true(fights(arena, bow, far));
    }
    assert_near(arena_furthest(arena, bow, 20.0f, 20.0f), 0.0, 0.0);
    arena_control(arena, far, (throng_command){THRONG_COMMAND_HIDE, .unit_count = 1});
    arena_run(arena, 1);
    assert_true(fights(arena, bow, near));
    arena_control(arena, bow, (throng_command){THRONG_COMMAND_SET_TARGET, .target = bow.units[0]});
    arena_run(arena, 1);
    assert_true(fights(arena, bow, near));
    arena_control(arena, bow, (throng_command){THRONG_COMMAND_SET_TARGET, .target = near.units[0]});
    assert_ok(throng_apply(arena->world,
                           &(throng_command){THRONG_COMMAND_SET_ALLIANCE, .alliance = {1, 0, .allied = true}},
                           NULL));
    arena_run(arena, 1);
    assert_int_equal(count_in_range(arena, bow), 0);
    arena_close(arena);
}

static void a_target_that_is_gone_is_out_of_range_after_the_next_step(void **state) {
    (void)state;
    for (int way = 0; way < 3; way++) {
        struct arena *arena = arena_open(40, 40, 0);
        struct squad bow = arena_put(arena, fighter(6.0f, 0), 20.0f, 20.0f),
                     prey = arena_put(arena, walker(0.5f, 4.0f, 1), 23.0f, 20.0f);
        throng_building_id hut = arena_build(arena, 18, 23, 3, 3);
        throng_order_def order = {THRONG_ORDER_ATTACK, .target_building = hut};
        if (way > 0)
            order = (throng_order_def){THRONG_ORDER_ATTACK, .target_unit = prey.units[0]};
        arena_order(arena, bow, &order);
        arena_run(arena, 10);
        assert_int_equal(count_in_range(arena, bow), 1);
        assert_ok(throng_demolish(arena->world, hut));
        arena_control(
            arena, prey,
            (throng_command){way == 1 ? THRONG_COMMAND_HIDE : THRONG_COMMAND_REMOVE, .unit_count = 1});
        arena_run(arena, 1);
        assert_int_equal(arena->ended[THRONG_END_TARGET_LOST], 1);
        assert_int_equal(count_in_range(arena, bow), 0);
        arena_close(arena);
    }
}

// A runner at 4 crosses 20 cells in front of a chaser at 5, who by leading it meets it after 20 / 3 seconds.
static void a_chaser_leads_its_target_whatever_its_handling(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        throng_unit_def def = {0.5f,         5.0f, 1.0f, turn & 1 ? 8.0f : 0.0f, turn & 2 ? 3.0f : 0.0f,
                               .range = 0.2f};
        struct arena *arena = arena_open(100, 100, turn);
        struct squad runner = arena_put(arena, walker(0.5f, 4.0f, 1), 30.0f, 5.0f),
                     chaser = arena_put(arena, def, 10.0f, 5.0f);
        arena_move(arena, runner, 30.0f, 95.0f);
        arena_order(arena, chaser, &(throng_order_def){THRONG_ORDER_ATTACK, .target_unit = runner.units[0]});
        int ticks = 0;
        for (; !fights(arena, chaser, runner) && ticks < 20 * ARENA_TICK_RATE; ticks++)
            arena_run(arena, 1);
        assert_between((double)ticks / ARENA_TICK_RATE, 5.5, turn % 4 == 0 ? 20.0 / 3.0 + 0.3 : 9.0);
        arena_close(arena);
    }
}

static void on_open_ground_a_front_is_the_distance_to_being_in_range(void **state) {
    (void)state;
    struct arena *arena = arena_open(60, 60, 0);
    put_holder(arena, walker(0.5f, 4.0f, 1), 30.0f, 30.0f);
    struct squad bow = arena_put(arena, fighter(5.0f, 0), 15.0f, 30.0f);
    attack_move(arena, bow, 55.0f, 30.0f);
    arena_run(arena, 3);
    struct front_view front;
    require(inspect_front(arena->world, bow.units[0], 40, &front));
    for (int y = 2; y < 58; y++)
        for (int x = 2; x < 58; x++) {
            double left = fmax(hypot(x + 0.5 - 30.0, y + 0.5 - 30.0) - 6.0, 0.0);
            // Steps to eight neighbours are up to 8% longer than a straight line.
            if (left > 0.0)
                assert_between(
                    front.distances[(y - front.window.y) * front.window.width + x - front.window.x],
                    left - 1.0, 1.09 * left + 1.0);
        }
    inspect_free_front(&front);
    arena_close(arena);
}

static void attackers_queue_at_a_fight_that_they_cannot_see_and_go_on_after_it(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(110, 70, turn);
        arena_build(arena, 30, 8, 50, 48);
        arena_build(arena, 30, 62, 50, 8);
        struct squad guards = put_holder(arena, walker(3.0f, 4.0f, 1), 76.0f, 59.0f);
        struct squad army =
            arena_spawn(arena, (throng_unit_def){0.5f, 4.0f, 1.0f, .range = 0.3f}, 120, AREA(4, 48, 20, 20));
        attack_move(arena, army, 100.0f, 59.0f);
        arena_run(arena, 45 * ARENA_TICK_RATE);
        assert_between(arena_furthest(arena, army, 76.0f, 59.0f), 0.0, 45.0);
        assert_int_equal(arena->ended[THRONG_END_BLOCKED] + arena->ended[THRONG_END_ARRIVED], 0);
        arena_assert_rest(arena);
        assert_ok(throng_remove(arena->world, guards.units, 1));
        arena_assert_all_home(arena, 40.0f);
        arena_close(arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mirrored_armies_win_about_as_often_whichever_comes_first),
        cmocka_unit_test(what_is_said_of_ranges_is_so_and_every_fight_comes_to_rest),
        cmocka_unit_test(spears_wrap_round_a_block_and_the_rest_wait),
        cmocka_unit_test(one_shooter_stops_at_its_range_and_a_block_when_all_can_shoot),
        cmocka_unit_test(only_an_attack_move_or_a_patrol_goes_for_enemies),
        cmocka_unit_test(an_enemy_beyond_a_cliff_is_shot_across_it_or_left_alone),
        cmocka_unit_test(the_game_may_name_a_target_and_clicks_move_nobody),
        cmocka_unit_test(a_target_that_is_gone_is_out_of_range_after_the_next_step),
        cmocka_unit_test(a_chaser_leads_its_target_whatever_its_handling),
        cmocka_unit_test(on_open_ground_a_front_is_the_distance_to_being_in_range),
        cmocka_unit_test(attackers_queue_at_a_fight_that_they_cannot_see_and_go_on_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
