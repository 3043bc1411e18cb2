// Reading units.
#include "base/float_mode.h"
#include "guide/targets.h"
#include "world/parts.h"

#include <throng/units.h>

// One who only approaches has no target to tell of.
static struct target_id fighter_target(const struct view *view, int index) {
    const struct unit *unit = unit_at(view->units, index);
    bool approaches = unit->phase == PHASE_POSTED || (unit->phase != PHASE_FIGHTING && unit->order != NONE &&
                                                      order_of(view, unit)->kind == THRONG_ORDER_APPROACH);
    return approaches ? (struct target_id){0, 0} : engagement_at(view->engagements, index)->target;
}

static throng_activity travelling_activity(const struct view *view, int row) {
    const struct crowd *crowd = view->crowd;
    if (course_at(view->courses, body_unit(crowd, row))->planning)
        return THRONG_ACTIVITY_PLANNING;
    if (!body_is(crowd, row, BODY_STALLED))
        return body_is(crowd, row, BODY_TURNING) ? THRONG_ACTIVITY_TURNING : THRONG_ACTIVITY_MOVING;
    int blocker_row = crowd_blocker_row(crowd, row);
    return blocker_row == NOBODY || crowd_is_barred_by(crowd, view->settings->pushing, row, blocker_row)
               ? THRONG_ACTIVITY_BLOCKED
               : THRONG_ACTIVITY_QUEUEING;
}

static throng_activity activity_of(const struct view *view, int row) {
    static const throng_activity by_phase[PHASE_COUNT] = {
        [PHASE_CLEARING] = THRONG_ACTIVITY_MAKING_WAY, [PHASE_STARTING] = THRONG_ACTIVITY_PLANNING,
        [PHASE_TRAVELLING] = THRONG_ACTIVITY_MOVING,   [PHASE_PLACING] = THRONG_ACTIVITY_MOVING,
        [PHASE_IN_RANGE] = THRONG_ACTIVITY_IN_RANGE,   [PHASE_HOLDING] = THRONG_ACTIVITY_HOLDING,
        [PHASE_DRIVEN] = THRONG_ACTIVITY_DRIVEN,       [PHASE_ENGAGING] = THRONG_ACTIVITY_ENGAGING,
        [PHASE_WAITING] = THRONG_ACTIVITY_QUEUEING,    [PHASE_FIGHTING] = THRONG_ACTIVITY_IN_RANGE,
        [PHASE_HIDDEN] = THRONG_ACTIVITY_HIDDEN,       [PHASE_CROSSING] = THRONG_ACTIVITY_CROSSING,
    };
    throng_activity activity = by_phase[unit_at(view->units, body_unit(view->crowd, row))->phase];
    if (body_is(view->crowd, row, BODY_WAY))
        return THRONG_ACTIVITY_MAKING_WAY;
    // To the game, one who only approaches is still on its way.
    if (activity == THRONG_ACTIVITY_ENGAGING && !is_target(fighter_target(view, body_unit(view->crowd, row))))
        activity = THRONG_ACTIVITY_MOVING;
    if (activity != THRONG_ACTIVITY_MOVING && activity != THRONG_ACTIVITY_PLANNING)
        return activity;
    if (body_stride(view->crowd, row) == 0.0f)
        return THRONG_ACTIVITY_IMMOBILE;
    return activity == THRONG_ACTIVITY_MOVING ? travelling_activity(view, row) : activity;
}

// To the end of its order's present stage, at `next`. A straight line stands in until a route has been read,
// but is no bound on one that takes a link.
static float route_left(const struct view *view, int row, throng_vec2 next, bool staged) {
    const struct unit *unit = unit_at(view->units, body_unit(view->crowd, row));
    const struct course *course = course_at(view->courses, body_unit(view->crowd, row));
    throng_vec2 position = body_position(view->crowd, row);
    bool on_route = unit_is_under_way(unit) && (course->best_remaining < INFINITY || unit_has_place(unit));
    float route = on_route ? body_remaining(view->crowd, row) : 0.0f;
    if ((unit_is_under_way(unit) || unit->phase == PHASE_CROSSING) && unit->destination != NONE &&
        destination_of(view, unit)->key.crosses) {
        const struct hop *hop = &onward_of(view->destinations, unit->destination)->hops[0];
        return on_route ? route : vec_distance(position, hop->passage.from.point) + hop->beyond;
    }
    return unit_has_place(unit) || (on_route && !staged) ? route
                                                         : max_float(route, vec_distance(position, next));
}

static void read_order(const struct view *view, const struct unit *unit, int row, throng_unit_state *read) {
    const struct order *order = order_of(view, unit);
    struct target target;
    read->order.number = order->number;
    read->order_kind = order_given_kind(order);
    read->queued_orders = queue_length(view->orders, unit->queue);
    if (order->kind == THRONG_ORDER_MOVE_EACH)
        read->goal = unit->own_point;
    else if (order->stages.count > 0)
        read->goal = order_goal(order, unit->stage);
    else if (unit_is_under_way(unit) && !destination_of(view, unit)->key.crosses)
        read->goal = destination_of(view, unit)->point;
    else if (order_has_target(order) && order_target_find(view, order, &target))
        read->goal = target_nearest(&target, read->position);
    bool staged = order->kind == THRONG_ORDER_MOVE;
    throng_vec2 next = staged ? order->stages.items[unit->stage].point : read->goal;
    read->remaining = route_left(view, row, next, staged);
    read->remaining += staged ? order->stages.items[unit->stage].beyond : 0.0f;
}

static throng_unit_state read_unit(const struct view *view, int index) {
    const struct crowd *crowd = view->crowd;
    const struct unit *unit = unit_at(view->units, index);
    int row = row_of(view->crowd, index);
    throng_vec2 position = body_position(crowd, row);
    throng_unit_state read = {
        .def = *type_of(view, unit),
        .position = position,
        .previous = body_previous(crowd, row),
        .velocity = vec_scale(vec_sub(position, body_previous(crowd, row)), (float)view->clock.rate),
        .facing = body_facing(crowd, row),
        .goal = position,
        .speed_scale = unit->speed_scale,
        .activity = activity_of(view, row),
        .blocker = units_id(view->units, body_blocker(crowd, row)),
        .order_kind = THRONG_ORDER_STOP,
        .number = unit->number,
        .user_data = unit->user_data,
        .level = body_level(crowd, row),
    };
    read.target_unit = target_as_unit(fighter_target(view, index));
    read.target_building = target_as_building(fighter_target(view, index));
    read.def.team = unit->team;
    if (unit->order != NONE)
        read_order(view, unit, row, &read);
    return read;
}

throng_result throng_get_unit(const throng_world *world, throng_unit_id unit, throng_unit_state *state) {
    if (!world || !state)
        return THRONG_INVALID_ARGUMENT;
    struct view view = world_view(world);
    int index = units_find(view.units, unit);
    if (index == NONE)
        return THRONG_STALE_ID;
    uint64_t host_mode = float_mode_enter();
    *state = read_unit(&view, index);
    float_mode_leave(host_mode);
    return THRONG_OK;
}

// A loop for each array, so that the compiler can vectorise those that drawing asks for.
static void read_rows(const struct view *view, int first, int end, const throng_unit_arrays *to, int at) {
    const struct crowd crowd = *view->crowd;
    const throng_unit_arrays arrays = *to;
    const int shift = at - first;
    for (int row = first; arrays.ids && row < end; row++)
        arrays.ids[row + shift] = (throng_unit_id){(uint32_t)body_unit(&crowd, row),
                                                   unit_at(view->units, body_unit(&crowd, row))->generation};
    for (int row = first; arrays.positions && row < end; row++)
        arrays.positions[row + shift] = body_position(&crowd, row);
    for (int row = first; arrays.previous && row < end; row++)
        arrays.previous[row + shift] = body_previous(&crowd, row);
    for (int row = first; arrays.facings && row < end; row++)
        arrays.facings[row + shift] = body_facing(&crowd, row);
    for (int row = first; arrays.radii && row < end; row++)
        arrays.radii[row + shift] = body_radius(&crowd, row);
    for (int row = first; arrays.teams && row < end; row++)
        arrays.teams[row + shift] = view->teams->any_allied
                                        ? unit_at(view->units, body_unit(&crowd, row))->team
                                        : (uint8_t)body_side(&crowd, row);
    for (int row = first; arrays.flying && row < end; row++)
        arrays.flying[row + shift] = body_is(&crowd, row, BODY_FLYING);
    for (int row = first; arrays.activities && row < end; row++)
        arrays.activities[row + shift] = (uint8_t)activity_of(view, row);
    for (int row = first; arrays.numbers && row < end; row++)
        arrays.numbers[row + shift] = unit_at(view->units, body_unit(&crowd, row))->number;
    for (int row = first; arrays.velocities && row < end; row++)
        arrays.velocities[row + shift] = vec_scale(
            vec_sub(body_position(&crowd, row), body_previous(&crowd, row)), (float)view->clock.rate);
    for (int row = first; arrays.target_units && row < end; row++)
        arrays.target_units[row + shift] = target_as_unit(fighter_target(view, body_unit(&crowd, row)));
    for (int row = first; arrays.target_buildings && row < end; row++)
        arrays.target_buildings[row + shift] =
            target_as_building(fighter_target(view, body_unit(&crowd, row)));
    for (int row = first; arrays.levels && row < end; row++)
        arrays.levels[row + shift] = (uint8_t)body_level(&crowd, row);
    for (int row = first; arrays.user_data && row < end; row++)
        arrays.user_data[row + shift] = unit_at(view->units, body_unit(&crowd, row))->user_data;
}

// Where the run of rows on the map that starts at `row` ends.
static int end_of_live_rows(const struct view *view, int row) {
    if (view->crowd->count == units_count(view->units) && !crowd_uses(view->crowd, COLUMN_PRESENCE))
        return view->crowd->count;
    while (row < view->crowd->count && !body_is(view->crowd, row, BODY_GONE) &&
           !body_is_hidden(view->crowd, row))
        row++;
    return row;
}

int32_t throng_read_units(const throng_world *world, const throng_unit_arrays *arrays) {
    if (!world)
        return 0;
    const struct view whole = world_view(world), *view = &whole;
    throng_unit_arrays wanted =
        arrays && is_zeroed(arrays->reserved, sizeof arrays->reserved) ? *arrays : (throng_unit_arrays){0};
    uint64_t host_mode = float_mode_enter();
    int total = 0;
    for (int row = 0, end; row < view->crowd->count; row = end + 1) {
        end = end_of_live_rows(view, row);
        read_rows(view, row, row + clamp_int(max_int(wanted.capacity, 0) - total, 0, end - row), &wanted,
                  total);
        total += end - row;
    }
    float_mode_leave(host_mode);
    return total;
}
