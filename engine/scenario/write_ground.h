// The ground's commands and definitions as JSON. Surfaces and classes that have no name are given one.
#ifndef THRONG_ENGINE_SCENARIO_WRITE_GROUND_H
#define THRONG_ENGINE_SCENARIO_WRITE_GROUND_H

#include "engine/scenario/scenario.h"

// An entry of "classes".
json_t *json_of_class(const throng_class_def *def, struct ground_names *names);

// Null if there are only the names that every world has.
json_t *json_of_numbering(const struct ground_names *names);

// Adds a command's own keys. False if it is not about the ground.
bool write_ground_command(json_t *object, const struct action *action, struct ground_names *names);

#endif
