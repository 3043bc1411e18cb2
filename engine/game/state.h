// All of a game that changes as it is played, and so all that a keyframe holds.
#ifndef THRONG_ENGINE_GAME_STATE_H
#define THRONG_ENGINE_GAME_STATE_H

#include "engine/combat/combatants.h"
#include "engine/game/roster.h"
#include "engine/replay/tape.h"

struct game_state {
    throng_world *world;
    struct roster roster;
    struct combatants combatants;
};

static inline int64_t state_tick(const struct game_state *state) {
    return throng_get_world_info(state->world).tick;
}

// The world's hashes with health added, so that a replay finds a wrong blow before anyone falls.
static inline throng_hashes state_hashes(const struct game_state *state) {
    throng_hashes hashes = throng_hash_parts(state->world);
    hashes.parts[PART_HEALTH] = combatants_hash(&state->combatants);
    hashes.whole ^= hashes.parts[PART_HEALTH];
    return hashes;
}

#endif
