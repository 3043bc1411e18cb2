// Turning a scenario's actions into commands, by looking up their names, when their time comes.
#ifndef THRONG_ENGINE_GAME_CUES_H
#define THRONG_ENGINE_GAME_CUES_H

#include "engine/game/gate.h"

// A scenario, and how far it has been played.
struct cue_player {
    const char *file; // for messages; outlives it
    struct scenario scenario;
    int next_cue;
};

static inline bool cues_finished(const struct cue_player *cues) {
    return cues->next_cue == cues->scenario.cues.count;
}

// Applies the commands up to and including the present tick.
bool cues_apply_due(struct cue_player *cues, struct gate *gate, struct input_error *error);

// Applies all that are left without stepping, clearing the ground of units between ticks.
bool cues_rehearse(struct cue_player *cues, struct gate *gate, struct input_error *error);

#endif
