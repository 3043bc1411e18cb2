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

// The next leg begins as soon as its terrain shows the way to the end, so that the end is a door like any
// other.
static bool is_up(const struct agent *agent, const struct passage *passage, throng_vec2 threshold) {
    int marks = terrain_marks_at(agent->terrain, passage->to.level, agent->position);
    if (!(marks & MARK_APRON))
        return false;
    const struct terrain *above =
        terrain_for(agent->view->terrain, on_level(agent->terrain->footing, passage->to.level));
    bool well_inside =
        marks & MARK_END || terrain_least_clearance(above, agent->position) > agent->radius + APRON_MARGIN;
    return well_inside && terrain_sees(above, agent->position, threshold, CLEAR_SHARE * agent->radius) &&
           terrain_disc_fits(above, agent->position, agent->radius);
}

static bool is_down(const struct agent *agent, const struct passage *passage, throng_vec2 threshold) {
    const struct terrain *below =
        terrain_for(agent->view->terrain, on_level(agent->terrain->footing, passage->to.level));
    return body_level(agent->view->crowd, agent->row) == passage->to.level &&
           terrain_disc_fits(below, agent->position, agent->radius) &&
           terrain_sees(below, agent->position, threshold, CLEAR_SHARE * agent->radius);
}

static void to_deck_end(const struct agent *agent, const struct passage *passage, struct intent *intent) {
    throng_vec2 threshold = nearest_in_area(agent->position, crossing_goal(passage, INFINITY));
    bool up = passage->to.level > passage->from.level,
         near = vec_distance(agent->position, threshold) < THRESHOLD_DISTANCE;
    if (up ? is_up(agent, passage, threshold) : is_down(agent, passage, threshold)) {
        agent->course->crossed = true;
        intent->request = REQUEST_JOIN;
    } else if (!up && near && vec_dot(intent->heading, passage->outwards) < STRAIGHT_OUT &&
               agent_sees(agent, threshold)) {
        // The route ends at the threshold, and the unit must get a little beyond it.
        throng_vec2 aim = vec_add_scaled(threshold, passage->outwards, 0.5f);
        intent->heading = vec_unit_or(
            vec_add(intent->heading, vec_scale(straight_to(agent, aim).heading, 2.0f)), passage->outwards);
    }
    intent->brisk = near;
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
