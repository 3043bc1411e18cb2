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
    const struct map *map; // null for the script of a save
};

// read_values.c. A point, an area or a list of either may be given as the name of a place. Lists are
// kept in the scenario's pool.
throng_vec2 read_point(const struct scenario_reader *reader, struct field field);
throng_area read_area(const struct scenario_reader *reader, struct field field);
throng_vec2 *read_points(const struct scenario_reader *reader, struct field field, int fewest, int most,
                         int32_t *count);
throng_vec2 read_point_on_map(const struct scenario_reader *reader, struct field field);
throng_vec2 *read_points_on_map(const struct scenario_reader *reader, struct field field, int fewest,
                                int most, int32_t *count);
throng_area *read_areas(const struct scenario_reader *reader, struct field field, int32_t *count);
throng_route *read_routes(const struct scenario_reader *reader, struct field field, int32_t *count);
const char *read_name(const struct scenario_reader *reader, struct field field);
throng_rect read_rect_on_map(struct field field, int width, int height);
throng_vec2 read_facing(struct field field);
int read_team(struct field field, int fallback);
int read_level(struct field field); // 0 if it is missing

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

// read_classes.c. These two give 0 for a field that is missing, and complain of a name that is not known.
int read_surface(const struct scenario_reader *reader, struct field field);
uint8_t read_class(const struct scenario_reader *reader, struct field field);

// Takes any name, and gives its number.
int read_new_surface(struct field field, struct name_table *surfaces);

// Adds the "surfaces" or the "classes" of the scenario's "numbering".
void read_numbering(struct field root, const char *key, struct name_table *table);

// An entry of "classes". The surfaces that it names are known from then on.
throng_class_def read_class_def(const struct scenario_reader *reader, struct field object,
                                int movement_class);
void read_classes(const struct scenario_reader *reader);

// read_ground.c. False if the command is not about the ground.
bool read_ground_command(const struct scenario_reader *reader, struct field object, struct action *action);

// read_types.c. A type is the name of one of "types", or an object like them.
struct unit_type read_unit_type(const struct scenario_reader *reader, struct field type);
void check_types(const struct scenario_reader *reader);

// read_commands.c
void read_commands(const struct scenario_reader *reader);

// read_orders.c
void read_order(const struct scenario_reader *reader, struct field object, struct action *action);

// read_map.c. Leaves the map empty on failure.
void read_map(struct field root, uint64_t seed, const struct map_options *options, struct map *map);

// release_1.c. For a map from a file, before anything is drawn on it.
void keep_map_of_release_1(struct field root, const struct map_options *options, struct map *map);

// timeline.c. Lays out the cues, and checks that each name exists by the time that it is used.
void plan_timeline(const struct scenario_reader *reader);

#endif
