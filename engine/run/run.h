// Playing a game to its end without a window, which `run`, `replay` and `stress` all do.
#ifndef THRONG_ENGINE_RUN_RUN_H
#define THRONG_ENGINE_RUN_RUN_H

#include "engine/cli/shared_options.h"

struct run_options {
    struct game_choices game;
    int64_t ticks; // NOT_GIVEN for the game's own end
    bool json;
    const char *trace, *trace_with, *record, *save;
    int64_t trace_every, keyframe_every, frame_every;
    struct picture_options pictures;
};

// Sets the defaults, and declares the options.
void options_for_run(struct command_line *line, struct run_options *options);

// Refuses options that make no sense together, or that would write over `input`, which may be null.
void check_run_options(const struct command_line *line, const struct run_options *options, const char *input);

// Steps, writes the outputs, prints the summary, and closes the game.
enum exit_status run_game(struct game *game, const struct run_options *options);

#endif
