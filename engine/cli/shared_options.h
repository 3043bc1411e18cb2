// The options that several subcommands take, and the ways in which they all open a game and end.
#ifndef THRONG_ENGINE_CLI_SHARED_OPTIONS_H
#define THRONG_ENGINE_CLI_SHARED_OPTIONS_H

#include "engine/cli/options.h"
#include "engine/game/game.h"
#include "engine/view/pictures.h"

// Start from all zero.
struct game_choices {
    int64_t threads;
    int simd;
    struct map_options map;
    bool keep_history;
};

// The name of a throng_simd, or null after the last.
const char *simd_name(int simd);

// --threads and --simd.
void options_for_host(struct command_line *line, struct game_choices *choices);

// --level, --layer, --wall-tiles, --layer-cost, --layer-surface and --checkpoints.
void options_for_maps(struct command_line *line, struct game_choices *choices);

// --overlays, --size, --area and the --show options.
void options_for_drawing(struct command_line *line, struct picture_options *pictures);

// Fails if this CPU lacks the vector instructions that were chosen.
bool game_options_from(const struct game_choices *choices, struct game_options *options,
                       struct input_error *error);

// game_open, with a note on standard error if the file is from other rules or is damaged.
struct game *open_game(const char *path, const struct game_choices *choices, struct input_error *error);

// The same, brought to its last tick with all its commands applied.
struct game *open_game_at_end(const char *path, const struct game_choices *choices,
                              struct input_error *error);

// Prints the error on standard error, and gives EXIT_UNUSABLE.
enum exit_status report_error(const struct input_error *error);

#endif
