#include "world/validate.h"

static bool order_is_sound(const struct view *view, int index) {
    if (index < 0 || index >= orders_limit(view->orders))
        return false;
    const struct order *order = order_at(view->orders, index);
    return order->number != 0 &&
           (order->formation == THRONG_FORMATION_NONE || order->kind == THRONG_ORDER_MOVE) &&
           (order->stages_measured || order->stages.count > 1);
}

static bool suits_order(const struct destination *destination, const struct order *order) {
    return order_has_target(order) == (destination->key.kind == DESTINATION_TARGET) &&
           (destination->key.kind != DESTINATION_AREAS || order->kind == THRONG_ORDER_NEAREST);
}

static bool destination_is_sound(const struct view *view, const struct unit *unit, int row) {
    if (unit->destination == NONE)
        return unit->slot == NONE && unit->path == NONE && !unit_is_under_way(unit) && !unit_has_place(unit);
    if (unit->destination >= destinations_limit(view->destinations))
        return false;
    const struct destination *destination = destination_of(view, unit);
    bool travels = unit_is_under_way(unit);
    return destination->priority > 0 && destination->key.flying == body_is(view->crowd, row, BODY_FLYING) &&
           size_class_of(destination->radius) == size_class_of(body_radius(view->crowd, row)) &&
           unit->slot < slots_count(&destination->slots) && (unit->slot == NONE || unit_has_place(unit)) &&
           unit->path < paths_limit(view->paths) &&
           (unit->path == NONE || (travels && !destination->key.flying)) &&
           (!travels || (unit->order != NONE && suits_order(destination, order_of(view, unit))));
}

static bool orders_are_sound(const struct view *view, const struct unit *unit, int row) {
    if (unit->order == NONE)
        return unit->queue == NONE && !body_is(view->crowd, row, BODY_HOLDING);
    if (!order_is_sound(view, unit->order))
        return false;
    const struct order *order = order_of(view, unit);
    int steps = 0;
    for (int next = unit->queue; next != NONE; next = queued_at(view->orders, next)->next)
        if (next >= queued_limit(view->orders) || steps++ > queued_limit(view->orders) ||
            !order_is_sound(view, queued_at(view->orders, next)->order))
            return false;
    return order->kind != THRONG_ORDER_STOP &&
           (order->kind == THRONG_ORDER_HOLD) == body_is(view->crowd, row, BODY_HOLDING) &&
           unit->stage < max_int(order->stages.count, 1);
}

static bool units_are_sound(const struct view *view) {
    for (int index = 0; index < units_limit(view->units); index++) {
        const struct unit *unit = unit_at(view->units, index);
        int row = row_of(view->crowd, index);
        if (unit_is_alive(unit) != (row != NOBODY))
            return false;
        if (row != NOBODY && (unit->generation == 0 || !orders_are_sound(view, unit, row) ||
                              !destination_is_sound(view, unit, row)))
            return false;
    }
    return true;
}

// Each queued order that is in use must be in exactly one queue. `seen` has a zero for each.
static bool queues_are_sound(const struct view *view, uint8_t *seen) {
    for (int index = 0; index < units_limit(view->units); index++)
        for (int next = unit_at(view->units, index)->queue; next != NONE;
             next = queued_at(view->orders, next)->next)
            if (seen[next]++)
                return false;
    for (int i = 0; i < queued_limit(view->orders); i++)
        if (seen[i] != (queued_at(view->orders, i)->order != NONE))
            return false;
    return true;
}

static bool fields_are_sound(const struct destinations *destinations, const struct flow *flow) {
    for (int i = 0; i < destinations_limit(destinations); i++) {
        const struct destination *destination = destination_at(destinations, i);
        if (destination->members == 0 || destination->field == NO_FIELD)
            continue;
        int holders = 0;
        for (int other = 0; other < destinations_limit(destinations); other++)
            holders += destination_at(destinations, other)->members > 0 &&
                       destination_at(destinations, other)->field == destination->field;
        if (destination->travellers == 0 || holders != flow_references(flow, destination->field))
            return false;
    }
    return true;
}

static void count_unit(struct orders *orders, struct destinations *destinations, const struct unit *unit) {
    if (unit->order != NONE)
        orders_retain(orders, unit->order);
    for (int next = unit->queue; next != NONE; next = queued_at(orders, next)->next)
        orders_retain(orders, queued_at(orders, next)->order);
    if (unit->destination != NONE)
        destinations_add_member(destinations, unit->destination);
    if (unit_is_under_way(unit))
        destinations_add_traveller(destinations, unit->destination);
}

static bool claim_holdings(struct destinations *destinations, struct paths *paths, const struct unit *unit,
                           int index) {
    if (unit->slot != NONE) {
        if (slot_at(&destination_at(destinations, unit->destination)->slots, unit->slot).owner != NOBODY)
            return false;
        destinations_set_slot_owner(destinations, unit->destination, unit->slot, index);
    }
    return unit->path == NONE || paths_claim(paths, unit->path, index);
}

bool tables_link(struct journeys *journeys, uint8_t *seen) {
    const struct view *view = &journeys->view;
    if (!units_are_sound(view) || !queues_are_sound(view, seen))
        return false;
    for (int index = 0; index < units_limit(view->units); index++) {
        count_unit(journeys->orders, journeys->destinations, unit_at(view->units, index));
        if (!claim_holdings(journeys->destinations, journeys->paths, unit_at(view->units, index), index))
            return false;
    }
    orders_find_vacant(journeys->orders);
    destinations_link(journeys->destinations);
    paths_find_vacant(journeys->paths);
    return fields_are_sound(view->destinations, view->flow);
}

static bool holdings_are_sound(const struct view *view) {
    int64_t balance = 0;
    for (int index = 0; index < units_limit(view->units); index++) {
        const struct unit *unit = unit_at(view->units, index);
        if ((unit->slot != NONE && slot_at(&destination_of(view, unit)->slots, unit->slot).owner != index) ||
            (unit->path != NONE && path_at(view->paths, unit->path)->owner != index))
            return false;
        balance += (unit->order != NONE) + queue_length(view->orders, unit->queue) +
                   (unit->destination != NONE) + unit_is_under_way(unit) + (unit->path != NONE);
    }
    for (int i = 0; i < orders_limit(view->orders); i++)
        balance -= order_at(view->orders, i)->references;
    for (int i = 0; i < destinations_limit(view->destinations); i++)
        balance -= destination_at(view->destinations, i)->members +
                   destination_at(view->destinations, i)->travellers;
    return balance == paths_count(view->paths);
}

const char *tables_validate(const struct view *view) {
    if (!crowd_validate(view->crowd, units_limit(view->units)))
        return "crowd";
    if (!units_are_sound(view))
        return "units";
    if (!holdings_are_sound(view))
        return "orders";
    return fields_are_sound(view->destinations, view->flow) && flow_validate(view->flow) ? NULL : "fields";
}
