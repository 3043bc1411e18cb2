// The values that a scenario is made of, as JSON that reads back to the same bits.
#ifndef THRONG_ENGINE_SCENARIO_WRITE_VALUES_H
#define THRONG_ENGINE_SCENARIO_WRITE_VALUES_H

#include "engine/scenario/vocabulary.h"

#include <jansson.h>

// Takes over `value`.
void set_key(json_t *object, const char *key, json_t *value);
void set_if_true(json_t *object, const char *key, bool value);
void set_unless_zero(json_t *object, const char *key, int value);

json_t *json_of_point(throng_vec2 point);
json_t *json_of_points(const throng_vec2 *points, int count);
json_t *json_of_area(throng_area area);
json_t *json_of_rect(throng_rect rect);
json_t *json_of_routes(const throng_route *routes, int count);

// The properties whose bits are set in `given`.
json_t *json_of_properties(const struct property *properties, const void *source, uint32_t given);

// What is as by default is left out, since a "range" of 0 would make it a fighter.
json_t *json_of_type(struct unit_type type);

#endif
