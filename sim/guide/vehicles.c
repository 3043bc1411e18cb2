#include "guide/vehicles.h"

#include "guide/preview.h"
#include "guide/tuning.h"
#include "terrain/sight.h"

// Where it goes after a point that it passes. False if that is not known.
static bool next_point(const struct agent *agent, throng_vec2 *point) {
    const struct order *order = agent->order;
    if (agent->destination->key.kind != DESTINATION_PASS || agent->destination->key.crosses)
        return false;
    if (order->kind == THRONG_ORDER_PATROL ||
        (order->kind == THRONG_ORDER_MOVE && agent->unit->stage + 1 < order->stages.count)) {
        *point = order_stage(order, (agent->unit->stage + 1) % order->stages.count)->point;
        return true;
    }
    if (agent->unit->queue == NONE)
        return false;
    const struct assignment *next = queued_at(agent->view->orders, agent->unit->queue);
    order = order_at(agent->view->orders, next->order);
    *point = order->stages.count > 0 ? order_stage(order, 0)->point : next->own_point;
    return order->stages.count > 0 || order->kind == THRONG_ORDER_MOVE_EACH;
}

// Cells a tick squared.
static float braking_of(const struct view *view, int row) {
    return body_acceleration(view->crowd, row) / square((float)view->clock.rate);
}

static float stopping_distance(float stride, float braking) {
    return braking > 0.0f ? square(stride) / (2.0f * BRAKING_SHARE * braking) : 0.0f;
}

float furthest_preview(const struct view *view, int row) {
    if (!is_vehicle(type_of(view, unit_at(view->units, body_unit(view->crowd, row)))))
        return 0.0f;
    float stopping = stopping_distance(body_stride(view->crowd, row), braking_of(view, row));
    return PASS_SIGHT + 2.0f * min_float(stopping, MOST_PREVIEW_POINTS * MOST_BRAKING_SPACING);
}

void brake_for_bends(const struct agent *agent, struct intent *intent) {
    float braking = braking_of(agent->view, agent->row), stopping = stopping_distance(agent->stride, braking);
    if (stopping <= CORNER_DRIFT || agent->course->leg == LEG_STRAIGHT ||
        (agent->clearance > stopping && intent->remaining > 2.0f * stopping))
        return;
    // With next to no acceleration, `stopping` is infinite.
    float spacing = clamp_float(stopping / BRAKING_POINTS, 1.0f, MOST_BRAKING_SPACING);
    struct preview route = preview_begin(agent->position, spacing, stopping + 2.0f);
    preview_route(&route, agent->view, agent->reader, agent->index);
    throng_vec2 after;
    if (vec_distance(route.points[route.count - 1], agent->destination->point) < 2.0f * route.spacing &&
        next_point(agent, &after))
        preview_extend(&route, after);
    float pace = agent->stride;
    for (int i = 1; i + 1 < route.count; i++) {
        // It drifts wide by its sideways speed squared, over twice its braking.
        float cosine = max_float(vec_dot(intent->heading, preview_heading(&route, i)), 0.0f);
        float at_bend = 2.0f * braking * CORNER_DRIFT / max_float(1.0f - square(cosine), 1e-3f);
        pace =
            min_float(pace, sqrtf(at_bend + 2.0f * BRAKING_SHARE * braking * (float)(i - 1) * route.spacing));
    }
    intent->pace_share = min_float(intent->pace_share, pace / agent->stride);
}

struct oncoming {
    const struct agent *agent;
    int priority; // the oldest of the friendly vehicles there, or INT32_MAX
};

// Reads no flags or headings, which other tasks are writing.
static bool note_vehicle(void *context, int row) {
    struct oncoming *oncoming = context;
    const struct view *view = oncoming->agent->view;
    const struct unit *unit = unit_at(view->units, body_unit(view->crowd, row));
    if (unit_is_under_way(unit) && unit->destination != oncoming->agent->unit->destination &&
        destination_of(view, unit)->key.team == oncoming->agent->destination->key.team &&
        type_of(view, unit)->turn_rate > 0.0f)
        oncoming->priority = min_int(oncoming->priority, destination_of(view, unit)->priority);
    return true;
}

static int oncoming_priority(const struct agent *agent, const struct preview *route, int point) {
    struct oncoming oncoming = {agent, INT32_MAX};
    struct lookout lookout = agent_lookout(agent, preview_heading(route, point), 0.0f);
    lookout.position = route->points[point];
    if (terrain_has_point(agent->terrain, lookout.position) &&
        traffic_is_oncoming(agent->view->traffic, &lookout))
        crowd_visit(agent->view->crowd, area_round(lookout.position, close_by(agent->radius)),
                    1 << agent->terrain->footing.level, note_vehicle, &oncoming);
    return oncoming.priority;
}

struct pass {
    int first, end; // points of the route
    struct opening mouth;
};

static bool find_pass(const struct agent *agent, const struct preview *route, struct pass *pass) {
    float widest = 2.0f * agent->radius * PASS_DIAMETERS;
    *pass = (struct pass){.first = NONE};
    for (int i = 0; i < route->count &&
                    (pass->first == NONE ? (float)i * route->spacing < WAITING_RANGE : i <= pass->end + 1);
         i++) {
        struct opening opening = preview_opening(route, agent->terrain, i, widest);
        if (opening.width < widest)
            *pass = pass->first == NONE ? (struct pass){i, i + 1, opening}
                                        : (struct pass){pass->first, i + 1, pass->mouth};
    }
    return pass->first > 0;
}

static bool is_taken(const struct agent *agent, const struct preview *route, const struct pass *pass) {
    int end = min_int(pass->end + (int)(WAITING_RANGE / route->spacing), route->count);
    for (int i = pass->first; i < end; i++)
        if (oncoming_priority(agent, route, i) < (i < pass->end ? INT32_MAX : agent->destination->priority))
            return true;
    return false;
}

// Off the line on which the others will come out. A pace share of 0 if it is, or has no room to be.
static struct intent aside_from(const struct agent *agent, const struct preview *route,
                                const struct pass *pass) {
    throng_vec2 along = preview_heading(route, min_int(pass->first + 1, pass->end - 1));
    float offset = vec_cross(along, vec_sub(agent->position, pass->mouth.middle));
    throng_vec2 heading = vec_scale(vec_right(along), offset < 0.0f ? -1.0f : 1.0f);
    bool moves = fabsf(offset) < 0.5f * pass->mouth.width + WAITING_RADII * agent->radius &&
                 agent_sees(agent, vec_add_scaled(agent->position, heading, agent->radius));
    return (struct intent){moves ? heading : agent->body.heading, .pace_share = moves ? 1.0f : 0.0f,
                           .brisk = true};
}

// Waiting is no progress, but is excused while the unit has setbacks to spend.
static bool may_wait(const struct agent *agent) {
    struct course *course = agent->course;
    if (seconds_since(agent->view->clock, course->progress_tick) < WAITING_SECONDS)
        return true;
    if (!course_take_setback(course, SETBACK_WAIT))
        return false;
    course->progress_tick = agent_now(agent);
    course->best_remaining = INFINITY;
    stamp(&agent->stamps->progress_tick, agent_now(agent));
    return true;
}

bool waits_its_turn(struct agent *agent, const struct intent *intent) {
    struct course *course = agent->course;
    bool looks = (agent->reviewing || course->waits) && agent->clearance + agent->radius < WAITING_RANGE &&
                 intent->request == REQUEST_NOTHING && type_of(agent->view, agent->unit)->turn_rate > 0.0f;
    struct lookout lookout = agent_lookout(agent, intent->heading, 0.0f);
    course->waits = false;
    if (!looks || !traffic_has_strangers(agent->view->traffic, &lookout))
        return false;
    struct preview route = preview_begin(agent->position, PASS_SPACING, PASS_SIGHT - 2.0f * agent->radius);
    preview_route(&route, agent->view, agent->reader, agent->index);
    struct pass pass;
    if (route.count < 2 || !find_pass(agent, &route, &pass) || !is_taken(agent, &route, &pass) ||
        !may_wait(agent))
        return false;
    struct intent aside = aside_from(agent, &route, &pass);
    aside.remaining = intent->remaining;
    course->waits = true;
    course_restart_review(course, agent->position, agent_now(agent));
    agent_steer(agent, &aside, agent_choose_pace(agent, &aside), 0);
    return true;
}
