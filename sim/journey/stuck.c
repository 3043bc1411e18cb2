#include "journey/stuck.h"

#include "guide/tuning.h"
#include "journey/arrival.h"
#include "journey/assignments.h"
#include "journey/clearing.h"
#include "journey/detours.h"
#include "journey/phases.h"
#include "journey/queues.h"
#include "journey/stages.h"
#include "journey/tuning.h"
#include "terrain/sight.h"

struct stuck {
    const struct unit *unit, *blocker; // the blocker may be null
    const struct course *course;
    const struct destination *destination;
    throng_vec2 position;
    throng_unit_id blocker_id;
    float waited; // seconds since it last got nearer, beyond what its handling excuses
    bool barred;  // the blocker will not move
    bool in_traffic, by_stranger;
};

static struct stuck describe(const struct view *view, int index) {
    const struct crowd *crowd = view->crowd;
    const struct unit *unit = unit_at(view->units, index);
    const struct course *course = course_at(view->courses, index);
    int row = row_of(crowd, index), blocker_row = crowd_blocker_row(crowd, row);
    struct stuck stuck = {unit,
                          NULL,
                          course,
                          destination_of(view, unit),
                          body_position(crowd, row),
                          .waited = seconds_since(view->clock, course->progress_tick) -
                                    handling_seconds(type_of(view, unit))};
    if (blocker_row == NOBODY)
        return stuck;
    stuck.blocker = unit_at(view->units, body_unit(crowd, blocker_row));
    stuck.blocker_id = units_id(view->units, body_unit(crowd, blocker_row));
    stuck.barred = crowd_is_barred_by(crowd, view->settings->pushing, row, blocker_row);
    stuck.in_traffic = body_is(crowd, blocker_row, BODY_ORDERED | BODY_WAY);
    stuck.by_stranger = stuck.blocker->destination == NONE ||
                        destination_of(view, stuck.blocker)->priority != stuck.destination->priority;
    return stuck;
}

static bool is_behind_gathered_mate(const struct stuck *stuck) {
    return destination_has_slots(stuck->destination) && stuck->blocker && !stuck->by_stranger &&
           (unit_has_place(stuck->blocker) || stuck->blocker->order == NONE);
}

static bool is_as_good_as_there(const struct terrain *terrain, const struct stuck *stuck) {
    const struct destination *destination = stuck->destination;
    bool placed = unit_has_place(stuck->unit), sees_place = stuck->course->leg == LEG_STRAIGHT;
    float reach = close_by(destination->radius);
    if (sees_place && placed && vec_distance(stuck->position, stuck->unit->place) < reach)
        return true;
    return destination->key.kind == DESTINATION_GATHER && !destination->key.crosses &&
           (placed || is_behind_gathered_mate(stuck)) &&
           vec_distance(stuck->position, destination->point) <
               min_float(destination->slots.extent, zone_radius(destination)) + reach &&
           (destination->key.flying || sees_place ||
            terrain_sees(terrain, stuck->position, destination->point, 0.0f));
}

// Other sizes, or the front ranks, have the ground round the same point.
static bool is_among_others_gathered(const struct view *view, const struct stuck *stuck) {
    const struct destination *own = stuck->destination;
    if (!stuck->blocker || stuck->blocker->order != NONE || stuck->blocker->destination == NONE ||
        !destination_has_slots(own) || stuck->waited < view->settings->patience)
        return false;
    const struct destination *other = destination_of(view, stuck->blocker);
    float reach = stuck->by_stranger || own->key.kind == DESTINATION_FORMATION
                      ? max_float(other->slots.extent, own->slots.extent) + other->radius
                      : destinations_shared_radius(view->destinations, own);
    return other->key.tag == own->key.tag && other->key.team == own->key.team &&
           (stuck->by_stranger || reach > zone_radius(own) + own->radius) &&
           vec_distance(stuck->position, own->point) < reach + close_by(own->radius);
}

static bool is_crowded_out(const struct stuck *stuck, float patience) {
    bool no_slot_left = !unit_has_place(stuck->unit) &&
                        stuck->destination->slots_planned > slots_count(&stuck->destination->slots);
    return is_behind_gathered_mate(stuck) && stuck->blocker->order == NONE &&
           (no_slot_left || stuck->waited > patience);
}

static bool needs_slot(const struct stuck *stuck) {
    const struct destination *destination = stuck->destination;
    return !unit_has_place(stuck->unit) && is_behind_gathered_mate(stuck) &&
           vec_distance(stuck->position, destination->point) <
               destination->slots.extent + close_by(destination->radius);
}

// At a point in a corner or a dead end, those who have passed it are walled in by those still coming.
// Whoever runs into one of them has got as near as it needs to.
static bool is_met_by_passer(const struct orders *orders, const struct stuck *stuck) {
    const struct unit *unit = stuck->unit, *other = stuck->blocker;
    const struct order *order = order_at(orders, unit->order);
    if (!other || other->order == NONE || stuck->destination->key.kind != DESTINATION_PASS ||
        stuck->destination->key.crosses || order->kind == THRONG_ORDER_MOVE_EACH)
        return false;
    bool has_passed =
        other->order == unit->order
            ? other->stage == (unit->stage + 1) % order->stages.count && other->stage != unit->stage
            : unit->queue != NONE && other->order == queued_at(orders, unit->queue)->order;
    float single_file = 2.0f * stuck->destination->radius * (float)(order->unit_count + 2);
    return has_passed && vec_distance(stuck->position, stuck->destination->point) < single_file;
}

static bool has_lost_patience(const struct view *view, const struct stuck *stuck) {
    uint32_t group_progress =
        atomic_load(&stamps_at(view->destinations, stuck->unit->destination)->progress_tick);
    float waited = min_float(stuck->waited, seconds_since(view->clock, group_progress));
    if (is_barred(view, stuck->destination) && stuck->course->stalls > 0)
        return waited > view->settings->patience;
    bool in_traffic = stuck->in_traffic || is_in_traffic(view, stuck->destination);
    return waited > view->settings->patience * (in_traffic ? PATIENCE_WITH_TRAFFIC : PATIENCE_WITH_FRIENDS);
}

static bool should_reroute(const struct view *view, const struct stuck *stuck) {
    return stuck->by_stranger && !stuck->barred && stuck->destination->field != NO_FIELD &&
           view->settings->traffic_avoidance > 0.0f && stuck->waited >= REROUTE_SECONDS &&
           seconds_since(view->clock, stuck->destination->reroute_tick) >= REROUTE_SECONDS;
}

static void give_up(struct journeys *journeys, int index, const struct stuck *stuck) {
    int destination = stuck->unit->destination;
    destinations_abandon(journeys->destinations, destination, order_of(&journeys->view, stuck->unit)->number);
    if (stuck->by_stranger && stuck->destination->barred_by.generation == 0)
        destinations_note_barred(journeys->destinations, destination, stuck->blocker_id,
                                 stuck->destination->barred_tick);
    assignment_end(journeys, index, THRONG_END_BLOCKED);
}

// At the goal it is among those with whom it must share the ground, and no way leads round them.
static bool is_at_gathering(const struct stuck *stuck) {
    const struct destination *destination = stuck->destination;
    return destination_has_slots(destination) && destination->members > 1 &&
           vec_distance(stuck->position, destination->point) <
               destination->slots.extent + 2.0f * close_by(destination->radius);
}

static void settle(struct journeys *journeys, int index, const struct stuck *stuck, bool there) {
    phase_give_up_place(journeys, index);
    phase_take_place(journeys, index, NONE, stuck->position);
    stage_arrive(journeys, index, there);
}

// It gives up only if those who will never move leave it no way, or it has tried too often. False when out of
// memory.
static bool try_once_more(struct journeys *journeys, int index, const struct stuck *stuck) {
    uint32_t now = clock_now(journeys->view.clock);
    bool tries = !stuck->in_traffic || is_barred(&journeys->view, stuck->destination);
    if (tries && stuck->destination->key.kind != DESTINATION_TARGET &&
        !detour_past(journeys, index, SHUN_BARRING))
        return false;
    if (stuck->course->progress_tick == now)
        stamp(&stamps_to_edit(journeys->destinations)[stuck->unit->destination].progress_tick, now);
    else if (unit_has_place(stuck->unit) && is_at_gathering(stuck))
        settle(journeys, index, stuck, false);
    else
        give_up(journeys, index, stuck);
    return true;
}

static bool may_search(struct journeys *journeys, const struct stuck *stuck, float seconds) {
    bool may = stuck->destination->key.kind != DESTINATION_TARGET &&
               seconds_since(journeys->view.clock, stuck->destination->search_tick) >= seconds;
    if (may)
        destinations_note_search(journeys->destinations, stuck->unit->destination,
                                 clock_now(journeys->view.clock));
    return may;
}

static bool is_queueing(const struct view *view, const struct stuck *stuck) {
    return stuck->in_traffic && !stuck->by_stranger && !is_at_gathering(stuck) &&
           stuck->unit->phase == PHASE_TRAVELLING && stuck->course->leg == LEG_ROUTE &&
           stuck->destination->field != NO_FIELD && stuck->destination->travellers >= FEWEST_QUEUING &&
           view->settings->traffic_avoidance > 0.0f;
}

// A field gets the first try at a barricade, idlers the time to make way, and traffic the time to pass.
// Nothing else leads a flyer round.
static bool is_due_for_remedy(const struct view *view, const struct stuck *stuck) {
    bool due = stuck->waited > SETTLING_SECONDS && stuck->course->stalls % REMEDY_STALLS == REMEDY_STALLS - 1;
    if (!stuck->by_stranger)
        return false;
    if (stuck->barred)
        return due || stuck->destination->key.flying;
    if (is_at_gathering(stuck))
        return false;
    bool in_crowd = stuck->destination->travellers > view->settings->small_group;
    if (stuck->blocker->order != NONE)
        return due && !in_crowd && stuck->waited > REROUTE_SECONDS;
    // A crowd sweeps along whoever fits where it does.
    return due && (!in_crowd || type_of(view, stuck->blocker)->radius > stuck->destination->radius);
}

// False when out of memory.
static bool find_remedy(struct journeys *journeys, int index, const struct stuck *stuck) {
    const struct view *view = &journeys->view;
    if (is_queueing(view, stuck))
        return !may_search(journeys, stuck, QUEUE_SECONDS) || queue_share_out(journeys, index);
    if (!is_due_for_remedy(view, stuck))
        return true;
    bool idle_friend = !stuck->barred && stuck->blocker->phase <= PHASE_RETURNING;
    if (idle_friend && stuck->course->stalls / REMEDY_STALLS % 2 == 0 &&
        clear_route(journeys, index, (int)stuck->blocker_id.index, stuck->waited > view->settings->patience))
        return true;
    if (idle_friend && stuck->course->stalls < REMEDY_STALLS)
        return true;
    return !may_search(journeys, stuck, DETOUR_SECONDS) || detour_past(journeys, index, SHUN_STANDING);
}

static bool help_on_the_way(struct journeys *journeys, int index, const struct stuck *stuck) {
    const struct view *view = &journeys->view;
    struct course *course = course_to_edit(journeys->courses, index);
    if (stuck->barred && stuck->by_stranger) {
        destinations_note_barred(journeys->destinations, stuck->unit->destination, stuck->blocker_id,
                                 clock_now(view->clock));
        course->leg = course->leg == LEG_DETOUR ? LEG_DETOUR : LEG_ROUTE;
    }
    if (stuck->in_traffic && stuck->by_stranger && stuck->blocker->order != NONE)
        destinations_note_traffic(journeys->destinations, stuck->unit->destination, clock_now(view->clock));
    // Only a field knows of other units.
    course->needs_field |= stuck->by_stranger && (stuck->barred || stuck->waited > REROUTE_SECONDS);
    if (stuck->destination->dissolved)
        return true;
    if (has_lost_patience(view, stuck))
        return try_once_more(journeys, index, stuck);
    if (should_reroute(view, stuck))
        destinations_reroute(journeys->destinations, journeys->flow, stuck->unit->destination,
                             clock_now(view->clock));
    return find_remedy(journeys, index, stuck);
}

bool gives_up_too(const struct view *view, int index) {
    const struct unit *unit = unit_at(view->units, index);
    if (!unit_is_under_way(unit) || destination_of(view, unit)->abandoned_by == 0 ||
        stride_of(view, unit) == 0.0f)
        return false;
    return destination_of(view, unit)->abandoned_by == order_of(view, unit)->number ||
           seconds_since(view->clock, course_at(view->courses, index)->progress_tick) >
               view->settings->patience;
}

bool help_stuck_unit(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    struct stuck stuck = describe(view, index);
    bool there = is_as_good_as_there(terrain_of(view, stuck.destination), &stuck) ||
                 is_among_others_gathered(view, &stuck);
    if ((there || is_crowded_out(&stuck, view->settings->patience)) && stuck.waited > SETTLING_SECONDS) {
        settle(journeys, index, &stuck, there);
    } else if (needs_slot(&stuck)) {
        return arrival_take_slot(journeys, index);
    } else if (is_met_by_passer(view->orders, &stuck)) {
        stage_pass(journeys, index);
    } else {
        return help_on_the_way(journeys, index, &stuck);
    }
    return true;
}
