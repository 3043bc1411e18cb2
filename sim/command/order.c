// Giving orders.
#include "command/apply.h"
#include "journey/assignments.h"
#include "journey/formations.h"
#include "journey/tuning.h"

// Remembers the last comparison, since a group's units mostly have one order.
struct repeat_check {
    const throng_order_def *def;
    int order; // the last one compared
    bool matches;
};

static bool repeats(const struct view *view, struct repeat_check *check, struct selected selected) {
    const struct unit *unit = unit_at(view->units, selected.index);
    if (check->def->queue || unit->order == NONE)
        return false;
    if (unit->order != check->order) {
        check->order = unit->order;
        check->matches = order_matches(order_of(view, unit), check->def);
    }
    return check->matches && (check->def->kind != THRONG_ORDER_MOVE_EACH ||
                              vec_equal(unit->own_point, check->def->points[selected.listed_at]));
}

static throng_vec2 end_of(const struct order *order, throng_vec2 own_point, throng_vec2 otherwise) {
    if (order->kind == THRONG_ORDER_MOVE)
        return vec_add(order_last_point(order), own_point);
    return order->kind == THRONG_ORDER_MOVE_EACH ? own_point : otherwise;
}

// Where a unit will be when it comes to a new order.
static throng_vec2 starting_point(const struct view *view, int index, bool queued) {
    const struct unit *unit = unit_at(view->units, index);
    throng_vec2 point = position_of(view->crowd, index);
    if (!queued || unit->order == NONE)
        return point;
    point = end_of(order_of(view, unit), unit->own_point, point);
    for (int next = unit->queue; next != NONE; next = queued_at(view->orders, next)->next)
        point = end_of(order_at(view->orders, queued_at(view->orders, next)->order),
                       queued_at(view->orders, next)->own_point, point);
    return nearest_in_area(point, area_round(vec(0.0f, 0.0f), 2.0f * THRONG_MAX_MAP_SIDE));
}

// Sizes with slots of their own must sort themselves out at the goal. Those of the commonest size class
// share the largest of their slots instead, unless that would leave the gathering too loose.
static float shared_slot_radius(const struct crowd *crowd, const struct selection *selection) {
    struct {
        int count;
        float largest;
        double area;
    } classes[MAX_SIZE_CLASS + 1] = {0}, *commonest = classes;
    for (int i = 0; i < selection->count; i++) {
        float radius = body_radius(crowd, row_of(crowd, selection->items[i].index));
        int size_class = size_class_of(radius);
        classes[size_class].largest = max_float(classes[size_class].largest, radius);
        classes[size_class].area += (double)square(radius);
        if (++classes[size_class].count > commonest->count)
            commonest = &classes[size_class];
    }
    return (float)(commonest->area / commonest->count) >= LEAST_FILLING * square(commonest->largest)
               ? commonest->largest
               : 0.0f;
}

// Leaves each unit's own point in the layout's spots.
static void plan_group(struct journeys *journeys, const struct selection *selection,
                       const throng_order_def *def, int order_index) {
    const struct crowd *crowd = journeys->crowd;
    const struct order *order = order_at(journeys->orders, order_index);
    throng_vec2 *points = journeys->layout->spots.items;
    struct order_group group = order->group;
    struct group_shape shape = {.final_scale = 1.0f};
    float largest = 0.0f;
    for (int i = 0; i < selection->count; i++) {
        int index = selection->items[i].index, row = row_of(crowd, index);
        points[i] = def->kind == THRONG_ORDER_MOVE_EACH ? def->points[selection->items[i].listed_at]
                                                        : starting_point(&journeys->view, index, def->queue);
        largest = max_float(largest, body_radius(crowd, row));
        group.radius =
            max_float(group.radius, body_is(crowd, row, BODY_FLYING) ? 0.0f : body_radius(crowd, row));
        if (order->match_speed && body_stride(crowd, row) > 0.0f)
            group.pace_limit = min_float(group.pace_limit, body_stride(crowd, row));
        if (order->formation != THRONG_FORMATION_NONE)
            orders_add_member(journeys->orders, order_index, index);
    }
    if (def->kind != THRONG_ORDER_MOVE_EACH) {
        group.slot_radius = shared_slot_radius(crowd, selection);
        shape =
            formation_offsets(order, points, selection->count, largest, journeys->layout->spot_order.items);
    }
    group.final_scale = shape.final_scale;
    orders_set_group(journeys->orders, order_index, group, shape.centre);
}

static bool reserve(struct journeys *journeys, const struct selection *selection,
                    const throng_order_def *def) {
    struct memory *memory = journeys->memory;
    int64_t events = def->kind == THRONG_ORDER_STOP ? selection->count : 0;
    for (int i = 0; i < selection->count; i++)
        events += assignment_count(&journeys->view, selection->items[i].index);
    return events <= INT32_MAX && events_reserve(journeys->events, memory, (int)events) &&
           queue_reserve(journeys->orders, memory, def->queue ? selection->count : 0) &&
           array_reserve(memory, &journeys->layout->spots, selection->count) &&
           array_reserve(memory, &journeys->layout->spot_order,
                         def->formation == THRONG_FORMATION_NONE ? 0 : selection->count);
}

static bool target_exists(const struct view *view, const throng_order_def *def) {
    throng_rect rect;
    if (def->kind != THRONG_ORDER_FOLLOW && def->kind != THRONG_ORDER_APPROACH)
        return true;
    if (def->target_unit.generation != 0)
        return units_find(view->units, def->target_unit) != NONE;
    return terrain_find_building(view->terrain, def->target_building, &rect);
}

throng_result apply_order(struct journeys *journeys, const struct selection *selection,
                          const throng_order_def *def, throng_receipt *receipt) {
    const struct view *view = &journeys->view;
    if (!target_exists(view, def))
        return refuse(receipt, THRONG_STALE_ID, "the order's target does not exist");
    struct repeat_check check = {def, NONE, false};
    bool all_repeat = true;
    for (int i = 0; i < selection->count && all_repeat; i++)
        all_repeat = repeats(view, &check, selection->items[i]);
    int order = NONE;
    if (!reserve(journeys, selection, def) ||
        (!all_repeat &&
         (order = orders_add(journeys->orders, journeys->memory, def, selection->count)) == NONE))
        return THRONG_OUT_OF_MEMORY;
    receipt->order.number = order_at(view->orders, all_repeat ? check.order : order)->number;
    if (!all_repeat)
        plan_group(journeys, selection, def, order);
    check.order = NONE;
    for (int i = 0; i < selection->count; i++)
        if (all_repeat || repeats(view, &check, selection->items[i]))
            assignments_cancel_queue(journeys, selection->items[i].index);
        else
            assignment_give(journeys, selection->items[i].index, order, journeys->layout->spots.items[i],
                            def->queue);
    if (!all_repeat)
        orders_release(journeys->orders, order);
    return THRONG_OK;
}
