// A world as it stands, as the start of a scenario.
#ifndef THRONG_ENGINE_GAME_DESCRIBE_H
#define THRONG_ENGINE_GAME_DESCRIBE_H

#include "engine/game/state.h"

// Its "commands" put the slowdowns, alliances, buildings and units in place at tick 0, with the roster's
// names and numbers. Each has the health that it has left. Orders are left out, and "ticks" is 0.
json_t *describe_world(const struct game_state *state, const char *description, struct ground_names *names);

#endif
