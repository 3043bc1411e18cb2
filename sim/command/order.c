// Giving orders.
#include "base/sort.h"
#include "command/apply.h"
#include "journey/assignments.h"
#include "journey/formations.h"
#include "journey/groups.h"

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
    return check->matches && (plain_kind(check->def->kind) != THRONG_ORDER_MOVE_EACH ||
                              vec_equal(unit->own_point, check->def->points[selected.listed_at]));
}

// The last of a unit's orders that leads to a point. Its `order` is NONE if there is none.
static struct assignment last_move(const struct view *view, const struct unit *unit) {
    int entry = queue_summary(view->orders, unit->queue).last_move;
    if (entry != NONE)
        return *queued_at(view->orders, entry);
    bool moves = unit->order != NONE && order_leads_to_point(order_of(view, unit));
    return (struct assignment){moves ? unit->order : NONE, NONE, unit->own_point};
}

// Where a unit will be when it comes to a new order.
static throng_vec2 starting_point(const struct view *view, int index, bool queued) {
    struct assignment last = last_move(view, unit_at(view->units, index));
    if (!queued || last.order == NONE)
        return position_of(view->crowd, index);
    const struct order *order = order_at(view->orders, last.order);
    throng_vec2 end =
        order->kind == THRONG_ORDER_MOVE ? vec_add(order_last_point(order), last.own_point) : last.own_point;
    return nearest_in_area(end, area_round(vec(0.0f, 0.0f), 2.0f * THRONG_MAX_MAP_SIDE));
}

static int starting_level(const struct view *view, int index, bool queued) {
    const struct unit *unit = unit_at(view->units, index);
    int entry = queue_summary(view->orders, unit->queue).last;
    int last = entry == NONE ? unit->order : queued_at(view->orders, entry)->order;
    bool moves = queued && last != NONE && order_leads_to_point(order_at(view->orders, last));
    return moves ? order_at(view->orders, last)->level : body_level(view->crowd, row_of(view->crowd, index));
}

static void choose_front(struct journeys *journeys, const struct selection *selection, int order) {
    uint64_t *units = journeys->layout->spot_order.items;
    int count = 0, listed = order_at(journeys->orders, order)->front_count;
    for (; count < selection->count && selection->items[count].listed_at < listed; count++)
        units[count] = (uint64_t)selection->items[count].index;
    if (count > 0)
        sort_u64(units, count);
    for (int i = 0; i < count; i++)
        orders_add_to_front(journeys->orders, order, (int)units[i]);
}

// Leaves each unit's own point in the layout's spots.
static void plan_group(struct journeys *journeys, const struct selection *selection,
                       const throng_order_def *def, int order) {
    const struct view *view = &journeys->view;
    throng_vec2 *points = journeys->layout->spots.items;
    float largest = 0.0f;
    for (int i = 0; i < selection->count; i++) {
        int index = selection->items[i].index;
        points[i] = plain_kind(def->kind) == THRONG_ORDER_MOVE_EACH
                        ? def->points[selection->items[i].listed_at]
                        : starting_point(view, index, def->queue);
        largest = max_float(largest, type_of(view, unit_at(view->units, index))->radius);
        orders_add_member(journeys->orders, order, index);
    }
    choose_front(journeys, selection, order);
    struct order_group group = group_survey(view, order);
    if (plain_kind(def->kind) != THRONG_ORDER_MOVE_EACH) {
        struct group_shape shape = formation_offsets(view, order_at(view->orders, order), points, largest,
                                                     journeys->layout->spot_order.items);
        group.final_scale = shape.final_scale;
        orders_set_start(journeys->orders, order, shape.centre,
                         starting_level(view, selection->items[0].index, def->queue));
    }
    orders_set_group(journeys->orders, order, group);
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
    if (def->kind != THRONG_ORDER_FOLLOW && def->kind != THRONG_ORDER_APPROACH &&
        def->kind != THRONG_ORDER_ATTACK)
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
    if (all_repeat) {
        receipt->order.number = order_at(view->orders, check.order)->number;
        return THRONG_OK;
    }
    int order = reserve(journeys, selection, def)
                    ? orders_add(journeys->orders, journeys->memory, def, selection->count)
                    : NONE;
    if (order == NONE)
        return THRONG_OUT_OF_MEMORY;
    receipt->order.number = order_at(view->orders, order)->number;
    plan_group(journeys, selection, def, order);
    check.order = NONE;
    for (int i = 0; i < selection->count; i++)
        if (!repeats(view, &check, selection->items[i]))
            assignment_give(journeys, selection->items[i].index, order, journeys->layout->spots.items[i],
                            def->queue);
    orders_release(journeys->orders, journeys->memory, order);
    return THRONG_OK;
}
