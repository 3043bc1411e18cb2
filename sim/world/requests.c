// Meeting the requests that guidance leaves.
#include "terrain/regions.h"
#include "terrain/sight.h"
#include "world/arrival.h"
#include "world/guidance.h"
#include "world/journeys.h"
#include "world/targets.h"

// Seconds without progress after which a unit near its goal rests where it is.
static const float SETTLING_SECONDS = 2.0f;

// Seconds that a group is held up before it looks for another way, and between such looks.
static const float REROUTE_SECONDS = 4.0f;

// How many times the set patience a unit has with idle friends or walls, and with traffic, which passes.
static const float PATIENCE_WITH_FRIENDS = 3.0f, PATIENCE_WITH_TRAFFIC = 24.0f;

static bool acquire_field(struct state *state, const struct unit *unit) {
    struct destination *destination = destination_of(state, unit);
    throng_area goals[THRONG_MAX_POINTS + 2] = {area_round(destination->point, 0.0f)};
    struct field_key key = {goals, 1, size_class_of(destination->radius),
                            flow_width_class(destination->travellers, destination->radius),
                            destination->key.team};
    if (destination->key.kind == DESTINATION_AREAS) {
        const struct order *order = order_of_unit(state, unit);
        for (key.goal_count = 0; key.goal_count < order->stages.count; key.goal_count++)
            goals[key.goal_count] = order->stages.items[key.goal_count].area;
    }
    destination->field = flow_acquire(state->flow, &key);
    return destination->field != NO_FIELD;
}

static bool is_cut_off(const struct state *state, const struct destination *destination,
                       throng_vec2 position) {
    int size_class = size_class_of(destination->radius),
        region = region_at(state->ground.terrain, size_class, position);
    return region != NO_REGION && region != region_at(state->ground.terrain, size_class, destination->point);
}

static bool provide_route(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    throng_vec2 position = body_position(&state->crowd, row_of(state, index));
    if (!unit_is(unit, UNIT_UNDER_WAY) || destination_of(state, unit)->key.flying)
        return true;
    if (!takes_field(state, unit))
        return unit_paths_request(&state->paths, state->memory, &unit->path, index, position,
                                  route_goal(state, unit));
    unit_paths_drop(&state->paths, &unit->path);
    return (destination_of(state, unit)->field != NO_FIELD || acquire_field(state, unit)) &&
           flow_cover(state->flow, destination_of(state, unit)->field, position);
}

static bool join(struct state *state, int index) {
    if (unit_is(unit_at(state, index), UNIT_UNDER_WAY) &&
        destination_of(state, unit_at(state, index))->abandoned) {
        journey_end(state, index, THRONG_END_BLOCKED);
        return true;
    }
    const struct order *order = order_of_unit(state, unit_at(state, index));
    struct target target;
    if ((order->kind == THRONG_ORDER_FOLLOW || order->kind == THRONG_ORDER_APPROACH) &&
        !target_find(state, order, &target)) {
        journey_end(state, index, THRONG_END_TARGET_LOST);
        return true;
    }
    return journey_join(state, index);
}

static void pass(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    const struct order *order = order_of_unit(state, unit);
    bool patrols = order->kind == THRONG_ORDER_PATROL;
    if (!patrols && !(order->kind == THRONG_ORDER_MOVE && unit->stage + 1 < order->stages.count)) {
        if (unit->queue == NONE)
            journey_rejoin(state, index);
        else
            journey_end(state, index,
                        destination_is_exact(destination_of(state, unit), state->ground.terrain)
                            ? THRONG_END_ARRIVED
                            : THRONG_END_NEAREST);
        return;
    }
    journey_report(state, index, THRONG_EVENT_CHECKPOINT)->checkpoint = unit->stage;
    unit->stage = (uint16_t)((unit->stage + 1) % order->stages.count);
    journey_rejoin(state, index);
}

// The first to get near an area picks where in it the group gathers: just far enough in to hold them all.
static void choose_area(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    struct order *order = order_of_unit(state, unit);
    const struct destination *destination = destination_of(state, unit);
    throng_vec2 position = body_position(&state->crowd, row_of(state, index));
    throng_vec2 end =
        destination->field == NO_FIELD ? position : arrival_trace_field(state, destination->field, position);
    float least = INFINITY;
    for (int i = 0; i < order->stages.count; i++) {
        float distance = vec_distance(end, nearest_in_area(end, order->stages.items[i].area));
        if (distance < least) {
            least = distance;
            unit->stage = (uint16_t)i;
        }
    }
    struct stage *stage = &order->stages.items[unit->stage];
    if (!stage->chosen) {
        float inset = slots_open_radius(destination->radius, order->unit_count) + destination->radius;
        throng_vec2 margin =
            vec(min_float(inset, 0.5f * stage->area.width), min_float(inset, 0.5f * stage->area.height));
        stage->point = nearest_in_area(end, (throng_area){stage->area.x + margin.x, stage->area.y + margin.y,
                                                          stage->area.width - 2.0f * margin.x,
                                                          stage->area.height - 2.0f * margin.y});
        stage->point = nearest_in_area(stage->point, area_round(vec(0.0f, 0.0f), THRONG_MAX_COORDINATE));
        stage->chosen = true;
    }
    unit_change(unit, UNIT_CHOSE_AREA, 0);
    journey_rejoin(state, index);
}

static void arrive(struct state *state, int index, bool in_place) {
    struct unit *unit = unit_at(state, index);
    const struct destination *destination = destination_of(state, unit);
    const struct order *order = order_of_unit(state, unit);
    int row = row_of(state, index);
    bool exact = destination->key.kind == DESTINATION_TARGET ||
                 destination_is_exact(destination, state->ground.terrain);
    throng_vec2 facing = order->formation == THRONG_FORMATION_NONE ? vec(0.0f, 0.0f) : order->facing;
    if (destination->key.kind == DESTINATION_TARGET) {
        struct target target = {0};
        target_find(state, order, &target);
        throng_vec2 position = body_position(&state->crowd, row);
        facing = vec_sub(nearest_in_area(position, target.core), position);
    }
    journey_end(state, index, in_place && exact ? THRONG_END_ARRIVED : THRONG_END_NEAREST);
    if (unit->order == NONE)
        body_set_course(&state->crowd, row, vec_unit_or(facing, body_heading(&state->crowd, row)), 0.0f);
}

// Near its goal a stuck unit takes a slot if it has none, and in the end makes do with where it is.
static bool help_near_goal(struct state *state, int index, int blocker, bool *helped) {
    struct unit *unit = unit_at(state, index);
    const struct destination *destination = destination_of(state, unit);
    const struct unit *other = blocker == NOBODY ? NULL : unit_at(state, blocker);
    bool behind_mate = other && other->destination == unit->destination &&
                       (unit_is(other, UNIT_HAS_PLACE) || other->order == NONE);
    throng_vec2 position = body_position(&state->crowd, row_of(state, index));
    bool gathers = destination->key.kind == DESTINATION_GATHER, placed = unit_is(unit, UNIT_HAS_PLACE);
    float reach = close_by(destination->radius), distance = vec_distance(position, destination->point);
    bool inside = gathers &&
                  distance < min_float(destination->slots.extent, zone_radius(destination)) + reach &&
                  (placed || behind_mate);
    const struct terrain *terrain = state->ground.terrain;
    inside =
        inside && (destination->key.flying || terrain_sees(terrain, position, destination->point, 0.0f) ||
                   unit_is(unit, UNIT_SIGHTED));
    inside |= unit_is(unit, UNIT_SIGHTED) && placed && vec_distance(position, unit->place) < reach;
    bool no_slot_left = !placed && destination->slots_planned > destination->slots.all.count;
    bool crowded_out = gathers && behind_mate && other->order == NONE &&
                       (no_slot_left || seconds_since(state, unit->progress_tick) > state->settings.patience);
    *helped = true;
    if ((inside || crowded_out) && seconds_since(state, unit->progress_tick) > SETTLING_SECONDS) {
        journey_give_up_place(state, index);
        unit->place = position;
        unit_change(unit, UNIT_HAS_PLACE, 0);
        arrive(state, index, inside);
        return true;
    }
    *helped = gathers && !placed && behind_mate && distance < destination->slots.extent + reach;
    return !*helped || arrival_take_slot(state, index);
}

// At a point in a corner or a dead end, those who have passed it are walled in by those still coming.
// Whoever runs into one of them has got as near as it needs to.
static bool is_met_by_passer(const struct state *state, int index, int blocker) {
    const struct unit *unit = unit_at(state, index), *other = unit_at(state, blocker);
    const struct order *order = order_of_unit(state, unit);
    const struct destination *destination = destination_of(state, unit);
    if (destination->key.kind != DESTINATION_PASS || order->kind == THRONG_ORDER_MOVE_EACH ||
        other->order == NONE)
        return false;
    bool has_passed =
        other->order == unit->order
            ? other->stage == (unit->stage + 1) % order->stages.count && other->stage != unit->stage
            : unit->queue != NONE && other->order == state->orders.errands.items[unit->queue].order;
    float single_file = 2.0f * destination->radius * (float)(order->unit_count + 2);
    return has_passed &&
           vec_distance(body_position(&state->crowd, row_of(state, index)), destination->point) < single_file;
}

static bool has_lost_patience(const struct state *state, const struct unit *unit, bool in_traffic) {
    const struct destination *destination = destination_of(state, unit);
    float patience = state->settings.patience;
    float waited = min_float(seconds_since(state, unit->progress_tick),
                             seconds_since(state, atomic_load(&destination->progress_tick)));
    if (is_barred(state, destination))
        return waited > patience;
    return waited > patience * (in_traffic ? PATIENCE_WITH_TRAFFIC : PATIENCE_WITH_FRIENDS);
}

static void look_for_another_way(struct state *state, const struct unit *unit) {
    struct destination *destination = destination_of(state, unit);
    if (destination->field == NO_FIELD || state->settings.traffic_avoidance == 0.0f ||
        seconds_since(state, destination->reroute_tick) < REROUTE_SECONDS ||
        seconds_since(state, unit->progress_tick) < REROUTE_SECONDS)
        return;
    destination->reroute_tick = state_now(state);
    flow_reroute(state->flow, destination->field);
}

static bool help(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    struct destination *destination = destination_of(state, unit);
    int row = row_of(state, index), blocker = state->crowd.bodies.blocker[row];
    if (blocker != NOBODY && row_of(state, blocker) == NOBODY)
        blocker = NOBODY;
    bool helped, barred = blocker != NOBODY && crowd_is_barred_by(&state->crowd, state->settings.pushing, row,
                                                                  row_of(state, blocker));
    if (!help_near_goal(state, index, blocker, &helped))
        return false;
    if (helped)
        return true;
    if (blocker != NOBODY && is_met_by_passer(state, index, blocker)) {
        pass(state, index);
        return true;
    }
    bool in_traffic =
        blocker != NOBODY && body_is(&state->crowd, row_of(state, blocker), BODY_ORDERED | BODY_WAY);
    bool by_stranger = blocker != NOBODY && unit_at(state, blocker)->destination != unit->destination;
    if (barred && by_stranger) {
        destination->barred_by = roster_id(&state->roster, blocker);
        destination->barred_tick = state_now(state);
    }
    // Only a field knows of other units.
    if (by_stranger && (barred || seconds_since(state, unit->progress_tick) > REROUTE_SECONDS))
        unit_change(unit, UNIT_ON_FIELD, barred ? UNIT_SIGHTED | UNIT_OWN_PATH : 0);
    if (has_lost_patience(state, unit, in_traffic)) {
        destination->abandoned |= is_barred(state, destination);
        destination->dissolved |= destination->abandoned;
        if (by_stranger && destination->barred_by.generation == 0)
            destination->barred_by = roster_id(&state->roster, blocker);
        journey_end(state, index, THRONG_END_BLOCKED);
    } else if (by_stranger && !barred) {
        look_for_another_way(state, unit);
    }
    return true;
}

static bool meet(struct state *state, int index, enum request request) {
    struct unit *unit = unit_at(state, index);
    if (request >= REQUEST_HELP || request == REQUEST_JOIN)
        if (!events_reserve(&state->events, state->memory, journey_event_bound(state, index)))
            return false;
    switch (request) {
    case REQUEST_ROUTE:
        return !is_cut_off(state, destination_of(state, unit),
                           body_position(&state->crowd, row_of(state, index))) ||
               journey_join(state, index);
    case REQUEST_SLOT:
        return arrival_take_slot(state, index);
    case REQUEST_RETARGET:
        destination_of(state, unit)->dissolved = true;
        return journey_join(state, index);
    case REQUEST_HELP:
        return help(state, index);
    case REQUEST_AREA:
        choose_area(state, index);
        break;
    case REQUEST_PASS:
        pass(state, index);
        break;
    case REQUEST_ARRIVE:
    case REQUEST_SETTLE:
        arrive(state, index, request == REQUEST_ARRIVE);
        break;
    case REQUEST_TARGET_LOST:
        journey_end(state, index, THRONG_END_TARGET_LOST);
        break;
    case REQUEST_JOIN:
        return join(state, index);
    case REQUEST_NOTHING:
        break;
    }
    return true;
}

// Routes come second, when all who share a destination have joined it and its size is known.
static bool follow_up(struct state *state, int index, enum request request) {
    const struct unit *unit = unit_at(state, index);
    if (request != REQUEST_JOIN && request != REQUEST_ROUTE && request != REQUEST_RETARGET)
        return true;
    if (request == REQUEST_JOIN && unit_is(unit, UNIT_UNDER_WAY) && arrival_is_at_hand(state, index))
        return true;
    return provide_route(state, index);
}

static bool for_each_request(struct state *state,
                             bool (*act)(struct state *state, int index, enum request request)) {
    bool well = true;
    for (const struct band *band = state->crowd.bands.items; band < array_end(&state->crowd.bands); band++)
        for (int i = 0; i < band->due_count; i++)
            well &= act(state, band->due[i] & ((1 << REQUEST_SHIFT) - 1),
                        (enum request)(band->due[i] >> REQUEST_SHIFT));
    return well;
}

bool meet_requests(struct state *state) {
    bool met = for_each_request(state, meet);
    return for_each_request(state, follow_up) && met;
}
