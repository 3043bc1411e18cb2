// The commands of a scenario as JSON that reads back to the same bits, and a layout that people can edit.
#ifndef THRONG_ENGINE_SCENARIO_WRITE_H
#define THRONG_ENGINE_SCENARIO_WRITE_H

#include "engine/scenario/scenario.h"
#include "engine/scenario/write_values.h"

// An entry of "commands", for one time. For the newest units, it is a spawn's "order" instead. Surfaces and
// classes that have no name are given one.
json_t *json_of_action(const struct action *action, int64_t tick, struct ground_names *names);

// Writes one command to a line. After a failure an older file is as it was.
bool scenario_write(json_t *root, const char *path, struct input_error *error);

#endif
