#include "guide/escorting.h"

#include "guide/tuning.h"

// What it means to do, which also tells those who hold it up to get going. An escort is not followed so: two
// that followed each other would never stop.
static throng_vec2 leader_step(const struct view *view, const struct target *leader) {
    const struct crowd *crowd = view->crowd;
    if (leader->row == NOBODY || !body_is(crowd, leader->row, BODY_ORDERED))
        return vec(0.0f, 0.0f);
    const struct unit *unit = unit_at(view->units, body_unit(crowd, leader->row));
    bool follows = unit->order != NONE && order_of(view, unit)->kind == THRONG_ORDER_FOLLOW;
    throng_vec2 meant = vec_scale(body_heading(crowd, leader->row), body_pace(crowd, leader->row));
    return follows || vec_dot(leader->step, meant) > 0.0f ? leader->step : meant;
}

// Round the leader as it stood round its group's centre, if there is ground there and a way past the leader.
static throng_vec2 station_of(const struct agent *agent, const struct target *leader, struct reach reach) {
    throng_vec2 centre = target_nearest(leader, agent->position), own = agent->unit->own_point;
    float touching = leader->radius + agent->radius;
    if (leader->row != NOBODY && agent->clearance > leader->radius && vec_length(own) > agent->radius) {
        reach.least = min_float(ESCORT_GAP, 0.5f * reach.most);
        throng_vec2 station = target_near_point(leader, reach, vec_add(centre, own), agent->radius);
        throng_vec2 out = vec_unit_or(vec_sub(agent->position, centre), vec(1.0f, 0.0f));
        if (vec_dot(out, own) < 0.0f) // by its side first
            station =
                vec_add_scaled(centre, vec_right(out),
                               (vec_cross(out, own) < 0.0f ? -1.0f : 1.0f) * (touching + 2.0f * ESCORT_GAP));
        if (agent_sees(agent, station))
            return station;
    }
    return target_near_point(leader, reach, agent->position, agent->radius);
}

static struct intent move_with(const struct agent *agent, const struct target *leader, struct reach reach,
                               throng_vec2 step) {
    float rate = (float)agent->view->clock.rate,
          acceleration = body_acceleration(agent->view->crowd, agent->row);
    throng_vec2 error = vec_sub(station_of(agent, leader, reach), agent->position);
    throng_vec2 out =
        vec_unit_or(vec_sub(agent->position, target_nearest(leader, agent->position)), vec(1.0f, 0.0f));
    // It closes no faster than it can brake, and not at all on a leader who is coming at it.
    float most = acceleration > 0.0f ? sqrtf(acceleration * vec_length(error)) / rate : INFINITY;
    throng_vec2 pull = vec_limit(vec_scale(error, min_float(STATION_RATE / rate, 0.5f)), most);
    bool in_path = vec_dot(out, step) > 0.0f && vec_dot(leader->step, step) <= 0.0f;
    if (in_path ||
        target_gap(leader, agent->position, agent->radius) < min_float(ESCORT_GAP, 0.5f * reach.most))
        pull = vec_add_scaled(pull, out, max_float(-vec_dot(pull, out), 0.0f));
    throng_vec2 velocity = vec_add(step, pull);
    return (struct intent){
        vec_unit_or(velocity, agent->body.heading), vec_length(error),
        .pace_share = agent->stride > 0.0f ? min_float(vec_length(velocity) / agent->stride, 1.0f) : 0.0f};
}

struct intent keep_station(const struct agent *agent, const struct target *leader, struct reach reach) {
    float gap = target_gap(leader, agent->position, agent->radius);
    bool was_near = agent->unit->phase == PHASE_IN_RANGE;
    bool near = gap <= reach.most + (was_near ? FOLLOW_SLACK : 0.0f);
    bool in_escort = gap < reach.most + 2.0f * zone_radius(agent->destination) + close_by(agent->radius);
    throng_vec2 step = leader_step(agent->view, leader);
    struct intent intent;
    if (!vec_equal(step, vec(0.0f, 0.0f))) {
        intent =
            in_escort
                ? move_with(agent, leader, reach, step)
                : straight_to(agent, target_lead(leader, target_nearest(leader, agent->position),
                                                 agent->position, agent->stride, agent->view->clock.rate));
    } else if (near || (in_escort && (was_near || agent->course->stalls >= STUCK_REVIEWS))) {
        // Those who are crowded out wait until the leader walks on, and do not shove it about.
        return (struct intent){agent->body.heading, .request = REQUEST_CATCH_UP};
    } else {
        intent = straight_to(agent, station_of(agent, leader, reach));
        intent.direct = true;
    }
    // One that is among the escorts has no right of way, least of all over its leader.
    bool among =
        in_escort && !intent.direct && (was_near || body_blocker(agent->view->crowd, agent->row) != NOBODY);
    intent.request = near || among ? REQUEST_CATCH_UP : REQUEST_NOTHING;
    return intent;
}
