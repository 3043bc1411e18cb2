// The commands that give orders.
#include "engine/scenario/reader.h"

static throng_planner read_planner(struct field field) {
    const char *names[THRONG_PLANNER_COUNT + 1] = {0};
    for (int i = 0; i < THRONG_PLANNER_COUNT; i++)
        names[i] = throng_planner_name((throng_planner)i);
    return (throng_planner)field_choice_or(field, names, THRONG_PLANNER_AUTO);
}

// With no "to", the last checkpoint is the goal.
static void read_way(const struct scenario_reader *reader, struct field object, throng_order_def *order) {
    struct field via = field_get(object, "via"), to = field_get(object, "to");
    if (field_present(via))
        order->points = read_points(reader, via, 0, THRONG_MAX_POINTS, &order->point_count);
    if (field_present(to) || order->point_count == 0)
        order->to = read_point(reader, to);
    else
        order->to = order->points[--order->point_count];
}

static void read_move(const struct scenario_reader *reader, struct field object, throng_order_def *order) {
    struct field each = field_get(object, "each");
    if (field_present(each)) {
        for (const char *const *key = (const char *[]){"to", "via", "formation", "facing", "spacing", "files",
                                                       "front_count", "only", NULL};
             *key; key++)
            refuse_together(object, "each", *key);
        order->kind =
            order->kind == THRONG_ORDER_MOVE ? THRONG_ORDER_MOVE_EACH : THRONG_ORDER_ATTACK_MOVE_EACH;
        order->points = read_points(reader, each, 1, THRONG_MAX_UNITS, &order->point_count);
        return;
    }
    if (!field_present(field_get(object, "via")))
        read_either(object, "to", "each");
    read_way(reader, object, order);
    order->formation = (throng_formation)field_choice_or(field_get(object, "formation"), FORMATION_NAMES, 0);
    order->facing = read_facing(field_get(object, "facing"));
    order->spacing = field_float_or(field_get(object, "spacing"), 1.0f, 16.0f, 0.0f);
    order->files = (int32_t)field_int_or(field_get(object, "files"), 1, THRONG_MAX_UNITS, 0);
    order->front_count = (int32_t)field_int_or(field_get(object, "front_count"), 0, THRONG_MAX_UNITS, 0);
}

static void read_pursuit(const struct scenario_reader *reader, struct field object, struct action *action) {
    throng_order_def *order = &action->command.order;
    if (order->kind == THRONG_ORDER_FOLLOW || read_either(object, "target", "building"))
        action->target = read_target(reader, field_get(object, "target"));
    else
        action->name = read_name(reader, field_get(object, "building"));
    order->range = field_float_or(field_get(object, "range"), 0.0f, THRONG_MAX_MAP_SIDE, order->range);
}

void read_order(const struct scenario_reader *reader, struct field object, struct action *action) {
    throng_order_def *order = &action->command.order;
    order->queue = field_bool_or(field_get(object, "queue"), false);
    order->match_speed = field_bool_or(field_get(object, "match_speed"), false);
    order->level = read_level(field_get(object, "level"));
    order->planner = read_planner(field_get(object, "planner"));
    if (order->kind == THRONG_ORDER_MOVE || order->kind == THRONG_ORDER_ATTACK_MOVE)
        read_move(reader, object, order);
    else if (order->kind == THRONG_ORDER_PATROL)
        read_way(reader, object, order);
    else if (order_has_target(order->kind))
        read_pursuit(reader, object, action);
    else if (order->kind == THRONG_ORDER_NEAREST)
        order->areas = read_areas(reader, field_get(object, "goals"), &order->area_count);
}
