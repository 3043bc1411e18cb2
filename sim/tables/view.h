// The world as those who only read it see it: guidance, queries, and the journeys' own questions.
#ifndef THRONG_TABLES_VIEW_H
#define THRONG_TABLES_VIEW_H

#include "crowd/traffic.h"
#include "tables/courses.h"
#include "tables/crossings.h"
#include "tables/destinations.h"
#include "tables/engagements.h"
#include "tables/orders.h"
#include "tables/paths.h"
#include "tables/teams.h"
#include "tables/tick_clock.h"
#include "tables/tuning.h"
#include "tables/types.h"
#include "tables/units.h"

// It lasts until the end of the step or command for which it was made.
struct view {
    struct tick_clock clock;
    uint64_t seed;
    const throng_settings *settings;
    const struct terrain *terrain; // the base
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
    const struct crossings *crossings;
};

static inline const struct order *order_of(const struct view *view, const struct unit *unit) {
    return order_at(view->orders, unit->order);
}
static inline const struct destination *destination_of(const struct view *view, const struct unit *unit) {
    return destination_at(view->destinations, unit->destination);
}
static inline const struct terrain *terrain_of(const struct view *view,
                                               const struct destination *destination) {
    return terrain_for(view->terrain, destination->key.footing);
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

// On a level, if it walks.
static inline struct body_def body_def_of(const struct view *view, const struct unit *unit, int level) {
    const throng_unit_def *type = type_of(view, unit);
    struct footing footing = type->flying
                                 ? (struct footing){0}
                                 : footing_for(view->terrain, type->movement_class, unit->team, level);
    return (struct body_def){type->radius,          type->mass,
                             stride_of(view, unit), type->acceleration,
                             type->turn_rate,       view->teams->side[unit->team],
                             type->flying,          type->ghost,
                             type->flocking,        footing};
}

// Whether a unit that is under way reads its destination's field, and not a path of its own.
static inline bool takes_field(const struct destination *destination, const struct course *course,
                               const throng_settings *settings) {
    if (destination->key.flying || course->leg >= LEG_OWN_PATH)
        return false;
    if (destination->key.planner == THRONG_PLANNER_AUTO &&
        (destination->field != NO_FIELD || group_size(destination) > settings->small_group))
        return true;
    return destination->key.planner == THRONG_PLANNER_FLOW || destination->key.kind == DESTINATION_AREAS ||
           course->needs_field;
}

static inline throng_vec2 route_goal(const struct destination *destination, const struct unit *unit,
                                     const struct course *course) {
    return course->leg == LEG_OWN_PATH ? unit->place : destination->point;
}

// Whether the ground has changed since its passages were chosen, and they have been kept for a while.
static inline bool is_due_for_review_of_way(const struct view *view, const struct destination *destination) {
    return terrain_has_passages(view->terrain) && !destination->key.flying && !destination->dissolved &&
           seconds_since(view->clock, view->destinations->edit_tick) <
               seconds_since(view->clock, destination->planned_tick) &&
           seconds_since(view->clock, destination->planned_tick) >= WAY_KEPT_SECONDS;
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
