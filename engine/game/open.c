// Making a game from each kind of file, and closing it.
#include "engine/game/naming.h"
#include "engine/game/parts.h"
#include "engine/game/pending.h"
#include "engine/replay/snapshots.h"

#include <string.h>

static struct game *create(enum game_source source, const char *name, const struct game_options *options) {
    struct game *game = allocate(1, sizeof *game);
    game->source = source;
    game->name = copy_text(name);
    game->host = options->host;
    game->gate.state.roster = roster_create();
    game->gate.stopwatch.clock = options->host.clock;
    game->cues.file = game->player.file = game->name;
    return game;
}

static struct game *finish(struct game *game, bool opened, const struct game_options *options) {
    if (!opened) {
        game_close(game);
        return NULL;
    }
    if (options->keep_history && game->source != GAME_REPLAY)
        game->gate.history = history_begin(&game->gate.state, game_info(game).description);
    return game;
}

// What is there before the first command, and so before any record is kept.
static throng_result furnish(struct game *game, const struct map *map) {
    const struct scenario *scenario = &game->cues.scenario;
    throng_result result = THRONG_OK;
    throng_receipt receipt;
    for (int i = 0; i < scenario->classes.count && result == THRONG_OK; i++) {
        throng_command command = throng_default_command(THRONG_COMMAND_SET_CLASS);
        command.movement_class = scenario->classes.items[i];
        result = gate_apply(&game->gate, (struct command_notes){.name = ""}, &command, &receipt);
    }
    for (int i = 0; i < map->bridges.count && result == THRONG_OK; i++) {
        const struct map_bridge *bridge = &map->bridges.items[i];
        throng_command command = throng_default_command(THRONG_COMMAND_ADD_DECK);
        command.add_deck.rect = bridge->rect;
        command.add_deck.ends = bridge->ends;
        result = gate_apply(&game->gate, (struct command_notes){.name = bridge->name}, &command, &receipt);
    }
    return result;
}

static bool create_world(struct game *game, const struct map *map, struct input_error *error) {
    throng_world_def def = throng_default_world_def();
    def.width = map->width;
    def.height = map->height;
    def.costs = map->costs;
    def.surfaces = map->surfaces;
    def.host = game->host;
    game->gate.state.roster.ground.surfaces = map->surface_names;
    if (game->source == GAME_SCENARIO) {
        def.tick_rate = game->cues.scenario.tick_rate;
        def.seed = game->cues.scenario.seed;
        def.settings = game->cues.scenario.settings;
        game->gate.state.roster.ground = game->cues.scenario.names;
    }
    throng_result result = throng_create_world(&def, &game->gate.state.world);
    if (result == THRONG_OK)
        result = furnish(game, map);
    return result == THRONG_OK || input_fail(error, game->name, 0, "%s", throng_result_message(result));
}

struct game *game_on_map(const char *name, const struct map *map, const struct game_options *options,
                         struct input_error *error) {
    struct game *game = create(GAME_MAP, name, options);
    game->cues.scenario.places = places_of_map(map);
    return finish(game, create_world(game, map, error), options);
}

struct game *game_with_script(const struct document *script, const struct map *map,
                              const struct game_options *options) {
    struct game *game = create(GAME_SCENARIO, script->name, options);
    bool opened =
        scenario_read_script(&game->cues.scenario, script, map) && create_world(game, map, script->error);
    return finish(game, opened, options);
}

static struct game *open_map(const char *name, const void *data, size_t size,
                             const struct game_options *options, struct input_error *error) {
    struct map map;
    if (!map_parse(&map, name, data, size, &options->map, error))
        return NULL;
    map_warn_of_surfaces(&map, name, 0, &map.surface_names, &options->map);
    struct game *game = game_on_map(name, &map, options, error);
    map_free(&map);
    return game;
}

static struct game *open_scenario(const char *name, const void *data, size_t size,
                                  const struct game_options *options, struct input_error *error) {
    struct document document;
    if (!document_parse(&document, name, data, size, error))
        return NULL;
    struct game *game = create(GAME_SCENARIO, name, options);
    struct map map = {0};
    bool opened = scenario_read(&game->cues.scenario, &map, &document, &options->map);
    document_free(&document);
    opened = opened && create_world(game, &map, error);
    map_free(&map);
    return finish(game, opened, options);
}

// Takes over the file's bytes.
static struct game *open_recording(const char *name, struct bytes file, const struct game_options *options,
                                   struct input_error *error) {
    struct game *game = create(GAME_REPLAY, name, options);
    struct recording *recording = &game->player.recording;
    game->player.bytes = file;
    bool opened = recording_parse(recording, name, file.data, file.size, error) &&
                  tape_player_jump(&game->player, &recording->keyframes.items[0], &game->gate.state,
                                   &game->host, error) &&
                  (recording->script.size == 0 ||
                   pending_resume_cues(&game->cues, &recording->script, &game->gate.state, error));
    if (recording->header.kind == FILE_SAVE)
        game->source = GAME_SAVE;
    else
        game->player.checking = recording->header.rules_version == throng_rules_version();
    return finish(game, opened, options);
}

// It is taken for a save with nothing to come.
static struct game *open_snapshot(const char *name, const void *data, size_t size,
                                  const struct game_options *options, struct input_error *error) {
    struct game *game = create(GAME_SAVE, name, options);
    struct game_state *state = &game->gate.state;
    struct recording *recording = &game->player.recording;
    throng_result result = throng_create_world_from_snapshot(&game->host, data, size, &state->world);
    if (result != THRONG_OK)
        return finish(
            game, input_fail(error, name, 0, "cannot load the snapshot: %s", throng_result_message(result)),
            options);
    recording->header = snapshot_header(data, size);
    recording->first_tick = recording->last_tick = state_tick(state);
    return finish(game, name_everything(state, name, error), options);
}

struct game *game_parse(const char *name, const void *data, size_t size, const struct game_options *options,
                        struct input_error *error) {
    if (blocks_recognise(data, size))
        return open_recording(name, (struct bytes){memcpy(allocate(size + 1, 1), data, size), size}, options,
                              error);
    if (snapshot_recognise(data, size))
        return open_snapshot(name, data, size, options, error);
    if (map_recognise(name, data, size))
        return open_map(name, data, size, options, error);
    return open_scenario(name, data, size, options, error);
}

struct game *game_open(const char *path, const struct game_options *options, struct input_error *error) {
    struct bytes file;
    if (!read_file(path, size_limit_of(path), &file, error))
        return NULL;
    if (blocks_recognise(file.data, file.size))
        return open_recording(path, file, options, error);
    struct game *game = game_parse(path, file.data, file.size, options, error);
    free(file.data);
    return game;
}

void game_close(struct game *game) {
    if (!game)
        return;
    gate_free(&game->gate);
    tape_player_free(&game->player);
    scenario_free(&game->cues.scenario);
    free(game->name);
    free(game);
}
