#include "guide/crossing.h"

#include "guide/routes.h"
#include "guide/targets.h"
#include "guide/tuning.h"
#include "terrain/sight.h"

bool is_on_ground_of(const struct crowd *crowd, int row, const struct destination *destination) {
    int level = body_level(crowd, row), wanted = destination->key.footing.level;
    return level == wanted ||
           (level + 1 == wanted &&
            terrain_marks_at(crowd->terrain, wanted, body_position(crowd, row)) & MARK_APRON);
}

throng_area crossing_goal(const struct passage *passage, float spread) {
    throng_vec2 along = vec_right(passage->outwards);
    throng_vec2 first = vec_add_scaled(passage->from.point, along, -min_float(spread, passage->before)),
                last = vec_add_scaled(passage->from.point, along, min_float(spread, passage->after));
    return (throng_area){min_float(first.x, last.x), min_float(first.y, last.y), fabsf(last.x - first.x),
                         fabsf(last.y - first.y)};
}

static void to_link(const struct agent *agent, const struct passage *passage, struct intent *intent) {
    const throng_link_def *link = terrain_find_link(agent->terrain, passage->link);
    if (!link)
        return;
    throng_vec2 mouth = passage->backwards ? link->to : link->from;
    float beyond = min_float(vec_distance(agent->position, mouth) - link->reach,
                             vec_distance(agent->position, passage->from.point) - agent->stride) -
                   agent->radius;
    intent->brisk = beyond < CLOSING_DISTANCE;
    if (beyond <= 0.0f && terrain_sees(agent->terrain, agent->position, passage->from.point, 0.0f))
        intent->request = REQUEST_CROSS;
}

static const struct terrain *terrain_beyond(const struct agent *agent, const struct passage *passage) {
    return terrain_for(agent->view->terrain, on_level(agent->terrain->footing, passage->to.level));
}

// The next leg begins as soon as its terrain shows the way to the threshold, so that the end of a deck is a
// door like any other.
static bool is_over(const struct agent *agent, const struct passage *passage, throng_vec2 threshold) {
    int marks =
        terrain_marks_at(agent->terrain, max_int(passage->from.level, passage->to.level), agent->position);
    if (!(marks & MARK_APRON))
        return false;
    const struct terrain *beyond = terrain_beyond(agent, passage);
    bool well_inside = passage->to.level < passage->from.level || marks & MARK_END ||
                       terrain_least_clearance(beyond, agent->position) > agent->radius + APRON_MARGIN;
    return well_inside && terrain_sees(beyond, agent->position, threshold, CLEAR_SHARE * agent->radius);
}

// A route ends at the threshold. The unit heads on beyond it or, where it only just fits, for the very point.
static void cross_threshold(const struct agent *agent, const struct passage *passage, throng_vec2 threshold,
                            struct intent *intent) {
    throng_vec2 beyond = vec_add_scaled(threshold, passage->outwards, 0.5f);
    bool has_room = passage->to.level < passage->from.level &&
                    terrain_disc_fits(terrain_beyond(agent, passage), beyond, agent->radius) &&
                    agent_sees(agent, beyond);
    if ((has_room && vec_dot(intent->heading, passage->outwards) > STRAIGHT_OUT) ||
        !agent_sees(agent, threshold))
        return;
    struct intent straight = straight_to(agent, has_room ? beyond : threshold);
    intent->heading = straight.heading;
    if (!has_room && agent->stride > 0.0f)
        intent->pace_share = clamp_float(BRAKING * straight.remaining / agent->stride, 0.1f, 1.0f);
}

static void to_deck_end(const struct agent *agent, const struct passage *passage, struct intent *intent) {
    throng_vec2 threshold = nearest_in_area(agent->position, crossing_goal(passage, INFINITY));
    intent->brisk = vec_distance(agent->position, threshold) < THRESHOLD_DISTANCE;
    if (is_over(agent, passage, threshold)) {
        agent->course->crossed = true;
        intent->request = REQUEST_JOIN;
    } else if (intent->brisk) {
        cross_threshold(agent, passage, threshold, intent);
    }
}

static enum request check_target(const struct agent *agent) {
    struct target target;
    if (!order_target_find(agent->view, agent->order, &target))
        return REQUEST_TARGET_LOST;
    return target_has_left(&target, agent->destination, agent->position, agent->radius) ? REQUEST_RETARGET
                                                                                        : REQUEST_NOTHING;
}

struct intent to_crossing(const struct agent *agent) {
    const struct hop *hop = &onward_of(agent->view->destinations, agent->unit->destination)->hops[0];
    struct intent intent = along_route(agent);
    intent.remaining += hop->beyond;
    enum request request = order_has_target(agent->order) ? check_target(agent) : REQUEST_NOTHING;
    if (request != REQUEST_NOTHING)
        intent.request = request;
    else if (is_link(&hop->passage))
        to_link(agent, &hop->passage, &intent);
    else
        to_deck_end(agent, &hop->passage, &intent);
    return intent;
}
