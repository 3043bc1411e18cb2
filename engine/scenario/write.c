#include "engine/scenario/write.h"

#include "engine/support/numbers.h"
#include "engine/support/output.h"

#include <math.h>
#include <string.h>

static void set(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, allocated(value));
}

static void set_if_true(json_t *object, const char *key, bool value) {
    if (value)
        set(object, key, json_true());
}

json_t *json_of_point(throng_vec2 point) {
    return json_pack("[oo]", json_of_float(point.x), json_of_float(point.y));
}

json_t *json_of_points(const throng_vec2 *points, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, allocated(json_of_point(points[i])));
    return list;
}

json_t *json_of_area(throng_area area) {
    return json_pack("[oooo]", json_of_float(area.x), json_of_float(area.y), json_of_float(area.width),
                     json_of_float(area.height));
}

json_t *json_of_rect(throng_rect rect) {
    return json_pack("[iiii]", rect.x, rect.y, rect.width, rect.height);
}

json_t *json_of_routes(const throng_route *routes, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{sososo}", "from", json_of_point(routes[i].from), "to",
                                              json_of_point(routes[i].to), "radius",
                                              json_of_float(routes[i].radius)));
    return list;
}

static json_t *json_of_property(const struct property *property, const void *place) {
    if (property->type == PROPERTY_FLOAT)
        return json_of_float(*(const float *)place);
    if (property->type == PROPERTY_BOOL)
        return json_boolean(*(const bool *)place);
    if (property->type == PROPERTY_WEIGHT)
        return *(const uint8_t *)place == 0 ? json_null()
                                            : json_of_float((float)(*(const uint8_t *)place - 1) / 20.0f);
    if (property->type == PROPERTY_BYTE_CHOICE)
        return json_string(property->choices[*(const uint8_t *)place]);
    int32_t value = *(const int32_t *)place;
    return property->type == PROPERTY_INT ? json_integer(value) : json_string(property->choices[value]);
}

json_t *json_of_properties(const struct property *properties, const void *source, uint32_t given) {
    json_t *object = json_object();
    for (int i = 0; properties[i].name; i++)
        if (given >> i & 1)
            set(object, properties[i].name,
                json_of_property(&properties[i], (const char *)source + properties[i].offset));
    return object;
}

json_t *json_of_type(struct unit_type type) {
    struct unit_type plain = {.def = throng_default_unit_def()};
    json_t *object = json_of_properties(UNIT_PROPERTIES, &type, UINT32_MAX);
    json_t *defaults = json_of_properties(UNIT_PROPERTIES, &plain, UINT32_MAX);
    json_object_del(defaults, "radius");
    json_object_del(defaults, "speed");
    if (type.has_team)
        json_object_del(defaults, "team");
    else
        json_object_del(object, "team");
    for (void *at = json_object_iter(defaults); at; at = json_object_iter_next(defaults, at))
        if (json_equal(json_object_iter_value(at), json_object_get(object, json_object_iter_key(at))))
            json_object_del(object, json_object_iter_key(at));
    json_decref(defaults);
    return object;
}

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
        set(object, "only", json_string("arrived"));
}

static void write_facing(json_t *object, throng_vec2 facing) {
    if (facing.x != 0.0f || facing.y != 0.0f || signbit(facing.x) || signbit(facing.y))
        set(object, "facing", json_of_point(facing));
}

static void write_spawn(json_t *object, const struct action *action) {
    const throng_spawn_def *spawn = &action->command.spawn;
    set(object, "group", json_string(action->name));
    set(object, "type", json_of_type((struct unit_type){spawn->unit, action->stats, true}));
    if (spawn->points) {
        set(object, "at", json_of_points(spawn->points, spawn->count));
    } else {
        set(object, "count", json_integer(spawn->count));
        set(object, "area", json_of_area(spawn->area));
    }
    write_facing(object, spawn->facing);
    if (spawn->user_data != 0)
        set(object, "user_data", json_integer((json_int_t)spawn->user_data));
    set_if_true(object, "evict", action->evict);
}

static void write_way(json_t *object, const throng_order_def *order) {
    set(object, "to", json_of_point(order->to));
    if (order->point_count > 0)
        set(object, "via", json_of_points(order->points, order->point_count));
    if (order->kind == THRONG_ORDER_PATROL)
        return;
    if (order->formation != THRONG_FORMATION_NONE)
        set(object, "formation", json_string(FORMATION_NAMES[order->formation]));
    write_facing(object, order->facing);
    if (order->spacing != 0.0f)
        set(object, "spacing", json_of_float(order->spacing));
    if (order->files != 0)
        set(object, "files", json_integer(order->files));
    if (order->front_count != 0)
        set(object, "front_count", json_integer(order->front_count));
}

static json_t *json_of_target(const struct selection *target) {
    if (target->group_count > 0)
        return json_string(target->groups[0]);
    return target->number_count > 0 ? json_integer(target->numbers[0]) : json_null();
}

static void write_pursuit(json_t *object, const struct action *action) {
    if (action->name)
        set(object, "building", json_string(action->name));
    else
        set(object, "target", json_of_target(&action->target));
    if (action->command.order.kind != THRONG_ORDER_ATTACK)
        set(object, "range", json_of_float(action->command.order.range));
}

static void write_goals(json_t *object, const throng_order_def *order) {
    json_t *goals = json_array();
    for (int i = 0; i < order->area_count; i++)
        json_array_append_new(goals, json_of_area(order->areas[i]));
    set(object, "goals", goals);
}

static void write_order(json_t *object, const struct action *action) {
    const throng_order_def *order = &action->command.order;
    set_if_true(object, "queue", order->queue);
    if (order->kind == THRONG_ORDER_STOP || order->kind == THRONG_ORDER_HOLD)
        return;
    if (command_has_goal_for_each(&action->command))
        set(object, "each", json_of_points(order->points, order->point_count));
    else if (order->kind == THRONG_ORDER_NEAREST)
        write_goals(object, order);
    else if (order_has_target(order->kind))
        write_pursuit(object, action);
    else
        write_way(object, order);
    if (order->planner != THRONG_PLANNER_AUTO)
        set(object, "planner", json_string(throng_planner_name(order->planner)));
    set_if_true(object, "match_speed", order->match_speed);
}

static void write_build(json_t *object, const struct action *action) {
    const throng_building_def *build = &action->command.build;
    set(object, "name", json_string(action->name));
    set(object, "rect", json_of_rect(build->rect));
    if (action->stats.has_team)
        set(object, "team", json_integer(action->stats.team));
    if (action->stats.health > 0.0f)
        set(object, "health", json_of_float(action->stats.health));
    if (build->keep_open_count > 0)
        set(object, "keep_open", json_of_routes(build->keep_open, build->keep_open_count));
    set_if_true(object, "keep_units_connected", build->keep_units_connected);
}

static void write_lane(json_t *object, const throng_lane_def *lane) {
    set(object, "points", json_of_points(lane->points, lane->point_count));
    set(object, "width", json_of_float(lane->width));
    set(object, "multiplier", json_of_float(lane->multiplier));
}

static void write_network(json_t *object, const throng_network_def *network) {
    set(object, "placement", json_string(PLACEMENT_NAMES[network->placement]));
    if (network->node_count > 0 || network->placement == THRONG_NETWORK_BY_HAND)
        set(object, "nodes", json_of_points(network->nodes, network->node_count));
    if (network->spacing != 0.0f)
        set(object, "spacing", json_of_float(network->spacing));
    if (network->max_nodes != 0)
        set(object, "max_nodes", json_integer(network->max_nodes));
}

// For a command that names units.
static void write_unit_member(json_t *object, const struct action *action, const char *const *keys) {
    const throng_command *command = &action->command;
    switch (command->kind) {
    case THRONG_COMMAND_ORDER:
        write_order(object, action);
        break;
    case THRONG_COMMAND_TELEPORT:
    case THRONG_COMMAND_IMPULSE:
    case THRONG_COMMAND_SET_VELOCITY:
    case THRONG_COMMAND_SHOW:
    case THRONG_COMMAND_FACE:
        set(object, keys[0], json_of_point(command->vector));
        break;
    case THRONG_COMMAND_SCALE_SPEED:
        set(object, "scale", json_of_float(command->scale));
        break;
    case THRONG_COMMAND_SET_USER_DATA:
        set(object, "user_data", json_integer((json_int_t)command->user_data));
        break;
    case THRONG_COMMAND_CHANGE:
        set(object, "type",
            json_of_type(
                (struct unit_type){command->change.unit, action->stats, !command->change.keep_team}));
        break;
    case THRONG_COMMAND_SET_TEAM:
        set(object, "team", json_integer(command->team));
        break;
    case THRONG_COMMAND_SET_TARGET:
        set(object, "target", json_of_target(&action->target));
        break;
    default:
        break;
    }
}

static void write_member(json_t *object, const struct action *action, const char *const *keys) {
    const throng_command *command = &action->command;
    switch (command->kind) {
    case THRONG_COMMAND_SPAWN:
        write_spawn(object, action);
        break;
    case THRONG_COMMAND_BUILD:
        write_build(object, action);
        break;
    case THRONG_COMMAND_DEMOLISH:
        set(object, "name", json_string(action->name));
        break;
    case THRONG_COMMAND_SET_COST:
    case THRONG_COMMAND_SET_SLOWDOWN:
        set(object, "rect", json_of_rect(command->paint.rect));
        set(object, keys[1], json_integer(command->paint.value));
        break;
    case THRONG_COMMAND_SET_LANE:
        write_lane(object, &command->lane);
        break;
    case THRONG_COMMAND_SET_NETWORK:
        write_network(object, &command->network);
        break;
    case THRONG_COMMAND_SET_SETTINGS:
        set(object, "settings",
            json_of_properties(SETTING_PROPERTIES, &command->settings, action->settings_given));
        break;
    case THRONG_COMMAND_SET_ALLIANCE:
        set(object, "teams", json_pack("[ii]", command->alliance.team, command->alliance.other_team));
        set(object, "allied", json_boolean(command->alliance.allied));
        break;
    default:
        write_unit_member(object, action, keys);
    }
}

json_t *json_of_action(const struct action *action, int64_t tick) {
    const struct verb *verb = verb_of(&action->command);
    json_t *object = allocated(json_object());
    if (!action->units.newest)
        set(object, "tick", json_integer(tick));
    set(object, "do", json_string(verb->name));
    if (throng_command_names_units(verb->kind) && !action->units.newest)
        write_selection(object, &action->units);
    write_member(object, action, verb->keys);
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
