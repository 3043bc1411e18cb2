// Giving orders.
#include "world/apply.h"
#include "world/formations.h"
#include "world/journeys.h"

// Remembers the last comparison, since a group's units mostly have one order.
struct repeat_check {
    const throng_order_def *def;
    int order; // the last one compared
    bool matches;
};

static bool repeats(const struct state *state, struct repeat_check *check, struct selected selected) {
    const struct unit *unit = unit_at(state, selected.index);
    if (check->def->queue || unit->order == NONE)
        return false;
    if (unit->order != check->order) {
        check->order = unit->order;
        check->matches = order_matches(order_of_unit(state, unit), check->def);
    }
    return check->matches && (check->def->kind != THRONG_ORDER_MOVE_EACH ||
                              vec_equal(unit->point, check->def->points[selected.listed_at]));
}

static throng_vec2 end_of(const struct order *order, throng_vec2 point, throng_vec2 otherwise) {
    if (order->kind == THRONG_ORDER_MOVE)
        return vec_add(order->stages.items[order->stages.count - 1].point, point);
    return order->kind == THRONG_ORDER_MOVE_EACH ? point : otherwise;
}

// Where a unit will be when it comes to a new order.
static throng_vec2 starting_point(const struct state *state, int index, bool queued) {
    const struct unit *unit = unit_at(state, index);
    throng_vec2 point = body_position(&state->crowd, row_of(state, index));
    if (!queued || unit->order == NONE)
        return point;
    point = end_of(order_of_unit(state, unit), unit->point, point);
    for (int next = unit->queue; next != NONE; next = state->orders.errands.items[next].next)
        point = end_of(&state->orders.all.items[state->orders.errands.items[next].order],
                       state->orders.errands.items[next].point, point);
    return nearest_in_area(point, area_round(vec(0.0f, 0.0f), 2.0f * THRONG_MAX_MAP_SIDE));
}

// Sizes with slots of their own must sort themselves out at the goal. Those of the commonest size class
// share the largest of their slots instead, unless that would leave the gathering too loose.
static float shared_slot_radius(const struct state *state, struct selection selection) {
    const float least_filling = 0.55f;
    struct {
        int count;
        float largest;
        double area;
    } classes[MAX_SIZE_CLASS + 1] = {0}, *commonest = classes;
    for (int i = 0; i < selection.count; i++) {
        float radius = state->crowd.bodies.radius[row_of(state, selection.items[i].index)];
        int size_class = size_class_of(radius);
        classes[size_class].largest = max_float(classes[size_class].largest, radius);
        classes[size_class].area += (double)square(radius);
        if (++classes[size_class].count > commonest->count)
            commonest = &classes[size_class];
    }
    return (float)(commonest->area / commonest->count) >= least_filling * square(commonest->largest)
               ? commonest->largest
               : 0.0f;
}

// Leaves each unit's errand point in the layout's spots.
static void plan_group(struct state *state, struct selection selection, const throng_order_def *def,
                       struct order *order) {
    const struct crowd *crowd = &state->crowd;
    throng_vec2 *points = state->layout->spots.items;
    float largest = 0.0f;
    for (int i = 0; i < selection.count; i++) {
        int index = selection.items[i].index, row = row_of(state, index);
        points[i] = def->kind == THRONG_ORDER_MOVE_EACH ? def->points[selection.items[i].listed_at]
                                                        : starting_point(state, index, def->queue);
        largest = max_float(largest, crowd->bodies.radius[row]);
        order->radius =
            max_float(order->radius, body_is(crowd, row, BODY_FLYING) ? 0.0f : crowd->bodies.radius[row]);
        if (order->match_speed && crowd->bodies.stride[row] > 0.0f)
            order->pace_limit = min_float(order->pace_limit, crowd->bodies.stride[row]);
        if (order->formation != THRONG_FORMATION_NONE)
            array_append(&order->members, index);
    }
    order->stages_measured |= order->radius == 0.0f;
    if (def->kind == THRONG_ORDER_MOVE_EACH)
        return;
    order->slot_radius = shared_slot_radius(state, selection);
    order->anchor =
        formation_offsets(order, points, selection.count, largest, state->layout->spot_order.items);
    if (def->kind == THRONG_ORDER_PATROL)
        order->stages.items[order->stages.count - 1] =
            (struct stage){area_round(order->anchor, 0.0f), .point = order->anchor};
}

static void hand_over(struct state *state, int index, int order, throng_vec2 point, bool queued) {
    struct unit *unit = unit_at(state, index);
    if (!queued || unit->order == NONE) {
        journey_cancel_all(state, index);
        state->orders.all.items[order].references++;
        journey_begin(state, index, (struct errand){order, NONE, point});
        return;
    }
    bool first_in_queue = unit->queue == NONE;
    errands_append(&state->orders, &unit->queue, order, point);
    if (order_is_endless(order_of_unit(state, unit)))
        journey_end(state, index, THRONG_END_CANCELLED);
    else if (first_in_queue && unit_is(unit, UNIT_UNDER_WAY) &&
             destination_of(state, unit)->key.kind != DESTINATION_TARGET)
        journey_rejoin(state, index); // its goal is now a point to pass
}

static bool reserve(struct state *state, struct selection selection, const throng_order_def *def) {
    int64_t events = def->kind == THRONG_ORDER_STOP ? selection.count : 0;
    for (int i = 0; i < selection.count; i++)
        events += journey_event_bound(state, selection.items[i].index);
    return events <= INT32_MAX && events_reserve(&state->events, state->memory, (int)events) &&
           pool_reserve(state->memory, &state->orders.errands, &state->orders.vacant_errands,
                        def->queue ? selection.count : 0) &&
           array_reserve(state->memory, &state->layout->spots, selection.count) &&
           array_reserve(state->memory, &state->layout->spot_order,
                         def->formation == THRONG_FORMATION_NONE ? 0 : selection.count);
}

static bool target_exists(const struct state *state, const throng_order_def *def) {
    throng_rect rect;
    if (def->kind != THRONG_ORDER_FOLLOW && def->kind != THRONG_ORDER_APPROACH)
        return true;
    if (def->target_unit.generation != 0)
        return roster_find(&state->roster, def->target_unit) != NONE;
    return terrain_find_building(state->ground.terrain, def->target_building, &rect);
}

throng_result apply_order(struct state *state, struct selection selection, const throng_order_def *def,
                          throng_receipt *receipt) {
    if (!target_exists(state, def))
        return refuse(receipt, THRONG_STALE_ID, "the order's target does not exist");
    struct repeat_check check = {def, NONE, false};
    bool all_repeat = true;
    for (int i = 0; i < selection.count && all_repeat; i++)
        all_repeat = repeats(state, &check, selection.items[i]);
    int order = NONE;
    if (!reserve(state, selection, def) ||
        (!all_repeat && (order = orders_add(&state->orders, state->memory, def, selection.count)) == NONE))
        return THRONG_OUT_OF_MEMORY;
    receipt->order.number = state->orders.all.items[all_repeat ? check.order : order].number;
    if (!all_repeat)
        plan_group(state, selection, def, &state->orders.all.items[order]);
    check.order = NONE;
    for (int i = 0; i < selection.count; i++)
        if (all_repeat || repeats(state, &check, selection.items[i]))
            journey_cancel_queue(state, selection.items[i].index);
        else
            hand_over(state, selection.items[i].index, order, state->layout->spots.items[i], def->queue);
    if (!all_repeat)
        orders_release(&state->orders, order);
    return THRONG_OK;
}
