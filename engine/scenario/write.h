// The parts of a scenario as JSON that reads back to the same bits, and a layout that people can edit.
#ifndef THRONG_ENGINE_SCENARIO_WRITE_H
#define THRONG_ENGINE_SCENARIO_WRITE_H

#include "engine/scenario/scenario.h"
#include "engine/scenario/vocabulary.h"

json_t *json_of_point(throng_vec2 point);
json_t *json_of_points(const throng_vec2 *points, int count);
json_t *json_of_area(throng_area area);
json_t *json_of_rect(throng_rect rect);
json_t *json_of_routes(const throng_route *routes, int count);

// The properties whose bits are set in `given`.
json_t *json_of_properties(const struct property *properties, const void *source, uint32_t given);

// What is as by default is left out, since a "range" of 0 would make it a fighter.
json_t *json_of_type(struct unit_type type);

// An entry of "commands", for one time. For the newest units, it is a spawn's "order" instead.
json_t *json_of_action(const struct action *action, int64_t tick);

// Writes one command to a line. After a failure an older file is as it was.
bool scenario_write(json_t *root, const char *path, struct input_error *error);

#endif
