// Whether the tables of a state fit together. A snapshot leaves out every count and owner that follows
// from the units, and they are worked out here once the units are known to be sound.
#include "world/state.h"

static bool order_is_sound(const struct state *state, int index) {
    if (index < 0 || index >= state->orders.all.count)
        return false;
    const struct order *order = &state->orders.all.items[index];
    return order->number != 0 &&
           (order->formation == THRONG_FORMATION_NONE || order->kind == THRONG_ORDER_MOVE) &&
           (order->stages_measured || order->stages.count > 1);
}

static bool suits_order(const struct destination *destination, const struct order *order) {
    bool has_target = order->kind == THRONG_ORDER_FOLLOW || order->kind == THRONG_ORDER_APPROACH;
    return has_target == (destination->key.kind == DESTINATION_TARGET) &&
           (destination->key.kind != DESTINATION_AREAS || order->kind == THRONG_ORDER_NEAREST);
}

static bool destination_is_sound(const struct state *state, const struct unit *unit, int row) {
    if (unit->destination == NONE)
        return unit->slot == NONE && unit->path == NONE && !unit_is(unit, UNIT_UNDER_WAY | UNIT_HAS_PLACE);
    if (unit->destination >= state->destinations.all.count)
        return false;
    const struct destination *destination = destination_of(state, unit);
    bool travels = unit_is(unit, UNIT_UNDER_WAY);
    return destination->priority > 0 && destination->key.flying == body_is(&state->crowd, row, BODY_FLYING) &&
           size_class_of(destination->radius) == size_class_of(state->crowd.bodies.radius[row]) &&
           unit->slot < destination->slots.all.count &&
           (unit->slot == NONE || unit_is(unit, UNIT_HAS_PLACE)) && unit->path < state->paths.all.count &&
           (unit->path == NONE || (travels && !destination->key.flying)) &&
           (!travels || (unit->order != NONE && suits_order(destination, order_of_unit(state, unit))));
}

static bool orders_are_sound(const struct state *state, const struct unit *unit, int row) {
    if (unit->order == NONE)
        return unit->queue == NONE && !body_is(&state->crowd, row, BODY_HOLDING);
    if (!order_is_sound(state, unit->order))
        return false;
    const struct order *order = order_of_unit(state, unit);
    int steps = 0;
    for (int next = unit->queue; next != NONE; next = state->orders.errands.items[next].next)
        if (next >= state->orders.errands.count || steps++ > state->orders.errands.count ||
            !order_is_sound(state, state->orders.errands.items[next].order))
            return false;
    return order->kind != THRONG_ORDER_STOP &&
           (order->kind == THRONG_ORDER_HOLD) == body_is(&state->crowd, row, BODY_HOLDING) &&
           unit->stage < max_int(order->stages.count, 1);
}

static bool units_are_sound(const struct state *state) {
    for (int index = 0; index < state->roster.units.count; index++) {
        const struct unit *unit = unit_at(state, index);
        int row = row_of(state, index);
        if (unit_is(unit, UNIT_ALIVE) != (row != NOBODY))
            return false;
        if (row != NOBODY && (unit->generation == 0 || !orders_are_sound(state, unit, row) ||
                              !destination_is_sound(state, unit, row)))
            return false;
    }
    return true;
}

// Each errand that is in use must be in exactly one queue. `seen` has a zero for each.
static bool errands_are_sound(const struct state *state, uint8_t *seen) {
    for (int index = 0; index < state->roster.units.count; index++)
        for (int next = unit_at(state, index)->queue; next != NONE;
             next = state->orders.errands.items[next].next)
            if (seen[next]++)
                return false;
    for (int i = 0; i < state->orders.errands.count; i++)
        if (seen[i] != (state->orders.errands.items[i].order != NONE))
            return false;
    return true;
}

static bool fields_are_sound(const struct state *state) {
    const struct destination *first = state->destinations.all.items,
                             *end = array_end(&state->destinations.all);
    for (const struct destination *destination = first; destination < end; destination++) {
        if (destination->members == 0 || destination->field == NO_FIELD)
            continue;
        int holders = 0;
        for (const struct destination *other = first; other < end; other++)
            holders += other->members > 0 && other->field == destination->field;
        if (destination->travellers == 0 || holders != flow_references(state->flow, destination->field))
            return false;
    }
    return true;
}

static void count_unit(const struct state *state, const struct unit *unit) {
    if (unit->order != NONE)
        order_of_unit(state, unit)->references++;
    for (int next = unit->queue; next != NONE; next = state->orders.errands.items[next].next)
        state->orders.all.items[state->orders.errands.items[next].order].references++;
    if (unit->destination != NONE) {
        destination_of(state, unit)->members++;
        destination_of(state, unit)->travellers += unit_is(unit, UNIT_UNDER_WAY);
    }
}

static bool claim_holdings(struct state *state, int index) {
    const struct unit *unit = unit_at(state, index);
    if (unit->slot != NONE) {
        struct slots *slots = &destination_of(state, unit)->slots;
        if (slots->all.items[unit->slot].owner != NOBODY)
            return false;
        slots_set_owner(slots, unit->slot, index);
    }
    if (unit->path == NONE)
        return true;
    bool vacant = state->paths.all.items[unit->path].owner == NONE;
    state->paths.all.items[unit->path].owner = index;
    return vacant;
}

bool state_link(struct state *state, uint8_t *seen) {
    if (!units_are_sound(state) || !errands_are_sound(state, seen))
        return false;
    for (int index = 0; index < state->roster.units.count; index++) {
        count_unit(state, unit_at(state, index));
        if (!claim_holdings(state, index))
            return false;
    }
    orders_find_vacant(&state->orders);
    destinations_link(&state->destinations);
    unit_paths_find_vacant(&state->paths);
    return fields_are_sound(state);
}

static bool holdings_are_sound(const struct state *state) {
    int64_t balance = 0;
    for (int index = 0; index < state->roster.units.count; index++) {
        const struct unit *unit = unit_at(state, index);
        if ((unit->slot != NONE && destination_of(state, unit)->slots.all.items[unit->slot].owner != index) ||
            (unit->path != NONE && state->paths.all.items[unit->path].owner != index))
            return false;
        balance += (unit->order != NONE) + errands_count(&state->orders, unit->queue) +
                   (unit->destination != NONE) + unit_is(unit, UNIT_UNDER_WAY) + (unit->path != NONE);
    }
    for (int i = 0; i < state->orders.all.count; i++)
        balance -= state->orders.all.items[i].references;
    for (int i = 0; i < state->destinations.all.count; i++)
        balance -= state->destinations.all.items[i].members + state->destinations.all.items[i].travellers;
    return balance == state->paths.all.count - state->paths.vacant.count;
}

const char *state_validate(const struct state *state) {
    if (!crowd_validate(&state->crowd, state->roster.units.count))
        return "crowd";
    if (!units_are_sound(state))
        return "units";
    if (!holdings_are_sound(state))
        return "orders";
    return fields_are_sound(state) && flow_validate(state->flow) ? NULL : "fields";
}
