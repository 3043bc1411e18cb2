// A game's whole state as one block: the roster, the combatants if there are any, and the world's snapshot.
#ifndef THRONG_ENGINE_GAME_KEYFRAMES_H
#define THRONG_ENGINE_GAME_KEYFRAMES_H

#include "engine/game/state.h"
#include "engine/replay/blocks.h"

// False if the state is too large for a block.
bool keyframe_add(struct block_writer *writer, const struct game_state *state);

// Makes the world if there is none. After a failure the state is as it was.
throng_result keyframe_restore(struct game_state *state, const throng_host *host, const struct block *block);

#endif
