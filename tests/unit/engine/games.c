// A game of random live commands, and the replays, saves and scenarios made from it: each comes to the
// hashes that the game itself had.
#include "engine/game/game.h"
#include "support/check.h"
#include "support/dice.h"

#include <stdio.h>
#include <unistd.h>

enum {
    TICKS = 100,
    KEYFRAME_EVERY = 30,
    SEEDS = 4
};

static const char SCENARIO[] =
    "{\"version\": 1, \"ticks\": 100, \"map\": {\"width\": 40, \"height\": 36, \"walls\": [[20, 0, 2, 20]]},"
    " \"commands\": ["
    "{\"tick\": 0, \"do\": \"spawn\", \"group\": \"a\", \"type\": {\"radius\": 0.5, \"speed\": 4}, "
    "\"evict\": true,"
    " \"at\": [[3, 3], [5, 3]], \"repeat\": 5, \"every\": 20, \"order\": {\"do\": \"move\", \"to\": [9, 9]}},"
    "{\"tick\": 1, \"do\": \"build\", \"name\": \"hut\", \"rect\": [30, 30, 2, 2]},"
    "{\"tick\": 90, \"do\": \"demolish\", \"name\": \"hut\"}]}";

static char folder[] = "/tmp/throng-XXXXXX";
static struct input_error error;

#define assert_done(call) (check_no_error(), require(call), check_no_error())

static void check_no_error(void) {
    assert_string_equal(error.message, "");
}

static struct game_options options(void) {
    struct game_options chosen = {.host = throng_default_host(), .keep_history = true};
    chosen.host.thread_count = 1;
    return chosen;
}

static struct game *reopen(const char *path) {
    struct game_options chosen = options();
    struct game *game = game_open(path, &chosen, &error);
    check_no_error();
    return game;
}

static uint64_t hash_at(struct game *game, int64_t tick) {
    game_seek(game, tick, &error);
    check_no_error();
    return game_hashes(game).whole;
}

// Frail enough that some fall within the game.
static struct combat_stats roll_stats(struct dice *dice, const throng_command *command) {
    bool for_units = command->kind == THRONG_COMMAND_SPAWN || command->kind == THRONG_COMMAND_CHANGE;
    struct combat_stats stats = {0};
    if (for_units || command->kind == THRONG_COMMAND_BUILD)
        stats.health = 2.5f * (float)dice_roll(dice, 4);
    if (for_units) {
        stats.damage = 0.7f * (float)dice_roll(dice, 4);
        stats.cooldown = 0.15f * (float)dice_roll(dice, 4);
    }
    return stats;
}

// Plays live commands up to a tick, and only the scenario's after it. Leaves "replay" of the whole, and
// "save" and "scenario" as they were made at that tick.
static void play(uint64_t seed, int live_ticks, uint64_t hashes[TICKS + 1]) {
    static uint8_t noise[TICKS * 200];
    dice_fill(noise, sizeof noise, seed);
    struct dice dice = {.bytes = noise, .left = sizeof noise};
    struct game_options chosen = options();
    struct game *game = game_parse("game", SCENARIO, sizeof SCENARIO - 1, &chosen, &error);
    assert_done(game_record(game, "replay", KEYFRAME_EVERY, &error));
    for (int tick = 0; tick <= TICKS; tick++) {
        hashes[tick] = hash_at(game, tick);
        if (tick <= live_ticks && dice_roll(&dice, 2))
            assert_done(game_apply_due(game, &error));
        for (int i = tick <= live_ticks ? dice_roll(&dice, 5) : 0; i > 0; i--) {
            throng_command command = dice_command(&dice, game_world(game));
            game_apply(game, &command, roll_stats(&dice, &command), NULL);
        }
        if (tick == live_ticks)
            assert_done(game_save(game, "save", &error) && game_write_scenario(game, "scenario", &error));
    }
    assert_done(game_finish_recording(game, &error));
    game_close(game);
}

static void check_plays_on_alike(const char *path, const uint64_t hashes[TICKS + 1]) {
    struct game *game = reopen(path);
    assert_int_equal(game_info(game).last_tick, TICKS);
    for (int64_t tick = game_info(game).tick + 1; tick <= TICKS; tick++)
        assert_int_equal(hash_at(game, tick), hashes[tick]);
    game_close(game);
}

static void a_replay_seeks_both_ways(void **state) {
    (void)state;
    uint64_t hashes[TICKS + 1], seed = 1;
    play(seed, TICKS - 1, hashes);
    struct game *replay = reopen("replay");
    assert_int_equal(game_info(replay).keyframe_count, 1 + TICKS / KEYFRAME_EVERY);
    assert_int_equal(hash_at(replay, 2 * KEYFRAME_EVERY + 5), hashes[2 * KEYFRAME_EVERY + 5]);
    assert_int_equal(game_info(replay).checked_ticks, 5);
    for (int i = 0; i < 20; i++) {
        int tick = random_below(&seed, TICKS + 1);
        assert_int_equal(hash_at(replay, tick), hashes[tick]);
    }
    throng_command command = throng_default_command(THRONG_COMMAND_SET_SETTINGS);
    assert_int_equal(game_apply(replay, &command, (struct combat_stats){0}, NULL), THRONG_UNSUPPORTED);
    game_close(replay);
}

static void saves_and_scenarios_made_half_way_hold_what_is_to_come(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        uint64_t hashes[TICKS + 1];
        play(seed, 60, hashes);
        check_plays_on_alike("save", hashes);
        check_plays_on_alike("scenario", hashes);
    }
}

static void a_replay_becomes_a_save_and_a_scenario(void **state) {
    (void)state;
    for (uint64_t seed = SEEDS; seed < 2 * SEEDS; seed++) {
        uint64_t hashes[TICKS + 1];
        play(seed, TICKS - 1, hashes);
        struct game *replay = reopen("replay");
        hash_at(replay, 45);
        assert_done(game_save(replay, "save", &error) && game_write_scenario(replay, "scenario", &error));
        game_close(replay);
        check_plays_on_alike("save", hashes);
        check_plays_on_alike("scenario", hashes);
    }
}

static void a_scenario_from_a_save_keeps_its_units_and_their_numbers(void **state) {
    (void)state;
    uint64_t hashes[TICKS + 1];
    play(1, 70, hashes);
    struct game *save = reopen("save");
    assert_done(game_write_scenario(save, "scenario", &error));
    struct game *scenario = reopen("scenario");
    assert_done(game_apply_due(save, &error) && game_apply_due(scenario, &error));
    const struct roster *before = game_roster(save), *after = game_roster(scenario);
    assert_int_equal(before->units.count, after->units.count);
    for (int number = 0; number < before->units.count; number++) {
        throng_unit_state old = {0}, new = {0};
        assert_int_equal(throng_get_unit(game_world(save), before->units.items[number].id, &old),
                         throng_get_unit(game_world(scenario), after->units.items[number].id, &new));
        require(vec_equal(old.position, new.position) && old.def.radius == new.def.radius);
        assert_string_equal(game_group_of(save, old.number), game_group_of(scenario, new.number));
    }
    hash_at(scenario, TICKS - 70);
    game_close(save);
    game_close(scenario);
}

int main(void) {
    if (!mkdtemp(folder) || chdir(folder) != 0)
        return EXIT_FAILURE;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_seeks_both_ways),
        cmocka_unit_test(saves_and_scenarios_made_half_way_hold_what_is_to_come),
        cmocka_unit_test(a_replay_becomes_a_save_and_a_scenario),
        cmocka_unit_test(a_scenario_from_a_save_keeps_its_units_and_their_numbers),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return failures + (remove("replay") | remove("save") | remove("scenario") | rmdir(folder));
}
