#include "journey/joining.h"

#include "base/hash.h"
#include "crowd/levels.h"
#include "guide/borrowing.h"
#include "guide/crossing.h"
#include "guide/targets.h"
#include "guide/vehicles.h"
#include "journey/goals.h"
#include "journey/legs.h"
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

static int goal_level(const struct view *view, const struct unit *unit) {
    struct target target;
    const struct order *order = order_of(view, unit);
    return order_has_target(order) && order_target_find(view, order, &target)
               ? target.height.level
               : order_level(order, unit->stage);
}

// All but `point`, and for some kinds `asked`, which only a new destination needs.
static void describe(const struct view *view, const struct unit *unit, int row, struct destination_def *def) {
    const struct order *order = order_of(view, unit);
    *def = (struct destination_def){.radius = body_radius(view->crowd, row),
                                    .planned_tick = clock_now(view->clock)};
    def->key = (struct destination_key){kind_for(view->orders, unit),
                                        0,
                                        order->planner,
                                        body_side(view->crowd, row),
                                        .flying = body_is(view->crowd, row, BODY_FLYING),
                                        order_lets_fight(order) && can_hit(type_of(view, unit), false)};
    if (!def->key.flying) {
        def->key.footing = body_terrain(view->crowd, row)->footing;
        def->key.goal_level = (uint8_t)goal_level(view, unit);
    }
    if (def->key.kind == DESTINATION_FORMATION)
        def->key.party = order->number << 1 | order_puts_in_front(order, body_unit(view->crowd, row));
    if (size_class_of(order->group.slot_radius) == size_class_of(def->radius))
        def->radius = max_float(def->radius, order->group.slot_radius);
    if (def->key.kind == DESTINATION_TARGET) {
        def->key.tag = target_tag(order);
    } else if (def->key.kind == DESTINATION_AREAS) {
        def->key.tag = order->number;
        def->asked = body_position(view->crowd, row);
    } else {
        def->asked =
            order->kind == THRONG_ORDER_MOVE_EACH ? unit->own_point : order_stage(order, unit->stage)->point;
        def->key.tag = tag_of_point(def->asked);
    }
}

static int region_for(const struct view *view, const struct destination_def *def, int index) {
    return def->key.flying ? NO_REGION
                           : region_at(terrain_for(view->terrain, def->key.footing),
                                       size_class_of(def->radius), position_of(view->crowd, index));
}

// NONE when out of memory.
static int find_or_add(struct journeys *journeys, struct destination_def *def, int index) {
    const struct view *view = &journeys->view;
    const struct terrain *terrain = terrain_for(view->terrain, def->key.footing);
    int region = region_for(view, def, index),
        found = destinations_find(view->destinations, terrain, def, region);
    if (found != NONE && def->key.crosses)
        destinations_confirm_way(journeys->destinations, found, &def->onward, def->planned_tick);
    if (found != NONE)
        return found;
    if (def->key.kind == DESTINATION_TARGET)
        def->asked = target_access(view, index, terrain, region);
    def->point = def->key.crosses ? def->onward.hops[0].passage.from.point
                                  : goal_access(journeys->region_index, terrain, def->radius, region,
                                                def->asked, position_of(view->crowd, index));
    return destinations_add(journeys->destinations, journeys->memory, def, clock_now(view->clock));
}

static bool borrows_destination(const struct view *view, int index, const struct destination_def *def) {
    if (def->key.kind != DESTINATION_GATHER || !may_borrow(view, index, def->asked))
        return false;
    const struct destination *old = destination_of(view, unit_at(view->units, index));
    return old->key.planner == def->key.planner && old->key.attacking == def->key.attacking &&
           old->key.goal_level == def->key.goal_level &&
           is_on_ground_of(view->crowd, row_of(view->crowd, index), old) && !is_cut_off(view, index);
}

// Those who come over a passage come a few at a time, so their routes are made for all of the order.
static enum leg_outcome choose_leg(struct journeys *journeys, int index, struct destination_def *def) {
    const struct view *view = &journeys->view;
    const struct order *order = order_of(view, unit_at(view->units, index));
    if (def->key.flying || !terrain_has_passages(view->terrain))
        return LEG_CHOSEN;
    enum leg_outcome outcome = leg_choose(journeys, index, def);
    if (def->key.crosses || course_at(view->courses, index)->crossed)
        def->expected = order->kind == THRONG_ORDER_MOVE_EACH ? 1 : order->unit_count;
    return outcome;
}

bool join_destination(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    struct destination_def def;
    describe(view, unit_at(view->units, index), row_of(view->crowd, index), &def);
    bool borrows = borrows_destination(view, index, &def);
    enum leg_outcome outcome = borrows ? LEG_CHOSEN : choose_leg(journeys, index, &def);
    if (outcome != LEG_CHOSEN) {
        phase_halt(journeys, index);
        phase_restart(journeys, index);
        return outcome == LEG_PUT_OFF;
    }
    int found = borrows ? unit_at(view->units, index)->destination : find_or_add(journeys, &def, index);
    if (found == NONE)
        return false;
    phase_set_out(journeys, index, found);
    course_to_edit(journeys->courses, index)->borrowed =
        borrows && !vec_equal(destination_at(view->destinations, found)->asked, def.asked);
    return true;
}

bool review_way(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    struct target target;
    if (order_has_target(order_of(view, unit)) && !order_target_find(view, order_of(view, unit), &target))
        return true;
    struct destination_def def;
    describe(view, unit, row_of(view->crowd, index), &def);
    return leg_review(journeys, index, def);
}

bool join_at_rest(struct journeys *journeys, int index, const struct resting_place *resting) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    struct footing footing = body_footing(view->crowd, row_of(view->crowd, index));
    struct destination_def def = {{DESTINATION_GATHER, tag_of_point(resting->goal), THRONG_PLANNER_AUTO,
                                   view->teams->side[unit->team], .flying = type_of(view, unit)->flying,
                                   .footing = footing, .goal_level = footing.level},
                                  resting->goal,
                                  .radius = resting->radius};
    int found = find_or_add(journeys, &def, index);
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
    struct field_key key = {goals,
                            1,
                            size_class_of(destination->radius),
                            flow_width_class(group_size(destination), destination->radius),
                            route_team(destination),
                            destination->key.footing};
    if (destination->key.crosses)
        goals[0] = crossing_goal(&onward_of(destinations, index)->hops[0].passage,
                                 slots_open_radius(destination->radius, group_size(destination)));
    else if (destination->key.kind == DESTINATION_AREAS)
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

bool keep_field_ahead(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    return !unit_is_under_way(unit) || destination_of(view, unit)->field == NO_FIELD ||
           flow_keep(journeys->flow, destination_of(view, unit)->field, position_of(view->crowd, index),
                     furthest_preview(view, row_of(view->crowd, index)));
}

bool is_cut_off(const struct view *view, int index) {
    const struct destination *destination = destination_of(view, unit_at(view->units, index));
    const struct terrain *terrain = terrain_of(view, destination);
    int size_class = size_class_of(destination->radius);
    int region =
        destination->key.flying ? NO_REGION : region_at(terrain, size_class, position_of(view->crowd, index));
    return region != NO_REGION && region != region_at(terrain, size_class, destination->point);
}

bool is_at_hand(const struct view *view, int index) {
    const struct unit *unit = unit_at(view->units, index);
    struct target target;
    if (order_target_find(view, order_of(view, unit), &target))
        return target_in_reach(view->terrain, &target, reach_for(view, unit, &target),
                               position_of(view->crowd, index), type_of(view, unit)->radius);
    return course_at(view->courses, index)->leg == LEG_STRAIGHT;
}
