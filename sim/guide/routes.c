#include "guide/routes.h"

#include "guide/tuning.h"
#include "terrain/sight.h"

static struct intent while_planning(const struct agent *agent, enum request request) {
    struct intent intent = straight_to(agent, route_goal(agent->destination, agent->unit, agent->course));
    intent.request = request;
    agent->course->planning = true;
    return intent;
}

static struct intent down_field(const struct agent *agent) {
    if (agent->destination->field == NO_FIELD)
        return while_planning(agent, REQUEST_ROUTE);
    struct flow_sample sample;
    enum flow_reading reading =
        flow_read(agent->view->flow, agent->reader, agent->destination->field, agent->position, &sample);
    if (reading == FLOW_UNCOVERED || reading == FLOW_PENDING)
        agent->course->planning = true;
    bool lost = reading == FLOW_UNCOVERED || reading == FLOW_OUTDATED;
    throng_vec2 heading = in_range(vec_dot(sample.direction, sample.direction), 0.995f, 1.005f)
                              ? sample.direction
                              : vec(1.0f, 0.0f);
    return (struct intent){heading, sample.remaining, 1.0f, .request = lost ? REQUEST_ROUTE : REQUEST_NOTHING,
                           .patient = reading == FLOW_OUTDATED || (lost && agent->was_planning)};
}

// Greedy following: it makes for the furthest point in sight, which pulls the string taut.
static void skip_ahead(const struct agent *agent, const struct path *path) {
    const struct terrain *terrain = agent->terrain;
    while (agent->cursor->next + 1 < path->points.count) {
        throng_vec2 after = path->points.items[agent->cursor->next + 1];
        float distance = vec_distance(agent->position, path->points.items[agent->cursor->next]);
        bool reached = distance <= min_float(agent->stride, agent->radius);
        bool near = distance <= BEND_DISTANCE + agent->stride;
        if (!reached && !((near || agent->reviewing) && agent_sees(agent, after) &&
                          (near || !terrain_crosses_cost(terrain, agent->position, after))))
            return;
        cursor_advance(agent->cursor, path);
    }
}

static bool is_barred_at(const struct agent *agent, throng_vec2 point) {
    return flow_is_barred(agent->view->flow, route_team(agent->destination), floor_to_int(point.x),
                          floor_to_int(point.y));
}

// A path knows nothing of units. One that stands alone is walked round, but a line of them takes a field.
static bool sees_barricade(const struct agent *agent, const struct intent *intent) {
    throng_vec2 aside = vec_scale(vec_right(intent->heading), agent->radius + 1.0f);
    for (int cells = 1;
         (float)cells < min_float(intent->remaining - close_by(agent->radius), BARRICADE_RANGE); cells++) {
        throng_vec2 point = vec_add_scaled(agent->position, intent->heading, (float)cells);
        if (is_barred_at(agent, point) && is_barred_at(agent, vec_add(point, aside)) &&
            is_barred_at(agent, vec_sub(point, aside)))
            return true;
    }
    return false;
}

static struct intent along_path(const struct agent *agent) {
    if (agent->unit->path == NONE)
        return while_planning(agent, REQUEST_ROUTE);
    const struct path *path = path_at(agent->view->paths, agent->unit->path);
    if (!vec_equal(path->goal, route_goal(agent->destination, agent->unit, agent->course)))
        return while_planning(agent, REQUEST_ROUTE);
    if (path->points.count == 0)
        return while_planning(agent, !path->waiting && agent->reviewing ? REQUEST_ROUTE : REQUEST_NOTHING);
    skip_ahead(agent, path);
    throng_vec2 next = path->points.items[agent->cursor->next];
    struct intent intent = straight_to(agent, next);
    if (agent->reviewing && agent->course->leg == LEG_ROUTE &&
        agent->destination->key.planner == THRONG_PLANNER_AUTO && sees_barricade(agent, &intent)) {
        agent->course->needs_field = true;
        intent.request = REQUEST_ROUTE;
    }
    intent.remaining += agent->cursor->beyond;
    bool stalled = agent->course->stalls > 0;
    if (!(agent->reviewing || stalled) ||
        terrain_sees(agent->terrain, agent->position, next,
                     agent->radius * (stalled ? CLEAR_SHARE : ASTRAY_SHARE)))
        return intent;
    throng_vec2 left_at =
        nearest_on_segment(agent->position, path->points.items[agent->cursor->next - 1], next);
    if (in_range(vec_distance(agent->position, left_at), 0.5f * agent->radius, REJOIN_DISTANCE) &&
        agent_sees(agent, left_at))
        intent.heading = straight_to(agent, left_at).heading;
    else if (!path->waiting && agent->reviewing)
        intent.request = REQUEST_ROUTE;
    return intent;
}

// Nearer the next bend than this one is, and not on the inside of the turn, where those whom it goes round
// are.
static bool is_beyond_bend(const struct agent *agent, const throng_vec2 *bend) {
    throng_vec2 leg = vec_sub(bend[1], bend[0]);
    float length = vec_length(leg), aside = vec_cross(leg, vec_sub(agent->position, bend[0]));
    float inside = vec_cross(leg, vec_sub(bend[-1], bend[0])) < 0.0f ? -aside : aside;
    return vec_distance(agent->position, bend[1]) < length && inside < agent->radius * length;
}

// The units that it goes round are not seen, so it may cut a corner only when it is at it. A crowd cannot all
// go through the very point.
static bool is_at_bend(const struct agent *agent, const struct path *path) {
    const throng_vec2 *bend = &path->points.items[agent->cursor->next];
    float distance = vec_distance(agent->position, *bend) - agent->stride;
    bool crowded = agent->destination->travellers > agent->view->settings->small_group;
    if (agent->cursor->next + 1 == path->points.count)
        return distance < (crowded ? close_by(agent->radius) : agent->radius);
    float reach = crowded && is_beyond_bend(agent, bend) ? 2.0f * close_by(agent->radius)
                  : agent->body.flags & BODY_HANDLED     ? agent->radius
                                                         : 0.0f;
    return distance < AT_BEND || (distance < reach && agent_sees(agent, bend[1]));
}

static struct intent end_detour(const struct agent *agent) {
    agent->course->leg = LEG_ROUTE;
    agent->course->best_remaining = INFINITY;
    struct intent intent = along_route(agent);
    intent.request = REQUEST_ROUTE;
    return intent;
}

struct intent along_detour(const struct agent *agent) {
    const struct path *path = agent->cursor ? path_at(agent->view->paths, agent->unit->path) : NULL;
    if (!path || path->points.count == 0)
        return end_detour(agent);
    for (; is_at_bend(agent, path); cursor_advance(agent->cursor, path))
        if (agent->cursor->next + 1 == path->points.count)
            return end_detour(agent);
    throng_vec2 next = path->points.items[agent->cursor->next];
    if (agent->course->stalls >= STUCK_REVIEWS && !agent->flying &&
        !terrain_sees(agent->terrain, agent->position, next, 0.0f))
        return end_detour(agent);
    struct intent intent = straight_to(agent, next);
    intent.remaining += agent->cursor->beyond + vec_distance(path->goal, agent->destination->point);
    intent.brisk = true;
    intent.direct = agent->flying; // no walls line them up, so they meet at all angles and cannot keep step
    return intent;
}

struct intent along_route(const struct agent *agent) {
    if (agent->flying)
        return straight_to(agent, agent->destination->point);
    return takes_field(agent->destination, agent->course, agent->view->settings) ? down_field(agent)
                                                                                 : along_path(agent);
}
