#include "journey/assignments.h"

#include "guide/borrowing.h"
#include "journey/phases.h"

int assignment_count(const struct view *view, int index) {
    const struct unit *unit = unit_at(view->units, index);
    return (unit->phase == PHASE_FIGHTING) + (unit->order != NONE) + queue_length(view->orders, unit->queue);
}

static struct assignment take_next(struct units *units, struct orders *orders, int index) {
    struct assignment next = queue_pop(orders, unit_at(units, index)->queue);
    units_set_queue(units, index, next.next);
    return next;
}

static void report_end(struct journeys *journeys, int index, throng_end_reason reason) {
    const struct unit *unit = unit_at(journeys->units, index);
    throng_event event = event_about(&journeys->view, index, THRONG_EVENT_ORDER_ENDED);
    event.reason = reason;
    if (reason == THRONG_END_BLOCKED && unit->destination != NONE)
        event.blocker = destination_of(&journeys->view, unit)->barred_by;
    events_add(journeys->events, event);
}

static void close_order(struct journeys *journeys, int index, throng_end_reason reason) {
    const struct unit *unit = unit_at(journeys->units, index);
    report_end(journeys, index, reason);
    phase_finish(journeys, index);
    orders_release(journeys->orders, journeys->memory, unit->order);
    units_set_order(journeys->units, index, NONE, unit->own_point, 0);
}

// Takes over the assignment's reference. Orders that end at once are worked through here, one after another.
static void begin(struct journeys *journeys, int index, struct assignment assignment) {
    const struct unit *unit = unit_at(journeys->units, index);
    for (;; assignment = take_next(journeys->units, journeys->orders, index)) {
        const struct order *order = order_at(journeys->orders, assignment.order);
        bool stops = order->kind == THRONG_ORDER_STOP;
        units_set_order(journeys->units, index, assignment.order, assignment.own_point,
                        order->kind == THRONG_ORDER_NEAREST ? NO_AREA_CHOSEN : 0);
        if (stops)
            phase_stand(journeys, index);
        else if (order->kind == THRONG_ORDER_HOLD)
            phase_hold(journeys, index);
        else
            phase_start(journeys, index);
        if (!stops && !(order_is_endless(order) && unit->queue != NONE))
            return;
        close_order(journeys, index, stops ? THRONG_END_ARRIVED : THRONG_END_CANCELLED);
        if (unit->queue == NONE)
            return;
    }
}

void assignment_end(struct journeys *journeys, int index, throng_end_reason reason) {
    close_order(journeys, index, reason);
    if (unit_at(journeys->units, index)->queue != NONE)
        begin(journeys, index, take_next(journeys->units, journeys->orders, index));
    else if (reason == THRONG_END_BLOCKED || reason == THRONG_END_TARGET_LOST)
        phase_stand(journeys, index);
    else
        phase_halt(journeys, index);
}

static void cancel_queue(struct journeys *journeys, int index) {
    while (unit_at(journeys->units, index)->queue != NONE) {
        int order = take_next(journeys->units, journeys->orders, index).order;
        throng_event event = event_about(&journeys->view, index, THRONG_EVENT_ORDER_ENDED);
        event.reason = THRONG_END_CANCELLED;
        event.order.number = order_at(journeys->orders, order)->number;
        events_add(journeys->events, event);
        orders_release(journeys->orders, journeys->memory, order);
    }
}

void assignments_cancel_all(struct journeys *journeys, int index) {
    if (unit_at(journeys->units, index)->order != NONE)
        close_order(journeys, index, THRONG_END_CANCELLED);
    cancel_queue(journeys, index);
}

void assignment_give(struct journeys *journeys, int index, int order, throng_vec2 own_point, bool queued) {
    const struct unit *unit = unit_at(journeys->units, index);
    if (!queued && keeps_its_way(&journeys->view, index, order_at(journeys->orders, order), own_point)) {
        report_end(journeys, index, THRONG_END_CANCELLED);
        orders_retain(journeys->orders, order);
        orders_release(journeys->orders, journeys->memory, unit->order);
        units_set_order(journeys->units, index, order, own_point, 0);
        course_to_edit(journeys->courses, index)->borrowed = true;
        alert_unit(&journeys->view, journeys->crowd, index);
        return;
    }
    if (!queued || unit->order == NONE) {
        assignments_cancel_all(journeys, index);
        orders_retain(journeys->orders, order);
        begin(journeys, index, (struct assignment){order, NONE, own_point});
        return;
    }
    bool first_in_queue = unit->queue == NONE;
    units_set_queue(journeys->units, index, queue_append(journeys->orders, unit->queue, order, own_point));
    if (order_is_endless(order_of(&journeys->view, unit)))
        assignment_end(journeys, index, THRONG_END_CANCELLED);
    else if (first_in_queue && unit_is_under_way(unit) && !order_has_target(order_of(&journeys->view, unit)))
        phase_restart(journeys, index); // its goal is now a point to pass
}
