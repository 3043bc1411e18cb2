#include "guide/agent.h"

#include "guide/tuning.h"
#include "terrain/sight.h"

bool agent_sees(const struct agent *agent, throng_vec2 point) {
    return agent->flying || terrain_sees(agent->terrain, agent->position, point, agent->radius * CLEAR_SHARE);
}

bool agent_may_go_straight(const struct agent *agent, throng_vec2 point) {
    if (agent->flying)
        return true;
    bool near = vec_distance(agent->position, point) < 2.0f * zone_radius(agent->destination) + 2.0f;
    return agent_sees(agent, point) &&
           (near || !terrain_crosses_cost(agent->terrain, agent->position, point));
}

float agent_measure_headway(struct agent *agent, throng_vec2 heading, float pace) {
    struct course *course = agent->course;
    float expected = pace * (float)(agent_now(agent) - course->review_tick);
    float gained = vec_dot(vec_sub(agent->position, course->review_position), heading);
    bool gathering_way = (agent->body.flags & BODY_HANDLED) &&
                         body_blocker(agent->view->crowd, agent->row) == NOBODY &&
                         ((agent->body.flags & BODY_TURNING) || gained > 0.01f * expected);
    int stalls = gained >= LEAST_HEADWAY * expected || gathering_way ? 0 : course->stalls + 1;
    course_restart_review(course, agent->position, agent_now(agent));
    course->stalls = (uint8_t)min_int(stalls, UINT8_MAX);
    return expected > 0.0f ? gained / expected : 0.0f;
}

static float brake(struct agent *agent, float pace, float distance) {
    float most = BRAKING * distance;
    if (!(agent->body.flags & BODY_HANDLED)) {
        if (most < 2.0f * pace)
            agent->body.velocity = vec_limit(agent->body.velocity, most);
        return min_float(pace, most);
    }
    float deceleration =
        body_acceleration(agent->view->crowd, agent->row) / square((float)agent->view->clock.rate);
    return min_float(min_float(pace, 0.5f * most),
                     deceleration > 0.0f ? sqrtf(deceleration * distance) : pace);
}

static bool has_slow_surfaces(const struct agent *agent) {
    return agent->terrain->features->slowed_classes >> agent->terrain->footing.movement_class & 1;
}

float agent_choose_pace(struct agent *agent, const struct intent *intent) {
    const struct terrain *base = agent->view->terrain;
    float pace = agent->stride * intent->pace_share;
    if ((base->slowed_chunks > 0 || has_slow_surfaces(agent)) && !agent->flying)
        pace *= terrain_pace_share(base, body_footing(agent->view->crowd, agent->row), agent->position);
    return intent->direct ? brake(agent, pace, intent->remaining) : pace;
}

// Going nearly straight on, far from walls and mud, and unhindered, a unit reads its route half as often.
static bool is_cruising(const struct agent *agent, const struct intent *intent) {
    const struct course *course = agent->course;
    return agent->clearance > OPEN_GROUND && course->stalls == 0 && !course->planning &&
           intent->pace_share == 1.0f && !intent->brisk && intent->remaining > CRUISING_DISTANCE &&
           vec_dot(intent->heading, agent->body.heading) > CRUISING_COSINE &&
           (agent->flying ||
            (!has_slow_surfaces(agent) &&
             !terrain_slowed_near(agent->view->terrain, agent->position, ceil_to_int(2.0f * OPEN_INTERVAL))));
}

// Intervals are powers of two, and beats differ, so every tick gets an equal share.
static int wait_for(const struct agent *agent, const struct intent *intent) {
    float distance = agent->clearance < NEAR_WALL || intent->brisk ? CLOSE_INTERVAL : OPEN_INTERVAL;
    if (intent->direct)
        distance = min_float(distance, 0.5f * BRAKING * intent->remaining);
    uint32_t interval = intent->request == REQUEST_NOTHING || intent->patient ? agent->usual_interval : 1;
    if (interval > 1 && is_cruising(agent, intent)) {
        distance *= 2.0f;
        interval *= 2;
    }
    while (interval > 1 && (float)interval * agent->stride > distance)
        interval /= 2;
    return (int)(interval - 1 - ((agent_now(agent) + agent->beat) & (interval - 1)));
}

void agent_steer(struct agent *agent, const struct intent *intent, float pace, int flags) {
    flags |= (intent->direct ? BODY_PLACING : 0) | wait_for(agent, intent) << BODY_WAIT_SHIFT;
    agent->body.heading = intent->heading;
    agent->body.pace = pace;
    agent->body.remaining = intent->remaining;
    agent_change_flags(agent, flags, BODY_PLACING | BODY_STALLED | BODY_INSISTS);
}

struct lookout agent_lookout(const struct agent *agent, throng_vec2 heading, float distance) {
    return (struct lookout){
        .position = agent->position,
        .heading = heading,
        .radius = agent->radius,
        .speed = agent->stride * (float)agent->view->clock.rate,
        .distance = distance,
        .priority = agent->body.priority,
        .swerve = agent->course->swerve,
        .flying = agent->flying,
        .level = agent->terrain->footing.level,
    };
}

void agent_choose_swerve(const struct agent *agent, throng_vec2 heading, float distance) {
    const struct view *view = agent->view;
    struct lookout lookout = agent_lookout(agent, heading, distance);
    struct outlook *outlook =
        outlooks_find(agent->outlooks, body_sort_key(view->crowd, agent->row), &lookout);
    bool heeds = lookout.speed > 0.0f && traffic_has_strangers(view->traffic, &outlook->lookout);
    agent->course->swerve =
        (int8_t)(heeds ? swerve_choose(view->traffic, agent->terrain, &lookout, outlook) : 0);
}
