#include "guide/chasing.h"

#include "guide/escorting.h"
#include "guide/routes.h"
#include "guide/tuning.h"

static struct intent standing(const struct agent *agent, enum request request) {
    return (struct intent){agent->body.heading, .request = request};
}

static struct intent by_route(const struct agent *agent, const struct target *target, struct reach reach) {
    const struct destination *destination = agent->destination;
    struct intent intent = along_route(agent);
    float left = vec_distance(agent->position, destination->point);
    bool falls_short = !target_in_reach(agent->terrain, target, reach, destination->point, agent->radius);
    if (target_has_left(target, destination, agent->position, agent->radius))
        intent.request = REQUEST_RETARGET;
    else if (falls_short &&
             (left < 0.2f * agent->radius + agent->stride ||
              (agent->course->stalls >= STUCK_REVIEWS && left < zone_radius(destination) + CLOSING_DISTANCE)))
        return standing(agent, agent->order->kind == THRONG_ORDER_FOLLOW ? REQUEST_CATCH_UP : REQUEST_SETTLE);
    return intent;
}

// One who has been barred keeps to the field, which knows of other units, until it is close.
static bool sees_way(const struct agent *agent, const struct target *target, struct reach reach,
                     throng_vec2 point) {
    bool near = vec_distance(agent->position, point) < CLOSING_DISTANCE + 4.0f * agent->radius;
    if (agent->reviewing || near || agent->unit->phase == PHASE_IN_RANGE) {
        bool open = (near || !agent->course->needs_field) && agent_may_go_straight(agent, point) &&
                    target_in_reach(agent->terrain, target, reach, point, agent->radius);
        agent->course->leg = open ? LEG_STRAIGHT : LEG_ROUTE;
    }
    return agent->course->leg == LEG_STRAIGHT;
}

// A target that has gone far, over a link perhaps, is not just walked after because it is in sight.
static bool may_be_nearer_by_link(const struct agent *agent, const struct target *target) {
    return agent->terrain->features->link_count > 0 && !agent->flying &&
           target_gap(target, agent->position, agent->radius) > LINK_CHASE_DISTANCE &&
           target_has_left(target, agent->destination, agent->position, agent->radius);
}

static struct intent close_in(const struct agent *agent, const struct target *target) {
    struct reach reach = reach_for(agent->view, agent->unit, target);
    throng_vec2 point = target_near_point(target, reach, agent->position, agent->radius);
    bool follows = agent->order->kind == THRONG_ORDER_FOLLOW;
    bool in_reach = target_in_reach(agent->terrain, target, reach, agent->position, agent->radius);
    if (!follows && in_reach)
        return standing(agent, REQUEST_NOTHING);
    bool goes_straight = sees_way(agent, target, reach, point) && !may_be_nearer_by_link(agent, target);
    if (!goes_straight && !in_reach)
        return by_route(agent, target, reach);
    if (follows)
        return keep_station(agent, target, reach);
    return straight_to(agent,
                       target_lead(target, point, agent->position, agent->stride, agent->view->clock.rate));
}

struct intent to_target(const struct agent *agent) {
    struct target target;
    if (!order_target_find(agent->view, agent->order, &target))
        return standing(agent, REQUEST_TARGET_LOST);
    struct intent intent = close_in(agent, &target);
    intent.brisk = agent->course->leg == LEG_STRAIGHT && target_moves(&target);
    if (agent->unit->phase == PHASE_IN_RANGE)
        intent.request = intent.request == REQUEST_CATCH_UP ? REQUEST_NOTHING : REQUEST_FALL_BEHIND;
    return intent;
}
