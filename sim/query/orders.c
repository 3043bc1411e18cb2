// Reading a unit's orders, and the route ahead of it.
#include "base/float_mode.h"
#include "guide/targets.h"
#include "world/parts.h"

#include <throng/units.h>

enum {
    LONGEST_TRACE = 16384 // steps of half a cell, down a field
};

// The cosine of the turn at which a trace down a field has a bend: about 10 degrees.
static const float BEND_COSINE = 0.985f;

static throng_order_state read_assignment(const struct view *view, struct assignment assignment, int stage,
                                          throng_vec2 goal) {
    const struct order *order = order_at(view->orders, assignment.order);
    struct target target;
    if (order->kind == THRONG_ORDER_MOVE_EACH)
        goal = assignment.own_point;
    else if (order->stages.count > 0)
        goal = order_goal(order, stage);
    else if (order_has_target(order) && order_target_find(view, order, &target))
        goal = vec(target.core.x + 0.5f * target.core.width, target.core.y + 0.5f * target.core.height);
    return (throng_order_state){{order->number},
                                order_given_kind(order),
                                goal,
                                order->target_unit,
                                .target_building = order->target_building,
                                .level = order->level};
}

int32_t throng_get_orders(const throng_world *world, throng_unit_id unit, throng_order_state *orders,
                          int32_t capacity) {
    struct view view = world ? world_view(world) : (struct view){0};
    int index = world ? units_find(view.units, unit) : NONE, count = 0;
    if (index == NONE || unit_at(view.units, index)->order == NONE)
        return 0;
    const struct unit *record = unit_at(view.units, index);
    uint64_t host_mode = float_mode_enter();
    throng_order_state read = {.goal = position_of(view.crowd, index)};
    for (struct assignment next = {record->order, record->queue, record->own_point};;
         next = *queued_at(view.orders, next.next)) {
        read = read_assignment(&view, next, count == 0 ? record->stage : 0, read.goal);
        if (orders && count < capacity)
            orders[count] = read;
        count++;
        if (next.next == NONE)
            break;
    }
    float_mode_leave(host_mode);
    return count;
}

struct route {
    throng_vec2 *points, last;
    int capacity, count;
};

static void add_point(struct route *route, throng_vec2 point) {
    if (route->count > 0 && vec_equal(point, route->last))
        return;
    if (route->count < route->capacity)
        route->points[route->count] = point;
    route->last = point;
    route->count++;
}

static void trace_field(const struct view *view, int field, throng_vec2 point, struct route *route) {
    struct flow_reader reader = {0};
    struct flow_sample sample;
    throng_vec2 heading = vec(0.0f, 0.0f);
    for (int step = 0; step < LONGEST_TRACE && terrain_has_point(view->terrain, point); step++) {
        enum flow_reading reading = flow_read(view->flow, &reader, field, point, &sample);
        if (reading == FLOW_UNCOVERED || reading == FLOW_PENDING || sample.remaining < 1.0f)
            return;
        if (vec_dot(heading, sample.direction) < BEND_COSINE) {
            if (step > 0)
                add_point(route, point);
            heading = sample.direction;
        }
        point = vec_add_scaled(point, sample.direction, 0.5f);
    }
}

static void trace_journey(const struct view *view, int index, struct route *route) {
    const struct unit *unit = unit_at(view->units, index);
    const struct course *course = course_at(view->courses, index);
    const struct destination *destination = destination_of(view, unit);
    bool on_route = course->leg != LEG_STRAIGHT, on_field = takes_field(destination, course, view->settings);
    if (on_route && on_field && destination->field != NO_FIELD)
        trace_field(view, destination->field, position_of(view->crowd, index), route);
    if (on_route && !on_field && unit->path != NONE) {
        const struct point_list *points = &path_at(view->paths, unit->path)->points;
        for (int i = cursor_at(view->paths, unit->path)->next; i + 1 < points->count; i++)
            add_point(route, points->items[i]);
    }
    const struct onward *onward =
        destination->key.crosses ? onward_of(view->destinations, unit->destination) : NULL;
    for (int i = 0; onward && i < onward->count; i++) {
        add_point(route, onward->hops[i].passage.from.point);
        add_point(route, onward->hops[i].passage.to.point);
    }
}

static void trace_route(const struct view *view, int index, struct route *route) {
    const struct unit *unit = unit_at(view->units, index);
    const struct order *order = order_of(view, unit);
    const struct engagement *engagement = engagement_at(view->engagements, index);
    struct target target;
    for (int i = unit->phase == PHASE_ENGAGING ? engagement->bend_count : 0; i > 0; i--)
        add_point(route, engagement->bends[i - 1]);
    if (unit_is_under_way(unit))
        trace_journey(view, index, route);
    if (target_find(view, unit->phase == PHASE_ENGAGING ? engagement->target : order_target(order),
                    &target)) {
        add_point(route,
                  target_nearest(&target, route->count > 0 ? route->last : position_of(view->crowd, index)));
        return;
    }
    if (unit_is_under_way(unit) && unit->stage != NO_AREA_CHOSEN && !destination_of(view, unit)->key.crosses)
        add_point(route, unit_has_place(unit) ? unit->place : destination_of(view, unit)->point);
    else if (unit->stage != NO_AREA_CHOSEN)
        add_point(route, order->stages.count == 0 ? unit->own_point : order_stage(order, unit->stage)->point);
    for (int stage = unit->stage + 1; order->kind != THRONG_ORDER_NEAREST && stage < order->stages.count;
         stage++)
        add_point(route, order_stage(order, stage)->point);
}

int32_t throng_get_route(const throng_world *world, throng_unit_id unit, throng_vec2 *points,
                         int32_t capacity) {
    struct view view = world ? world_view(world) : (struct view){0};
    int index = world ? units_find(view.units, unit) : NONE;
    if (index == NONE || unit_at(view.units, index)->order == NONE ||
        !body_is(view.crowd, row_of(view.crowd, index), BODY_ORDERED))
        return 0;
    uint64_t host_mode = float_mode_enter();
    struct route route = {points, .capacity = points ? capacity : 0};
    if (ground_refresh(world_ground(world)))
        trace_route(&view, index, &route);
    float_mode_leave(host_mode);
    return route.count;
}
