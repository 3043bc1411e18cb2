// The one way in for commands, whether a player, a scenario or a tape gives them. So the roster, the
// recording and the history miss none.
#ifndef THRONG_ENGINE_GAME_GATE_H
#define THRONG_ENGINE_GAME_GATE_H

#include "engine/game/history.h"
#include "engine/game/recorder.h"
#include "engine/game/stopwatch.h"

struct gate {
    struct game_state state;
    struct recorder *recorder; // or null
    struct history history;
    struct stopwatch stopwatch; // of the step under way; paused while records are kept
};

// `name` is for a spawn's group or a new building, else "".
throng_result gate_apply(struct gate *gate, const char *name, const throng_command *command,
                         throng_receipt *receipt);

// A recording that was not finished is left as one that was cut.
void gate_free(struct gate *gate);

#endif
