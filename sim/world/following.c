// Following a route: down a field, or from point to point of a path.
#include "terrain/sight.h"
#include "world/courses.h"

// The share of its radius that must be clear for a unit to keep heading for a point of its path.
static const float ASTRAY_SHARE = 0.4f;

// Cells from a bend within which a unit looks past it every time, and not only at reviews.
static const float BEND_DISTANCE = 2.0f;

// Cells from its path within which a unit that was pushed off goes back, instead of planning anew.
static const float REJOIN_DISTANCE = 4.0f;

bool traveller_sees(const struct traveller *traveller, throng_vec2 point) {
    return traveller->flying || terrain_sees(traveller->state->ground.terrain, traveller->position, point,
                                             traveller->radius * CLEAR_SHARE);
}

struct course course_straight_to(const struct traveller *traveller, throng_vec2 point) {
    throng_vec2 offset = vec_sub(point, traveller->position);
    float distance = vec_length(offset);
    throng_vec2 heading = distance > 1e-6f ? vec_scale(offset, 1.0f / distance)
                                           : body_heading(&traveller->state->crowd, traveller->row);
    return (struct course){heading, distance, .pace_share = 1.0f};
}

static struct course while_planning(const struct traveller *traveller, enum request request) {
    struct course course = course_straight_to(traveller, route_goal(traveller->state, traveller->unit));
    course.request = request;
    unit_change(traveller->unit, UNIT_PLANNING, 0);
    return course;
}

static struct course down_field(const struct traveller *traveller) {
    if (traveller->destination->field == NO_FIELD)
        return while_planning(traveller, REQUEST_ROUTE);
    struct flow_sample sample;
    enum flow_reading reading =
        flow_sample(traveller->state->flow, traveller->destination->field, traveller->position, &sample);
    if (reading == FLOW_UNCOVERED || reading == FLOW_PENDING)
        unit_change(traveller->unit, UNIT_PLANNING, 0);
    bool lost = reading == FLOW_UNCOVERED || reading == FLOW_OUTDATED;
    throng_vec2 heading = in_range(vec_dot(sample.direction, sample.direction), 0.995f, 1.005f)
                              ? sample.direction
                              : vec(1.0f, 0.0f);
    return (struct course){heading, sample.remaining, 1.0f,
                           .request = lost ? REQUEST_ROUTE : REQUEST_NOTHING};
}

// Greedy following: it makes for the furthest point in sight, which pulls the string taut.
static void skip_ahead(const struct traveller *traveller, struct unit_path *path) {
    const struct terrain *terrain = traveller->state->ground.terrain;
    while (path->next + 1 < path->points.count) {
        throng_vec2 after = path->points.items[path->next + 1];
        float distance = vec_distance(traveller->position, path->points.items[path->next]);
        bool reached = distance <= min_float(traveller->stride, traveller->radius);
        bool near = distance <= BEND_DISTANCE + traveller->stride;
        if (!reached && !((near || traveller->reviewing) && traveller_sees(traveller, after) &&
                          (near || !terrain_crosses_cost(terrain, traveller->position, after))))
            return;
        unit_path_advance(path);
    }
}

static struct course along_path(const struct traveller *traveller) {
    struct state *state = traveller->state;
    if (traveller->unit->path == NONE)
        return while_planning(traveller, REQUEST_ROUTE);
    struct unit_path *path = &state->paths.all.items[traveller->unit->path];
    if (!vec_equal(path->goal, route_goal(state, traveller->unit)))
        return while_planning(traveller, REQUEST_ROUTE);
    if (path->points.count == 0)
        return while_planning(traveller,
                              !path->waiting && traveller->reviewing ? REQUEST_ROUTE : REQUEST_NOTHING);
    skip_ahead(traveller, path);
    throng_vec2 next = path->points.items[path->next];
    struct course course = course_straight_to(traveller, next);
    course.remaining += path->beyond;
    bool stalled = traveller->unit->stalls > 0;
    if (!(traveller->reviewing || stalled) ||
        terrain_sees(state->ground.terrain, traveller->position, next,
                     traveller->radius * (stalled ? CLEAR_SHARE : ASTRAY_SHARE)))
        return course;
    throng_vec2 left_at = nearest_on_segment(traveller->position, path->points.items[path->next - 1], next);
    if (in_range(vec_distance(traveller->position, left_at), 0.5f * traveller->radius, REJOIN_DISTANCE) &&
        traveller_sees(traveller, left_at))
        course.heading = course_straight_to(traveller, left_at).heading;
    else if (!path->waiting && traveller->reviewing)
        course.request = REQUEST_ROUTE;
    return course;
}

struct course course_along_route(const struct traveller *traveller) {
    if (traveller->flying)
        return course_straight_to(traveller, traveller->destination->point);
    return takes_field(traveller->state, traveller->unit) ? down_field(traveller) : along_path(traveller);
}
