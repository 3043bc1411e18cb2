// libthrong-files as a game uses it, and its files as the program opens them.
#include "engine/game/game.h"
#include "engine/run/compare_worlds.h"
#include "engine/support/output.h"
#include "support/busy_world.h"
#include "support/check.h"

#include <string.h>
#include <sys/stat.h>
#include <throng/files.h>
#include <unistd.h>

enum {
    POPULATION = 80,
    HEAD_START = 45, // ticks, in which units are spawned, hidden and removed
    TICKS = 70
};

static const throng_host ONE_THREAD = {.thread_count = 1};
static const char REPLAY[] = "game.replay", SAVE[] = "game.save", OTHER[] = "other";

static const char LEVEL[] =
    "<map orientation='orthogonal' width='3' height='2' tilewidth='16' tileheight='16'>\n"
    "<layer name='rocks' width='3' height='2'><data encoding='csv'>0,1,0,0,2,0</data></layer>\n"
    "<layer name='mud' width='3' height='2'><data encoding='csv'>0,0,0,3,0,0</data></layer>\n"
    "<objectgroup name='fence'><object name='post' x='4' y='4'><point/></object></objectgroup>\n"
    "<objectgroup name='way'><object name='keep' x='32' y='0' width='16' height='32'/></objectgroup></map>";

static char folder[] = "/tmp/throng-XXXXXX";
static throng_file_error error;

static void check_done(throng_file_result result) {
    assert_string_equal(error.message, "");
    require(result == THRONG_FILE_OK);
}

#define assert_fails(call, result, phrase)                                                                   \
    (assert_int_equal(call, result), assert_non_null(strstr(error.message, phrase)))

static void play_tick(throng_world *world) {
    assert_ok(busy_commands(world, POPULATION));
    assert_ok(throng_step(world));
}

static throng_world *open_busy(int ticks) {
    throng_world *world;
    assert_ok(busy_create(&ONE_THREAD, 3, &world));
    for (int tick = 0; tick < ticks; tick++)
        play_tick(world);
    return world;
}

static struct game *open_in_program(const char *path) {
    struct input_error cause = {0};
    struct game *game = game_open(path, &(struct game_options){.host = ONE_THREAD}, &cause);
    assert_string_equal(cause.message, "");
    return game;
}

static uint64_t hash_at(struct game *game, int64_t tick) {
    struct input_error cause = {0};
    game_seek(game, tick, &cause);
    assert_string_equal(cause.message, "");
    return game_hashes(game).whole;
}

static void write_file(const char *path, const void *bytes, size_t size) {
    assert_true(output_whole(path, bytes, size, &(struct input_error){0}));
}

// Less `cut` bytes at its end.
static void write_snapshot(const throng_world *world, const char *path, size_t cut) {
    size_t size;
    throng_snapshot(world, NULL, 0, &size);
    void *bytes = allocate(size, 1);
    assert_ok(throng_snapshot(world, bytes, size, &size));
    write_file(path, bytes, size - cut);
    free(bytes);
}

// Every live unit, hidden or not, is known by the number that the world gave it, and every building by a
// name.
static void assert_all_named(const struct game *game) {
    const struct roster *roster = game_roster(game);
    int alive = 0;
    for (int number = 0; number < roster->units.count; number++) {
        throng_unit_state unit;
        bool exists = throng_get_unit(game_world(game), roster->units.items[number].id, &unit) == THRONG_OK;
        assert_int_equal(roster->units.items[number].removed, !exists);
        assert_true(!exists || (int)unit.number == number);
        alive += exists;
    }
    throng_world_info info = throng_get_world_info(game_world(game));
    assert_int_equal(alive, info.unit_count);
    assert_between(alive, 1, roster->units.count - 1);
    assert_int_equal(json_object_size(roster->structures.by_name),
                     info.building_count + info.link_count + info.deck_count);
}

static void count_command(void *count, const throng_command *command) {
    (void)command;
    ++*(int *)count;
}

static void a_replay_begun_in_mid_game_plays_to_the_games_hashes(void **state) {
    (void)state;
    throng_world *world = open_busy(HEAD_START);
    int commands = 0;
    uint64_t hashes[TICKS + 1];
    throng_recorder_def def = throng_default_recorder_def();
    def.description = "Schlacht um Köln";
    def.keyframe_every = 25;
    def.observer = count_command;
    def.observer_context = &commands;
    throng_recorder *recorder;
    check_done(throng_start_recording(world, REPLAY, &def, &recorder, &error));
    for (int tick = 1; tick <= TICKS; tick++) {
        play_tick(world);
        check_done(throng_record_step(recorder, &error));
        hashes[tick] = throng_hash(world);
    }
    check_done(throng_finish_recording(recorder, &error));

    struct game *game = open_in_program(REPLAY);
    assert_null(game_info(game).damage);
    assert_string_equal(game_info(game).description, def.description);
    assert_int_equal(game_info(game).command_count, commands);
    assert_int_equal(game_info(game).keyframe_count, 4);
    for (int tick = 1; tick <= TICKS; tick++) {
        assert_true(game_step(game, &(struct input_error){0}));
        assert_int_equal(game_hashes(game).whole, hashes[tick]);
    }
    assert_all_named(game);
    assert_int_equal(hash_at(game, HEAD_START + 40), hashes[40]);
    assert_all_named(game);
    assert_ok(throng_build(world, (throng_rect){1, 1, 1, 1}, &(throng_building_id){0}));
    assert_int_equal(commands, game_info(game).command_count + 1); // the game has its observer back
    game_close(game);
    throng_destroy_world(world);
}

static void a_save_and_a_snapshot_open_in_the_program_and_in_a_game(void **state) {
    (void)state;
    throng_world *world = open_busy(2 * HEAD_START), *loaded;
    check_done(throng_save_world(world, SAVE, NULL, &error));
    write_snapshot(world, OTHER, 0);
    for (int i = 0; i < 2; i++) {
        const char *path = i == 0 ? SAVE : OTHER;
        struct game *game = open_in_program(path);
        assert_true(game_info(game).source == GAME_SAVE && !game_info(game).other_rules);
        assert_int_equal(game_info(game).last_tick, 2 * HEAD_START);
        assert_int_equal(game_hashes(game).whole, throng_hash(world));
        assert_all_named(game);
        check_done(throng_load_world(path, &ONE_THREAD, &loaded, &error));
        assert_int_equal(throng_hash(loaded), throng_hash(world));
        assert_ok(throng_step(loaded));
        assert_int_equal(hash_at(game, 2 * HEAD_START + 1), throng_hash(loaded));
        throng_destroy_world(loaded);
        game_close(game);
    }
    throng_destroy_world(world);
}

static void a_difference_is_traced_to_its_unit(void **state) {
    (void)state;
    throng_world *world = open_busy(HEAD_START);
    check_done(throng_save_world(world, SAVE, NULL, &error));
    throng_unit_id unit;
    uint32_t number;
    throng_read_units(world, &(throng_unit_arrays){.capacity = 1, .ids = &unit, .numbers = &number});
    throng_command command = throng_default_command(THRONG_COMMAND_SET_USER_DATA);
    command.units = &unit;
    command.unit_count = 1;
    command.user_data = 123456;
    assert_ok(throng_apply(world, &command, NULL));
    write_snapshot(world, OTHER, 0);
    struct game *before = open_in_program(SAVE), *after = open_in_program(OTHER);
    json_t *difference = first_difference(before, after);
    assert_string_equal(json_string_value(json_object_get(difference, "field")), "user_data");
    assert_int_equal(json_integer_value(json_object_get(difference, "unit")), number);
    json_decref(difference);
    game_close(before);
    game_close(after);
    throng_destroy_world(world);
}

// A missed step shows at the next command, the next step or the finish, and an extra call at once.
static void a_gap_cuts_the_replay_and_is_reported(void **state) {
    (void)state;
    for (int slip = 0; slip < 4; slip++) {
        throng_world *world = open_busy(0);
        throng_recorder *recorder;
        check_done(throng_start_recording(world, REPLAY, NULL, &recorder, &error));
        for (int tick = 0; tick < 40; tick++) {
            play_tick(world);
            check_done(throng_record_step(recorder, &error));
        }
        for (int steps = slip == 2 ? 2 : slip > 0; steps > 0; steps--)
            assert_ok(throng_step(world));
        throng_command settings = throng_default_command(THRONG_COMMAND_SET_SETTINGS);
        if (slip == 1)
            assert_ok(throng_apply(world, &settings, NULL));
        if (slip < 3)
            assert_fails(throng_record_step(recorder, &error), THRONG_FILE_MISUSE, "replay at tick 40");
        assert_fails(throng_finish_recording(recorder, &error), THRONG_FILE_MISUSE,
                     "game.replay: the world is at");
        assert_ok(throng_apply(world, &settings, NULL));
        struct game *game = open_in_program(REPLAY);
        assert_non_null(game_info(game).damage);
        assert_int_equal(game_info(game).last_tick, 32);
        hash_at(game, 32);
        game_close(game);
        throng_destroy_world(world);
    }
}

// Within one tick, the tick does not show it.
static void going_back_while_recording_is_reported(void **state) {
    (void)state;
    static uint8_t bytes[1 << 22];
    for (int by_snapshot = 0; by_snapshot < 2; by_snapshot++) {
        throng_world *world = open_busy(0);
        throng_recorder *recorder;
        throng_restore_point point;
        size_t size;
        assert_ok(throng_snapshot(world, bytes, sizeof bytes, &size));
        assert_ok(throng_keep_restore_point(world, &point));
        check_done(throng_start_recording(world, REPLAY, NULL, &recorder, &error));
        assert_ok(throng_build(world, (throng_rect){4, 4, 2, 2}, NULL));
        assert_ok(by_snapshot ? throng_restore(world, bytes, size) : throng_roll_back(world, point));
        assert_ok(throng_step(world));
        assert_fails(throng_record_step(recorder, &error), THRONG_FILE_MISUSE, "restored or rolled back");
        assert_int_equal(throng_finish_recording(recorder, NULL), THRONG_FILE_MISUSE);
        throng_destroy_world(world);
    }
}

static void what_cannot_be_written_is_refused(void **state) {
    (void)state;
    throng_world *world = open_busy(1);
    throng_recorder *recorder;
    throng_recorder_def def = throng_default_recorder_def();
    assert_fails(throng_save_world(world, "nowhere/a", NULL, &error), THRONG_FILE_INACCESSIBLE,
                 "nowhere/a: cannot write");
    assert_fails(throng_save_world(world, SAVE, "K\xf6ln", &error), THRONG_FILE_MISUSE, "not UTF-8");
    assert_fails(throng_save_world(NULL, SAVE, NULL, &error), THRONG_FILE_MISUSE, "null");
    assert_int_equal(throng_save_world(world, NULL, NULL, NULL), THRONG_FILE_MISUSE);
    assert_fails(throng_start_recording(world, "nowhere/a", &def, &recorder, &error),
                 THRONG_FILE_INACCESSIBLE, "nowhere/a");
    assert_null(recorder);
    def.reserved[0] = 1;
    assert_fails(throng_start_recording(world, REPLAY, &def, &recorder, &error), THRONG_FILE_MISUSE,
                 "reserved");
    def.keyframe_every = 0;
    assert_fails(throng_start_recording(world, REPLAY, &def, &recorder, &error), THRONG_FILE_MISUSE,
                 "keyframe_every");
    assert_fails(throng_record_step(NULL, &error), THRONG_FILE_MISUSE, "null");
    check_done(throng_finish_recording(NULL, &error));
    play_tick(world); // no observer was left behind
    throng_destroy_world(world);
}

static void a_save_has_the_usual_permissions_or_the_old_files(void **state) {
    (void)state;
    throng_world *world = open_busy(0);
    mode_t mask = umask(027);
    unlink(SAVE);
    for (int round = 0; round < 2; round++) {
        struct stat status;
        check_done(throng_save_world(world, SAVE, NULL, &error));
        assert_int_equal(stat(SAVE, &status), 0);
        assert_int_equal(status.st_mode & 0777, round == 0 ? 0640 : 0604);
        assert_int_equal(chmod(SAVE, 0604), 0);
    }
    umask(mask);
    throng_destroy_world(world);
}

static void what_is_no_save_is_refused(void **state) {
    (void)state;
    throng_world *world = open_busy(1), *loaded = world;
    throng_recorder *recorder;
    check_done(throng_start_recording(world, REPLAY, NULL, &recorder, &error));
    check_done(throng_finish_recording(recorder, &error));
    assert_fails(throng_load_world(REPLAY, NULL, &loaded, &error), THRONG_FILE_UNUSABLE, "is a replay");
    assert_fails(throng_load_world("absent", NULL, &loaded, &error), THRONG_FILE_INACCESSIBLE,
                 "absent: cannot open");
    write_file(OTHER, LEVEL, strlen(LEVEL));
    assert_fails(throng_load_world(OTHER, NULL, &loaded, &error), THRONG_FILE_UNUSABLE, "neither a save nor");
    write_snapshot(world, OTHER, 1);
    assert_fails(throng_load_world(OTHER, NULL, &loaded, &error), THRONG_FILE_UNUSABLE, "other: cannot load");
    struct input_error cause = {0};
    assert_null(game_open(OTHER, &(struct game_options){.host = ONE_THREAD}, &cause));
    assert_non_null(strstr(cause.message, "other: cannot load the snapshot"));
    check_done(throng_save_world(world, SAVE, NULL, &error));
    assert_fails(throng_load_world(SAVE, &(throng_host){.thread_count = -1}, &loaded, &error),
                 THRONG_FILE_MISUSE, "host");
    assert_int_equal(truncate(SAVE, 100), 0);
    assert_fails(throng_load_world(SAVE, NULL, &loaded, &error), THRONG_FILE_UNUSABLE, "cut short");
    assert_null(loaded);
    throng_destroy_world(world);
}

static throng_map_options level_options(void) {
    static const char *const layers[] = {"rocks", "fence"}, *const costs[] = {"mud=64"};
    throng_map_options options = throng_default_map_options();
    options.layers = layers;
    options.layer_count = COUNT_OF(layers);
    options.wall_tiles = "2";
    options.layer_costs = costs;
    options.layer_cost_count = COUNT_OF(costs);
    options.checkpoints = "way";
    return options;
}

static void a_level_comes_with_its_places_and_warnings(void **state) {
    (void)state;
    throng_map_options options = level_options();
    write_file(OTHER, LEVEL, strlen(LEVEL));
    for (int from_file = 0; from_file < 2; from_file++) {
        throng_map *map;
        check_done(from_file ? throng_load_map(OTHER, &options, &map, &error)
                             : throng_parse_map(OTHER, LEVEL, strlen(LEVEL), &options, &map, &error));
        assert_true(map->width == 3 && map->height == 2);
        assert_memory_equal(map->costs, ((uint8_t[]){0, 0, 0, 64, THRONG_BLOCKED, 0}), 6);
        const throng_place *keep = &map->places[map->place_count - 1];
        assert_string_equal(keep->name, "keep");
        assert_true(keep->area.x == 2.0f && keep->area.height == 2.0f);
        assert_true(map->checkpoint_count == 1 && vec_equal(map->checkpoints[0], vec(2.5f, 1.0f)));
        assert_int_equal(map->warning_count, 1);
        assert_non_null(strstr(map->warnings[0], "other:4"));
        throng_destroy_map(map);
    }
}

static void a_map_comes_with_its_surfaces_and_their_names(void **state) {
    (void)state;
    throng_map_options options = level_options();
    throng_map *map;
    check_done(throng_parse_map("a", LEVEL, strlen(LEVEL), &options, &map, &error));
    assert_true(map->surface_count == 1 && !map->surfaces);
    throng_destroy_map(map);

    options.layer_surfaces = (const char *[]){"rocks:1=water", "mud=bog"};
    options.layer_surface_count = 2;
    check_done(throng_parse_map("a", LEVEL, strlen(LEVEL), &options, &map, &error));
    assert_memory_equal(map->surfaces, ((uint8_t[]){0, 1, 0, 2, 0, 0}), 6);
    assert_int_equal(map->surface_count, 3);
    assert_string_equal(map->surface_names[0], "ground");
    assert_string_equal(map->surface_names[2], "bog");
    throng_destroy_map(map);

    options.layer_surfaces = NULL;
    assert_fails(throng_load_map("a", &options, &map, &error), THRONG_FILE_MISUSE, "layer_surfaces");
}

static void what_is_no_map_is_refused(void **state) {
    (void)state;
    throng_map *map;
    throng_map_options options = level_options();
    assert_fails(throng_load_map("absent", NULL, &map, &error), THRONG_FILE_INACCESSIBLE,
                 "absent: cannot open");
    assert_fails(throng_parse_map("a", LEVEL, strlen(LEVEL), NULL, &map, &error), THRONG_FILE_UNUSABLE,
                 "rocks");
    assert_fails(throng_parse_map("a", LEVEL, 100, &options, &map, &error), THRONG_FILE_UNUSABLE, "a:2");
    assert_fails(throng_parse_map("a", "", 0, NULL, &map, &error), THRONG_FILE_UNUSABLE, "not a map");
    assert_fails(throng_parse_map("a", NULL, 0, NULL, &map, &error), THRONG_FILE_MISUSE, "null");
    assert_fails(throng_load_map(NULL, NULL, &map, &error), THRONG_FILE_MISUSE, "null");
    options.layer_costs = NULL;
    assert_fails(throng_load_map("a", &options, &map, &error), THRONG_FILE_MISUSE, "layer_costs");
    options.layer_count = -1;
    assert_fails(throng_load_map("a", &options, &map, &error), THRONG_FILE_MISUSE, "layers");
    assert_null(map);
    throng_destroy_map(NULL);
}

// The linker sends the engine's calls of calloc and realloc here. The one that takes this to zero fails.
static long calls_left;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker and the sanitizer choose these names
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
__attribute__((weak)) void __lsan_disable(void), __lsan_enable(void);

void *__wrap_calloc(size_t count, size_t size) {
    return --calls_left == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return --calls_left == 0 ? NULL : __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier)

static throng_file_result use_every_call(throng_world *world) {
    throng_map_options options = level_options();
    throng_map *map;
    throng_world *loaded = NULL;
    throng_recorder *recorder = NULL;
    throng_command settings = throng_default_command(THRONG_COMMAND_SET_SETTINGS);
    throng_file_result result = throng_parse_map("a", LEVEL, strlen(LEVEL), &options, &map, &error);
    result = result ? result : throng_save_world(world, SAVE, NULL, &error);
    result = result ? result : throng_load_world(SAVE, &ONE_THREAD, &loaded, &error);
    result = result ? result : throng_start_recording(world, REPLAY, NULL, &recorder, &error);
    assert_ok(throng_apply(world, &settings, NULL));
    assert_ok(throng_step(world));
    if (recorder) {
        throng_record_step(recorder, NULL);
        result = throng_finish_recording(recorder, &error);
    }
    throng_destroy_world(loaded);
    throng_destroy_map(map);
    return result;
}

static void a_lack_of_memory_is_an_error_and_not_an_exit(void **state) {
    (void)state;
    throng_world *world = open_busy(0);
    long failing = 0;
    if (__lsan_disable)
        __lsan_disable(); // such a failure may leak
    while (calls_left <= 0) {
        calls_left = ++failing;
        throng_file_result result = use_every_call(world);
        assert_int_equal(result, calls_left > 0 ? THRONG_FILE_OK : THRONG_FILE_OUT_OF_MEMORY);
    }
    if (__lsan_enable)
        __lsan_enable();
    calls_left = 0;
    assert_true(failing > 30);
    throng_destroy_world(world);
}

static int enter_folder(void **state) {
    (void)state;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_begun_in_mid_game_plays_to_the_games_hashes),
        cmocka_unit_test(a_save_and_a_snapshot_open_in_the_program_and_in_a_game),
        cmocka_unit_test(a_difference_is_traced_to_its_unit),
        cmocka_unit_test(a_gap_cuts_the_replay_and_is_reported),
        cmocka_unit_test(going_back_while_recording_is_reported),
        cmocka_unit_test(what_cannot_be_written_is_refused),
        cmocka_unit_test(a_save_has_the_usual_permissions_or_the_old_files),
        cmocka_unit_test(a_map_comes_with_its_surfaces_and_their_names),
        cmocka_unit_test(what_is_no_save_is_refused),
        cmocka_unit_test(a_level_comes_with_its_places_and_warnings),
        cmocka_unit_test(what_is_no_map_is_refused),
        cmocka_unit_test(a_lack_of_memory_is_an_error_and_not_an_exit),
    };
    int failures = cmocka_run_group_tests(tests, enter_folder, NULL);
    unlink(REPLAY);
    unlink(SAVE);
    unlink(OTHER);
    return failures + (rmdir(folder) != 0); // it is empty unless a draft was left
}
