#include "journey/phases.h"

#include "guide/targets.h"

enum need {
    NEVER,
    MAYBE,
    ALWAYS
};

enum {
    PRESSING_FLAGS = BODY_PLACING | BODY_STALLED | BODY_INSISTS | BODY_WAY,
    PHASE_FLAGS = BODY_ORDERED | BODY_HOLDING | BODY_DRIVEN | PRESSING_FLAGS,
};

// The kernels see only bodies, so a body's flags mirror its unit's phase.
static const struct {
    int flags, optional_flags;
    enum need order, destination, slot, path;
} RULES[PHASE_COUNT] = {
    [PHASE_IDLE] = {0, BODY_WAY | BODY_WEDGED, NEVER, MAYBE, NEVER, NEVER},
    [PHASE_RESTING] = {0, BODY_WAY | BODY_WEDGED, NEVER, MAYBE, MAYBE, NEVER},
    [PHASE_RETURNING] = {0, BODY_WAY | BODY_PLACING, NEVER, MAYBE, MAYBE, NEVER},
    [PHASE_CLEARING] = {BODY_ORDERED, PRESSING_FLAGS, NEVER, MAYBE, NEVER, NEVER},
    [PHASE_STARTING] = {BODY_ORDERED, PRESSING_FLAGS, ALWAYS, MAYBE, MAYBE, NEVER},
    [PHASE_TRAVELLING] = {BODY_ORDERED, PRESSING_FLAGS, ALWAYS, ALWAYS, NEVER, MAYBE},
    [PHASE_PLACING] = {BODY_ORDERED, PRESSING_FLAGS, ALWAYS, ALWAYS, MAYBE, MAYBE},
    [PHASE_IN_RANGE] = {0, PRESSING_FLAGS, ALWAYS, ALWAYS, NEVER, MAYBE},
    [PHASE_ENGAGING] = {BODY_ORDERED, PRESSING_FLAGS, ALWAYS, MAYBE, NEVER, NEVER},
    [PHASE_WAITING] = {0, BODY_WAY | BODY_WEDGED, ALWAYS, MAYBE, NEVER, NEVER},
    [PHASE_FIGHTING] = {BODY_HOLDING, BODY_WEDGED, MAYBE, MAYBE, MAYBE, NEVER},
    [PHASE_POSTED] = {BODY_HOLDING, BODY_WEDGED, NEVER, NEVER, NEVER, NEVER},
    [PHASE_HIDDEN] = {BODY_HOLDING, BODY_WEDGED, MAYBE, NEVER, NEVER, NEVER},
    [PHASE_CROSSING] = {BODY_HOLDING, BODY_WEDGED, MAYBE, MAYBE, NEVER, NEVER},
    [PHASE_HOLDING] = {BODY_HOLDING, BODY_WEDGED, ALWAYS, NEVER, NEVER, NEVER},
    [PHASE_DRIVEN] = {BODY_DRIVEN | BODY_ORDERED, 0, NEVER, NEVER, NEVER, NEVER},
};

static bool meets(enum need need, int index) {
    return need == MAYBE || (need == ALWAYS) == (index != NONE);
}

static bool has_target(enum phase phase) {
    return phase >= PHASE_ENGAGING && phase <= PHASE_POSTED;
}

bool phase_validate(const struct view *view, int index) {
    const struct unit *unit = unit_at(view->units, index);
    enum phase phase = unit->phase;
    int flags = body_flags(view->crowd, row_of(view->crowd, index));
    return (flags & PHASE_FLAGS & ~RULES[phase].optional_flags) == RULES[phase].flags &&
           meets(RULES[phase].order, unit->order) && meets(RULES[phase].destination, unit->destination) &&
           meets(RULES[phase].slot, unit->slot) && meets(RULES[phase].path, unit->path) &&
           (unit->slot == NONE || unit->destination != NONE) &&
           (phase == PHASE_CROSSING) == crossings_have(view->crossings, index) &&
           unit_is_off_map(unit) == body_is_hidden(view->crowd, row_of(view->crowd, index)) &&
           (!has_target(phase) || is_target(engagement_at(view->engagements, index)->target)) &&
           (unit->order == NONE || phase == PHASE_FIGHTING || unit_is_off_map(unit) ||
            (order_of(view, unit)->kind == THRONG_ORDER_HOLD) == (phase == PHASE_HOLDING)) &&
           (phase != PHASE_IN_RANGE || order_of(view, unit)->kind == THRONG_ORDER_FOLLOW);
}

static enum phase phase_of(const struct journeys *journeys, int index) {
    return unit_at(journeys->units, index)->phase;
}

throng_event event_about(const struct view *view, int index, throng_event_kind kind) {
    const struct unit *unit = unit_at(view->units, index);
    return (throng_event){
        .kind = kind,
        .unit = units_id(view->units, index),
        .order = {unit->order == NONE ? 0 : order_of(view, unit)->number},
        .user_data = unit->user_data,
    };
}

static void report_range(struct journeys *journeys, int index, throng_event_kind kind) {
    throng_event event = event_about(&journeys->view, index, kind);
    event.target_unit = target_as_unit(engagement_at(journeys->engagements, index)->target);
    event.target_building = target_as_building(engagement_at(journeys->engagements, index)->target);
    events_add(journeys->events, event);
}

void alert_unit(const struct view *view, struct crowd *crowd, int index) {
    const struct unit *unit = unit_at(view->units, index);
    if (type_of(view, unit)->range > 0.0f || has_target(unit->phase) ||
        (unit->order != NONE && order_has_target(order_of(view, unit))))
        crowd_set_optional(crowd, COLUMN_LOOK, row_of(crowd, index), 1);
}

void face_unit(struct crowd *crowd, int index, throng_vec2 direction) {
    int row = row_of(crowd, index);
    if (body_pace(crowd, row) == 0.0f && body_turn_to(crowd, row, direction))
        crowd_wake(crowd, row, BODY_TURNING, 0);
}

static void enter(struct journeys *journeys, int index, enum phase phase) {
    enum phase old = phase_of(journeys, index);
    if (phase == old)
        return;
    if (phase == PHASE_HOLDING || old == PHASE_HOLDING)
        overlay_note_holders(journeys->overlay);
    if (old == PHASE_CROSSING)
        crossings_remove(journeys->crossings, index);
    if (old == PHASE_FIGHTING)
        report_range(journeys, index, THRONG_EVENT_OUT_OF_RANGE);
    if (old == PHASE_FIGHTING || (has_target(old) && !has_target(phase)) || phase >= PHASE_HIDDEN)
        engagements_clear(journeys->engagements, index, false);
    units_set_phase(journeys->units, index, phase);
    crowd_wake(journeys->crowd, row_of(journeys->crowd, index), RULES[phase].flags,
               PHASE_FLAGS & ~RULES[phase].optional_flags);
    alert_unit(&journeys->view, journeys->crowd, index);
}

// A unit that is off the map stays so whatever becomes of its orders. So does one that fights, if its new
// order, or having none, lets it: a click must not make it shuffle.
static bool stays_as_it_is(const struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    if (unit->phase != PHASE_FIGHTING || unit->order == NONE)
        return unit_is_off_map(unit) || unit->phase == PHASE_FIGHTING;
    const struct order *order = order_of(&journeys->view, unit);
    return order_lets_fight(order) ||
           (order->kind == THRONG_ORDER_ATTACK &&
            is_same_target(order_target(order), engagement_at(journeys->engagements, index)->target));
}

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

void phase_appear(struct journeys *journeys, int index, struct place place, throng_vec2 facing) {
    struct body_def body = body_def_of(&journeys->view, unit_at(journeys->units, index), place.level);
    courses_add(journeys->courses, index);
    struct course *course = course_to_edit(journeys->courses, index);
    course->has_stood = true;
    course->progress_tick = clock_now(journeys->view.clock);
    course_restart_review(course, place.point, course->progress_tick);
    crowd_add(journeys->crowd, index, &body, place.point, facing);
    if (!body.flying)
        overlay_note_walkers(journeys->overlay, body.side);
    if (body.stride == 0.0f)
        overlay_note_holders(journeys->overlay);
    alert_unit(&journeys->view, journeys->crowd, index);
}

void phase_take_place(struct journeys *journeys, int index, int slot, throng_vec2 place) {
    if (slot != NONE)
        destinations_set_slot_owner(journeys->destinations, unit_at(journeys->units, index)->destination,
                                    slot, index);
    units_set_slot(journeys->units, index, slot);
    units_set_place(journeys->units, index, place);
    if (phase_of(journeys, index) == PHASE_TRAVELLING)
        enter(journeys, index, PHASE_PLACING);
    else if (phase_of(journeys, index) == PHASE_IDLE)
        enter(journeys, index, PHASE_RESTING);
}

void phase_rest_at(struct journeys *journeys, int index, int destination, int slot, throng_vec2 place) {
    destinations_add_member(journeys->destinations, destination);
    units_set_destination(journeys->units, index, destination);
    body_set_priority(journeys->crowd, row_of(journeys->crowd, index),
                      destination_at(journeys->destinations, destination)->priority);
    phase_take_place(journeys, index, slot, place);
}

void phase_give_up_place(struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    if (unit->slot != NONE)
        destinations_set_slot_owner(journeys->destinations, unit->destination, unit->slot, NOBODY);
    units_set_slot(journeys->units, index, NONE);
    course_to_edit(journeys->courses, index)->leg = LEG_ROUTE;
    if (unit->phase == PHASE_PLACING)
        enter(journeys, index, PHASE_TRAVELLING);
    else if (unit->phase >= PHASE_RESTING && unit->phase <= PHASE_CLEARING)
        enter(journeys, index, PHASE_IDLE);
}

// Lets go of its route, and enters a phase that is not under way.
static void stop_travelling(struct journeys *journeys, int index, enum phase phase) {
    const struct unit *unit = unit_at(journeys->units, index);
    struct course *course = course_to_edit(journeys->courses, index);
    drop_path(journeys->units, journeys->paths, index);
    if (unit_is_under_way(unit))
        destinations_remove_traveller(journeys->destinations, journeys->flow, unit->destination);
    course->leg = LEG_ROUTE;
    course->needs_field = course->planning = course->borrowed = false;
    enter(journeys, index, phase);
}

static void leave_destination(struct journeys *journeys, int index, enum phase phase) {
    int destination = unit_at(journeys->units, index)->destination;
    stop_travelling(journeys, index, phase);
    phase_give_up_place(journeys, index);
    if (destination != NONE)
        destinations_remove_member(journeys->destinations, journeys->memory, destination);
    units_set_destination(journeys->units, index, NONE);
}

void phase_start(struct journeys *journeys, int index) {
    struct course *course = course_to_edit(journeys->courses, index);
    course->returns = course->setbacks = 0;
    course->funnelled = false;
    course->just_ordered = true;
    alert_unit(&journeys->view, journeys->crowd, index);
    if (stays_as_it_is(journeys, index))
        return;
    phase_restart(journeys, index);
    body_change_flags(journeys->crowd, row_of(journeys->crowd, index), 0, PRESSING_FLAGS);
}

void phase_restart(struct journeys *journeys, int index) {
    stop_travelling(journeys, index, PHASE_STARTING);
    prompt_unit(journeys->crowd, index);
}

// One who is sent again to where it rests keeps its slot.
static void join(struct journeys *journeys, int index, int destination) {
    const struct unit *unit = unit_at(journeys->units, index);
    stop_travelling(journeys, index, PHASE_STARTING);
    if (destination != unit->destination || unit->slot == NONE) {
        destinations_add_member(journeys->destinations, destination);
        leave_destination(journeys, index, PHASE_STARTING);
        units_set_destination(journeys->units, index, destination);
    }
    destinations_add_traveller(journeys->destinations, destination);
    stamp(&stamps_to_edit(journeys->destinations)[destination].progress_tick,
          clock_now(journeys->view.clock));
}

void phase_set_out(struct journeys *journeys, int index, int destination_index) {
    const struct destination *destination = destination_at(journeys->destinations, destination_index);
    const struct unit *unit = unit_at(journeys->units, index);
    struct course *course = course_to_edit(journeys->courses, index);
    int row = row_of(journeys->crowd, index);
    throng_vec2 position = body_position(journeys->crowd, row);
    join(journeys, index, destination_index);
    course->crossed = false;
    enter(journeys, index, unit->slot == NONE ? PHASE_TRAVELLING : PHASE_PLACING);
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
}

void phase_catch_up(struct journeys *journeys, int index) {
    enter(journeys, index, PHASE_IN_RANGE);
}

void phase_fall_behind(struct journeys *journeys, int index) {
    enter(journeys, index, PHASE_TRAVELLING);
}

static void set_off_idle(struct journeys *journeys, int index, enum phase phase) {
    struct course *course = course_to_edit(journeys->courses, index);
    course->best_remaining = INFINITY;
    course->progress_tick = clock_now(journeys->view.clock);
    course_restart_review(course, position_of(journeys->crowd, index), course->progress_tick);
    enter(journeys, index, phase);
}

void phase_return(struct journeys *journeys, int index) {
    set_off_idle(journeys, index, PHASE_RETURNING);
}

void phase_clear(struct journeys *journeys, int index, throng_vec2 place) {
    phase_give_up_place(journeys, index);
    units_set_place(journeys->units, index, place);
    set_off_idle(journeys, index, PHASE_CLEARING);
    crowd_wake(journeys->crowd, row_of(journeys->crowd, index), BODY_GUIDED, BODY_WAIT | BODY_WAY);
}

void phase_stop_returning(struct journeys *journeys, int index) {
    if (phase_of(journeys, index) == PHASE_CLEARING)
        units_set_place(journeys->units, index, position_of(journeys->crowd, index));
    enter(journeys, index, PHASE_RESTING);
}

void phase_finish(struct journeys *journeys, int index) {
    if (!unit_is_off_map(unit_at(journeys->units, index)) && phase_of(journeys, index) != PHASE_FIGHTING)
        stop_travelling(journeys, index,
                        unit_has_place(unit_at(journeys->units, index)) ? PHASE_RESTING : PHASE_IDLE);
}

void phase_halt(struct journeys *journeys, int index) {
    struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, index);
    body_set_course(crowd, row, body_facing(crowd, row), 0.0f);
    if (!body_is(crowd, row, BODY_HANDLED) || body_is(crowd, row, BODY_HOLDING))
        body_set_velocity(crowd, row, vec(0.0f, 0.0f));
    body_set_remaining(crowd, row, 0.0f);
    crowd_wake(crowd, row, BODY_GUIDED | BODY_WAIT, BODY_WAY | BODY_STALLED);
    struct course *course = course_to_edit(journeys->courses, index);
    course->has_stood = false;
    course->progress_tick = clock_now(journeys->view.clock);
    course_restart_review(course, body_position(crowd, row), course->progress_tick);
}

static void stand_as(struct journeys *journeys, int index, enum phase phase) {
    leave_destination(journeys, index, phase);
    phase_halt(journeys, index);
    body_set_priority(journeys->crowd, row_of(journeys->crowd, index), INT32_MAX);
}

void phase_stand(struct journeys *journeys, int index) {
    if (!stays_as_it_is(journeys, index))
        stand_as(journeys, index, PHASE_IDLE);
}

void phase_hold(struct journeys *journeys, int index) {
    if (!stays_as_it_is(journeys, index))
        stand_as(journeys, index, PHASE_HOLDING);
}

void phase_drive(struct journeys *journeys, int index, throng_vec2 heading, float pace) {
    struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, index);
    leave_destination(journeys, index, pace > 0.0f ? PHASE_DRIVEN : PHASE_IDLE);
    body_set_course(crowd, row, heading, pace);
    body_set_velocity(crowd, row, vec_scale(heading, pace));
    body_set_priority(crowd, row, pace > 0.0f ? 0 : INT32_MAX);
    body_set_remaining(crowd, row, 0.0f);
    crowd_wake(crowd, row, 0, BODY_WAY);
}

// All who fight on one side are group-mates, who queue behind each other.
static void leave_route(struct journeys *journeys, int index, enum phase phase) {
    stop_travelling(journeys, index, phase);
    if (unit_at(journeys->units, index)->order != NONE)
        phase_give_up_place(journeys, index);
    int row = row_of(journeys->crowd, index);
    body_set_priority(journeys->crowd, row, INT32_MAX - 1 - body_side(journeys->crowd, row));
}

void phase_engage(struct journeys *journeys, int index, struct target_id target) {
    enum phase old = phase_of(journeys, index);
    struct course *course = course_to_edit(journeys->courses, index);
    if (old != PHASE_ENGAGING) {
        leave_route(journeys, index, PHASE_ENGAGING);
        course_restart_review(course, position_of(journeys->crowd, index), clock_now(journeys->view.clock));
        course->swerve = 0;
        engagement_to_edit(journeys->engagements, index)->wedged_by = 0;
    }
    engagement_to_edit(journeys->engagements, index)->target = target;
    prompt_unit(journeys->crowd, index);
}

void phase_wait(struct journeys *journeys, int index) {
    leave_route(journeys, index, PHASE_WAITING);
    phase_halt(journeys, index);
}

void phase_keep_fighting(struct journeys *journeys, int index, struct target_id target) {
    leave_route(journeys, index, PHASE_FIGHTING);
    engagements_clear(journeys->engagements, index, false);
    engagement_to_edit(journeys->engagements, index)->target = target;
    phase_halt(journeys, index);
}

void phase_fight(struct journeys *journeys, int index, struct target_id target) {
    if (phase_of(journeys, index) == PHASE_FIGHTING) {
        report_range(journeys, index, THRONG_EVENT_OUT_OF_RANGE);
        engagement_to_edit(journeys->engagements, index)->target = target;
    } else {
        phase_keep_fighting(journeys, index, target);
    }
    report_range(journeys, index, THRONG_EVENT_IN_RANGE);
}

void phase_post(struct journeys *journeys, int index, struct target_id target) {
    struct engagement *engagement = engagement_to_edit(journeys->engagements, index);
    int row = row_of(journeys->crowd, index);
    struct target found;
    target_find(&journeys->view, target, &found);
    stand_as(journeys, index, PHASE_POSTED);
    engagement->target = target;
    engagement->distance = max_float(
        target_gap(&found, body_position(journeys->crowd, row), body_radius(journeys->crowd, row)), 0.0f);
}

void phase_resume(struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    if (unit->order == NONE) {
        stop_travelling(journeys, index, unit->slot == NONE ? PHASE_IDLE : PHASE_RESTING);
        phase_halt(journeys, index);
    } else if (order_of(&journeys->view, unit)->kind == THRONG_ORDER_HOLD) {
        stand_as(journeys, index, PHASE_HOLDING);
    } else {
        phase_restart(journeys, index);
    }
}

void phase_hide(struct journeys *journeys, int index) {
    stand_as(journeys, index, PHASE_HIDDEN);
    crowd_set_optional(journeys->crowd, COLUMN_PRESENCE, row_of(journeys->crowd, index), PRESENCE_HIDDEN);
    overlay_note_holders(journeys->overlay);
}

void phase_cross(struct journeys *journeys, int index) {
    struct course *course = course_to_edit(journeys->courses, index);
    stop_travelling(journeys, index, PHASE_CROSSING);
    phase_give_up_place(journeys, index);
    phase_halt(journeys, index);
    course->crossed = course->just_ordered = true;
    crowd_set_optional(journeys->crowd, COLUMN_PRESENCE, row_of(journeys->crowd, index), PRESENCE_HIDDEN);
}

void phase_show(struct journeys *journeys, int index, struct place place) {
    const struct unit *unit = unit_at(journeys->units, index);
    const throng_unit_def *type = type_of(&journeys->view, unit);
    if (unit->phase == PHASE_HIDDEN)
        overlay_note_holders(journeys->overlay);
    crowd_teleport(journeys->crowd, index, place.point, type->flying ? 0 : place.level);
    crowd_set_presence(journeys->crowd, row_of(journeys->crowd, index), type->ghost);
    phase_resume(journeys, index);
}

void phase_uproot(struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    bool stays = unit->phase != PHASE_POSTED && RULES[unit->phase].flags & (BODY_HOLDING | BODY_DRIVEN);
    leave_destination(journeys, index,
                      stays                 ? unit->phase
                      : unit->order == NONE ? PHASE_IDLE
                                            : PHASE_STARTING);
    prompt_unit(journeys->crowd, index);
    note_if_holding(journeys->overlay, journeys->crowd, index);
}

// A destination is for one size, side, layer and footing. Any other change leaves the unit on its way.
static void redefine_body(struct journeys *journeys, int index) {
    struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, index);
    struct body_def body =
        body_def_of(&journeys->view, unit_at(journeys->units, index), body_level(crowd, row));
    if (body.radius != body_radius(crowd, row) || body.side != body_side(crowd, row) ||
        body.flying != body_is(crowd, row, BODY_FLYING) ||
        !is_same_footing(body.footing, body_footing(crowd, row)))
        phase_uproot(journeys, index);
    crowd_redefine(crowd, index, &body);
    if (!body.flying)
        overlay_note_walkers(journeys->overlay, body.side);
    overlay_note_holders(journeys->overlay);
    prompt_unit(crowd, index);
    alert_unit(&journeys->view, crowd, index);
}

void phase_change(struct journeys *journeys, int index, int type, int team) {
    types_retain(journeys->types, type);
    types_release(journeys->types, unit_at(journeys->units, index)->type);
    units_redefine(journeys->units, index, type, team);
    redefine_body(journeys, index);
}

void phase_change_side(struct journeys *journeys, int index) {
    redefine_body(journeys, index);
}

void phase_remove(struct journeys *journeys, int index) {
    leave_destination(journeys, index, PHASE_IDLE);
    crowd_remove(journeys->crowd, index);
    engagements_clear(journeys->engagements, index, true);
    types_release(journeys->types, unit_at(journeys->units, index)->type);
    units_remove(journeys->units, index);
}
