// A world as it stands, as the start of a scenario.
#ifndef THRONG_ENGINE_GAME_DESCRIBE_H
#define THRONG_ENGINE_GAME_DESCRIBE_H

#include "engine/game/roster.h"

// Its "commands" put the slowdowns, buildings and units in place at tick 0, with the roster's names and
// numbers. Orders are left out, and "ticks" is 0.
json_t *describe_world(const throng_world *world, const struct roster *roster, const char *description);

#endif
