// Guidance: every few ticks each unit reads its route and tells its body where to head. That runs in
// parallel, each unit writing only to itself. Whatever touches more is left as a request, and the
// requests are then met one by one, in row order.
#ifndef THRONG_WORLD_GUIDANCE_H
#define THRONG_WORLD_GUIDANCE_H

#include "world/state.h"

enum request {
    REQUEST_NOTHING,
    REQUEST_JOIN,     // it has no destination for its order's present stage
    REQUEST_ROUTE,    // its field does not cover it, or it has no path that it can follow
    REQUEST_SLOT,     // it is near enough to take one
    REQUEST_AREA,     // it is near enough to one of its areas to choose it
    REQUEST_RETARGET, // its target has moved away from where its route leads
    REQUEST_HELP,     // it is making no headway
    REQUEST_PASS,     // it has reached a point that it only goes by
    REQUEST_ARRIVE,
    REQUEST_SETTLE, // it is as near as it will get
    REQUEST_TARGET_LOST,
};

// A band's `due` holds its requests afterwards: a unit's index, with the request above it.
enum {
    REQUEST_SHIFT = 24
};

// Seconds between the reviews at which a unit looks ahead, checks its sight and measures its headway.
static const float REVIEW_SECONDS = 0.4f;

// The share of its radius that must be clear for a unit to head somewhere. Walls that it grazes, it slides
// along.
static const float CLEAR_SHARE = 0.9f;

// The distance within which a unit is as good as at a place: one body and a cell.
static inline float close_by(float radius) {
    return 2.0f * radius + 1.0f;
}

void guide_units(struct state *state);

// False when out of memory; the units concerned will ask again.
bool meet_requests(struct state *state);

static inline bool takes_field(const struct state *state, const struct unit *unit) {
    const struct destination *destination = destination_of(state, unit);
    if (destination->key.flying || unit_is(unit, UNIT_OWN_PATH))
        return false;
    if (destination->key.planner == THRONG_PLANNER_AUTO &&
        (destination->field != NO_FIELD || destination->travellers > state->settings.small_group))
        return true;
    return destination->key.planner == THRONG_PLANNER_FLOW || destination->key.kind == DESTINATION_AREAS ||
           unit_is(unit, UNIT_ON_FIELD);
}

static inline throng_vec2 route_goal(const struct state *state, const struct unit *unit) {
    return unit_is(unit, UNIT_OWN_PATH) ? unit->place : destination_of(state, unit)->point;
}

// Whether someone who will not move has lately stopped a member.
static inline bool is_barred(const struct state *state, const struct destination *destination) {
    return destination->barred_by.generation != 0 &&
           seconds_since(state, destination->barred_tick) < state->settings.patience;
}

// The radius of the disc that a destination's members will fill.
static inline float zone_radius(const struct destination *destination) {
    return slots_open_radius(destination->radius, destination->members);
}

#endif
