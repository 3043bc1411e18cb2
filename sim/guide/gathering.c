#include "guide/gathering.h"

#include "guide/company.h"
#include "guide/routes.h"
#include "guide/tuning.h"
#include "terrain/regions.h"

// Between walls a gathering reaches much further from its goal than in the open.
static float gathering_extent(const struct destination *destination) {
    return max_float(zone_radius(destination), destination->slots.extent);
}

// Whether the route has no detour that a straight walk would ignore: round holders, say.
static bool route_is_straight(const struct agent *agent, const struct intent *route) {
    float distance = vec_distance(agent->position, agent->destination->point);
    if (agent->course->planning)
        return false;
    if (distance < gathering_extent(agent->destination) + close_by(agent->radius))
        return true;
    float cosine = vec_dot(route->heading, vec_sub(agent->destination->point, agent->position)) / distance;
    return route->remaining < DETOUR_RATIO * distance + DETOUR_CELLS &&
           cosine > (agent->course->needs_field ? STRAIGHT_COSINE : FUNNELLED_COSINE);
}

// A field leads everyone to one point, which would squeeze a marching army into a wedge. While the way
// is straight, each unit aims beside the goal, as far as it stood beside its group's centre.
static void keep_abreast(const struct agent *agent, struct intent *intent, throng_vec2 offset) {
    if (agent->order->kind == THRONG_ORDER_MOVE_EACH || agent->order->formation != THRONG_FORMATION_NONE ||
        agent->course->funnelled || agent->course->planning || agent->clearance < ABREAST_CLEARANCE)
        return;
    throng_vec2 goal = agent->destination->point, to_goal = straight_to(agent, goal).heading;
    float straightness = vec_dot(to_goal, intent->heading);
    if (straightness < FUNNELLED_COSINE)
        agent->course->funnelled = true;
    float weight = min_float(2.0f * (straightness - STRAIGHT_COSINE) / (1.0f - STRAIGHT_COSINE), 1.0f);
    if (weight <= 0.0f)
        return;
    throng_vec2 to_aim = straight_to(agent, vec_add(goal, offset)).heading;
    intent->heading =
        vec_unit_or(vec_add_scaled(intent->heading, vec_sub(to_aim, to_goal), weight), intent->heading);
}

static struct intent last_stretch(const struct agent *agent) {
    struct intent intent = straight_to(agent, agent->unit->place);
    intent.direct = true;
    intent.request = agent_is_at(agent, agent->unit->place) ? REQUEST_ARRIVE : REQUEST_NOTHING;
    return intent;
}

static bool is_near_goal(const struct agent *agent) {
    const struct destination *destination = agent->destination;
    float zone = max_float(vec_distance(agent->unit->place, destination->point), zone_radius(destination));
    return vec_distance(agent->position, destination->point) < zone + SLOT_RANGE;
}

// Near the goal the group's route may lead away from a unit's place: back round a wall, say. Only one who
// has been barred, or has met costly ground, keeps to it there.
static bool may_leave_route(const struct agent *agent, const struct intent *route) {
    return route_is_straight(agent, route) || (!agent->course->needs_field && is_near_goal(agent));
}

// Cells from the goal at which units take slots.
static float slot_range(const struct destination *destination) {
    return gathering_extent(destination) + zone_radius(destination) + SLOT_RANGE;
}

static struct intent to_place(const struct agent *agent) {
    bool sighted = agent->course->leg == LEG_STRAIGHT, own_path = agent->course->leg == LEG_OWN_PATH;
    if ((sighted && (!agent->reviewing || agent_may_go_straight(agent, agent->unit->place))) ||
        agent_is_at(agent, agent->unit->place))
        return last_stretch(agent);
    struct intent route = along_route(agent);
    bool near = vec_distance(agent->position, agent->unit->place) < slot_range(agent->destination);
    if (!sighted && (agent->reviewing || near) && (own_path || may_leave_route(agent, &route)) &&
        agent_may_go_straight(agent, agent->unit->place)) {
        agent->course->leg = LEG_STRAIGHT;
        agent->course->planning = false;
        return last_stretch(agent);
    }
    course_leave_leg(agent->course, LEG_STRAIGHT);
    if (!own_path && is_near_goal(agent) && may_leave_route(agent, &route) &&
        !agent_sees(agent, agent->unit->place)) {
        agent->course->leg = LEG_OWN_PATH;
        route.request = REQUEST_ROUTE;
    }
    route.direct = own_path;
    return route;
}

struct intent to_gathering(const struct agent *agent) {
    if (unit_has_place(agent->unit))
        return to_place(agent);
    struct intent intent = along_route(agent);
    const struct destination *destination = agent->destination;
    float range = slot_range(destination) + 4.0f * agent->stride;
    if (destination->key.kind == DESTINATION_FORMATION)
        range += agent->order->march.reach;
    float distance = vec_distance(agent->position, destination->point);
    bool there = distance < agent->radius + agent->stride + 0.5f;
    if (distance < range && (there || route_is_straight(agent, &intent)) &&
        (agent->reviewing || 2.0f * distance < range || agent->clearance > distance) &&
        agent_may_go_straight(agent, destination->point))
        intent.request = REQUEST_SLOT;
    throng_vec2 offset = vec_scale(agent->unit->own_point, agent->order->group.final_scale);
    keep_abreast(agent, &intent, vec_limit(offset, FURTHEST_ASIDE * zone_radius(destination)));
    return intent;
}

struct intent past_point(const struct agent *agent) {
    struct intent intent = along_route(agent);
    throng_vec2 point = agent->destination->point;
    bool has_offset = agent->order->kind != THRONG_ORDER_MOVE_EACH &&
                      agent->order->formation == THRONG_FORMATION_NONE && !agent->course->funnelled;
    // Those who have passed still count, or the last would have to go through the very point.
    int group =
        agent->order->kind == THRONG_ORDER_MOVE_EACH ? agent->destination->members : agent->order->unit_count;
    float reach = agent->radius + 2.0f * agent->stride,
          zone = slots_open_radius(agent->destination->radius, group);
    throng_vec2 offset = vec_limit(agent->unit->own_point, 2.0f * FURTHEST_ASIDE * zone);
    if (agent->flying) // walkers are funnelled by the edge of the map, as by any wall
        offset = vec_sub(
            nearest_standing_place(agent->terrain, agent->radius, NO_REGION, vec_add(point, offset)), point);
    throng_vec2 aim = has_offset ? vec_add(point, offset) : point;
    float spread = agent->course->stalls > 0 ? zone + 2.0f * reach : has_offset ? 0.0f : PASSING_SHARE * zone;
    bool abreast = vec_dot(vec_sub(aim, agent->position), intent.heading) < reach &&
                   vec_distance(agent->position, aim) < zone + reach;
    if ((abreast || vec_distance(agent->position, point) < max_float(spread, reach) ||
         (order_marches(agent->order) && passes_in_company(agent, zone))) &&
        agent_sees(agent, point))
        intent.request = REQUEST_PASS;
    keep_abreast(agent, &intent, offset);
    return intent;
}

struct intent to_areas(const struct agent *agent) {
    struct intent intent = along_route(agent);
    bool near = !agent->course->planning && intent.remaining < zone_radius(agent->destination) + SLOT_RANGE;
    // Choosing leads to one point, so until an area is in sight it would narrow the ways that the group
    // takes.
    near =
        near &&
        (intent.remaining < CLOSING_DISTANCE ||
         agent_sees(agent, vec_add_scaled(agent->position, intent.heading, intent.remaining / DETOUR_RATIO)));
    bool cut_off = agent->course->planning && agent->course->stalls >= STUCK_REVIEWS;
    if (agent->flying || near || cut_off)
        intent.request = REQUEST_AREA;
    return intent;
}
