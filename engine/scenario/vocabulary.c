#include "engine/scenario/vocabulary.h"

#include <string.h>

const char *const FORMATION_NAMES[] = {"none", "keep", "line", "box", "wedge", NULL};
const char *const PLACEMENT_NAMES[] = {"visibility", "flood", "by_hand", "breadcrumbs", NULL};
const char *const END_REASON_NAMES[] = {"arrived", "nearest", "blocked", "cancelled", "target_lost", NULL};
const char *const ACTIVITY_NAMES[] = {"idle",       "moving",   "holding", "planning", "turning",
                                      "making_way", "queueing", "blocked", "in_range", "immobile",
                                      "driven",     "engaging", "hidden",  "crossing", NULL};
const char *const SIDE_NAMES[] = {"left", "right", "top", "bottom", NULL};
const char *const REFUSAL_NAMES[] = {"units", "buildings", NULL};
static const char *const HITS_NAMES[] = {"all", "walkers", "flyers", NULL};
static const char *const PUSHING_NAMES[] = {"friends", "nobody", "everyone", NULL};

#define UNIT_FIELD(field) #field, offsetof(struct unit_type, def.field)
#define FLOCKING_FIELD(field) #field, offsetof(struct unit_type, def.flocking.field)
#define STATS_FIELD(field) #field, offsetof(struct unit_type, stats.field)
#define SETTING_FIELD(field) #field, offsetof(throng_settings, field)

const struct property UNIT_PROPERTIES[] = {
    {UNIT_FIELD(radius), PROPERTY_FLOAT, THRONG_MIN_RADIUS, THRONG_MAX_RADIUS, NULL},
    {UNIT_FIELD(speed), PROPERTY_FLOAT, 0, THRONG_MAX_SPEED, NULL},
    {UNIT_FIELD(mass), PROPERTY_FLOAT, 0.001, 1e6, NULL},
    {UNIT_FIELD(acceleration), PROPERTY_FLOAT, 0, 1e6, NULL},
    {UNIT_FIELD(turn_rate), PROPERTY_FLOAT, 0, 1000, NULL},
    {UNIT_FIELD(team), PROPERTY_INT, 0, THRONG_MAX_TEAMS - 1, NULL},
    {UNIT_FIELD(flying), PROPERTY_BOOL, 0, 0, NULL},
    {UNIT_FIELD(ghost), PROPERTY_BOOL, 0, 0, NULL},
    {"class", offsetof(struct unit_type, class_name), PROPERTY_TEXT, 0, 0, NULL},
    {FLOCKING_FIELD(separation), PROPERTY_WEIGHT, 0, 10, NULL},
    {FLOCKING_FIELD(alignment), PROPERTY_WEIGHT, 0, 10, NULL},
    {FLOCKING_FIELD(cohesion), PROPERTY_WEIGHT, 0, 10, NULL},
    {UNIT_FIELD(range), PROPERTY_FLOAT, 0, THRONG_MAX_SIGHT, NULL},
    {UNIT_FIELD(min_range), PROPERTY_FLOAT, 0, THRONG_MAX_SIGHT, NULL},
    {UNIT_FIELD(sight), PROPERTY_FLOAT, 0, THRONG_MAX_SIGHT, NULL},
    {UNIT_FIELD(needs_sight), PROPERTY_BOOL, 0, 0, NULL},
    {UNIT_FIELD(hits), PROPERTY_BYTE_CHOICE, 0, 0, HITS_NAMES},
    {STATS_FIELD(health), PROPERTY_FLOAT, MIN_HEALTH, MAX_HEALTH, NULL},
    {STATS_FIELD(damage), PROPERTY_FLOAT, 0, MAX_HEALTH, NULL},
    {STATS_FIELD(cooldown), PROPERTY_FLOAT, 0, MAX_COOLDOWN, NULL},
    {0},
};

const struct property SETTING_PROPERTIES[] = {
    {SETTING_FIELD(separation), PROPERTY_FLOAT, 0, 10, NULL},
    {SETTING_FIELD(alignment), PROPERTY_FLOAT, 0, 10, NULL},
    {SETTING_FIELD(cohesion), PROPERTY_FLOAT, 0, 10, NULL},
    {SETTING_FIELD(traffic_avoidance), PROPERTY_FLOAT, 0, 10, NULL},
    {SETTING_FIELD(patience), PROPERTY_FLOAT, 0.5, 3600, NULL},
    {SETTING_FIELD(pushing), PROPERTY_CHOICE, 0, 0, PUSHING_NAMES},
    {SETTING_FIELD(small_group), PROPERTY_INT, 0, 1000, NULL},
    {SETTING_FIELD(field_budget), PROPERTY_INT, 1, 1e7, NULL},
    {SETTING_FIELD(path_budget), PROPERTY_INT, 1, 1e9, NULL},
    {SETTING_FIELD(field_cache), PROPERTY_INT, 0, 1e7, NULL},
    {0},
};

void settings_merge(throng_settings *settings, const throng_settings *changes, uint32_t given) {
    for (int i = 0; SETTING_PROPERTIES[i].name; i++) {
        size_t offset = SETTING_PROPERTIES[i].offset;
        if (given >> i & 1)
            memcpy((char *)settings + offset, (const char *)changes + offset, sizeof(uint32_t));
    }
}

#define KEYS(...) .keys = ((const char *const[]){__VA_ARGS__, NULL})
#define NO_KEYS .keys = ((const char *const[]){NULL})
#define ON_THE_MOVE "queue", "planner", "match_speed"

const struct verb VERBS[VERB_COUNT] = {
    {"spawn", THRONG_COMMAND_SPAWN,
     KEYS("group", "type", "count", "area", "at", "level", "team", "facing", "user_data", "evict", "order")},
    {"move", THRONG_COMMAND_ORDER, THRONG_ORDER_MOVE,
     KEYS("to", "each", "via", "level", "formation", "facing", "spacing", "files", "front_count",
          ON_THE_MOVE)},
    {"attack_move", THRONG_COMMAND_ORDER, THRONG_ORDER_ATTACK_MOVE,
     KEYS("to", "each", "via", "level", "formation", "facing", "spacing", "files", "front_count",
          ON_THE_MOVE)},
    {"attack", THRONG_COMMAND_ORDER, THRONG_ORDER_ATTACK, KEYS("target", "building", ON_THE_MOVE)},
    {"stop", THRONG_COMMAND_ORDER, THRONG_ORDER_STOP, KEYS("queue")},
    {"hold", THRONG_COMMAND_ORDER, THRONG_ORDER_HOLD, KEYS("queue")},
    {"patrol", THRONG_COMMAND_ORDER, THRONG_ORDER_PATROL, KEYS("to", "via", "level", ON_THE_MOVE)},
    {"follow", THRONG_COMMAND_ORDER, THRONG_ORDER_FOLLOW, KEYS("target", "range", ON_THE_MOVE)},
    {"approach", THRONG_COMMAND_ORDER, THRONG_ORDER_APPROACH,
     KEYS("target", "building", "range", ON_THE_MOVE)},
    {"nearest", THRONG_COMMAND_ORDER, THRONG_ORDER_NEAREST, KEYS("goals", "level", ON_THE_MOVE)},
    {"remove", THRONG_COMMAND_REMOVE, NO_KEYS},
    {"teleport", THRONG_COMMAND_TELEPORT, KEYS("to")},
    {"impulse", THRONG_COMMAND_IMPULSE, KEYS("impulse")},
    {"set_velocity", THRONG_COMMAND_SET_VELOCITY, KEYS("velocity")},
    {"scale_speed", THRONG_COMMAND_SCALE_SPEED, KEYS("scale")},
    {"set_user_data", THRONG_COMMAND_SET_USER_DATA, KEYS("user_data")},
    {"change", THRONG_COMMAND_CHANGE, KEYS("type", "team")},
    {"hide", THRONG_COMMAND_HIDE, NO_KEYS},
    {"show", THRONG_COMMAND_SHOW, KEYS("to", "level")},
    {"face", THRONG_COMMAND_FACE, KEYS("facing")},
    {"set_target", THRONG_COMMAND_SET_TARGET, KEYS("target")},
    {"set_alliance", THRONG_COMMAND_SET_ALLIANCE, KEYS("teams", "allied")},
    {"build", THRONG_COMMAND_BUILD,
     KEYS("name", "rect", "polygon", "open_to", "team", "health", "keep_open", "keep_open_for",
          "keep_units_connected", "refuse_on")},
    {"set_gate", THRONG_COMMAND_SET_GATE, KEYS("name", "open_to")},
    {"link", THRONG_COMMAND_ADD_LINK,
     KEYS("name", "from", "to", "from_level", "to_level", "seconds", "reach", "both_ways", "classes")},
    {"deck", THRONG_COMMAND_ADD_DECK, KEYS("name", "rect", "level", "ends", "surface")},
    {"demolish", THRONG_COMMAND_DEMOLISH, KEYS("name")},
    {"set_cost", THRONG_COMMAND_SET_COST, KEYS("rect", "cost")},
    {"set_slowdown", THRONG_COMMAND_SET_SLOWDOWN, KEYS("rect", "percent")},
    {"set_surface", THRONG_COMMAND_SET_SURFACE, KEYS("rect", "surface")},
    {"set_class", THRONG_COMMAND_SET_CLASS, KEYS("class", "surfaces")},
    {"set_lane", THRONG_COMMAND_SET_LANE, KEYS("points", "width", "multiplier")},
    {"set_network", THRONG_COMMAND_SET_NETWORK, KEYS("placement", "nodes", "spacing", "max_nodes")},
    {"set_settings", THRONG_COMMAND_SET_SETTINGS, KEYS("settings")},
};

// A goal for each unit, or a change of team alone, is said by a verb's keys.
const struct verb *verb_of(const throng_command *command) {
    throng_command_kind kind =
        command->kind == THRONG_COMMAND_SET_TEAM ? THRONG_COMMAND_CHANGE : command->kind;
    throng_order_kind order = kind == THRONG_COMMAND_ORDER ? command->order.kind : THRONG_ORDER_MOVE;
    if (command_has_goal_for_each(command))
        order = order == THRONG_ORDER_MOVE_EACH ? THRONG_ORDER_MOVE : THRONG_ORDER_ATTACK_MOVE;
    int i = 0;
    while (i < VERB_COUNT - 1 && (VERBS[i].kind != kind || VERBS[i].order != order))
        i++;
    return &VERBS[i];
}
