#include "journey/joining.h"

#include "base/hash.h"
#include "guide/borrowing.h"
#include "guide/targets.h"
#include "journey/goals.h"
#include "journey/phases.h"
#include "terrain/regions.h"

// A unit that is to stand next must first take its place.
static bool goes_on_after(const struct orders *orders, const struct unit *unit) {
    if (unit->queue == NONE)
        return false;
    throng_order_kind next = order_at(orders, queued_at(orders, unit->queue)->order)->kind;
    return next != THRONG_ORDER_HOLD && next != THRONG_ORDER_STOP;
}

static enum destination_kind kind_for(const struct orders *orders, const struct unit *unit) {
    const struct order *order = order_at(orders, unit->order);
    if (order_has_target(order))
        return DESTINATION_TARGET;
    if (unit->stage == NO_AREA_CHOSEN)
        return DESTINATION_AREAS;
    if (order->kind == THRONG_ORDER_PATROL || goes_on_after(orders, unit) ||
        (order->kind == THRONG_ORDER_MOVE && unit->stage + 1 < order->stages.count))
        return DESTINATION_PASS;
    return order->formation != THRONG_FORMATION_NONE ? DESTINATION_FORMATION : DESTINATION_GATHER;
}

// Minus zero is zero.
static uint64_t tag_of_point(throng_vec2 point) {
    return hash_point(0, vec_add(point, vec(0.0f, 0.0f)));
}

// All but `point`, and for some kinds `asked`, which only a new destination needs.
static struct destination_def describe(const struct view *view, const struct unit *unit, int row) {
    const struct order *order = order_of(view, unit);
    struct destination_def def = {
        .key = {kind_for(view->orders, unit), 0, order->planner, body_side(view->crowd, row),
                .flying = body_is(view->crowd, row, BODY_FLYING),
                order_lets_fight(order) && can_hit(type_of(view, unit), false)},
        .radius = body_radius(view->crowd, row),
    };
    if (def.key.kind == DESTINATION_FORMATION)
        def.key.party = order->number << 1 | order_puts_in_front(order, body_unit(view->crowd, row));
    if (size_class_of(order->group.slot_radius) == size_class_of(def.radius))
        def.radius = max_float(def.radius, order->group.slot_radius);
    if (def.key.kind == DESTINATION_TARGET) {
        def.key.tag = target_tag(order);
    } else if (def.key.kind == DESTINATION_AREAS) {
        def.key.tag = order->number;
        def.asked = body_position(view->crowd, row);
    } else {
        def.asked =
            order->kind == THRONG_ORDER_MOVE_EACH ? unit->own_point : order_stage(order, unit->stage)->point;
        def.key.tag = tag_of_point(def.asked);
    }
    return def;
}

static int region_for(const struct view *view, const struct destination_def *def, int index) {
    return def->key.flying
               ? NO_REGION
               : region_at(view->terrain, size_class_of(def->radius), position_of(view->crowd, index));
}

// NONE when out of memory.
static int find_or_add(struct journeys *journeys, struct destination_def def, int index, int region) {
    const struct view *view = &journeys->view;
    int found = destinations_find(view->destinations, view->terrain, &def.key, def.radius, region);
    if (found != NONE)
        return found;
    if (def.key.kind == DESTINATION_TARGET)
        def.asked = target_access(view, index, region);
    def.point = goal_access(view->terrain, def.radius, region, def.asked, position_of(view->crowd, index));
    return destinations_add(journeys->destinations, journeys->memory, &def, clock_now(view->clock));
}

static bool is_same_way(const struct destination_key *old, const struct destination_key *key) {
    return old->planner == key->planner && old->attacking == key->attacking;
}

bool join_destination(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    struct destination_def def = describe(view, unit_at(view->units, index), row_of(view->crowd, index));
    int region = region_for(view, &def, index);
    bool borrows = def.key.kind == DESTINATION_GATHER && may_borrow(view, index, def.asked) &&
                   !is_cut_off(view, index) &&
                   is_same_way(&destination_of(view, unit_at(view->units, index))->key, &def.key);
    int found =
        borrows ? unit_at(view->units, index)->destination : find_or_add(journeys, def, index, region);
    if (found == NONE)
        return false;
    phase_set_out(journeys, index, found);
    course_to_edit(journeys->courses, index)->borrowed =
        borrows && !vec_equal(destination_at(view->destinations, found)->asked, def.asked);
    return true;
}

bool join_at_rest(struct journeys *journeys, int index, const struct resting_place *resting) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    struct destination_def def = {{DESTINATION_GATHER, tag_of_point(resting->goal), THRONG_PLANNER_AUTO,
                                   view->teams->side[unit->team], .flying = type_of(view, unit)->flying},
                                  resting->goal,
                                  .radius = resting->radius};
    int found = find_or_add(journeys, def, index, region_for(view, &def, index));
    if (found == NONE)
        return false;
    int slot = resting->in_slot
                   ? destinations_add_slot(journeys->destinations, journeys->memory, found, resting->place)
                   : NONE;
    phase_rest_at(journeys, index, found, slot, resting->place);
    return slot != NONE || !resting->in_slot;
}

static bool acquire_field(struct destinations *destinations, struct flow *flow, int index,
                          const struct order *order) {
    const struct destination *destination = destination_at(destinations, index);
    throng_area goals[THRONG_MAX_POINTS + 2];
    goals[0] = area_round(destination->point, 0.0f);
    struct field_key key = {goals, 1, size_class_of(destination->radius),
                            flow_width_class(destination->travellers, destination->radius),
                            route_team(destination)};
    if (destination->key.kind == DESTINATION_AREAS)
        for (key.goal_count = 0; key.goal_count < order->stages.count; key.goal_count++)
            goals[key.goal_count] = order_stage(order, key.goal_count)->area;
    return destinations_acquire_field(destinations, flow, index, &key);
}

static bool request_path(struct journeys *journeys, int index, throng_vec2 goal) {
    int path = unit_at(journeys->units, index)->path;
    if (path == NONE && (path = paths_add(journeys->paths, journeys->memory, index,
                                          position_of(journeys->crowd, index))) == NONE)
        return false;
    units_set_path(journeys->units, index, path);
    paths_request(journeys->paths, path, goal);
    return true;
}

bool provide_route(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    if (!unit_is_under_way(unit) || destination_of(view, unit)->key.flying)
        return true;
    const struct destination *destination = destination_of(view, unit);
    const struct course *course = course_at(view->courses, index);
    if (!takes_field(destination, course, view->settings))
        return request_path(journeys, index, route_goal(destination, unit, course));
    drop_path(journeys->units, journeys->paths, index);
    return (destination->field != NO_FIELD ||
            acquire_field(journeys->destinations, journeys->flow, unit->destination, order_of(view, unit))) &&
           flow_cover(journeys->flow, destination->field, position_of(view->crowd, index));
}

bool is_cut_off(const struct view *view, int index) {
    const struct destination *destination = destination_of(view, unit_at(view->units, index));
    int size_class = size_class_of(destination->radius);
    int region = destination->key.flying
                     ? NO_REGION
                     : region_at(view->terrain, size_class, position_of(view->crowd, index));
    return region != NO_REGION && region != region_at(view->terrain, size_class, destination->point);
}

bool is_at_hand(const struct view *view, int index) {
    const struct unit *unit = unit_at(view->units, index);
    struct target target;
    if (order_target_find(view, order_of(view, unit), &target))
        return target_in_reach(view->terrain, &target, reach_for(view, unit, &target),
                               position_of(view->crowd, index), type_of(view, unit)->radius);
    return course_at(view->courses, index)->leg == LEG_STRAIGHT;
}
