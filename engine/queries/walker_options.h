// The options that say who walks, for the subcommands that ask about the ground.
#ifndef THRONG_ENGINE_QUERIES_WALKER_OPTIONS_H
#define THRONG_ENGINE_QUERIES_WALKER_OPTIONS_H

#include "engine/cli/options.h"
#include "engine/game/game.h"

// All zero is a unit of the default class and team 0, on the map itself.
struct walker_choices {
    const char *class_name;
    int64_t team, from_level, to_level;
};

// --class and --team.
void options_for_walker(struct command_line *line, struct walker_choices *choices);
void option_level(struct command_line *line, const char *name, int64_t *level, const char *help);

// Fails if the game has no such class.
bool find_walker(const struct walker_choices *choices, const struct game *game, throng_walker *walker,
                 struct input_error *error);

#endif
