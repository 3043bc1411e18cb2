// The parts of a game. Only the files that define game.h's functions see this, and they hand each part
// below them just what it needs.
#ifndef THRONG_ENGINE_GAME_PARTS_H
#define THRONG_ENGINE_GAME_PARTS_H

#include "engine/game/cues.h"
#include "engine/game/game.h"
#include "engine/game/tape_player.h"

struct game {
    enum game_source source;
    char *name;
    throng_host host;
    struct gate gate;
    struct stopwatch last_step;

    // The commands to come.
    struct cue_player cues;
    struct tape_player player;
};

#endif
