// Names for what came without one: a player's units and buildings, and all in a world that another game
// saved.
#ifndef THRONG_ENGINE_GAME_NAMING_H
#define THRONG_ENGINE_GAME_NAMING_H

#include "engine/game/state.h"

#define PLAYERS_GROUP "player"

struct building_name {
    char text[sizeof "building 4294967295.4294967295"];
};

struct building_name name_building(throng_building_id id);

// Fills an empty roster from the world, as if a player had made all that is there. `file` is for messages.
bool name_everything(struct game_state *state, const char *file, struct input_error *error);

#endif
