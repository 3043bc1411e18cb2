// Plays the tape of a replay or a save: its commands, its hashes, and the keyframes to jump to.
#ifndef THRONG_ENGINE_GAME_TAPE_PLAYER_H
#define THRONG_ENGINE_GAME_TAPE_PLAYER_H

#include "engine/game/gate.h"
#include "engine/replay/recording.h"

// All zero has nothing to play.
struct tape_player {
    const char *file;   // for messages; outlives it
    struct bytes bytes; // that the recording points into
    struct recording recording;
    struct cursor tape;
    struct buffer storage; // for the arrays of the last command

    bool checking; // the hashes
    bool diverged;
    int64_t checked_ticks;
};

static inline bool tape_player_finished(const struct tape_player *player) {
    return player->tape.at == player->tape.size;
}

void tape_player_free(struct tape_player *player);

// Puts the state and the tape at a keyframe. After a failure both are still valid.
bool tape_player_jump(struct tape_player *player, const struct keyframe *keyframe, struct game_state *state,
                      const throng_host *host, struct input_error *error);

// The commands before the next step.
int tape_player_count_due(const struct tape_player *player);

// Applies them. False when out of memory.
bool tape_player_apply_due(struct tape_player *player, struct gate *gate);

// Passes the next step. True if its hashes are to be checked.
bool tape_player_pass_step(struct tape_player *player, throng_hashes *recorded);

// Fails, and sets `diverged`, if they differ.
bool tape_player_check(struct tape_player *player, int64_t tick, throng_hashes found, throng_hashes recorded,
                       struct input_error *error);

#endif
