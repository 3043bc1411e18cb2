#include "journey/arrival.h"

#include "guide/tuning.h"
#include "journey/march.h"
#include "journey/phases.h"
#include "journey/posts.h"
#include "journey/tuning.h"
#include "terrain/sight.h"

struct obstacles {
    const struct view *view;
    struct layout *layout;
    int team;
};

static bool add_immovable(void *context, int row) {
    const struct obstacles *obstacles = context;
    const struct crowd *crowd = obstacles->view->crowd;
    throng_pushing pushing = obstacles->view->settings->pushing;
    const struct unit *unit = unit_at(obstacles->view->units, body_unit(crowd, row));
    bool stays = pushing == THRONG_PUSH_NOBODY ||
                 (pushing == THRONG_PUSH_FRIENDS && body_side(crowd, row) != obstacles->team);
    if (!body_is_solid(crowd, row))
        return true;
    if (body_is(crowd, row, BODY_HOLDING) ||
        (unit->order == NONE && (stays || body_stride(crowd, row) == 0.0f)))
        discs_add(obstacles->layout, body_position(crowd, row), body_radius(crowd, row) * SLOT_SPACING);
    return true;
}

// Other gatherings at or near the point keep the slots that they have, and this one goes round them.
// Returns the radius that they fill.
static float add_obstacles(struct layout *layout, const struct view *view,
                           const struct destination *destination) {
    struct heap *others = &layout->spot_order;
    layout->failed |= !destinations_find_neighbours(view->destinations, layout->memory, destination,
                                                    view->settings->small_group, others);
    float taken = 0.0f;
    for (int i = 0; i < others->count; i++) {
        const struct destination *other = destination_at(view->destinations, (int)others->items[i]);
        taken += square(max_float(reach_over(other, destination->point), 0.0f));
        for (int slot = 0; slot < slots_count(&other->slots); slot++)
            if (slot_at(&other->slots, slot).owner != NOBODY || (!other->dissolved && other->travellers > 0))
                discs_add(layout, slot_at(&other->slots, slot).place, other->radius * SLOT_SPACING);
    }
    crowd_visit(view->crowd,
                area_round(destination->point, 2.0f * (zone_radius(destination) + sqrtf(taken) + 1.0f)),
                destination_levels(destination), add_immovable,
                &(struct obstacles){view, layout, destination->key.team});
    return sqrtf(taken);
}

// Late comers keep to their own side of those who have the middle, instead of ploughing through them.
static bool lay_slots(struct journeys *journeys, int index, int order, throng_vec2 approach) {
    const struct destination *destination = destination_at(journeys->destinations, index);
    const struct slots *slots = &destination->slots;
    journeys->layout->failed = false;
    discs_clear(journeys->layout);
    throng_vec2 lean = vec_scale(approach, -add_obstacles(journeys->layout, &journeys->view, destination));
    // A gathering that has grown may well grow again.
    bool grown = slots_count(slots) > 0 && destination->members > destination->slots_planned;
    int count = destination->members + (grown ? destination->members / SPARE_SLOTS / 2 : 0);
    struct slot_plan plan = {destination->point, destination->radius, destination->key.flying, count,
                             .lean = lean};
    if (destination->key.kind == DESTINATION_FORMATION && !posts_plan(journeys, order, index, &plan))
        return false;
    if (!destinations_lay_slots(journeys->destinations, index, journeys->layout,
                                terrain_of(&journeys->view, destination), &plan))
        return false;
    for (int slot = 0; slot < slots_count(slots); slot++)
        if (slot_at(slots, slot).owner != NOBODY)
            units_set_slot(journeys->units, slot_at(slots, slot).owner, slot);
    return true;
}

static void give_slot(struct journeys *journeys, int index, const struct slots *slots, int slot) {
    struct course *course = course_to_edit(journeys->courses, index);
    phase_take_place(journeys, index, slot, slot_at(slots, slot).place);
    if (course_take_setback(course, SETBACK_PLACE))
        course->best_remaining = INFINITY;
    course_leave_leg(course, LEG_OWN_PATH);
}

// False if the unit must walk on, and ask again.
static bool spend_slot_work(struct journeys *journeys, const struct destination *destination, int slots) {
    if (destination->members <= GREAT_GATHERING)
        return true;
    if (journeys->slot_work >=
        max_int(GREAT_GATHERING, units_count(journeys->units) / UNITS_TO_A_SLOT_IN_A_TICK))
        return false;
    journeys->slot_work += slots;
    return true;
}

bool arrival_take_slot(struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    const struct destination *destination = destination_of(&journeys->view, unit);
    // A few slots too many leave gaps that nobody minds, and spare a new layout for each casualty.
    bool fits = destination->members <= destination->slots_planned &&
                destination->slots_planned <= destination->members + destination->members / SPARE_SLOTS;
    if (!spend_slot_work(journeys, destination, fits ? 1 : destination->members))
        return true;
    throng_vec2 position = position_of(journeys->crowd, index);
    throng_vec2 approach = vec_unit_or(vec_sub(destination->point, position), vec(1.0f, 0.0f));
    if (destination->key.kind == DESTINATION_FORMATION && !march_deploy(journeys, index))
        return false;
    if (!fits && !lay_slots(journeys, unit->destination, unit->order, approach))
        return false;
    int slot = destination->key.kind == DESTINATION_FORMATION
                   ? slots_find_nearest(&destination->slots, vec_add(destination->point, unit->own_point))
                   : slots_find_furthest(&destination->slots, position, approach);
    if (slot != NOBODY)
        give_slot(journeys, index, &destination->slots, slot);
    return true;
}

static bool can_walk(const struct view *view, const struct destination *destination, int index,
                     throng_vec2 to) {
    return destination->key.flying ||
           terrain_sees(terrain_of(view, destination), position_of(view->crowd, index), to,
                        CLEAR_SHARE * destination->radius);
}

// Sets a unit off for a new place, which it can see.
static void redirect(struct journeys *journeys, int index) {
    const struct unit *unit = unit_at(journeys->units, index);
    struct course *course = course_to_edit(journeys->courses, index);
    if (unit->order == NONE)
        phase_return(journeys, index);
    else if (unit_is_under_way(unit) && !course->needs_field)
        course->leg = LEG_STRAIGHT;
    if (!body_is(journeys->crowd, row_of(journeys->crowd, index), BODY_WAY))
        prompt_unit(journeys->crowd, index);
}

static bool is_worth_swapping(const struct units *units, const struct crowd *crowd, int index,
                              int other_index) {
    int row = row_of(crowd, index), other_row = row_of(crowd, other_index);
    float saving = -2.0f * vec_dot(vec_sub(body_position(crowd, row), body_position(crowd, other_row)),
                                   vec_sub(unit_at(units, index)->place, unit_at(units, other_index)->place));
    return saving > (body_pace(crowd, other_row) == 0.0f ? LEAST_SAVING_AT_REST : LEAST_SAVING) *
                        square(body_radius(crowd, row));
}

static void try_swap(struct journeys *journeys, const struct destination *destination, int slot,
                     int other_slot) {
    const struct view *view = &journeys->view;
    struct slot own = slot_at(&destination->slots, slot), other = slot_at(&destination->slots, other_slot);
    if (other.owner == NOBODY)
        return;
    // Distances say nothing of a slot round a corner: that goes to anyone who can see it.
    bool hidden = course_at(view->courses, own.owner)->leg == LEG_OWN_PATH;
    if (!(hidden || is_worth_swapping(view->units, view->crowd, own.owner, other.owner)) ||
        !can_walk(view, destination, own.owner, other.place) ||
        !can_walk(view, destination, other.owner, own.place))
        return;
    give_slot(journeys, own.owner, &destination->slots, other_slot);
    give_slot(journeys, other.owner, &destination->slots, slot);
    redirect(journeys, own.owner);
    redirect(journeys, other.owner);
}

// Partners are drawn at every scale of the Z curve, so both near tangles and far ones come undone.
static void find_better_slot(struct journeys *journeys, const struct destination *destination, int slot,
                             int levels) {
    const struct view *view = &journeys->view;
    int index = slot_at(&destination->slots, slot).owner;
    if (index == NOBODY || body_pace(view->crowd, row_of(view->crowd, index)) == 0.0f)
        return;
    int blocker = body_blocker(view->crowd, row_of(view->crowd, index));
    const struct unit *unit = unit_at(view->units, index),
                      *other = unit_at(view->units, blocker == NOBODY ? index : blocker);
    if (other != unit && other->destination == unit->destination && other->slot != NONE)
        try_swap(journeys, destination, unit->slot, other->slot);
    uint64_t chance = view->seed + view->clock.tick * 0x10000001u + (uint64_t)index * 0x9e3779b9u;
    for (int i = 0; i < RANDOM_PARTNERS; i++) {
        chance = scramble(chance);
        int level = min_int(3 + (int)((chance >> 32) % (uint64_t)levels), levels);
        int partner = unit->slot ^ (int)(chance & ((1u << level) - 1));
        if (partner < slots_count(&destination->slots))
            try_swap(journeys, destination, unit->slot, partner);
    }
}

// How many slots a destination has, if anyone is on the way to one.
static int unsettled_slots(const struct destinations *destinations, int index, struct tick_clock clock) {
    const struct destination *destination = destination_at(destinations, index);
    bool unsettled =
        destination->travellers > 0 ||
        (destination->members > 0 &&
         seconds_since(clock, atomic_load(&stamps_at(destinations, index)->unsettled_tick)) < REVIEW_SECONDS);
    return unsettled ? slots_count(&destination->slots) : 0;
}

void arrival_swap_slots(struct journeys *journeys) {
    struct destinations *destinations = journeys->destinations;
    int64_t total = 0,
            budget = journeys->slot_work < GREAT_GATHERING ? SWAPS_FOR_A_TICK : SWAPS_FOR_A_BUSY_TICK;
    for (int i = NONE; (i = destinations_next_gathering(destinations, i)) != NONE;)
        total += unsettled_slots(destinations, i, journeys->view.clock);
    for (int i = NONE; (i = destinations_next_gathering(destinations, i)) != NONE;) {
        int count = unsettled_slots(destinations, i, journeys->view.clock), levels = 1;
        if (count < 2)
            continue;
        while (1 << levels < count)
            levels++;
        int turns = total <= budget ? count : 1 + (int)(count * budget / total);
        for (int turn = 0; turn < turns; turn++)
            find_better_slot(journeys, destination_at(destinations, i),
                             destinations_next_swap(destinations, i), levels);
    }
}

static bool is_covered(const struct terrain *terrain, const struct destination *destination, int slot) {
    return !terrain_disc_fits(terrain, slot_at(&destination->slots, slot).place, destination->radius);
}

// A wall that covers some slots may have put others a long walk from the goal, so all who are still
// under way choose again.
void arrival_check_slots(struct journeys *journeys, int destination) {
    const struct destination *gathering = destination_at(journeys->destinations, destination);
    const struct terrain *terrain = terrain_of(&journeys->view, gathering);
    bool any_covered = false;
    for (int slot = 0; slot < slots_count(&gathering->slots) && !any_covered; slot++)
        any_covered = is_covered(terrain, gathering, slot);
    if (!any_covered)
        return;
    destinations_spoil_slots(journeys->destinations, destination);
    for (int slot = 0; slot < slots_count(&gathering->slots); slot++) {
        int owner = slot_at(&gathering->slots, slot).owner;
        if (owner != NOBODY &&
            (unit_is_under_way(unit_at(journeys->units, owner)) || is_covered(terrain, gathering, slot)))
            phase_give_up_place(journeys, owner);
    }
}
