#include "world/validate.h"

#include "flow/flow_copy.h"
#include "journey/phases.h"

static bool names_order(const struct orders *orders, int index) {
    return index >= 0 && index < orders_limit(orders) && order_at(orders, index)->number != 0;
}

static bool orders_are_sound(const struct orders *orders, const struct unit *unit) {
    if (unit->order == NONE)
        return unit->queue == NONE;
    if (!names_order(orders, unit->order))
        return false;
    int steps = 0;
    for (int next = unit->queue; next != NONE; next = queued_at(orders, next)->next)
        if (next >= queued_limit(orders) || steps++ > queued_limit(orders) ||
            !names_order(orders, queued_at(orders, next)->order))
            return false;
    const struct order *order = order_at(orders, unit->order);
    return order->kind != THRONG_ORDER_STOP &&
           (unit->stage < max_int(order->stages.count, 1) ||
            (unit->stage == NO_AREA_CHOSEN && order->kind == THRONG_ORDER_NEAREST));
}

static bool lasting_is_sound(const struct units *units, const struct types *types,
                             const struct orders *orders) {
    for (int index = 0; index < units_limit(units); index++) {
        const struct unit *unit = unit_at(units, index);
        if (unit_is_alive(unit) &&
            (unit->generation == 0 || unit->type >= types_limit(types) ||
             type_at(types, unit->type)->radius == 0.0f || !orders_are_sound(orders, unit)))
            return false;
    }
    return true;
}

// Each queued order that is in use must be in exactly one queue.
static bool queues_are_sound(const struct units *units, const struct orders *orders, uint8_t *seen) {
    for (int index = 0; index < units_limit(units); index++)
        for (int next = unit_at(units, index)->queue; next != NONE; next = queued_at(orders, next)->next)
            if (seen[next]++)
                return false;
    for (int i = 0; i < queued_limit(orders); i++)
        if (seen[i] != (queued_at(orders, i)->order != NONE))
            return false;
    return true;
}

bool lasting_can_link(const struct units *units, const struct types *types, const struct orders *orders,
                      uint8_t *seen) {
    return lasting_is_sound(units, types, orders) && queues_are_sound(units, orders, seen);
}

void link_lasting(const struct units *units, struct types *types, struct orders *orders) {
    for (int index = 0; index < units_limit(units); index++) {
        const struct unit *unit = unit_at(units, index);
        if (unit_is_alive(unit))
            types_retain(types, unit->type);
        if (unit->order != NONE)
            orders_retain(orders, unit->order);
        for (int next = unit->queue; next != NONE; next = queued_at(orders, next)->next)
            orders_retain(orders, queued_at(orders, next)->order);
    }
    types_find_vacant(types);
    orders_find_vacant(orders);
}

bool ground_suits_units(const struct view *view) {
    for (int i = 0; i < types_limit(view->types); i++)
        if (!terrain_has_class(view->terrain, type_at(view->types, i)->movement_class))
            return false;
    for (int i = 0; i < crossings_count(view->crossings); i++)
        if (!unit_is_alive(unit_at(view->units, crossing_at(view->crossings, i).unit)))
            return false;
    return true;
}

static bool suits_order(const struct destination *destination, const struct unit *unit,
                        const struct order *order) {
    return order_has_target(order) == (destination->key.kind == DESTINATION_TARGET) &&
           (destination->key.kind == DESTINATION_AREAS) == (unit->stage == NO_AREA_CHOSEN);
}

static bool destination_is_sound(const struct view *view, const struct unit *unit) {
    if (unit->destination == NONE || unit->destination >= destinations_limit(view->destinations))
        return unit->destination == NONE;
    const struct destination *destination = destination_of(view, unit);
    const throng_unit_def *type = type_of(view, unit);
    struct footing footing = body_footing(view->crowd, row_of(view->crowd, unit_index(view->units, unit)));
    return is_same_footing(on_level(destination->key.footing, footing.level), footing) &&
           destination->priority > 0 && destination->key.flying == type->flying &&
           size_class_of(destination->radius) == size_class_of(type->radius) &&
           unit->slot < slots_count(&destination->slots) && unit->path < paths_limit(view->paths) &&
           (!unit_is_under_way(unit) || suits_order(destination, unit, order_of(view, unit)));
}

static bool body_suits_unit(const struct view *view, const struct unit *unit, int row) {
    struct body_def def = body_def_of(view, unit, body_level(view->crowd, row));
    struct footing footing = body_footing(view->crowd, row);
    if (footing.gates == GATES_SHUT) // the next step takes it to its team's first gate
        def.footing.gates = GATES_SHUT;
    return body_radius(view->crowd, row) == def.radius && body_stride(view->crowd, row) == def.stride &&
           body_side(view->crowd, row) == def.side &&
           body_is_solid(view->crowd, row) == (!def.ghost && !unit_is_off_map(unit)) &&
           is_same_footing(footing, def.footing) && body_is(view->crowd, row, BODY_FLYING) == def.flying;
}

// Gives null, or the name of what is not sound.
static const char *working_fault(const struct view *view) {
    for (int index = 0; index < units_limit(view->units); index++) {
        const struct unit *unit = unit_at(view->units, index);
        int row = row_of(view->crowd, index);
        if (unit_is_alive(unit) != (row != NOBODY) || (row != NOBODY && !body_suits_unit(view, unit, row)))
            return "bodies";
        if (row != NOBODY && !phase_validate(view, index))
            return "phases";
        if (!destination_is_sound(view, unit))
            return "destinations";
    }
    return NULL;
}

bool fields_are_sound(const struct destinations *destinations, const struct flow *flow) {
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

static bool claim_holdings(struct destinations *destinations, struct paths *paths, const struct unit *unit,
                           int index) {
    if (unit->slot != NONE) {
        if (slot_at(&destination_at(destinations, unit->destination)->slots, unit->slot).owner != NOBODY)
            return false;
        destinations_set_slot_owner(destinations, unit->destination, unit->slot, index);
    }
    return unit->path == NONE || paths_claim(paths, unit->path, index);
}

bool working_can_link(const struct view *view) {
    return !working_fault(view);
}

bool link_working(const struct units *units, struct destinations *destinations, struct paths *paths) {
    for (int index = 0; index < units_limit(units); index++) {
        const struct unit *unit = unit_at(units, index);
        if (unit->destination != NONE)
            destinations_add_member(destinations, unit->destination);
        if (unit_is_under_way(unit))
            destinations_add_traveller(destinations, unit->destination);
        if (!claim_holdings(destinations, paths, unit, index))
            return false;
    }
    destinations_link(destinations);
    paths_find_vacant(paths);
    return true;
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
    if (!lasting_is_sound(view->units, view->types, view->orders))
        return "units";
    const char *fault = working_fault(view);
    if (fault)
        return fault;
    if (!holdings_are_sound(view))
        return "orders";
    return fields_are_sound(view->destinations, view->flow) && flow_validate(view->flow) &&
                   flow_copies_validate(view->flow)
               ? NULL
               : "fields";
}
