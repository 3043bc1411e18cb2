// The words of the scenario format, shared by its reader and its writer. Each list of names follows
// its enum, and ends with a null.
#ifndef THRONG_ENGINE_SCENARIO_VOCABULARY_H
#define THRONG_ENGINE_SCENARIO_VOCABULARY_H

#include "engine/combat/stats.h"

#include <throng/throng.h>

extern const char *const FORMATION_NAMES[];
extern const char *const PLACEMENT_NAMES[];
extern const char *const END_REASON_NAMES[];
extern const char *const ACTIVITY_NAMES[];
extern const char *const SIDE_NAMES[];    // by bit
extern const char *const REFUSAL_NAMES[]; // by bit

enum property_type {
    PROPERTY_FLOAT,
    PROPERTY_INT,
    PROPERTY_BOOL,
    PROPERTY_CHOICE,
    PROPERTY_BYTE_CHOICE,
    PROPERTY_TEXT,
    PROPERTY_WEIGHT // a byte of throng_flocking
};

// A field of a struct, under the same name in JSON.
struct property {
    const char *name;
    size_t offset;
    enum property_type type;
    double low, high;
    const char *const *choices;
};

// A kind of unit: the library's part, and the program's.
struct unit_type {
    throng_unit_def def;
    struct combat_stats stats;
    bool has_team;          // or else it leaves that to each unit
    const char *class_name; // or null
};

// Each ends with a null name. Every setting is 32 bits wide.
extern const struct property UNIT_PROPERTIES[]; // of a unit_type
extern const struct property SETTING_PROPERTIES[];

// Copies the settings whose bits are set in `given`.
void settings_merge(throng_settings *settings, const throng_settings *changes, uint32_t given);

// What "do" says.
struct verb {
    const char *name;
    throng_command_kind kind;
    throng_order_kind order;
    const char *const *keys; // its own, beside those that every command has
};

enum {
    VERB_COUNT = 34
};

extern const struct verb VERBS[VERB_COUNT];

// The command must be valid.
const struct verb *verb_of(const throng_command *command);

static inline bool order_has_target(throng_order_kind kind) {
    return kind == THRONG_ORDER_FOLLOW || kind == THRONG_ORDER_APPROACH || kind == THRONG_ORDER_ATTACK;
}

static inline bool command_raises_structure(throng_command_kind kind) {
    return kind == THRONG_COMMAND_BUILD || kind == THRONG_COMMAND_ADD_LINK || kind == THRONG_COMMAND_ADD_DECK;
}

// In a scenario, "demolish" stands for every kind of removal.
static inline bool command_names_structure(throng_command_kind kind) {
    return command_raises_structure(kind) || kind == THRONG_COMMAND_DEMOLISH ||
           kind == THRONG_COMMAND_SET_GATE;
}

static inline bool command_has_goal_for_each(const throng_command *command) {
    return command->kind == THRONG_COMMAND_ORDER && (command->order.kind == THRONG_ORDER_MOVE_EACH ||
                                                     command->order.kind == THRONG_ORDER_ATTACK_MOVE_EACH);
}

#endif
