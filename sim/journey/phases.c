#include "journey/phases.h"

#include "terrain/regions.h"

// The most that a course can ask of a body, which it loses with its order.
static const int COURSE_FLAGS =
    BODY_ORDERED | BODY_HOLDING | BODY_DRIVEN | BODY_PLACING | BODY_STALLED | BODY_INSISTS | BODY_WAY;

void prompt_unit(struct crowd *crowd, int index) {
    crowd_wake(crowd, row_of(crowd, index), BODY_GUIDED, BODY_WAIT);
}

void note_if_holding(struct overlay *overlay, const struct crowd *crowd, int index) {
    if (body_is(crowd, row_of(crowd, index), BODY_HOLDING))
        overlay_note_holders(overlay);
}

void drop_path(struct units *units, struct paths *paths, int index) {
    if (unit_at(units, index)->path != NONE)
        paths_remove(paths, unit_at(units, index)->path);
    units_set_path(units, index, NONE);
}

void phase_take_place(struct journeys *journeys, int index, int slot, throng_vec2 place) {
    if (slot != NONE)
        destinations_set_slot_owner(journeys->destinations, unit_at(journeys->units, index)->destination,
                                    slot, index);
    units_set_slot(journeys->units, index, slot);
    units_set_place(journeys->units, index, place);
    units_change_state(journeys->units, index, UNIT_HAS_PLACE, 0);
}

void phase_give_up_place(struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    if (unit->slot != NONE)
        destinations_set_slot_owner(journeys->destinations, unit->destination, unit->slot, NOBODY);
    units_set_slot(journeys->units, index, NONE);
    units_change_state(journeys->units, index, 0, UNIT_HAS_PLACE);
    course_to_edit(journeys->courses, index)->leg = LEG_ROUTE;
    course_to_edit(journeys->courses, index)->returning = false;
}

void phase_finish(struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    struct course *course = course_to_edit(journeys->courses, index);
    drop_path(journeys->units, journeys->paths, index);
    if (unit_is_under_way(unit))
        destinations_remove_traveller(journeys->destinations, journeys->flow, unit->destination);
    units_change_state(journeys->units, index, 0, UNIT_UNDER_WAY);
    course->leg = LEG_ROUTE;
    course->needs_field = course->planning = course->in_range = course->returning = false;
}

static void leave_destination(struct journeys *journeys, int index) {
    int destination = unit_at(journeys->units, index)->destination;
    phase_finish(journeys, index);
    phase_give_up_place(journeys, index);
    if (destination != NONE)
        destinations_remove_member(journeys->destinations, journeys->memory, destination);
    units_set_destination(journeys->units, index, NONE);
}

void phase_start(struct journeys *journeys, int index) {
    struct course *course = course_to_edit(journeys->courses, index);
    course->returns = 0;
    course->funnelled = course->returning = false;
    units_change_state(journeys->units, index, 0, UNIT_CHOSE_AREA);
    note_if_holding(journeys->overlay, journeys->crowd, index);
    crowd_wake(journeys->crowd, row_of(journeys->crowd, index), BODY_ORDERED | BODY_GUIDED,
               COURSE_FLAGS | BODY_WAIT);
}

void phase_restart(struct journeys *journeys, int index) {
    phase_finish(journeys, index);
    prompt_unit(journeys->crowd, index);
}

// One who is sent again to where it rests keeps its slot.
static void join(struct journeys *journeys, int index, int destination) {
    const struct unit *unit = unit_at(journeys->units, index);
    phase_finish(journeys, index);
    if (destination != unit->destination || unit->slot == NONE) {
        destinations_add_member(journeys->destinations, destination);
        leave_destination(journeys, index);
        units_set_destination(journeys->units, index, destination);
    }
    destinations_add_traveller(journeys->destinations, destination);
    stamp(&stamps_to_edit(journeys->destinations)[destination].progress_tick,
          clock_now(journeys->view.clock));
}

void phase_set_out(struct journeys *journeys, int index, int destination_index, int region) {
    const struct destination *destination = destination_at(journeys->destinations, destination_index);
    const struct unit *unit = unit_at(journeys->units, index);
    struct course *course = course_to_edit(journeys->courses, index);
    int row = row_of(journeys->crowd, index);
    throng_vec2 position = body_position(journeys->crowd, row);
    join(journeys, index, destination_index);
    units_change_state(journeys->units, index, UNIT_UNDER_WAY, 0);
    course->best_remaining = INFINITY;
    course->progress_tick = clock_now(journeys->view.clock);
    course_restart_review(course, position, course->progress_tick);
    body_set_priority(journeys->crowd, row, destination->priority);
    // One who is sent again to where it rests is there already.
    if (unit->slot != NONE && body_pace(journeys->crowd, row) == 0.0f &&
        vec_distance(position, slot_at(&destination->slots, unit->slot).place) <=
            2.0f * destination->radius) {
        phase_take_place(journeys, index, unit->slot, position);
        course->leg = LEG_STRAIGHT;
    }
    if (destination->key.kind == DESTINATION_FORMATION)
        phase_take_place(journeys, index, NONE,
                         nearest_standing_place(journeys->view.terrain, body_radius(journeys->crowd, row),
                                                region, vec_add(destination->point, unit->own_point)));
}

void phase_return(struct journeys *journeys, int index) {
    struct course *course = course_to_edit(journeys->courses, index);
    course->returning = true;
    course_restart_review(course, position_of(journeys->crowd, index), clock_now(journeys->view.clock));
}

void phase_rest(struct journeys *journeys, int index) {
    struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, index);
    body_set_course(crowd, row, body_facing(crowd, row), 0.0f);
    if (!body_is(crowd, row, BODY_HANDLED))
        body_set_velocity(crowd, row, vec(0.0f, 0.0f));
    body_set_remaining(crowd, row, 0.0f);
    note_if_holding(journeys->overlay, crowd, index);
    crowd_wake(crowd, row, BODY_GUIDED | BODY_WAIT, COURSE_FLAGS);
}

void phase_stand(struct journeys *journeys, int index) {
    leave_destination(journeys, index);
    phase_rest(journeys, index);
    body_set_priority(journeys->crowd, row_of(journeys->crowd, index), INT32_MAX);
}

void phase_hold(struct journeys *journeys, int index) {
    int row = row_of(journeys->crowd, index);
    phase_stand(journeys, index);
    body_set_velocity(journeys->crowd, row, vec(0.0f, 0.0f));
    crowd_wake(journeys->crowd, row, BODY_HOLDING, 0);
    overlay_note_holders(journeys->overlay);
}

void phase_drive(struct journeys *journeys, int index, throng_vec2 velocity) {
    struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, index);
    float pace = vec_length(velocity) / (float)journeys->view.clock.rate;
    leave_destination(journeys, index);
    note_if_holding(journeys->overlay, crowd, index);
    body_set_course(crowd, row, vec_unit_or(velocity, body_heading(crowd, row)), pace);
    body_set_velocity(crowd, row, vec_scale(body_heading(crowd, row), pace));
    body_set_priority(crowd, row, pace > 0.0f ? 0 : INT32_MAX);
    body_set_remaining(crowd, row, 0.0f);
    crowd_wake(crowd, row, pace > 0.0f ? BODY_DRIVEN | BODY_ORDERED : 0, COURSE_FLAGS & ~BODY_INSISTS);
}

void phase_uproot(struct journeys *journeys, int index) {
    leave_destination(journeys, index);
    prompt_unit(journeys->crowd, index);
    note_if_holding(journeys->overlay, journeys->crowd, index);
}

void phase_remove(struct journeys *journeys, int index) {
    leave_destination(journeys, index);
    note_if_holding(journeys->overlay, journeys->crowd, index);
    crowd_remove(journeys->crowd, index);
    units_remove(journeys->units, index);
}
