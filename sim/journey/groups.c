#include "journey/groups.h"

#include "journey/tuning.h"

struct size_tally {
    int count;
    float largest;
    double area;
};

// Sizes with slots of their own must sort themselves out at the goal. Those of the commonest size class
// share the largest of their slots instead, unless that would leave the gathering too loose.
static float shared_slot_radius(const struct size_tally *commonest) {
    bool fills = commonest->count > 0 &&
                 (float)(commonest->area / commonest->count) >= LEAST_FILLING * square(commonest->largest);
    return fills ? commonest->largest : 0.0f;
}

struct order_group group_survey(const struct view *view, int order_index) {
    const struct order *order = order_at(view->orders, order_index);
    struct size_tally sizes[MAX_SIZE_CLASS + 1] = {0}, *commonest = sizes;
    struct order_group group = {.final_scale = order->group.final_scale};
    for (int i = 0; i < order->members.count; i++) {
        const throng_unit_def *type = type_of(view, unit_at(view->units, order->members.items[i]));
        struct size_tally *size = &sizes[size_class_of(type->radius)];
        size->largest = max_float(size->largest, type->radius);
        size->area += (double)square(type->radius);
        commonest = ++size->count > commonest->count ? size : commonest;
        group.radius = max_float(group.radius, type->flying ? 0.0f : type->radius);
    }
    group.slot_radius = order->kind == THRONG_ORDER_MOVE_EACH || order->formation != THRONG_FORMATION_NONE
                            ? 0.0f
                            : shared_slot_radius(commonest);
    return group;
}

void groups_note_speed(struct orders *orders, const struct unit *unit) {
    if (unit->order != NONE)
        orders_forget_pace(orders, unit->order);
    for (int next = unit->queue; next != NONE; next = queued_at(orders, next)->next)
        orders_forget_pace(orders, queued_at(orders, next)->order);
}

// Nobody waits for one who cannot move at all.
static float slowest_stride(const struct view *view, int order) {
    const struct int_list *members = &order_at(view->orders, order)->members;
    float slowest = INFINITY;
    for (int i = 0; i < members->count; i++) {
        const struct unit *unit = unit_at(view->units, members->items[i]);
        bool has_it = unit->order == order || queue_still_has(view->orders, unit->queue, order);
        float stride = has_it ? stride_of(view, unit) : 0.0f;
        slowest = stride > 0.0f ? min_float(slowest, stride) : slowest;
    }
    return slowest;
}

void groups_match_speeds(const struct view *view, struct orders *orders) {
    for (int i = 0; orders->any_pace_stale && i < orders_limit(orders); i++)
        if (order_at(orders, i)->references > 0 && order_at(orders, i)->pace_stale)
            orders_set_pace_limit(orders, i, slowest_stride(view, i));
    orders_note_paces_fresh(orders);
}

bool groups_rebuild(const struct view *view, struct orders *orders, struct memory *memory) {
    for (int i = 0; i < orders_limit(orders); i++)
        if (!orders_reserve_members(orders, memory, i, order_at(orders, i)->references))
            return false;
    for (int index = 0; index < units_limit(view->units); index++) {
        const struct unit *unit = unit_at(view->units, index);
        if (unit->order != NONE)
            orders_add_member(orders, unit->order, index);
        for (int next = unit->queue; next != NONE; next = queued_at(orders, next)->next)
            orders_add_member(orders, queued_at(orders, next)->order, index);
    }
    for (int i = 0; i < orders_limit(orders); i++)
        if (order_at(orders, i)->references > 0)
            orders_set_group(orders, i, group_survey(view, i));
    return true;
}
