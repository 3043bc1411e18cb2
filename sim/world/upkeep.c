#include "world/upkeep.h"

#include "crowd/placing.h"
#include "terrain/regions.h"
#include "terrain/sight.h"
#include "world/arrival.h"

#include "world/guidance.h"
#include "world/journeys.h"

// Seconds between counts of the traffic, and between updates of what routes know of units.
static const float TRAFFIC_SECONDS = 0.2f, OVERLAY_SECONDS = 0.8f;

// Cells nearer that a goal must have become to be worth a new destination.
static const float LEAST_IMPROVEMENT = 0.5f;

static bool was_open(const void *context, int x, int y) {
    const struct state *state = context;
    return !terrain_blocked(state->ground.terrain, x, y) || edit_log_was_open(&state->edit_log, x, y);
}

static bool is_buried(const struct state *state, int row) {
    const struct crowd *crowd = &state->crowd;
    return !body_is(crowd, row, BODY_FLYING | BODY_GONE) &&
           !terrain_disc_fits(state->ground.terrain, body_position(crowd, row), crowd->bodies.radius[row]);
}

// One who is wholly under a building should not come out in a pocket from which its goal is cut off.
static int wanted_region(const struct state *state, const struct unit *unit, throng_vec2 position) {
    const struct terrain *terrain = state->ground.terrain;
    if (!unit_is(unit, UNIT_UNDER_WAY) || !terrain_blocked(terrain, (int)position.x, (int)position.y))
        return NO_REGION;
    return region_at(terrain, size_class_of(destination_of(state, unit)->radius),
                     destination_of(state, unit)->point);
}

static bool evict(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    int row = row_of(state, index);
    if (!crowd_reserve(&state->crowd, 1, 0, 0) || !events_reserve(&state->events, state->memory, 1))
        return false;
    throng_vec2 place, position = body_position(&state->crowd, row);
    if (!placing_evict(state->layout, &state->crowd,
                       &(struct eviction){row, was_open, state, wanted_region(state, unit, position)},
                       &place))
        return !state->layout->failed;
    crowd_teleport(&state->crowd, index, place);
    journey_report(state, index, THRONG_EVENT_EVICTED);
    state->overlay.holders_changed |= body_is(&state->crowd, row_of(state, index), BODY_HOLDING);
    if (unit->order == NONE)
        journey_give_up_place(state, index);
    if (unit->path != NONE)
        unit_paths_renew(&state->paths, unit->path);
    unit_change(unit, 0, UNIT_SIGHTED);
    journey_prompt(state, index);
    return true;
}

static bool note_if_buried(void *context, int row) {
    struct state *state = context;
    return row >= state->crowd.sorted_count || !is_buried(state, row) ||
           array_push(state->memory, &state->layout->buried, state->crowd.bodies.unit[row]) ||
           !(state->layout->failed = true);
}

static bool evict_all(struct state *state) {
    struct crowd *crowd = &state->crowd;
    struct layout *layout = state->layout;
    layout->failed = false;
    layout->buried.count = 0;
    for (const struct edit *edit = state->edit_log.edits.items; edit < array_end(&state->edit_log.edits);
         edit++)
        if (edit->first_cell >= 0)
            crowd_visit(crowd, area_of_rect(edit->rect), false, note_if_buried, state);
    for (int row = crowd->sorted_count; row < crowd->count; row++)
        layout->failed |=
            is_buried(state, row) && !array_push(state->memory, &layout->buried, crowd->bodies.unit[row]);
    bool well = !layout->failed;
    for (int i = 0; well && i < layout->buried.count; i++)
        well = !is_buried(state, row_of(state, layout->buried.items[i])) ||
               evict(state, layout->buried.items[i]);
    return well;
}

static void review_paths(struct state *state, const struct edit *edit) {
    for (int i = 0; i < state->paths.all.count; i++) {
        struct unit_path *path = &state->paths.all.items[i];
        unit_path_interrupt(path);
        if (path->owner == NONE || path->waiting)
            continue;
        int row = row_of(state, path->owner);
        throng_vec2 position = body_position(&state->crowd, row);
        throng_area area = area_grow(area_of_rect(edit->rect), state->crowd.bodies.radius[row]);
        if ((edit->closed && unit_path_crosses(path, position, area)) ||
            (edit->opened && unit_path_could_gain(path, position, area)))
            unit_paths_renew(&state->paths, i);
    }
}

static bool could_get_nearer(const struct state *state, const struct destination *destination) {
    const struct terrain *terrain = state->ground.terrain;
    float shortfall = vec_distance(destination->asked, destination->point);
    if (shortfall <= LEAST_IMPROVEMENT || destination->travellers == 0)
        return false;
    int region = region_at(terrain, size_class_of(destination->radius), destination->point);
    return vec_distance(destination->asked,
                        nearest_standing_place(terrain, destination->radius, region, destination->asked)) <
           shortfall - LEAST_IMPROVEMENT;
}

static void review_destination(struct state *state, struct destination *destination) {
    bool opened = false, touched = false;
    for (const struct edit *edit = state->edit_log.edits.items; edit < array_end(&state->edit_log.edits);
         edit++) {
        float distance =
            vec_distance(destination->point, nearest_in_area(destination->point, area_of_rect(edit->rect)));
        opened |= edit->opened;
        touched |= edit->closed && distance < destination->slots.extent + close_by(destination->radius);
    }
    if (touched)
        arrival_check_slots(state, destination);
    // Those who rest short of a goal must not draw later comers there once the way is open.
    bool rests_short = destination->travellers == 0 &&
                       vec_distance(destination->asked, destination->point) > LEAST_IMPROVEMENT;
    destination->dissolved =
        (touched && !terrain_disc_fits(state->ground.terrain, destination->point, destination->radius)) ||
        (opened && (rests_short || could_get_nearer(state, destination)));
}

static void review_routes(struct state *state) {
    for (int i = 0; i < state->edit_log.edits.count; i++)
        review_paths(state, &state->edit_log.edits.items[i]);
    for (int i = 0; i < state->destinations.all.count; i++) {
        struct destination *destination = &state->destinations.all.items[i];
        if (destination->members > 0 && !destination->key.flying && !destination->dissolved)
            review_destination(state, destination);
    }
    for (struct order *order = state->orders.all.items; order < array_end(&state->orders.all); order++)
        if (order->references > 0 && order->kind == THRONG_ORDER_MOVE && order->stages.count > 1 &&
            order->radius > 0.0f)
            order->stages_measured = false;
}

bool follow_edits(struct state *state) {
    if (!ground_refresh(&state->ground) || !evict_all(state))
        return false;
    if (state->edit_log.edits.count > 0)
        review_routes(state);
    state->edit_log.edits.count = state->edit_log.was_open.count = 0;
    return true;
}

bool survey_units(struct state *state) {
    bool anyone_awake = state->crowd.bands.count > 0;
    if (anyone_awake && is_time_for(state, TRAFFIC_SECONDS, 0))
        traffic_survey(&state->traffic, &state->crowd);

    if (is_time_for(state, OVERLAY_SECONDS, UINT32_MAX) && anyone_awake)
        overlay_record_traffic(&state->overlay, &state->traffic, state->ground.terrain,
                               (float)period_of(state, OVERLAY_SECONDS) / (float)state->tick_rate);
    bool due = is_time_for(state, state->overlay.holders_changed ? TRAFFIC_SECONDS : OVERLAY_SECONDS,
                           UINT32_MAX - 1);
    return !(anyone_awake && due) ||
           overlay_update_blockers(&state->overlay, &state->crowd, state->settings.pushing, state->flow);
}
