// The ground of a world as it stands, in a scenario's words. What has no name is given one.
#ifndef THRONG_ENGINE_GAME_DESCRIBE_GROUND_H
#define THRONG_ENGINE_GAME_DESCRIBE_GROUND_H

#include "engine/game/state.h"

// A scenario's "map".
json_t *describe_map(const throng_world *world, struct ground_names *names);

// Its "classes", or null if there is only the default one, unchanged.
json_t *describe_classes(const throng_world *world, struct ground_names *names);

// The command that would raise a structure as it is now. False if it does not stand.
bool action_to_raise(const struct game_state *state, struct structure_id id, struct action *action);

// Adds the commands that make the rest: slowdowns, decks, links and buildings.
void describe_works(const struct game_state *state, json_t *commands, struct ground_names *names);

#endif
