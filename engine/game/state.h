// All of a game that changes as it is played, and so all that a keyframe holds.
#ifndef THRONG_ENGINE_GAME_STATE_H
#define THRONG_ENGINE_GAME_STATE_H

#include "engine/game/roster.h"

struct game_state {
    throng_world *world;
    struct roster roster;
};

static inline int64_t state_tick(const struct game_state *state) {
    return throng_get_world_info(state->world).tick;
}

#endif
