// The insides of a game, and what the files that make it up need from each other.
#ifndef THRONG_ENGINE_GAME_PARTS_H
#define THRONG_ENGINE_GAME_PARTS_H

#include "engine/game/game.h"

struct recorder;

struct step_timer {
    double seconds, cpu_seconds, read_at, cpu_read_at;
};

struct game {
    enum game_source source;
    char *name;
    throng_host host;
    throng_world *world;
    struct roster roster;

    // The commands to come are a scenario's cues or a recording's tape.
    struct scenario scenario;
    int next_cue;
    struct bytes file; // that the recording points into
    struct recording recording;
    struct cursor tape;
    struct buffer storage; // for the arrays of the tape's last command

    bool checking; // the tape's hashes
    bool diverged;
    int64_t checked_ticks;
    struct step_timer timer, last_step;

    struct recorder *recorder; // or null
    json_t *history;           // the game so far as a scenario, or null
    int64_t history_start;
};

static inline int64_t game_tick(const struct game *game) {
    return throng_get_world_info(game->world).tick;
}

// game.c. The one gate to the world. `name` is for a spawn's group or a new building, else "".
throng_result game_carry_out(struct game *game, const char *name, const throng_command *command,
                             throng_receipt *receipt);

// cues.c. Applies the scenario's commands up to and including a tick.
bool cues_apply(struct game *game, int64_t tick, struct input_error *error);

// keyframes.c. False if the state is too large for a block.
bool keyframe_add(struct block_writer *writer, const struct game *game);

// Makes the world if there is none. After a failure the game is still valid.
bool keyframe_restore(struct game *game, const struct keyframe *keyframe, struct input_error *error);

// writing.c. These take a game that is not being recorded too.
void recorder_note_command(struct game *game, const char *name, const throng_command *command);
bool recorder_note_step(struct game *game, throng_hashes hashes, struct input_error *error);
void recorder_abandon(struct game *game);

// Free the buffer either way.
bool game_to_bytes(const struct game *game, struct buffer *bytes, struct input_error *error);

// history.c
void history_begin(struct game *game);

// For a command that has succeeded, before the roster follows it.
void history_note(struct game *game, const char *name, const throng_command *command);

#endif
