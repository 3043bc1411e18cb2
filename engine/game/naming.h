// Names for what came without one: a player's units and structures, and all in a world that another game
// saved.
#ifndef THRONG_ENGINE_GAME_NAMING_H
#define THRONG_ENGINE_GAME_NAMING_H

#include "engine/game/state.h"

#define PLAYERS_GROUP "player"

struct invented_name {
    char text[sizeof "building 4294967295.4294967295"];
};

struct invented_name name_structure(struct structure_id id);

// Fills an empty roster from the world, as if a player had made all that is there. `file` is for messages.
bool name_everything(struct game_state *state, const char *file, struct input_error *error);

#endif
