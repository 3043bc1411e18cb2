// A game as a scenario: how it began, and each command since with its ids turned back into names and
// numbers. Ticks count from where the history began.
#ifndef THRONG_ENGINE_GAME_HISTORY_H
#define THRONG_ENGINE_GAME_HISTORY_H

#include "engine/game/state.h"

// All zero is a history that is not kept.
struct history {
    json_t *root;
    int64_t first_tick;
    struct ground_names names; // the game's, and those that writing has had to invent
};

struct history history_begin(const struct game_state *state, const char *description);
struct history history_copy(const struct history *history);
void history_free(struct history *history);

// For a command that has succeeded, before the roster notes it.
void history_note(struct history *history, const struct game_state *state, struct command_notes notes,
                  const throng_command *command);

// Adds the scenario's commands from `first_cue` on, but for those about structures that will not stand.
void history_add_cues(struct history *history, const struct roster *roster, const struct scenario *scenario,
                      int first_cue);

// Writes down the numbers of its surfaces and classes, on which the hashes depend. Call it last.
void history_add_numbering(struct history *history);

#endif
