#include "engine/scenario/write.h"

#include "engine/scenario/write_ground.h"
#include "engine/support/numbers.h"
#include "engine/support/output.h"

#include <math.h>
#include <string.h>

static void write_selection(json_t *object, const struct selection *selection) {
    json_t *list = json_array();
    for (int i = 0; i < selection->group_count; i++)
        json_array_append_new(list, json_string(selection->groups[i]));
    for (int i = 0; i < selection->number_count; i++)
        json_array_append_new(list, json_integer(selection->numbers[i]));
    json_object_set(object, selection->group_count > 0 ? "group" : "units",
                    selection->group_count == 1 ? json_array_get(list, 0) : list);
    json_decref(list);
    if (selection->only_arrived)
        set_key(object, "only", json_string("arrived"));
}

static void write_facing(json_t *object, throng_vec2 facing) {
    if (facing.x != 0.0f || facing.y != 0.0f || signbit(facing.x) || signbit(facing.y))
        set_key(object, "facing", json_of_point(facing));
}

static void write_type(json_t *object, struct unit_type type, struct ground_names *names) {
    if (type.def.movement_class != 0)
        type.class_name = name_of_class(names, type.def.movement_class);
    set_key(object, "type", json_of_type(type));
}

static void write_spawn(json_t *object, const struct action *action, struct ground_names *names) {
    const throng_spawn_def *spawn = &action->command.spawn;
    set_key(object, "group", json_string(action->name));
    write_type(object, (struct unit_type){spawn->unit, action->stats, .has_team = true}, names);
    if (spawn->points) {
        set_key(object, "at", json_of_points(spawn->points, spawn->count));
    } else {
        set_key(object, "count", json_integer(spawn->count));
        set_key(object, "area", json_of_area(spawn->area));
    }
    set_unless_zero(object, "level", spawn->level);
    write_facing(object, spawn->facing);
    if (spawn->user_data != 0)
        set_key(object, "user_data", json_integer((json_int_t)spawn->user_data));
    set_if_true(object, "evict", action->evict);
}

static void write_way(json_t *object, const throng_order_def *order) {
    set_key(object, "to", json_of_point(order->to));
    if (order->point_count > 0)
        set_key(object, "via", json_of_points(order->points, order->point_count));
    if (order->kind == THRONG_ORDER_PATROL)
        return;
    if (order->formation != THRONG_FORMATION_NONE)
        set_key(object, "formation", json_string(FORMATION_NAMES[order->formation]));
    write_facing(object, order->facing);
    if (order->spacing != 0.0f)
        set_key(object, "spacing", json_of_float(order->spacing));
    set_unless_zero(object, "files", order->files);
    set_unless_zero(object, "front_count", order->front_count);
}

static json_t *json_of_target(const struct selection *target) {
    if (target->group_count > 0)
        return json_string(target->groups[0]);
    return target->number_count > 0 ? json_integer(target->numbers[0]) : json_null();
}

static void write_pursuit(json_t *object, const struct action *action) {
    if (action->name)
        set_key(object, "building", json_string(action->name));
    else
        set_key(object, "target", json_of_target(&action->target));
    if (action->command.order.kind != THRONG_ORDER_ATTACK)
        set_key(object, "range", json_of_float(action->command.order.range));
}

static void write_goals(json_t *object, const throng_order_def *order) {
    json_t *goals = json_array();
    for (int i = 0; i < order->area_count; i++)
        json_array_append_new(goals, json_of_area(order->areas[i]));
    set_key(object, "goals", goals);
}

static void write_order(json_t *object, const struct action *action) {
    const throng_order_def *order = &action->command.order;
    set_if_true(object, "queue", order->queue);
    if (order->kind == THRONG_ORDER_STOP || order->kind == THRONG_ORDER_HOLD)
        return;
    if (command_has_goal_for_each(&action->command))
        set_key(object, "each", json_of_points(order->points, order->point_count));
    else if (order->kind == THRONG_ORDER_NEAREST)
        write_goals(object, order);
    else if (order_has_target(order->kind))
        write_pursuit(object, action);
    else
        write_way(object, order);
    if (!order_has_target(order->kind))
        set_unless_zero(object, "level", order->level);
    if (order->planner != THRONG_PLANNER_AUTO)
        set_key(object, "planner", json_string(throng_planner_name(order->planner)));
    set_if_true(object, "match_speed", order->match_speed);
}

static void write_lane(json_t *object, const throng_lane_def *lane) {
    set_key(object, "points", json_of_points(lane->points, lane->point_count));
    set_key(object, "width", json_of_float(lane->width));
    set_key(object, "multiplier", json_of_float(lane->multiplier));
}

static void write_network(json_t *object, const throng_network_def *network) {
    set_key(object, "placement", json_string(PLACEMENT_NAMES[network->placement]));
    if (network->node_count > 0 || network->placement == THRONG_NETWORK_BY_HAND)
        set_key(object, "nodes", json_of_points(network->nodes, network->node_count));
    if (network->spacing != 0.0f)
        set_key(object, "spacing", json_of_float(network->spacing));
    if (network->max_nodes != 0)
        set_key(object, "max_nodes", json_integer(network->max_nodes));
}

// For a command that names units.
static void write_unit_member(json_t *object, const struct action *action, struct ground_names *names) {
    const throng_command *command = &action->command;
    switch (command->kind) {
    case THRONG_COMMAND_ORDER:
        write_order(object, action);
        break;
    case THRONG_COMMAND_TELEPORT:
    case THRONG_COMMAND_IMPULSE:
    case THRONG_COMMAND_SET_VELOCITY:
    case THRONG_COMMAND_FACE:
        set_key(object, verb_of(command)->keys[0], json_of_point(command->vector));
        break;
    case THRONG_COMMAND_SHOW:
        set_key(object, "to", json_of_point(command->show.point));
        set_unless_zero(object, "level", command->show.level);
        break;
    case THRONG_COMMAND_SCALE_SPEED:
        set_key(object, "scale", json_of_float(command->scale));
        break;
    case THRONG_COMMAND_SET_USER_DATA:
        set_key(object, "user_data", json_integer((json_int_t)command->user_data));
        break;
    case THRONG_COMMAND_CHANGE:
        write_type(
            object,
            (struct unit_type){command->change.unit, action->stats, .has_team = !command->change.keep_team},
            names);
        break;
    case THRONG_COMMAND_SET_TEAM:
        set_key(object, "team", json_integer(command->team));
        break;
    case THRONG_COMMAND_SET_TARGET:
        set_key(object, "target", json_of_target(&action->target));
        break;
    default:
        break;
    }
}

static void write_member(json_t *object, const struct action *action, struct ground_names *names) {
    const throng_command *command = &action->command;
    switch (command->kind) {
    case THRONG_COMMAND_SPAWN:
        write_spawn(object, action, names);
        break;
    case THRONG_COMMAND_SET_LANE:
        write_lane(object, &command->lane);
        break;
    case THRONG_COMMAND_SET_NETWORK:
        write_network(object, &command->network);
        break;
    case THRONG_COMMAND_SET_SETTINGS:
        set_key(object, "settings",
                json_of_properties(SETTING_PROPERTIES, &command->settings, action->settings_given));
        break;
    case THRONG_COMMAND_SET_ALLIANCE:
        set_key(object, "teams", json_pack("[ii]", command->alliance.team, command->alliance.other_team));
        set_key(object, "allied", json_boolean(command->alliance.allied));
        break;
    default:
        write_unit_member(object, action, names);
    }
}

json_t *json_of_action(const struct action *action, int64_t tick, struct ground_names *names) {
    const struct verb *verb = verb_of(&action->command);
    json_t *object = allocated(json_object());
    if (!action->units.newest)
        set_key(object, "tick", json_integer(tick));
    set_key(object, "do", json_string(verb->name));
    if (throng_command_names_units(verb->kind) && !action->units.newest)
        write_selection(object, &action->units);
    if (!write_ground_command(object, action, names))
        write_member(object, action, names);
    return object;
}

static void write_text(struct output *output, const char *text) {
    output_write(output, text, strlen(text));
}

static int write_piece(const char *piece, size_t size, void *output) {
    output_write(output, piece, size);
    return 0;
}

static void write_value(struct output *output, const json_t *value) {
    json_dump_callback(value, write_piece, output, JSON_ENCODE_ANY | JSON_REAL_PRECISION(FLOAT_DIGITS));
}

static void write_one_to_a_line(struct output *output, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        write_text(output, i == 0 ? "[\n    " : ",\n    ");
        write_value(output, json_array_get(list, i));
    }
    write_text(output, "\n  ]");
}

bool scenario_write(json_t *root, const char *path, struct input_error *error) {
    struct output output;
    if (!output_open(&output, path, OUTPUT_WHOLE, error))
        return false;
    const char *opening = "{\n  \"";
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        const json_t *value = json_object_iter_value(at);
        write_text(&output, opening);
        write_text(&output, json_object_iter_key(at));
        write_text(&output, "\": ");
        if (json_array_size(value) > 0)
            write_one_to_a_line(&output, value);
        else
            write_value(&output, value);
        opening = ",\n  \"";
    }
    write_text(&output, "\n}\n");
    return output_close(&output, error);
}
