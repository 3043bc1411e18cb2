// What each kind of destination asks of a unit on top of its route: keeping abreast on the way, and
// the last stretch.
#include "world/courses.h"

#include "terrain/sight.h"
#include "world/targets.h"

// Cells beyond twice a gathering's radius at which its members begin to take slots.
static const float SLOT_RANGE = 12.0f;

// The cosine of the angle between a route and the line to its goal beyond which the route has bent.
static const float STRAIGHT_COSINE = 0.99f, FUNNELLED_COSINE = 0.8f;

// How much longer than the straight line a route may count and still be no detour: walls cost a little.
static const float DETOUR_RATIO = 1.25f, DETOUR_CELLS = 4.0f;

// How many times its gathering's radius a unit may aim beside the goal: a straggler must still get near it.
static const float FURTHEST_ASIDE = 1.3f;

// Cells of room that a unit needs to leave its route's line for the sake of its group's shape.
static const float OPEN_ROOM = 1.5f;

// How hard a formation pulls a member into line, for each cell that it is out, and at most.
static const float DRESSING_GAIN = 0.25f, MOST_DRESSING = 0.55f;

// Cells from a target's ring within which a unit picks its spot.
static const float RING_RANGE = 3.0f;

// Cells that a unit lets the one that it follows get out of range before it sets off again.
static const float FOLLOW_SLACK = 0.3f;

// The share of its group's radius within which a unit that has lost its place in the group passes a point.
static const float PASSING_SHARE = 0.7f;

// The share of the distance to a target by which that may move before the route to it is planned again.
static const float RETARGET_SHARE = 0.2f;

// Reviews without headway after which a unit tries something else.
enum {
    STUCK_REVIEWS = 3
};

bool traveller_is_at(const struct traveller *traveller, throng_vec2 place) {
    return vec_distance_squared(traveller->position, place) <= square(0.01f + 0.06f * traveller->radius);
}

// Between walls a gathering reaches much further from its goal than in the open.
static float gathering_extent(const struct destination *destination) {
    return max_float(zone_radius(destination), destination->slots.extent);
}

// Whether the route has no detour that a straight walk would ignore: round holders, say.
static bool route_is_straight(const struct traveller *traveller, const struct course *route) {
    float distance = vec_distance(traveller->position, traveller->destination->point);
    if (unit_is(traveller->unit, UNIT_PLANNING))
        return false;
    if (distance < gathering_extent(traveller->destination) + close_by(traveller->radius))
        return true;
    float cosine =
        vec_dot(route->heading, vec_sub(traveller->destination->point, traveller->position)) / distance;
    return route->remaining < DETOUR_RATIO * distance + DETOUR_CELLS &&
           cosine > (unit_is(traveller->unit, UNIT_ON_FIELD) ? STRAIGHT_COSINE : FUNNELLED_COSINE);
}

static bool may_go_straight(const struct traveller *traveller, throng_vec2 point) {
    if (traveller->flying)
        return true;
    bool near = vec_distance(traveller->position, point) < 2.0f * zone_radius(traveller->destination) + 2.0f;
    return traveller_sees(traveller, point) &&
           (near || !terrain_crosses_cost(traveller->state->ground.terrain, traveller->position, point));
}

// A field leads everyone to one point, which would squeeze a marching army into a wedge. While the way
// is straight, each unit aims beside the goal, as far as it stood beside its group's centre.
static void keep_abreast(const struct traveller *traveller, struct course *course, throng_vec2 offset) {
    if (traveller->order->kind == THRONG_ORDER_MOVE_EACH ||
        unit_is(traveller->unit, UNIT_FUNNELLED | UNIT_PLANNING) || traveller->room < OPEN_ROOM)
        return;
    throng_vec2 goal = traveller->destination->point, to_goal = course_straight_to(traveller, goal).heading;
    float straightness = vec_dot(to_goal, course->heading);
    if (straightness < FUNNELLED_COSINE && traveller->order->formation == THRONG_FORMATION_NONE)
        unit_change(traveller->unit, UNIT_FUNNELLED, 0);
    float weight = min_float(2.0f * (straightness - STRAIGHT_COSINE) / (1.0f - STRAIGHT_COSINE), 1.0f);
    if (weight <= 0.0f)
        return;
    throng_vec2 to_aim = course_straight_to(traveller, vec_add(goal, offset)).heading;
    course->heading =
        vec_unit_or(vec_add_scaled(course->heading, vec_sub(to_aim, to_goal), weight), course->heading);
}

// Members ahead of their spot slow down, and those beside it close in. Near walls it is every unit for
// itself.
static void dress_ranks(const struct traveller *traveller, struct course *course) {
    if (traveller->order->formation == THRONG_FORMATION_NONE || traveller->room < OPEN_ROOM ||
        traveller->unit->stalls > 0)
        return;
    throng_vec2 spot = vec_add(traveller->order->anchor, traveller->unit->point),
                error = vec_sub(spot, traveller->position);
    if (!traveller_sees(traveller, spot))
        return;
    float behind = clamp_float(vec_dot(error, course->heading) * DRESSING_GAIN, -MOST_DRESSING, 0.0f);
    float aside =
        clamp_float(vec_cross(course->heading, error) * DRESSING_GAIN, -MOST_DRESSING, MOST_DRESSING);
    course->pace_share = 1.0f + behind;
    if (!course->direct || course->remaining > SLOT_RANGE)
        course->heading =
            vec_unit_or(vec_add_scaled(course->heading, vec_right(course->heading), aside), course->heading);
}

static struct course last_stretch(const struct traveller *traveller) {
    struct course course = course_straight_to(traveller, traveller->unit->place);
    course.direct = true;
    course.request = traveller_is_at(traveller, traveller->unit->place) ? REQUEST_ARRIVE : REQUEST_NOTHING;
    return course;
}

static bool is_near_goal(const struct traveller *traveller) {
    const struct destination *destination = traveller->destination;
    float zone =
        max_float(vec_distance(traveller->unit->place, destination->point), zone_radius(destination));
    return vec_distance(traveller->position, destination->point) < zone + SLOT_RANGE;
}

// Near the goal the group's route may lead away from a unit's place: back round a wall, say. Only one who
// has been barred, or has met costly ground, keeps to it there.
static bool may_leave_route(const struct traveller *traveller, const struct course *route) {
    return route_is_straight(traveller, route) ||
           (!unit_is(traveller->unit, UNIT_ON_FIELD) && is_near_goal(traveller));
}

// Cells from the goal at which units take slots.
static float slot_range(const struct destination *destination) {
    return gathering_extent(destination) + zone_radius(destination) + SLOT_RANGE;
}

static struct course to_place(const struct traveller *traveller) {
    struct unit *unit = traveller->unit;
    bool sighted = unit_is(unit, UNIT_SIGHTED), own_path = unit_is(unit, UNIT_OWN_PATH);
    if ((sighted && (!traveller->reviewing || may_go_straight(traveller, unit->place))) ||
        traveller_is_at(traveller, unit->place))
        return last_stretch(traveller);
    struct course route = course_along_route(traveller);
    bool near = vec_distance(traveller->position, unit->place) < slot_range(traveller->destination);
    if (!sighted && (traveller->reviewing || near) && (own_path || may_leave_route(traveller, &route)) &&
        may_go_straight(traveller, unit->place)) {
        unit_change(unit, UNIT_SIGHTED, UNIT_OWN_PATH | UNIT_PLANNING);
        return last_stretch(traveller);
    }
    unit_change(unit, 0, UNIT_SIGHTED);
    if (!own_path && is_near_goal(traveller) && may_leave_route(traveller, &route) &&
        !traveller_sees(traveller, unit->place)) {
        unit_change(unit, UNIT_OWN_PATH, 0);
        route.request = REQUEST_ROUTE;
    }
    route.direct = own_path;
    return route;
}

static struct course to_gathering(const struct traveller *traveller) {
    if (unit_is(traveller->unit, UNIT_HAS_PLACE))
        return to_place(traveller);
    struct course course = course_along_route(traveller);
    const struct destination *destination = traveller->destination;
    float range = slot_range(destination) + 4.0f * traveller->stride;
    float distance = vec_distance(traveller->position, destination->point);
    bool there = distance < traveller->radius + traveller->stride + 0.5f;
    if (distance < range && (there || route_is_straight(traveller, &course)) &&
        (traveller->reviewing || 2.0f * distance < range || traveller->room > distance) &&
        may_go_straight(traveller, destination->point))
        course.request = REQUEST_SLOT;
    throng_vec2 offset = vec_scale(traveller->unit->point, traveller->order->final_scale);
    keep_abreast(traveller, &course, vec_limit(offset, FURTHEST_ASIDE * zone_radius(destination)));
    return course;
}

static struct course past_point(const struct traveller *traveller) {
    struct course course = course_along_route(traveller);
    throng_vec2 point = traveller->destination->point;
    bool has_offset =
        traveller->order->kind != THRONG_ORDER_MOVE_EACH && !unit_is(traveller->unit, UNIT_FUNNELLED);
    // Those who have passed still count, or the last would have to go through the very point.
    int group = traveller->order->kind == THRONG_ORDER_MOVE_EACH ? traveller->destination->members
                                                                 : traveller->order->unit_count;
    float reach = traveller->radius + 2.0f * traveller->stride,
          zone = slots_open_radius(traveller->destination->radius, group);
    bool in_ranks = traveller->order->formation != THRONG_FORMATION_NONE;
    throng_vec2 offset =
        vec_limit(traveller->unit->point, in_ranks ? INFINITY : 2.0f * FURTHEST_ASIDE * zone);
    throng_vec2 aim = has_offset ? vec_add(point, offset) : point;
    float spread = traveller->unit->stalls > 0 ? zone + 2.0f * reach
                   : has_offset                ? 0.0f
                                               : PASSING_SHARE * zone;
    bool abreast = vec_dot(vec_sub(aim, traveller->position), course.heading) < reach &&
                   vec_distance(traveller->position, aim) < zone + reach;
    if ((abreast || vec_distance(traveller->position, point) < max_float(spread, reach)) &&
        traveller_sees(traveller, point))
        course.request = REQUEST_PASS;
    keep_abreast(traveller, &course, offset);
    return course;
}

static struct course to_areas(const struct traveller *traveller) {
    struct course course = course_along_route(traveller);
    bool near = !unit_is(traveller->unit, UNIT_PLANNING) &&
                course.remaining < zone_radius(traveller->destination) + SLOT_RANGE;
    // Choosing leads to one point, so until an area is in sight it would narrow the ways that the group
    // takes.
    near = near && (course.remaining < RING_RANGE ||
                    traveller_sees(traveller, vec_add_scaled(traveller->position, course.heading,
                                                             course.remaining / DETOUR_RATIO)));
    bool cut_off = unit_is(traveller->unit, UNIT_PLANNING) && traveller->unit->stalls >= STUCK_REVIEWS;
    if (traveller->flying || near || cut_off)
        course.request = REQUEST_AREA;
    return course;
}

static struct course stand_by(const struct traveller *traveller, enum request request) {
    bool follows = traveller->order->kind == THRONG_ORDER_FOLLOW;
    unit_change(traveller->unit, follows ? UNIT_IN_RANGE : 0, 0);
    return (struct course){body_heading(&traveller->state->crowd, traveller->row),
                           .request = follows ? REQUEST_NOTHING : request};
}

static bool is_near_ring(const struct traveller *traveller, float gap) {
    return gap < traveller->order->range + RING_RANGE + 4.0f * traveller->radius;
}

// With no spot to be had it stops as soon as it is stuck, and with one that it cannot get into, a little
// later.
static bool gives_up_ring(const struct traveller *traveller, const struct target *target, throng_vec2 *aim) {
    const struct state *state = traveller->state;
    if (!target_choose_spot(state, target, traveller->row, traveller->order->range, aim))
        return traveller->unit->stalls >= STUCK_REVIEWS;
    return seconds_since(state, traveller->unit->progress_tick) > state->settings.patience;
}

static struct course onto_ring(const struct traveller *traveller, const struct target *target, float gap) {
    float range = traveller->order->range;
    throng_vec2 aim = target_ring_point(target, traveller->position, traveller->radius, range);
    if (is_near_ring(traveller, gap) && gives_up_ring(traveller, target, &aim))
        return stand_by(traveller, REQUEST_SETTLE);
    struct course course = course_straight_to(traveller, aim);
    course.direct = true;
    return course;
}

// Followers who are crowded out of range wait there until the leader walks on, and do not shove it about.
static bool waits_outside_ring(const struct traveller *traveller, const struct target *target, float gap,
                               bool waited) {
    return traveller->order->kind == THRONG_ORDER_FOLLOW && !target->walking &&
           (waited || traveller->unit->stalls >= STUCK_REVIEWS) &&
           gap < traveller->order->range + 2.0f * zone_radius(traveller->destination);
}

static struct course to_target(const struct traveller *traveller) {
    struct unit *unit = traveller->unit;
    struct target target;
    if (!target_find(traveller->state, traveller->order, &target))
        return (struct course){body_heading(&traveller->state->crowd, traveller->row),
                               .request = REQUEST_TARGET_LOST};
    float gap = target_gap(&target, traveller->position, traveller->radius), range = traveller->order->range;
    bool was_in_range = unit_is(unit, UNIT_IN_RANGE);
    unit_change(unit, 0, UNIT_IN_RANGE);
    // One that is walking in goes a little further than it must, so that no jostle puts it out of range.
    bool walking_in = unit_is(unit, UNIT_SIGHTED) && unit->stalls == 0;
    if (gap <= (walking_in ? max_float(range - RANGE_MARGIN, 0.0f) : range) +
                   (was_in_range ? FOLLOW_SLACK : RANGE_TOLERANCE))
        return stand_by(traveller, REQUEST_ARRIVE);
    if (waits_outside_ring(traveller, &target, gap, was_in_range))
        return stand_by(traveller, REQUEST_NOTHING);
    bool near = is_near_ring(traveller, gap);
    if (traveller->reviewing || near || was_in_range) {
        bool open = (near || !unit_is(unit, UNIT_ON_FIELD)) &&
                    may_go_straight(
                        traveller, target_ring_point(&target, traveller->position, traveller->radius, range));
        unit_change(unit, open ? UNIT_SIGHTED : 0, UNIT_SIGHTED);
    }
    if (unit_is(unit, UNIT_SIGHTED))
        return onto_ring(traveller, &target, gap);
    struct course course = course_along_route(traveller);
    const struct destination *destination = traveller->destination;
    float moved =
        target.radius > 0.0f ? vec_distance(destination->asked, vec(target.core.x, target.core.y)) : 0.0f;
    float left = vec_distance(traveller->position, destination->point);
    bool falls_short = target_gap(&target, destination->point, traveller->radius) > range;
    if (moved > 1.0f + RETARGET_SHARE * gap)
        course.request = REQUEST_RETARGET;
    else if ((falls_short && left < 0.2f * traveller->radius + traveller->stride) ||
             (unit->stalls >= STUCK_REVIEWS && left < zone_radius(destination) + RING_RANGE))
        return stand_by(traveller, REQUEST_SETTLE);
    return course;
}

static struct course by_kind(const struct traveller *traveller) {
    switch (traveller->destination->key.kind) {
    case DESTINATION_PASS:
        return past_point(traveller);
    case DESTINATION_TARGET:
        return to_target(traveller);
    case DESTINATION_AREAS:
        return to_areas(traveller);
    case DESTINATION_GATHER:
    case DESTINATION_FORMATION:
        break;
    }
    return to_gathering(traveller);
}

struct course course_to_destination(const struct traveller *traveller) {
    struct course course = by_kind(traveller);
    dress_ranks(traveller, &course);
    return course;
}
