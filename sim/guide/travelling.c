#include "guide/travelling.h"

#include "guide/borrowing.h"
#include "guide/chasing.h"
#include "guide/company.h"
#include "guide/crossing.h"
#include "guide/flocking.h"
#include "guide/gathering.h"
#include "guide/routes.h"
#include "guide/tuning.h"
#include "guide/vehicles.h"
#include "terrain/sight.h"

static void look_ahead(const struct agent *agent, struct intent *intent) {
    if (agent->reviewing) {
        float distance =
            intent->direct ? intent->remaining : intent->remaining - zone_radius(agent->destination);
        agent_choose_swerve(agent, intent->heading, distance - close_by(agent->radius));
    }
    if (agent->course->swerve == 0 || intent->remaining < close_by(agent->radius) + 1.0f)
        return;
    throng_vec2 heading = swerved(intent->heading, agent->course->swerve);
    if (agent->clearance > NEAR_WALL ||
        terrain_disc_fits(agent->terrain, vec_add_scaled(agent->position, heading, 0.5f), agent->radius))
        intent->heading = heading;
}

// A host that keeps changing the ground may lead a unit round for as long as it likes.
static bool believes_longer_route(const struct agent *agent) {
    return seconds_since(agent->view->clock, agent->view->destinations->edit_tick) < REPLANNING_SECONDS ||
           course_take_setback(agent->course, SETBACK_ROUTE);
}

static void review(struct agent *agent, struct intent *intent, float pace) {
    bool striding = agent_measure_headway(agent, intent->heading, pace) > STRIDING;
    const struct crowd *crowd = agent->view->crowd;
    float step = min_float(PROGRESS_STEP, pace * (float)agent->view->clock.rate);
    bool chasing =
        striding && agent->order->target_unit.generation != 0 && body_blocker(crowd, agent->row) == NOBODY;
    if (intent->remaining < agent->course->best_remaining - step || pace == 0.0f || chasing) {
        // Those who jostle to the front of a jam are no sign that the group is getting on.
        bool steady = seconds_since(agent->view->clock, agent->course->progress_tick) <= STEADY_SECONDS;
        if (steady && (striding || !(is_barred(agent->view, agent->destination) ||
                                     is_in_traffic(agent->view, agent->destination))))
            stamp(&agent->stamps->progress_tick, agent_now(agent));
        agent->course->best_remaining = intent->remaining;
        agent->course->progress_tick = agent_now(agent);
    } else if (striding && intent->remaining > agent->course->best_remaining + NEW_ROUTE_STEP &&
               believes_longer_route(agent)) {
        agent->course->best_remaining = intent->remaining;
    }
    bool in_trouble =
        agent->course->stalls > 1 ||
        seconds_since(agent->view->clock, agent->course->progress_tick) > agent->view->settings->patience;
    // Every other time, one that keeps asking for something else in vain asks for help instead.
    if (in_trouble && (intent->request == REQUEST_NOTHING ||
                       (intent->request <= REQUEST_SLOT && agent->course->stalls % 2 == 0)))
        intent->request = REQUEST_HELP;
    if (intent->request == REQUEST_NOTHING && agent->unit->phase == PHASE_TRAVELLING &&
        is_due_for_review_of_way(agent->view, agent->destination))
        intent->request = REQUEST_REVIEW;
}

// Whether walls to both sides leave too little room for two lanes to form.
static bool is_cramped(const struct agent *agent, throng_vec2 heading) {
    const struct terrain *terrain = agent->terrain;
    throng_vec2 aside = vec_scale(vec_right(heading), CRAMPED_RADII * agent->radius);
    throng_vec2 left = vec_sub(agent->position, aside), right = vec_add(agent->position, aside);
    return agent->clearance < 2.0f * agent->radius &&
           terrain_blocked(terrain, floor_to_int(left.x), floor_to_int(left.y)) &&
           terrain_blocked(terrain, floor_to_int(right.x), floor_to_int(right.y));
}

static bool insists(const struct agent *agent, throng_vec2 heading) {
    int stalls = agent->clearance > OPEN_GROUND ? INSISTING_STALLS_IN_THE_OPEN : INSISTING_STALLS;
    return agent->course->stalls >= stalls || is_cramped(agent, heading);
}

static struct intent by_kind(const struct agent *agent) {
    if (agent->course->leg == LEG_DETOUR)
        return along_detour(agent);
    if (agent->destination->key.crosses)
        return to_crossing(agent);
    switch (agent->destination->key.kind) {
    case DESTINATION_PASS:
        return past_point(agent);
    case DESTINATION_TARGET:
        return to_target(agent);
    case DESTINATION_AREAS:
        return to_areas(agent);
    case DESTINATION_GATHER:
    case DESTINATION_FORMATION:
        break;
    }
    return to_gathering(agent);
}

enum request guide_traveller(struct agent *agent) {
    struct course *course = agent->course;
    if (agent->destination->dissolved ||
        !is_on_ground_of(agent->view->crowd, agent->row, agent->destination) ||
        (course->borrowed &&
         !may_borrow(agent->view, agent->index, own_goal(agent->order, agent->unit->own_point))))
        return REQUEST_JOIN;
    agent->stride = min_float(agent->stride, agent->order->pace_limit);
    course->planning = false;
    struct intent intent = by_kind(agent);
    if (order_marches(agent->order) && !agent->destination->key.crosses)
        keep_company(agent, &intent);
    if (anyone_flocks(agent->view))
        flock(agent, &intent);
    if (agent->body.flags & BODY_HANDLED) {
        if (waits_its_turn(agent, &intent))
            return REQUEST_NOTHING;
        brake_for_bends(agent, &intent);
    }
    float pace = agent_choose_pace(agent, &intent);
    if (agent->reviewing)
        review(agent, &intent, pace);
    if (course->leg != LEG_DETOUR)
        look_ahead(agent, &intent);
    agent_steer(agent, &intent, pace,
                (course->stalls > 0 ? BODY_STALLED : 0) |
                    (insists(agent, intent.heading) ? BODY_INSISTS : 0));
    return intent.request;
}
