// The entries of "commands", each read by itself. timeline.c checks how they fit together.
#include "engine/scenario/reader.h"

#include <math.h>

enum {
    MAX_COMMAND_KEYS = 24
};

// The ranges that the public headers state.
static const float MAX_SPEED_SCALE = 100.0f, MAX_SPACING = 256.0f, SHORTEST_DIRECTION = 1e-6f;

// A lane's defaults: two cells wide, and a cell beside it counts double.
static const float LANE_WIDTH = 2.0f, LANE_MULTIPLIER = 8.0f;

// Negative numbers stand for the upper half of the range.
static uint64_t read_user_data(struct field field) {
    return (uint64_t)field_integer(field, INT64_MIN, INT64_MAX);
}

static void read_spawn(const struct scenario_reader *reader, struct field object, struct action *action) {
    throng_spawn_def *spawn = &action->command.spawn;
    action->name = read_name(reader, field_get(object, "group"));
    action->evict = field_bool_or(field_get(object, "evict"), false);
    struct unit_type type = read_unit_type(reader, field_get(object, "type"));
    action->stats = type.stats;
    spawn->unit = type.def;
    spawn->unit.team = read_team(field_get(object, "team"), type.def.team);
    spawn->level = read_level(field_get(object, "level"));
    spawn->facing = read_facing(field_get(object, "facing"));
    if (field_present(field_get(object, "user_data")))
        spawn->user_data = read_user_data(field_get(object, "user_data"));
    if (read_either(object, "area", "at")) {
        spawn->count = field_int(field_get(object, "count"), 1, THRONG_MAX_UNITS);
        spawn->area = read_area(reader, field_get(object, "area"));
    } else {
        refuse_together(object, "at", "count");
        spawn->points =
            read_points_on_map(reader, field_get(object, "at"), 1, THRONG_MAX_UNITS, &spawn->count);
    }
}

// With only a team, it is the library's command for that.
static void read_change(const struct scenario_reader *reader, struct field object, struct action *action) {
    struct field type_field = field_get(object, "type"), team = field_get(object, "team");
    if (!field_present(type_field)) {
        if (!field_present(team))
            field_fail(object, "needs \"type\" or \"team\", or both");
        action->command = throng_default_command(THRONG_COMMAND_SET_TEAM);
        action->command.team = read_team(team, 0);
        return;
    }
    struct unit_type type = read_unit_type(reader, type_field);
    throng_change_def *change = &action->command.change;
    action->stats = type.stats;
    change->unit = type.def;
    change->unit.team = read_team(team, type.def.team);
    change->keep_team = !type.has_team && !field_present(team);
}

static void read_alliance(struct field object, throng_alliance_def *alliance) {
    struct field teams = field_get(object, "teams");
    field_count(teams, 2, 2);
    alliance->team = read_team(field_item(teams, 0), 0);
    alliance->other_team = read_team(field_item(teams, 1), 0);
    alliance->allied = field_bool_or(field_get(object, "allied"), true);
    if (alliance->team == alliance->other_team)
        field_fail(teams, "needs two different teams; a team is always its own ally");
}

static throng_vec2 read_direction(struct field field) {
    throng_vec2 direction = field_point(field);
    if (hypotf(direction.x, direction.y) <= SHORTEST_DIRECTION)
        field_fail(field, "needs a direction, such as [1, 0]");
    return direction;
}

static throng_vec2 read_velocity(struct field field) {
    field_point(field);
    float x = field_float(field_item(field, 0), -THRONG_MAX_SPEED, THRONG_MAX_SPEED);
    return (throng_vec2){x, field_float(field_item(field, 1), -THRONG_MAX_SPEED, THRONG_MAX_SPEED)};
}

static void read_lane(const struct scenario_reader *reader, struct field object, throng_lane_def *lane) {
    lane->points = read_points(reader, field_get(object, "points"), 1, THRONG_MAX_POINTS, &lane->point_count);
    lane->width = field_float_or(field_get(object, "width"), 0.0f, THRONG_MAX_MAP_SIDE, LANE_WIDTH);
    lane->multiplier =
        field_float_or(field_get(object, "multiplier"), 0.0f, THRONG_BLOCKED - 1, LANE_MULTIPLIER);
}

static void read_network(const struct scenario_reader *reader, struct field object,
                         throng_network_def *network) {
    struct field nodes = field_get(object, "nodes");
    network->placement =
        (throng_network_placement)field_choice(field_get(object, "placement"), PLACEMENT_NAMES);
    if (field_present(nodes) || network->placement == THRONG_NETWORK_BY_HAND)
        network->nodes = read_points(reader, nodes, 0, THRONG_MAX_POINTS, &network->node_count);
    network->spacing = field_float_or(field_get(object, "spacing"), 1.0f, MAX_SPACING, 0.0f);
    network->max_nodes = field_int_or(field_get(object, "max_nodes"), 1, THRONG_MAX_POINTS, 0);
}

// For a command that names units.
static void read_unit_member(const struct scenario_reader *reader, struct field object,
                             struct action *action) {
    throng_command *command = &action->command;
    switch (command->kind) {
    case THRONG_COMMAND_ORDER:
        read_order(reader, object, action);
        break;
    case THRONG_COMMAND_TELEPORT:
        command->vector = read_point_on_map(reader, field_get(object, "to"));
        break;
    case THRONG_COMMAND_SHOW:
        command->show.point = read_point_on_map(reader, field_get(object, "to"));
        command->show.level = read_level(field_get(object, "level"));
        break;
    case THRONG_COMMAND_IMPULSE:
    case THRONG_COMMAND_SET_VELOCITY:
        command->vector = read_velocity(field_get(object, verb_of(command)->keys[0]));
        break;
    case THRONG_COMMAND_SCALE_SPEED:
        command->scale = field_float(field_get(object, "scale"), 0.0f, MAX_SPEED_SCALE);
        break;
    case THRONG_COMMAND_SET_USER_DATA:
        command->user_data = read_user_data(field_get(object, "user_data"));
        break;
    case THRONG_COMMAND_CHANGE:
        read_change(reader, object, action);
        break;
    case THRONG_COMMAND_FACE:
        command->vector = read_direction(field_get(object, "facing"));
        break;
    case THRONG_COMMAND_SET_TARGET:
        if (!json_is_null(field_get(object, "target").value))
            action->target = read_target(reader, field_get(object, "target"));
        break;
    default:
        break;
    }
}

static void read_member(const struct scenario_reader *reader, struct field object, struct action *action) {
    throng_command *command = &action->command;
    switch (command->kind) {
    case THRONG_COMMAND_SPAWN:
        read_spawn(reader, object, action);
        break;
    case THRONG_COMMAND_SET_LANE:
        read_lane(reader, object, &command->lane);
        break;
    case THRONG_COMMAND_SET_NETWORK:
        read_network(reader, object, &command->network);
        break;
    case THRONG_COMMAND_SET_SETTINGS:
        action->settings_given =
            read_properties(field_get(object, "settings"), SETTING_PROPERTIES, &command->settings);
        break;
    case THRONG_COMMAND_SET_ALLIANCE:
        read_alliance(object, &command->alliance);
        break;
    default:
        read_unit_member(reader, object, action);
    }
}

static int append_keys(const char **keys, int count, const char *const *more) {
    while (*more)
        keys[count++] = *more++;
    return count;
}

// An order that a spawn carries has neither a time nor units of its own.
static const struct verb *read_verb(struct field object, bool carried) {
    const char *names[VERB_COUNT + 1] = {0};
    for (int i = 0; i < VERB_COUNT; i++)
        names[i] = VERBS[i].name;
    field_require_object(object);
    const struct verb *verb = &VERBS[field_choice(field_get(object, "do"), names)];
    if (carried && verb->kind != THRONG_COMMAND_ORDER)
        field_fail(field_get(object, "do"), "\"%s\" is not an order", verb->name);
    const char *keys[MAX_COMMAND_KEYS + 1] = {"do"};
    int count = append_keys(keys, 1, verb->keys);
    if (!carried && throng_command_names_units(verb->kind))
        count = append_keys(keys, count, (const char *[]){"group", "units", "only", NULL});
    if (!carried)
        append_keys(keys, count, (const char *[]){"tick", "repeat", "every", NULL});
    field_check_keys(object, keys);
    return verb;
}

static void add_action(const struct scenario_reader *reader, struct field object, const struct verb *verb,
                       struct action action) {
    action.command = throng_default_command(verb->kind);
    if (verb->kind == THRONG_COMMAND_ORDER)
        action.command.order = throng_default_order_def(verb->order);
    if (!read_ground_command(reader, object, &action))
        read_member(reader, object, &action);
    list_push(&reader->scenario->actions, action);
}

static struct action read_timing(struct field object) {
    struct field repeat = field_get(object, "repeat"), every = field_get(object, "every");
    struct action action = {.index = object.index, .repeat = 1};
    action.tick = field_int(field_get(object, "tick"), 0, MAX_TICK);
    if (field_present(repeat) || field_present(every)) {
        action.repeat = field_int(repeat, 1, MAX_CUES);
        action.every = field_int(every, 1, MAX_TICK);
    }
    if (action.tick + (int64_t)(action.repeat - 1) * action.every > MAX_TICK)
        field_fail(repeat, "the last repeat would come after tick %d, which is the limit", MAX_TICK);
    return action;
}

static void read_command(const struct scenario_reader *reader, struct field object) {
    const struct verb *verb = read_verb(object, false);
    struct action action = read_timing(object);
    if (throng_command_names_units(verb->kind)) {
        action.units = read_selection(reader, object);
        action.units.only_arrived =
            field_choice_or(field_get(object, "only"), (const char *[]){"arrived", NULL}, NOT_GIVEN) == 0;
    }
    add_action(reader, object, verb, action);
    struct field order = field_get(object, "order");
    if (field_present(order)) {
        action.units.newest = true;
        add_action(reader, order, read_verb(order, true), action);
    }
}

void read_commands(const struct scenario_reader *reader) {
    struct field commands = field_get(reader->root, "commands");
    int count = field_count_or_zero(commands, MAX_COMMANDS);
    for (int i = 0; i < count && document_ok(commands.document); i++)
        read_command(reader, field_item(commands, i));
}
