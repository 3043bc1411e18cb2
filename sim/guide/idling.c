#include "guide/idling.h"

#include "guide/tuning.h"

static bool rests_in_crowd(const struct agent *agent) {
    return agent->destination && agent->destination->key.kind == DESTINATION_GATHER &&
           agent->destination->members > agent->view->settings->small_group;
}

// In a crowd nobody minds a unit that is a little out of place, and each that goes back disturbs others.
static bool has_strayed(const struct agent *agent) {
    const struct destination *destination = agent->destination;
    bool in_crowd = rests_in_crowd(agent);
    if (vec_distance(agent->position, agent->unit->place) <=
        (in_crowd ? CROWD_STRAY_RADII : STRAY_RADII) * agent->radius)
        return false;
    return !in_crowd ||
           vec_distance(agent->position, destination->point) >
               GATHERING_SLACK * destinations_shared_radius(agent->view->destinations, destination);
}

// Two units with one place must not take turns for ever.
static bool wants_to_return(const struct agent *agent) {
    return agent->unit->phase == PHASE_RESTING && agent->course->returns < MOST_RETURNS &&
           agent->stride > 0.0f && has_strayed(agent);
}

static void go_back(struct agent *agent) {
    struct intent intent = straight_to(agent, agent->unit->place);
    intent.direct = true;
    // Someone may stand squarely in the way. Each attempt tries the other side.
    if (agent->course->stalls > 0 && intent.remaining > 2.0f * agent->radius)
        intent.heading = swerved(intent.heading, agent->course->returns % 2 ? MAX_SWERVE : -MAX_SWERVE);
    if (agent->stamps)
        stamp(&agent->stamps->unsettled_tick, agent_now(agent));
    bool clearing = agent->unit->phase == PHASE_CLEARING;
    agent->body.priority = clearing ? 0 : agent->body.priority;
    agent_steer(agent, &intent, agent_choose_pace(agent, &intent), clearing ? BODY_INSISTS : 0);
}

static void stand(struct agent *agent, bool again) {
    if (agent->body.pace > 0.0f && !(agent->body.flags & BODY_HANDLED))
        agent->body.velocity = vec(0.0f, 0.0f);
    agent->body.pace = 0.0f;
    agent_change_flags(agent,
                       again ? BODY_GUIDED | (int)(2 * agent->usual_interval - 1) << BODY_WAIT_SHIFT : 0,
                       BODY_GUIDED | BODY_PLACING);
}

// A vehicle that circles its place never stalls.
static bool gets_no_nearer(const struct agent *agent) {
    struct course *course = agent->course;
    float distance = vec_distance(agent->position, agent->unit->place);
    if (distance < course->best_remaining - RETURN_STEP * agent->radius) {
        course->best_remaining = distance;
        course->progress_tick = agent_now(agent);
    }
    return seconds_since(agent->view->clock, course->progress_tick) >
           RETURN_SECONDS + handling_seconds(type_of(agent->view, agent->unit));
}

static enum request guide_returner(struct agent *agent) {
    struct course *course = agent->course;
    // From where it stood then: going round someone turns the line to its place.
    if (agent->reviewing)
        agent_measure_headway(
            agent, vec_unit_or(vec_sub(agent->unit->place, course->review_position), vec(1.0f, 0.0f)),
            agent->body.pace);
    bool hopeless =
        gets_no_nearer(agent) || (course->stalls >= HOPELESS_STALLS && agent->unit->phase == PHASE_RETURNING);
    if (!hopeless && agent->stride > 0.0f && !agent_is_at(agent, agent->unit->place)) {
        go_back(agent);
        return REQUEST_NOTHING;
    }
    if (hopeless && rests_in_crowd(agent))
        course->returns = MOST_RETURNS;
    stand(agent, hopeless || !body_stood_still(agent->view->crowd, agent->row));
    return REQUEST_STOP_RETURNING;
}

// With no gathering to lead it there, it goes back only a short, straight way.
static bool was_swept_off(const struct agent *agent) {
    return !agent->destination && (vec_distance(agent->position, agent->unit->place) > SWEPT_DISTANCE ||
                                   !agent_sees(agent, agent->unit->place));
}

// It waits for whoever shoved it to pass.
static enum request set_off_back(struct agent *agent) {
    struct lookout lookout = agent_lookout(agent, vec(1.0f, 0.0f), 0.0f);
    if (traffic_is_passing(agent->view->traffic, &lookout)) {
        stand(agent, true);
        return REQUEST_NOTHING;
    }
    if (was_swept_off(agent)) {
        stand(agent, true);
        agent->course->has_stood = false;
        return REQUEST_LEAVE_PLACE;
    }
    agent->course->returns++;
    agent->course->stalls = 0;
    go_back(agent);
    return REQUEST_RETURN;
}

// An idler is guided only when it has been moved, so a long gap between two readings was a true rest. Its
// `progress_tick` is when the last of those ended, and its `review_position` where it last stood.
static void note_disturbance(struct agent *agent, bool made_way) {
    struct course *course = agent->course;
    bool rested = seconds_since(agent->view->clock, course->review_tick) > STANDING_SECONDS;
    course->has_stood |= rested;
    course->review_tick = agent_now(agent);
    if (rested || made_way)
        course->progress_tick = agent_now(agent);
    agent_change_flags(agent, 0, made_way ? BODY_WEDGED : 0);
}

// One that is squeezed between units that will not move would tremble for ever.
static void watch_for_wedging(struct agent *agent, bool still) {
    struct course *course = agent->course;
    bool overdue = seconds_since(agent->view->clock, course->progress_tick) > WEDGED_SECONDS;
    if (overdue && vec_distance(agent->position, course->review_position) < WEDGED_RADII * agent->radius)
        agent_change_flags(agent, BODY_WEDGED, 0);
    if (overdue) {
        course->progress_tick = agent_now(agent);
        course->has_stood = false;
    }
    if (overdue || still)
        course->review_position = agent->position;
}

enum request guide_idler(struct agent *agent, bool made_way) {
    enum phase phase = agent->unit->phase;
    if (phase == PHASE_CLEARING)
        return guide_returner(agent);
    if (phase != PHASE_RETURNING)
        note_disturbance(agent, made_way);
    if (made_way) {
        agent->course->returns = 0;
        stand(agent, true);
        return phase == PHASE_RETURNING                          ? REQUEST_STOP_RETURNING
               : phase == PHASE_IDLE && agent->course->has_stood ? REQUEST_KEEP_PLACE
                                                                 : REQUEST_NOTHING;
    }
    if (phase == PHASE_RETURNING)
        return guide_returner(agent);
    if (wants_to_return(agent))
        return set_off_back(agent);
    bool still = body_stood_still(agent->view->crowd, agent->row);
    watch_for_wedging(agent, still);
    stand(agent, !still);
    return REQUEST_NOTHING;
}

void guide_stander(struct agent *agent, bool made_way) {
    bool still = body_stood_still(agent->view->crowd, agent->row);
    note_disturbance(agent, made_way);
    watch_for_wedging(agent, still);
    stand(agent, !still && agent->unit->phase == PHASE_WAITING);
}
