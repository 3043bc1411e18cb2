#include "guide/chasing.h"

#include "guide/routes.h"
#include "guide/targets.h"
#include "guide/tuning.h"

// A follower waits where others end their order.
static struct intent stand_by(const struct agent *agent, enum request request) {
    return (struct intent){agent->body.heading,
                           .request = agent->order->kind == THRONG_ORDER_FOLLOW ? REQUEST_CATCH_UP : request};
}

static bool is_near_ring(const struct agent *agent, float gap) {
    return gap < agent->order->range + RING_RANGE + 4.0f * agent->radius;
}

// With no spot to be had it stops as soon as it is stuck, and with one that it cannot get into, a little
// later.
static bool gives_up_ring(const struct agent *agent, const struct target *target, throng_vec2 *aim) {
    if (!target_choose_spot(agent->view->crowd, target, agent->row, agent->order->range, aim))
        return agent->course->stalls >= STUCK_REVIEWS;
    return seconds_since(agent->view->clock, agent->course->progress_tick) > agent->view->settings->patience;
}

static struct intent onto_ring(const struct agent *agent, const struct target *target, float gap) {
    float range = agent->order->range;
    throng_vec2 aim = target_ring_point(target, agent->position, agent->radius, range);
    if (is_near_ring(agent, gap) && gives_up_ring(agent, target, &aim))
        return stand_by(agent, REQUEST_SETTLE);
    struct intent intent = straight_to(agent, aim);
    intent.direct = true;
    return intent;
}

// Followers who are crowded out of range wait there until the leader walks on, and do not shove it about.
static bool waits_outside_ring(const struct agent *agent, const struct target *target, float gap,
                               bool waited) {
    return agent->order->kind == THRONG_ORDER_FOLLOW && !target->walking &&
           (waited || agent->course->stalls >= STUCK_REVIEWS) &&
           gap < agent->order->range + 2.0f * zone_radius(agent->destination);
}

static struct intent close_in(const struct agent *agent) {
    struct target target;
    if (!target_find(agent->view, agent->order, &target))
        return (struct intent){agent->body.heading, .request = REQUEST_TARGET_LOST};
    float gap = target_gap(&target, agent->position, agent->radius), range = agent->order->range;
    bool was_in_range = agent->unit->phase == PHASE_IN_RANGE;
    // One that is walking in goes a little further than it must, so that no jostle puts it out of range.
    bool walking_in = agent->course->leg == LEG_STRAIGHT && agent->course->stalls == 0;
    if (gap <= (walking_in ? max_float(range - RANGE_MARGIN, 0.0f) : range) +
                   (was_in_range ? FOLLOW_SLACK : RANGE_TOLERANCE))
        return stand_by(agent, REQUEST_ARRIVE);
    if (waits_outside_ring(agent, &target, gap, was_in_range))
        return stand_by(agent, REQUEST_NOTHING);
    bool near = is_near_ring(agent, gap);
    if (agent->reviewing || near || was_in_range) {
        bool open =
            (near || !agent->course->needs_field) &&
            agent_may_go_straight(agent, target_ring_point(&target, agent->position, agent->radius, range));
        agent->course->leg = open ? LEG_STRAIGHT : LEG_ROUTE;
    }
    if (agent->course->leg == LEG_STRAIGHT)
        return onto_ring(agent, &target, gap);
    struct intent intent = along_route(agent);
    const struct destination *destination = agent->destination;
    float moved =
        target.radius > 0.0f ? vec_distance(destination->asked, vec(target.core.x, target.core.y)) : 0.0f;
    float left = vec_distance(agent->position, destination->point);
    bool falls_short = target_gap(&target, destination->point, agent->radius) > range;
    if (moved > 1.0f + RETARGET_SHARE * gap)
        intent.request = REQUEST_RETARGET;
    else if ((falls_short && left < 0.2f * agent->radius + agent->stride) ||
             (agent->course->stalls >= STUCK_REVIEWS && left < zone_radius(destination) + RING_RANGE))
        return stand_by(agent, REQUEST_SETTLE);
    return intent;
}

struct intent to_target(const struct agent *agent) {
    struct intent intent = close_in(agent);
    if (agent->unit->phase == PHASE_IN_RANGE && intent.request != REQUEST_TARGET_LOST)
        intent.request = intent.request == REQUEST_CATCH_UP ? REQUEST_NOTHING : REQUEST_FALL_BEHIND;
    return intent;
}
