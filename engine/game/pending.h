// What a save holds beside its keyframe: the commands still to come.
#ifndef THRONG_ENGINE_GAME_PENDING_H
#define THRONG_ENGINE_GAME_PENDING_H

#include "engine/game/cues.h"
#include "engine/game/tape_player.h"

// Adds them and ends the file. False if they are too large.
bool pending_finish_save(struct block_writer *writer, int64_t tick, const struct cue_player *cues,
                         const struct tape_player *player);

// Reads the scenario that a save carries, and passes the cues that were applied before it was made.
bool pending_resume_cues(struct cue_player *cues, const struct buffer *script_block,
                         const struct game_state *state, struct input_error *error);

#endif
