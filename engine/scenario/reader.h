// What the files that read a scenario share. As in input/json.h, the first complaint sticks and what
// fails reads as something harmless.
#ifndef THRONG_ENGINE_SCENARIO_READER_H
#define THRONG_ENGINE_SCENARIO_READER_H

#include "engine/scenario/scenario.h"
#include "engine/scenario/vocabulary.h"

struct scenario_reader {
    struct scenario *scenario;
    struct field root;
    int width, height;
};

// read_values.c. A point, an area or a list of either may be given as the name of a place. Lists are
// kept in the scenario's pool.
throng_vec2 read_point(const struct scenario_reader *reader, struct field field);
throng_area read_area(const struct scenario_reader *reader, struct field field);
throng_vec2 *read_points(const struct scenario_reader *reader, struct field field, int fewest, int most,
                         int32_t *count);
throng_area *read_areas(const struct scenario_reader *reader, struct field field, int32_t *count);
throng_route *read_routes(const struct scenario_reader *reader, struct field field, int32_t *count);
const char *read_name(const struct scenario_reader *reader, struct field field);
throng_rect read_rect_on_map(struct field field, int width, int height);
throng_vec2 read_facing(struct field field);

// The "group" or the "units" of an object.
struct selection read_selection(const struct scenario_reader *reader, struct field object);

// A group's name, or a unit's number.
struct selection read_target(const struct scenario_reader *reader, struct field field);

// Sets the fields that are given, and gives a bit for each.
uint32_t read_properties(struct field object, const struct property *properties, void *target);

// Requires one of two keys, and not both. Gives whether it is the first.
bool read_either(struct field object, const char *first, const char *second);

// Complains if both keys are given.
void refuse_together(struct field object, const char *first, const char *second);

// Complains that a name is none of the keys of `known`, and suggests one.
void fail_unknown_name(struct field field, const char *what, const char *name, json_t *known);
void suggest_name(struct field field, const char *name, json_t *known);

void check_places(const struct scenario_reader *reader);

// read_types.c. A type is the name of one of "types", or an object like them.
struct unit_type read_unit_type(const struct scenario_reader *reader, struct field type);
void check_types(const struct scenario_reader *reader);

// read_commands.c
void read_commands(const struct scenario_reader *reader);

// read_orders.c
void read_order(const struct scenario_reader *reader, struct field object, struct action *action);

// read_map.c. Leaves the map empty on failure.
void read_map(struct field field, uint64_t seed, const struct map_options *options, struct map *map);

// timeline.c. Lays out the cues, and checks that each name exists by the time that it is used.
void plan_timeline(const struct scenario_reader *reader);

#endif
