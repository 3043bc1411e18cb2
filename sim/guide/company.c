#include "guide/company.h"

#include "guide/tuning.h"
#include "terrain/sight.h"

// The share of its stride that it must gain along its route. The march ends when its last unit is there, so
// one can spare only as much time as it is ahead of that one. A march that is late keeps its shape more
// loosely.
static float least_gain(const struct march *march, const struct intent *intent) {
    float lead = max_float(march->rear - intent->remaining - SAFE_LEAD, 0.0f);
    float care = clamp_float(1.0f - march->delay / CARELESS_DELAY, LEAST_CARE, 1.0f);
    return 1.0f - min_float(care * (LEAST_DRESSING + lead * DRESSING_BY_LEAD), MOST_DRESSING);
}

// As near to `wanted` as it can be while the cosine of its angle to the route is at least `least`.
static throng_vec2 bend_towards(throng_vec2 route, throng_vec2 wanted, float least) {
    if (vec_dot(route, wanted) >= least)
        return wanted;
    float sine = sqrtf(1.0f - square(least));
    return vec_rotate(route, vec(least, vec_cross(route, wanted) > 0.0f ? sine : -sine));
}

static bool is_clear_ahead(const struct agent *agent, throng_vec2 heading) {
    throng_vec2 ahead = vec_add_scaled(agent->position, heading, ABREAST_CLEARANCE);
    return (agent->clearance > ABREAST_CLEARANCE || agent_sees(agent, ahead)) &&
           (agent->flying || !terrain_crosses_cost(agent->terrain, agent->position, ahead));
}

// It marches the way that the body faces, closes in on its file and waits for its rank.
static void dress_ranks(const struct agent *agent, struct intent *intent) {
    const struct march *march = &agent->order->march;
    throng_vec2 post = vec_add(march->anchor, agent->unit->own_point), error = vec_sub(post, agent->position);
    throng_vec2 level = vec_add_scaled(agent->position, intent->heading, vec_dot(error, march->facing));
    if (vec_dot(march->facing, intent->heading) < FACING_COSINE ||
        !terrain_has_point(agent->terrain, level) || !agent_sees(agent, level))
        return;
    float least = least_gain(march, intent);
    float aside = clamp_float(vec_cross(march->facing, error) * DRESSING_GAIN, -1.0f, 1.0f);
    throng_vec2 wanted =
        vec_unit_or(vec_add_scaled(march->facing, vec_right(march->facing), aside), march->facing);
    throng_vec2 heading = bend_towards(intent->heading, wanted, least);
    if (!is_clear_ahead(agent, heading))
        heading = intent->heading;
    float share = 1.0f + vec_dot(error, march->facing) * DRESSING_GAIN;
    intent->direct |= vec_length(error) < DRESSED;
    intent->pace_share = min_float(max_float(share, least / vec_dot(heading, intent->heading)), 1.0f);
    intent->heading = heading;
}

// Those who are further ahead than the group is long wait for the rest.
static void close_up(const struct agent *agent, struct intent *intent) {
    const struct order *order = agent->order;
    float length = 2.0f * slots_open_radius(agent->destination->radius, order->unit_count);
    float excess = max_float(order->march.rear - intent->remaining - length, 0.0f);
    if (agent->clearance > ABREAST_CLEARANCE)
        intent->pace_share = 1.0f - min_float(excess * DRESSING_BY_LEAD, MOST_DRESSING);
}

void keep_company(const struct agent *agent, struct intent *intent) {
    const struct order *order = agent->order;
    throng_vec2 route = intent->heading;
    bool with_body = !order->march.deployed && agent->unit->stage == order->march.stage &&
                     agent->course->stalls == 0 && !agent->course->planning &&
                     agent->course->leg == LEG_ROUTE;
    if (with_body && order->formation == THRONG_FORMATION_NONE)
        close_up(agent, intent);
    else if (with_body)
        dress_ranks(agent, intent);
    float gain = min_float(intent->pace_share * vec_dot(route, intent->heading), 1.0f) * FULL_GAIN;
    agent->course->gain[0] = (int8_t)(route.x * gain + (route.x < 0.0f ? -0.5f : 0.5f));
    agent->course->gain[1] = (int8_t)(route.y * gain + (route.y < 0.0f ? -0.5f : 0.5f));
}

bool passes_in_company(const struct agent *agent, float zone) {
    const struct march *march = &agent->order->march;
    throng_vec2 point = agent->destination->point;
    bool passed = agent->order->kind == THRONG_ORDER_PATROL ? march->stage != agent->unit->stage
                                                            : march->stage > agent->unit->stage;
    bool there = agent->order->formation != THRONG_FORMATION_NONE && march->stage == agent->unit->stage &&
                 vec_distance(march->anchor, point) < zone + close_by(agent->radius);
    return (passed || there) &&
           vec_distance(agent->position, point) < march->reach + zone + close_by(agent->radius);
}
