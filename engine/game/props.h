// A link or a deck outlives the floor at its ends, but cannot be raised without it. So a scenario that raises
// it again lays a cell of floor at each such end, and takes that away afterwards.
#ifndef THRONG_ENGINE_GAME_PROPS_H
#define THRONG_ENGINE_GAME_PROPS_H

#include "engine/game/state.h"

// Adds the action to `commands`, with its props. The decks beneath it must come before, and buildings after.
void raise_with_props(const struct game_state *state, const struct action *action, json_t *commands,
                      struct ground_names *names);

#endif
