// A scenario as it was read: the world that it starts with, its commands and what it expects. It names
// units by group or number and all else by name, since ids exist only once it runs.
#ifndef THRONG_ENGINE_SCENARIO_SCENARIO_H
#define THRONG_ENGINE_SCENARIO_SCENARIO_H

#include "engine/combat/stats.h"
#include "engine/maps/map.h"
#include "engine/support/list.h"

#include <throng/throng.h>

enum {
    SCENARIO_VERSION = 2,
    MAX_TICK = 1000000000,
    MAX_COMMANDS = 1000000,
    MAX_CUES = 10000000, // commands, with each repeat counted
    MAX_SPAWNED = 100000000,
    MAX_EXPECTATIONS = 10000,
    MAX_NAME_BYTES = 256,
    NOT_GIVEN = -1
};

// The members of some groups, then some units by number.
struct selection {
    const char **groups;
    int group_count;
    int *numbers;
    int number_count;
    bool newest;       // instead, the units of the last spawn
    bool only_arrived; // of those, the ones whose last order has brought them to its goal
};

// One entry of "commands", or the order that a spawn carries.
struct action {
    int index; // in "commands"
    int tick, repeat, every;
    throng_command command; // without any ids
    struct selection units;
    struct selection target;   // its first living unit
    const char *name;          // of the group spawned, or the building, link or deck that it is about
    struct combat_stats stats; // of what it spawns, builds or changes
    bool evict;                // a spawn may put walkers in walls
    uint32_t settings_given;   // bit i is SETTING_PROPERTIES[i]; the rest stay as they are
};

// One time that an action is carried out.
struct cue {
    int tick, action;
};

// On every tick from `since` to `tick`: a building, link or deck stands or does not, or so many of the units
// meet every condition that is given.
struct expectation {
    int since, tick;
    const char *building;
    bool standing;
    struct selection units;
    int at_least, at_most; // with neither given, all the units
    int ended;             // a throng_end_reason
    int activity;          // a throng_activity
    int resting;           // a truth value
    int level;
    bool has_inside;
    throng_area inside;
    throng_vec2 near;
    float within, max_overlap;
};

// All zero is a scenario in which nothing happens.
struct scenario {
    const char *description;
    int ticks, tick_rate;
    uint64_t seed;
    throng_settings settings;
    struct ground_names names;      // its map's, and then its own
    LIST(throng_class_def) classes; // as they are at the start
    uint32_t surfaces_in_classes;   // bit s is set if a class ever names surface s
    const throng_route *keep_open;
    int keep_open_count;
    LIST(struct action) actions;
    LIST(struct cue) cues; // by tick, then in the file's order
    LIST(struct expectation) expectations;
    json_t *places; // its own and its map's, by name
    char *script;   // its JSON without the map, for saves to carry
    struct pool pool;
};

// Reads a whole scenario and makes its map. After a failure there is nothing to free.
bool scenario_read(struct scenario *scenario, struct map *map, const struct document *document,
                   const struct map_options *options);

// Reads one that has no "map", for a map of which the cells are not needed. It adds the map's places to the
// document.
bool scenario_read_script(struct scenario *scenario, const struct document *document, const struct map *map);

// Reads the script that a save carries, for its world as it now is and the names that it has.
bool scenario_resume_script(struct scenario *scenario, const struct document *document,
                            throng_world_info world, const struct ground_names *names);

void scenario_free(struct scenario *scenario);

// A map's places in the form of a scenario's.
json_t *places_of_map(const struct map *map);

// The middle of the place called "coin", or "coin[2]". `file` is for messages.
bool scenario_find_place(const struct scenario *scenario, const char *file, const char *name,
                         throng_vec2 *centre, struct input_error *error);

#endif
