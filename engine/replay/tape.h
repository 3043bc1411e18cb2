// What happened in a game, in order: commands, and steps with the hash that each one led to.
#ifndef THRONG_ENGINE_REPLAY_TAPE_H
#define THRONG_ENGINE_REPLAY_TAPE_H

#include "engine/combat/stats.h"

#include <throng/state.h>

enum tape_entry_kind {
    TAPE_COMMAND = 1,
    TAPE_STEP
};

// The program's own part of a game's hashes, after the library's.
enum {
    PART_HEALTH = THRONG_PART_COUNT,
    GAME_PART_COUNT
};

// What the program adds to a command.
struct command_notes {
    const char *name;          // of the group spawned or the structure raised, else ""
    struct combat_stats stats; // of what is spawned, built or changed
};

// It points into the tape.
struct tape_entry {
    enum tape_entry_kind kind;
    struct command_notes notes;
    const uint8_t *command;
    size_t command_size;
    throng_hashes hashes; // of each part only the low half, which is enough to say where worlds parted
};

// The command must be valid.
void tape_put_command(struct buffer *tape, struct command_notes notes, const throng_command *command);
void tape_put_step(struct buffer *tape, throng_hashes hashes);

// False at the end of the tape, and, failing the cursor, at an entry that makes no sense.
bool tape_next(struct cursor *tape, struct tape_entry *entry);

// Passes over commands to the next step. False if there is none.
bool tape_next_step(struct cursor *tape, throng_hashes *hashes);

// `storage` is reused, and holds the command's arrays.
throng_result tape_decode(const struct tape_entry *entry, throng_command *command, struct buffer *storage);

// The names of the parts that differ, with commas between.
struct part_names {
    char text[128];
};

struct part_names differing_parts(throng_hashes a, throng_hashes b);

#endif
