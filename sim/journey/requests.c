#include "journey/requests.h"

#include "guide/requests.h"
#include "guide/targets.h"
#include "journey/arrival.h"
#include "journey/assignments.h"
#include "journey/joining.h"
#include "journey/legs.h"
#include "journey/links.h"
#include "journey/phases.h"
#include "journey/stages.h"
#include "journey/stuck.h"
#include "journey/tuning.h"

static bool join(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    struct target target;
    if (gives_up_too(view, index))
        assignment_end(journeys, index, THRONG_END_BLOCKED);
    else if (order_has_target(order_of(view, unit)) &&
             !order_target_find(view, order_of(view, unit), &target))
        assignment_end(journeys, index, THRONG_END_TARGET_LOST);
    else
        return join_destination(journeys, index);
    return true;
}

static bool meet(struct journeys *journeys, int index, enum request request) {
    if ((request >= REQUEST_HELP || request == REQUEST_JOIN) &&
        !events_reserve(journeys->events, journeys->memory, assignment_count(&journeys->view, index)))
        return false;
    switch (request) {
    case REQUEST_JOIN:
        return join(journeys, index);
    case REQUEST_ROUTE:
        return !is_cut_off(&journeys->view, index) || join_destination(journeys, index);
    case REQUEST_SLOT:
        return arrival_take_slot(journeys, index);
    case REQUEST_RETARGET:
        destinations_dissolve(journeys->destinations, unit_at(journeys->units, index)->destination);
        return join_destination(journeys, index);
    case REQUEST_REVIEW:
        return review_way(journeys, index);
    case REQUEST_INTERIOR:
        return keep_field_ahead(journeys, index);
    case REQUEST_CROSS:
        return link_set_off(journeys, index);
    case REQUEST_HELP:
        return help_stuck_unit(journeys, index);
    case REQUEST_AREA:
        stage_choose_area(journeys, index);
        break;
    case REQUEST_PASS:
        stage_pass(journeys, index);
        break;
    case REQUEST_ARRIVE:
    case REQUEST_SETTLE:
        stage_arrive(journeys, index, request == REQUEST_ARRIVE);
        break;
    case REQUEST_TARGET_LOST:
        assignment_end(journeys, index, THRONG_END_TARGET_LOST);
        break;
    case REQUEST_CATCH_UP:
        phase_catch_up(journeys, index);
        break;
    case REQUEST_FALL_BEHIND:
        phase_fall_behind(journeys, index);
        break;
    case REQUEST_KEEP_PLACE:
        if (unit_at(journeys->units, index)->phase == PHASE_IDLE)
            phase_take_place(journeys, index, NONE, course_at(journeys->courses, index)->review_position);
        break;
    case REQUEST_LEAVE_PLACE:
        phase_give_up_place(journeys, index);
        break;
    case REQUEST_RETURN:
        phase_return(journeys, index);
        break;
    case REQUEST_STOP_RETURNING:
        phase_stop_returning(journeys, index);
        break;
    case REQUEST_NOTHING:
        break;
    }
    return true;
}

// Routes come second, when all who share a destination have joined it and its size is known.
static bool follow_up(struct journeys *journeys, int index, enum request request) {
    if (request != REQUEST_JOIN && request != REQUEST_ROUTE && request != REQUEST_RETARGET)
        return true;
    if (request == REQUEST_JOIN && unit_is_under_way(unit_at(journeys->units, index)) &&
        is_at_hand(&journeys->view, index))
        return true;
    return provide_route(journeys, index);
}

// Requests come in the order of rows, so a unit's records and the ground under it lie scattered. Each of
// these fetches needs what the one before brought.
__attribute__((always_inline)) static inline void fetch_ahead(const struct view *view,
                                                              const int32_t *requests, int count) {
    const struct crowd *crowd = view->crowd;
    if (count > 3 * REQUESTS_AHEAD) {
        int index = request_unit(requests[3 * REQUESTS_AHEAD]);
        __builtin_prefetch(&crowd->row_of_unit[index]);
        unit_fetch_ahead(view->units, (uint32_t)index);
        __builtin_prefetch(course_at(view->courses, index));
    }
    if (count > 2 * REQUESTS_AHEAD) {
        int row = row_of(crowd, request_unit(requests[2 * REQUESTS_AHEAD]));
        __builtin_prefetch(crowd->bodies.x + row);
        __builtin_prefetch(crowd->bodies.y + row);
    }
    if (count > REQUESTS_AHEAD) {
        throng_vec2 position = position_of(crowd, request_unit(requests[REQUESTS_AHEAD]));
        __builtin_prefetch(terrain_squares(view->terrain, (int)position.x, (int)position.y));
    }
}

static bool for_each_request(struct journeys *journeys,
                             bool (*act)(struct journeys *journeys, int index, enum request request)) {
    const struct crowd *crowd = journeys->crowd;
    bool well = true;
    for (const struct band *band = crowd->bands.items; band < array_end(&crowd->bands); band++)
        for (int i = 0; i < band->due_count; i++) {
            fetch_ahead(&journeys->view, band->due + i, band->due_count - i);
            well &= act(journeys, request_unit(band->due[i]), request_kind(band->due[i]));
        }
    return well;
}

bool meet_requests(struct journeys *journeys) {
    journeys->legs->searches = 0;
    bool met = for_each_request(journeys, meet);
    return for_each_request(journeys, follow_up) && met;
}
