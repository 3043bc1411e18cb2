// What writing a replay and writing a save have in common.
#ifndef THRONG_ENGINE_GAME_WRITING_H
#define THRONG_ENGINE_GAME_WRITING_H

#include "engine/game/state.h"
#include "engine/replay/blocks.h"

// Adds the header, the description and the first keyframe. False if they are too large.
bool writing_begin(struct block_writer *writer, enum file_kind kind, const char *description,
                   const struct game_state *state);

// Gives false.
bool writing_fail_too_large(const char *name, struct input_error *error);

#endif
