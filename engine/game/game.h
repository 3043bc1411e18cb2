// A world with all that the host knows about it: the names of its groups and buildings, the commands
// still to come, and what is expected of it. Every change to the world passes through here, so a
// recording is complete. A function that gives false has put the cause in `error`.
#ifndef THRONG_ENGINE_GAME_GAME_H
#define THRONG_ENGINE_GAME_GAME_H

#include "engine/combat/combatants.h"
#include "engine/game/recorder.h"
#include "engine/game/roster.h"
#include "engine/game/state.h"
#include "engine/replay/recording.h"

enum game_source {
    GAME_SCENARIO,
    GAME_MAP,
    GAME_REPLAY,
    GAME_SAVE
};

struct game_options {
    throng_host host;
    struct map_options map; // what is not null replaces a scenario's own choice
    bool keep_history;      // for game_write_scenario; a replay needs none
};

struct game_info {
    enum game_source source;
    const char *name;        // of the file
    const char *description; // may be empty
    int64_t tick;
    int64_t first_tick, last_tick; // where the file starts and ends; a game may step on beyond the end
    const throng_route *keep_open; // the walks that the scenario does not let buildings close
    int keep_open_count;
    double step_seconds,
        step_cpu_seconds; // of the last step with its commands and blows, without hashing or recording

    // For replays and saves.
    uint32_t format_version, rules_version;
    bool other_rules;   // its hashes say nothing about this build, and are not checked
    const char *damage; // null, or why a replay ends early
    int keyframe_count, command_count;
    int64_t checked_ticks; // hashes that were found to agree
    bool diverged;
};

struct game;

// Opens a scenario, map, replay, save or snapshot, told apart by content. Gives null on failure.
struct game *game_open(const char *path, const struct game_options *options, struct input_error *error);
struct game *game_parse(const char *name, const void *data, size_t size, const struct game_options *options,
                        struct input_error *error);

// A game with no units or commands. Like any bare map, it ends at tick 0.
struct game *game_on_map(const char *name, const struct map *map, const struct game_options *options,
                         struct input_error *error);

// A scenario that has no "map", played on the one given.
struct game *game_with_script(const struct document *script, const struct map *map,
                              const struct game_options *options);

// A replay at its start, or any other game as it is now.
struct game *game_copy(const struct game *game, struct input_error *error);

// Null is allowed. A recording that was not finished is left as one that was cut.
void game_close(struct game *game);

// The same world for as long as the game is open.
const throng_world *game_world(const struct game *game);
struct game_info game_info(const struct game *game);
const struct roster *game_roster(const struct game *game);
const struct game_state *game_state(const struct game *game);

// As a replay records them: the world's, and health.
throng_hashes game_hashes(const struct game *game);

// These are empty for a game that has none.
const struct combatants *game_combatants(const struct game *game);
const struct scenario *game_scenario(const struct game *game);
const struct recording *game_recording(const struct game *game);

// The middle of a place of its scenario or map, such as "coin" or "coin[2]".
bool game_find_place(const struct game *game, const char *name, throng_vec2 *centre,
                     struct input_error *error);

// The group of the unit with that number, or "".
const char *game_group_of(const struct game *game, uint32_t unit_number);

// Applies the commands of the present tick ahead of its step, which then does not apply them again.
bool game_apply_due(struct game *game, struct input_error *error);

// Tries the scenario's commands to come on a copy, without stepping, clearing the ground of units between
// ticks. What fails here would fail in a run.
bool game_rehearse(const struct game *game, struct input_error *error);

// Applies the commands that are due, steps, and lands the blows. A replay checks its hash, and fails with
// `diverged` set on the first tick that differs.
bool game_step(struct game *game, struct input_error *error);

// Goes to a tick. A replay goes either way, by its keyframes; any other game, or one that is being
// recorded, only steps forwards.
bool game_seek(struct game *game, int64_t tick, struct input_error *error);

// Applies a player's command at once, and records it if it succeeds. A replay refuses it with
// THRONG_UNSUPPORTED. `stats` is for what it spawns, builds or changes. `receipt` may be null.
throng_result game_apply(struct game *game, const throng_command *command, struct combat_stats stats,
                         throng_receipt *receipt);

// Starts a replay at the present state. A failure to write it fails a later step, or the finish.
bool game_record(struct game *game, const char *path, int64_t keyframe_every, struct input_error *error);

// Ends the recording, if there is one.
bool game_finish_recording(struct game *game, struct input_error *error);

// Writes the state and the commands still to come. After a failure an older file is as it was.
bool game_save(const struct game *game, const char *path, struct input_error *error);

// The same, in memory. Free the buffer either way.
bool game_to_bytes(const struct game *game, struct buffer *bytes, struct input_error *error);

// Writes the whole game, past and to come, as a scenario that gives the same hashes. Of a game that
// did not start at tick 0 it keeps where the units stood, but not their orders.
bool game_write_scenario(const struct game *game, const char *path, struct input_error *error);

#endif
