// The one way in for commands, whether a player, a scenario or a tape gives them. So the roster, the
// recording and the history miss none.
#ifndef THRONG_ENGINE_GAME_GATE_H
#define THRONG_ENGINE_GAME_GATE_H

#include "engine/combat/blows.h"
#include "engine/game/history.h"
#include "engine/game/recorder.h"
#include "engine/game/stopwatch.h"

struct gate {
    struct game_state state;
    struct recorder *recorder; // or null
    struct history history;
    struct stopwatch stopwatch; // of the step under way; paused while records are kept
    struct blows blows;
};

// A spawn or a structure with no name is given one.
throng_result gate_apply(struct gate *gate, struct command_notes notes, const throng_command *command,
                         throng_receipt *receipt);

// After a step: lands its blows, and takes away what has come to 0. That follows from the state, so a replay
// does it again and no record is kept.
throng_result gate_land_blows(struct gate *gate);

// A recording that was not finished is left as one that was cut.
void gate_free(struct gate *gate);

#endif
