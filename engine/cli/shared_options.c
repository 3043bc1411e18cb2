#include "engine/cli/shared_options.h"

#include "engine/cli/process.h"

#include <inttypes.h>
#include <stdio.h>

const char *simd_name(int simd) {
    static const char *const NAMES[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", NULL};
    return NAMES[simd];
}

void options_for_host(struct command_line *line, struct game_choices *choices) {
    option_integer(line, "--threads", "N", &choices->threads, 1, THRONG_MAX_THREADS,
                   "threads to use (default: as many cores as help)");
    option_choice(line, "--simd", &choices->simd, simd_name, "vector instructions; all give the same result");
}

void options_for_maps(struct command_line *line, struct game_choices *choices) {
    option_text(line, "--level", "NAME", &choices->map.level, "the level of an LDtk project");
    option_texts(line, "--layer", "NAME", &choices->map.layers,
                 "a layer of a level that holds walls; may be repeated");
    option_text(line, "--wall-tiles", "LIST", &choices->map.wall_tiles,
                "the tiles that are walls, such as 2,5-9 or any");
    option_texts(line, "--layer-cost", "RULE", &choices->map.layer_costs,
                 "LAYER=COST or LAYER:TILES=COST, such as mud=64; may be repeated");
    option_texts(line, "--layer-surface", "RULE", &choices->map.layer_surfaces,
                 "LAYER=SURFACE or LAYER:TILES=SURFACE, such as sea=water; may be repeated");
    option_text(line, "--checkpoints", "NAME", &choices->map.checkpoints,
                "the layer or entity of a level that gives its checkpoints");
}

void options_for_drawing(struct command_line *line, struct picture_options *pictures) {
    option_text(line, "--overlays", "LIST", &pictures->overlays, "overlays to draw, such as flow,paths");
    option_text(line, "--size", "WxH", &pictures->size, "pixels across and down");
    option_text(line, "--area", "X,Y,W,H", &pictures->area, "the ground to show, in cells");
    option_text(line, "--show-class", "NAME", &pictures->show_class,
                "draw the walls and costs of one movement class");
    option_text(line, "--show-team", "N", &pictures->show_team, "its team, which says what gates are open");
    option_text(line, "--show-level", "N", &pictures->show_level,
                "draw one level: 0 is the map, the rest are decks");
}

static void print_warning(void *context, const char *message) {
    (void)context;
    fprintf(stderr, "throng: warning: %s\n", message);
}

bool game_options_from(const struct game_choices *choices, struct game_options *options,
                       struct input_error *error) {
    *options = (struct game_options){throng_default_host(), choices->map, choices->keep_history};
    options->map.warn = print_warning;
    options->host.thread_count = (int32_t)choices->threads;
    options->host.simd = (throng_simd)choices->simd;
    options->host.clock = process_seconds;
    return throng_simd_available(options->host.simd) ||
           input_fail(error, NULL, 0, "this CPU or build cannot run --simd %s; use auto",
                      simd_name(choices->simd));
}

static void note_the_state_of(struct game_info info) {
    if (info.other_rules)
        fprintf(stderr,
                "throng: %s was made under rules version %" PRIu32 ", and this build has version %" PRIu32
                ". It runs, but units may move differently: its hashes belong to those rules, and are not "
                "checked.\n",
                info.name, info.rules_version, throng_rules_version());
    if (info.damage)
        fprintf(stderr, "throng: %s %s. It plays up to tick %" PRId64 ".\n", info.name, info.damage,
                info.last_tick);
}

struct game *open_game(const char *path, const struct game_choices *choices, struct input_error *error) {
    struct game_options options;
    struct game *game = game_options_from(choices, &options, error) ? game_open(path, &options, error) : NULL;
    if (game)
        note_the_state_of(game_info(game));
    return game;
}

struct game *open_game_at_end(const char *path, const struct game_choices *choices,
                              struct input_error *error) {
    struct game *game = open_game(path, choices, error);
    if (game && game_seek(game, game_info(game).last_tick, error) && game_apply_due(game, error))
        return game;
    game_close(game);
    return NULL;
}

enum exit_status report_error(const struct input_error *error) {
    fprintf(stderr, "throng: %s\n", error->message);
    return EXIT_UNUSABLE;
}
