#include "journey/stages.h"

#include "journey/assignments.h"
#include "journey/phases.h"
#include "journey/tuning.h"

void stage_pass(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    const struct order *order = order_of(view, unit);
    if (order_marches(order))
        orders_note_passed(journeys->orders, unit->order, unit->stage);
    if (order->kind == THRONG_ORDER_PATROL ||
        (order->kind == THRONG_ORDER_MOVE && unit->stage + 1 < order->stages.count)) {
        throng_event event = event_about(view, index, THRONG_EVENT_CHECKPOINT);
        event.checkpoint = unit->stage;
        events_add(journeys->events, event);
        course_to_edit(journeys->courses, index)->setbacks = 0;
        units_set_order(journeys->units, index, unit->order, unit->own_point,
                        (unit->stage + 1) % order->stages.count);
    } else if (unit->queue != NONE) {
        bool exact =
            destination_is_exact(destination_of(view, unit), terrain_of(view, destination_of(view, unit)));
        assignment_end(journeys, index, exact ? THRONG_END_ARRIVED : THRONG_END_NEAREST);
        return;
    }
    phase_restart(journeys, index);
}

// Where a field leads from a point, as far as it is solved.
static throng_vec2 trace_field(const struct flow *flow, const struct terrain *terrain, int field,
                               throng_vec2 point) {
    struct flow_reader reader = {0};
    struct flow_sample sample;
    for (int step = 0; step < LONGEST_TRACE; step++) {
        enum flow_reading reading = flow_read(flow, &reader, field, point, &sample);
        throng_vec2 next = vec_add_scaled(point, sample.direction, 0.5f);
        if (reading == FLOW_UNCOVERED || sample.remaining < 1.0f ||
            !terrain_has_cell(terrain, floor_to_int(next.x), floor_to_int(next.y)))
            break;
        point = next;
    }
    return point;
}

static int nearest_area(const struct order *order, throng_vec2 point) {
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < order->stages.count; i++) {
        float distance = vec_distance(point, nearest_in_area(point, order_stage(order, i)->area));
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static throng_vec2 nearest_within(throng_area area, float inset, throng_vec2 point) {
    throng_vec2 margin = vec(min_float(inset, 0.5f * area.width), min_float(inset, 0.5f * area.height));
    point =
        nearest_in_area(point, (throng_area){area.x + margin.x, area.y + margin.y,
                                             area.width - 2.0f * margin.x, area.height - 2.0f * margin.y});
    return nearest_in_area(point, area_round(vec(0.0f, 0.0f), THRONG_MAX_COORDINATE));
}

// The first to get near an area picks where in it the group gathers: just far enough in to hold them all.
void stage_choose_area(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    const struct order *order = order_of(view, unit);
    const struct destination *destination = destination_of(view, unit);
    throng_vec2 end = position_of(view->crowd, index);
    if (destination->field != NO_FIELD)
        end = trace_field(view->flow, view->terrain, destination->field, end);
    int stage = nearest_area(order, end);
    float inset = slots_open_radius(destination->radius, order->unit_count) + destination->radius;
    if (!order_stage(order, stage)->chosen)
        orders_choose_point(journeys->orders, unit->order, stage,
                            nearest_within(order_stage(order, stage)->area, inset, end));
    units_set_order(journeys->units, index, unit->order, unit->own_point, stage);
    phase_restart(journeys, index);
}

void stage_arrive(struct journeys *journeys, int index, bool in_place) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    const struct order *order = order_of(view, unit);
    bool exact =
        destination_is_exact(destination_of(view, unit), terrain_of(view, destination_of(view, unit)));
    throng_vec2 facing = order->facing;
    assignment_end(journeys, index, in_place && exact ? THRONG_END_ARRIVED : THRONG_END_NEAREST);
    if (unit->order == NONE)
        face_unit(journeys->crowd, index, facing);
}
