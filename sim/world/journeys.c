#include "world/journeys.h"

#include "base/hash.h"
#include "terrain/regions.h"
#include "world/targets.h"

// The most that a course can ask of a body, which it loses with its order.
static const int COURSE_FLAGS =
    BODY_ORDERED | BODY_HOLDING | BODY_DRIVEN | BODY_PLACING | BODY_STALLED | BODY_INSISTS | BODY_WAY;

int journey_event_bound(const struct state *state, int index) {
    const struct unit *unit = unit_at(state, index);
    return (unit->order != NONE) + errands_count(&state->orders, unit->queue);
}

throng_event *journey_report(struct state *state, int index, throng_event_kind kind) {
    const struct unit *unit = unit_at(state, index);
    struct event_list *events = &state->events.gathering;
    array_append(events, (throng_event){
                             .kind = kind,
                             .unit = roster_id(&state->roster, index),
                             .order = {unit->order == NONE ? 0 : order_of_unit(state, unit)->number},
                             .user_data = unit->user_data,
                         });
    return &events->items[events->count - 1];
}

void journey_prompt(struct state *state, int index) {
    crowd_wake(&state->crowd, row_of(state, index), BODY_GUIDED, BODY_WAIT);
}

void journey_give_up_place(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    if (unit->slot != NONE)
        slots_set_owner(&destination_of(state, unit)->slots, unit->slot, NOBODY);
    unit->slot = NONE;
    unit_change(unit, 0, UNIT_HAS_PLACE | UNIT_SIGHTED | UNIT_OWN_PATH | UNIT_RETURNING);
}

static void stop_travelling(struct state *state, struct unit *unit) {
    unit_paths_drop(&state->paths, &unit->path);
    if (unit_is(unit, UNIT_UNDER_WAY)) {
        struct destination *destination = destination_of(state, unit);
        if (--destination->travellers == 0 && destination->field != NO_FIELD) {
            flow_release(state->flow, destination->field);
            destination->field = NO_FIELD;
        }
    }
    unit_change(unit, 0,
                UNIT_UNDER_WAY | UNIT_SIGHTED | UNIT_OWN_PATH | UNIT_ON_FIELD | UNIT_PLANNING |
                    UNIT_IN_RANGE | UNIT_RETURNING);
}

void journey_leave_destination(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    stop_travelling(state, unit);
    journey_give_up_place(state, index);
    if (unit->destination != NONE)
        destinations_remove_member(&state->destinations, state->memory, unit->destination);
    unit->destination = NONE;
}

void journey_rejoin(struct state *state, int index) {
    stop_travelling(state, unit_at(state, index));
    journey_prompt(state, index);
}

static void halt(struct state *state, int index) {
    struct crowd *crowd = &state->crowd;
    int row = row_of(state, index);
    body_set_course(crowd, row, body_facing(crowd, row), 0.0f);
    if (!body_is(crowd, row, BODY_HANDLED))
        body_set_velocity(crowd, row, vec(0.0f, 0.0f));
    crowd->bodies.remaining[row] = 0.0f;
    state->overlay.holders_changed |= body_is(crowd, row, BODY_HOLDING);
    crowd_wake(crowd, row, BODY_GUIDED | BODY_WAIT, COURSE_FLAGS);
}

static void close_order(struct state *state, int index, throng_end_reason reason) {
    struct unit *unit = unit_at(state, index);
    throng_event *event = journey_report(state, index, THRONG_EVENT_ORDER_ENDED);
    event->reason = reason;
    if (reason == THRONG_END_BLOCKED && unit->destination != NONE)
        event->blocker = destination_of(state, unit)->barred_by;
    stop_travelling(state, unit);
    orders_release(&state->orders, unit->order);
    unit->order = NONE;
}

static void take_errand(struct state *state, int index, struct errand errand) {
    struct unit *unit = unit_at(state, index);
    struct crowd *crowd = &state->crowd;
    int row = row_of(state, index);
    unit->order = errand.order;
    unit->point = errand.point;
    unit->stage = 0;
    unit->returns = 0;
    unit_change(unit, 0, UNIT_CHOSE_AREA | UNIT_FUNNELLED | UNIT_RETURNING);
    state->overlay.holders_changed |= body_is(crowd, row, BODY_HOLDING);
    crowd_wake(crowd, row, BODY_ORDERED | BODY_GUIDED, COURSE_FLAGS | BODY_WAIT);
}

static void stand(struct state *state, int index, bool holding) {
    int row = row_of(state, index);
    journey_leave_destination(state, index);
    halt(state, index);
    state->crowd.bodies.priority[row] = INT32_MAX;
    if (!holding)
        return;
    body_set_velocity(&state->crowd, row, vec(0.0f, 0.0f));
    crowd_wake(&state->crowd, row, BODY_HOLDING, 0);
    state->overlay.holders_changed = true;
}

// Orders that end at once are worked through here, one after another.
void journey_begin(struct state *state, int index, struct errand errand) {
    struct unit *unit = unit_at(state, index);
    for (;; errand = errands_pop(&state->orders, &unit->queue)) {
        take_errand(state, index, errand);
        const struct order *order = order_of_unit(state, unit);
        bool stops = order->kind == THRONG_ORDER_STOP;
        if (stops || order->kind == THRONG_ORDER_HOLD)
            stand(state, index, !stops);
        if (!stops && !(order_is_endless(order) && unit->queue != NONE))
            return;
        close_order(state, index, stops ? THRONG_END_ARRIVED : THRONG_END_CANCELLED);
        if (unit->queue == NONE)
            return;
    }
}

void journey_end(struct state *state, int index, throng_end_reason reason) {
    struct unit *unit = unit_at(state, index);
    close_order(state, index, reason);
    if (unit->queue != NONE)
        journey_begin(state, index, errands_pop(&state->orders, &unit->queue));
    else if (reason == THRONG_END_BLOCKED || reason == THRONG_END_TARGET_LOST)
        stand(state, index, false);
    else if (reason != THRONG_END_CANCELLED)
        halt(state, index);
}

void journey_cancel_queue(struct state *state, int index) {
    for (struct unit *unit = unit_at(state, index); unit->queue != NONE;) {
        int order = errands_pop(&state->orders, &unit->queue).order;
        throng_event *event = journey_report(state, index, THRONG_EVENT_ORDER_ENDED);
        event->reason = THRONG_END_CANCELLED;
        event->order.number = state->orders.all.items[order].number;
        orders_release(&state->orders, order);
    }
}

void journey_cancel_all(struct state *state, int index) {
    if (unit_at(state, index)->order != NONE)
        close_order(state, index, THRONG_END_CANCELLED);
    journey_cancel_queue(state, index);
}

struct wish {
    struct destination_key key;
    throng_vec2 point;
    float radius;
};

// A unit that is to stand next must first take its place.
static bool goes_on_after(const struct state *state, const struct unit *unit) {
    if (unit->queue == NONE)
        return false;
    throng_order_kind next = state->orders.all.items[state->orders.errands.items[unit->queue].order].kind;
    return next != THRONG_ORDER_HOLD && next != THRONG_ORDER_STOP;
}

static struct wish wish_of(const struct state *state, const struct unit *unit, int row) {
    const struct order *order = order_of_unit(state, unit);
    struct wish wish = {{DESTINATION_GATHER, 0, order->planner, body_team(&state->crowd, row),
                         body_is(&state->crowd, row, BODY_FLYING)},
                        unit->point,
                        state->crowd.bodies.radius[row]};
    if (size_class_of(order->slot_radius) == size_class_of(wish.radius))
        wish.radius = max_float(wish.radius, order->slot_radius);
    if (order->kind == THRONG_ORDER_FOLLOW || order->kind == THRONG_ORDER_APPROACH) {
        wish.key.kind = DESTINATION_TARGET;
        wish.key.tag = target_tag(order);
        return wish;
    }
    if (order->kind != THRONG_ORDER_MOVE_EACH)
        wish.point = order->stages.items[unit->stage].point;
    if (order->kind == THRONG_ORDER_NEAREST && !unit_is(unit, UNIT_CHOSE_AREA))
        wish.key.kind = DESTINATION_AREAS;
    else if (order->kind == THRONG_ORDER_PATROL || goes_on_after(state, unit) ||
             (order->kind == THRONG_ORDER_MOVE && unit->stage + 1 < order->stages.count))
        wish.key.kind = DESTINATION_PASS;
    else if (order->formation != THRONG_FORMATION_NONE)
        wish.key.kind = DESTINATION_FORMATION;
    wish.key.tag = wish.key.kind == DESTINATION_AREAS ? order->number
                                                      : hash_point(0, vec_add(wish.point, vec(0.0f, 0.0f)));
    return wish;
}

throng_vec2 nearest_standing_place(const struct terrain *terrain, float radius, int region,
                                   throng_vec2 point) {
    if (region != NO_REGION)
        return nearest_in_region(terrain, radius, region, point);
    float inset = min_float(radius, 0.5f * (float)min_int(terrain->width, terrain->height));
    return nearest_in_area(
        point, area_grow((throng_area){0.0f, 0.0f, (float)terrain->width, (float)terrain->height}, -inset));
}

static int found_destination(struct state *state, const struct unit *unit, int row, struct wish wish,
                             int region) {
    int index = destinations_add(&state->destinations, state->memory, &wish.key, wish.radius);
    if (index == NONE)
        return NONE;
    struct destination *destination = &state->destinations.all.items[index];
    if (wish.key.kind == DESTINATION_TARGET)
        wish.point = target_access(state, order_of_unit(state, unit), row, region);
    else if (wish.key.kind == DESTINATION_AREAS)
        wish.point = body_position(&state->crowd, row);
    destination->asked = wish.point;
    destination->point = nearest_standing_place(state->ground.terrain, wish.radius, region, wish.point);
    destination->reroute_tick = state_now(state);
    return index;
}

static void set_out(struct state *state, struct unit *unit, int row, int region) {
    struct destination *destination = destination_of(state, unit);
    destination->travellers++;
    atomic_store_explicit(&destination->progress_tick, state_now(state), memory_order_relaxed);
    unit_change(unit, UNIT_UNDER_WAY, 0);
    unit->best_remaining = INFINITY;
    unit->review_tick = unit->progress_tick = state_now(state);
    unit->mark = body_position(&state->crowd, row);
    unit->stalls = 0;
    state->crowd.bodies.priority[row] = destination->priority;
    // One who is sent again to where it rests is there already.
    if (unit->slot != NONE && state->crowd.bodies.pace[row] == 0.0f &&
        vec_distance(unit->mark, destination->slots.all.items[unit->slot].place) <=
            2.0f * destination->radius) {
        unit->place = unit->mark;
        unit_change(unit, UNIT_SIGHTED, 0);
    }
    if (destination->key.kind == DESTINATION_FORMATION) {
        unit->place = nearest_standing_place(state->ground.terrain, state->crowd.bodies.radius[row], region,
                                             vec_add(destination->point, unit->point));
        unit_change(unit, UNIT_HAS_PLACE, 0);
    }
}

bool journey_join(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    int row = row_of(state, index);
    struct wish wish = wish_of(state, unit, row);
    int region = wish.key.flying ? NO_REGION
                                 : region_at(state->ground.terrain, size_class_of(wish.radius),
                                             body_position(&state->crowd, row));
    int found =
        destinations_find(&state->destinations, state->ground.terrain, &wish.key, wish.radius, region);
    if (found == NONE && (found = found_destination(state, unit, row, wish, region)) == NONE)
        return false;
    stop_travelling(state, unit);
    // One who is sent again to where it rests keeps its slot.
    if (found != unit->destination || unit->slot == NONE) {
        state->destinations.all.items[found].members++;
        journey_leave_destination(state, index);
        unit->destination = found;
    }
    set_out(state, unit, row, region);
    return true;
}
