// The world as those who only read it see it: guidance, queries, and the journeys' own questions.
#ifndef THRONG_TABLES_VIEW_H
#define THRONG_TABLES_VIEW_H

#include "crowd/traffic.h"
#include "tables/courses.h"
#include "tables/destinations.h"
#include "tables/engagements.h"
#include "tables/orders.h"
#include "tables/paths.h"
#include "tables/teams.h"
#include "tables/tick_clock.h"
#include "tables/types.h"
#include "tables/units.h"

// It lasts until the end of the step or command for which it was made.
struct view {
    struct tick_clock clock;
    uint64_t seed;
    const throng_settings *settings;
    const struct terrain *terrain;
    const struct flow *flow;
    const struct teams *teams;
    const struct types *types;
    const struct units *units;
    const struct courses *courses;
    const struct engagements *engagements;
    const struct crowd *crowd;
    const struct traffic *traffic;
    const struct orders *orders;
    const struct destinations *destinations;
    const struct paths *paths;
};

static inline const struct order *order_of(const struct view *view, const struct unit *unit) {
    return order_at(view->orders, unit->order);
}
static inline const struct destination *destination_of(const struct view *view, const struct unit *unit) {
    return destination_at(view->destinations, unit->destination);
}
static inline throng_vec2 position_of(const struct crowd *crowd, int unit) {
    return body_position(crowd, row_of(crowd, unit));
}

static inline const throng_unit_def *type_of(const struct view *view, const struct unit *unit) {
    return type_at(view->types, unit->type);
}

static inline float stride_of(const struct view *view, const struct unit *unit) {
    return type_of(view, unit)->speed * unit->speed_scale / (float)view->clock.rate;
}

// Seconds that a unit needs to turn about, or to stop and get going again. Neither is progress.
static inline float handling_seconds(const throng_unit_def *type) {
    return (type->turn_rate > 0.0f ? PI / type->turn_rate : 0.0f) +
           (type->acceleration > 0.0f ? 2.0f * type->speed / type->acceleration : 0.0f);
}

static inline struct body_def body_def_for(const throng_unit_def *type, int side, float stride) {
    return (struct body_def){type->radius, type->mass,   stride,      type->acceleration, type->turn_rate,
                             side,         type->flying, type->ghost, type->flocking};
}
static inline struct body_def body_def_of(const struct view *view, const struct unit *unit) {
    return body_def_for(type_of(view, unit), view->teams->side[unit->team], stride_of(view, unit));
}

// Whether a unit that is under way reads its destination's field, and not a path of its own.
static inline bool takes_field(const struct destination *destination, const struct course *course,
                               const throng_settings *settings) {
    if (destination->key.flying || course->leg >= LEG_OWN_PATH)
        return false;
    if (destination->key.planner == THRONG_PLANNER_AUTO &&
        (destination->field != NO_FIELD || destination->travellers > settings->small_group))
        return true;
    return destination->key.planner == THRONG_PLANNER_FLOW || destination->key.kind == DESTINATION_AREAS ||
           course->needs_field;
}

static inline throng_vec2 route_goal(const struct destination *destination, const struct unit *unit,
                                     const struct course *course) {
    return course->leg == LEG_OWN_PATH ? unit->place : destination->point;
}

// Whether someone who will not move has lately stopped a member.
static inline bool is_barred(const struct view *view, const struct destination *destination) {
    return destination->barred_by.generation != 0 &&
           seconds_since(view->clock, destination->barred_tick) < view->settings->patience;
}

// The same for a stranger who has orders.
static inline bool is_in_traffic(const struct view *view, const struct destination *destination) {
    return destination->traffic_tick != 0 &&
           seconds_since(view->clock, destination->traffic_tick) < view->settings->patience;
}

#endif
