#include "guide/idling.h"

#include "guide/tuning.h"

static bool rests_in_crowd(const struct agent *agent) {
    return agent->destination->key.kind == DESTINATION_GATHER &&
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

// Waits for whoever shoved it to pass. Two units with one place must not take turns for ever.
static void consider_returning(struct agent *agent, bool *again) {
    struct course *course = agent->course;
    if (!agent->destination || !unit_has_place(agent->unit) || course->returns >= MOST_RETURNS ||
        agent->stride == 0.0f || !has_strayed(agent))
        return;
    struct lookout lookout = agent_lookout(agent, vec(1.0f, 0.0f), 0.0f);
    if (traffic_is_passing(agent->view->traffic, &lookout)) {
        *again = true;
        return;
    }
    course->returns++;
    course->returning = true;
    course_restart_review(course, agent->position, agent_now(agent));
}

static void go_back(struct agent *agent) {
    struct intent intent = straight_to(agent, agent->unit->place);
    intent.direct = true;
    // Someone may stand squarely in the way. Each attempt tries the other side.
    if (agent->course->stalls > 0 && intent.remaining > 2.0f * agent->radius)
        intent.heading =
            traffic_swerved(intent.heading, agent->course->returns % 2 ? MAX_SWERVE : -MAX_SWERVE);
    stamp(&agent->stamps->unsettled_tick, agent_now(agent));
    agent_steer(agent, &intent, agent_choose_pace(agent, &intent), 0);
}

static void stand(struct agent *agent, bool again) {
    if (agent->body.pace > 0.0f && !(agent->body.flags & BODY_HANDLED))
        agent->body.velocity = vec(0.0f, 0.0f);
    agent->body.pace = 0.0f;
    agent_change_flags(agent,
                       again ? BODY_GUIDED | (int)(2 * agent->usual_interval - 1) << BODY_WAIT_SHIFT : 0,
                       BODY_GUIDED | BODY_PLACING);
}

void guide_idler(struct agent *agent, bool made_way) {
    struct course *course = agent->course;
    bool again = made_way || !body_stood_still(agent->view->crowd, agent->row);
    if (made_way) {
        course->returning = false;
        course->returns = 0;
    } else if (!course->returning) {
        consider_returning(agent, &again);
    } else if (agent->reviewing) {
        // From where it stood then: going round someone turns the line to its place.
        agent_measure_headway(
            agent, vec_unit_or(vec_sub(agent->unit->place, course->review_position), vec(1.0f, 0.0f)),
            agent->body.pace);
    }
    bool returning = agent->destination && course->returning, hopeless = course->stalls >= HOPELESS_STALLS;
    if (returning && !hopeless && agent->stride > 0.0f && !agent_is_at(agent, agent->unit->place)) {
        go_back(agent);
        return;
    }
    if (returning && hopeless && rests_in_crowd(agent))
        course->returns = MOST_RETURNS;
    course->returning = false;
    stand(agent, again || (returning && hopeless));
}
