// The blows of one tick. The library says who has whom in range, and the rest is the game's.
#ifndef THRONG_ENGINE_COMBAT_BLOWS_H
#define THRONG_ENGINE_COMBAT_BLOWS_H

#include "engine/combat/combatants.h"

// A fighter with its target in range, or with a generation of 0, nobody.
struct striker {
    throng_unit_id id, unit;
    throng_building_id building;
};

// All zero is ready. Its memory is reused from tick to tick.
struct blows {
    LIST(throng_unit_id) fallen; // by rising index
    LIST(throng_building_id) razed;

    // By unit index. It follows the events of range, and is read afresh after any jump in time.
    LIST(struct striker) strikers;
    int64_t tick;
};

// Call it after a step. It lists what has come to 0, for the caller to take out of the world. Those strike
// too, so no side gains by being read first.
void blows_land(struct blows *blows, struct combatants *combatants, const throng_world *world);

void blows_free(struct blows *blows);

#endif
