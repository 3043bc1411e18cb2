// Writes a replay. It reaches the system a block at a time, so a killed run leaves all but its last
// moments.
#ifndef THRONG_ENGINE_GAME_RECORDER_H
#define THRONG_ENGINE_GAME_RECORDER_H

#include "engine/game/state.h"

enum {
    DEFAULT_KEYFRAME_EVERY = 600 // ticks: half a minute at the usual rate
};

struct recorder;

// Starts at the present state, and adds a keyframe every so many ticks. Gives null on failure.
struct recorder *recorder_open(const char *path, int64_t keyframe_every, const char *description,
                               const struct game_state *state, struct input_error *error);

void recorder_note_command(struct recorder *recorder, struct command_notes notes,
                           const throng_command *command);

// After a failure, abandon it, so that nothing is ever written after a gap.
bool recorder_note_step(struct recorder *recorder, const struct game_state *state, throng_hashes hashes,
                        struct input_error *error);

// Frees it either way.
bool recorder_finish(struct recorder *recorder, int64_t tick, struct input_error *error);

// Frees it, and leaves the replay as one that was cut. Null is allowed.
void recorder_abandon(struct recorder *recorder);

#endif
