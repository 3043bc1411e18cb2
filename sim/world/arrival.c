#include "world/arrival.h"

#include "terrain/sight.h"
#include "world/guidance.h"
#include "world/journeys.h"
#include "world/targets.h"

enum {
    SWAPS_FOR_A_TICK = 8192, // members who try, over all gatherings
    RANDOM_PARTNERS = 3,
    SPARE_SLOTS = 16,     // one slot in this many may be left over
    LONGEST_TRACE = 4096, // steps of half a cell
};

// The saving, in squared radii, that makes a swap worth turning for, and worth waking a resting unit for.
static const float LEAST_SAVING = 0.2f, LEAST_SAVING_AT_REST = 1.0f;

struct obstacles {
    struct state *state;
    int team;
};

static bool add_immovable(void *context, int row) {
    const struct obstacles *obstacles = context;
    const struct crowd *crowd = &obstacles->state->crowd;
    throng_pushing pushing = obstacles->state->settings.pushing;
    const struct unit *unit = unit_at(obstacles->state, crowd->bodies.unit[row]);
    bool stays = pushing == THRONG_PUSH_NOBODY ||
                 (pushing == THRONG_PUSH_FRIENDS && body_team(crowd, row) != obstacles->team);
    if (body_is(crowd, row, BODY_HOLDING) ||
        (unit->order == NONE && (stays || crowd->bodies.stride[row] == 0.0f)))
        discs_add(obstacles->state->layout, body_position(crowd, row),
                  crowd->bodies.radius[row] * SLOT_SPACING);
    return true;
}

// How far another gathering reaches over this one's point; negative if the two have nothing to do with
// each other. Small groups with goals of their own are left to stand as near as they were told to.
static float encroachment(const struct state *state, const struct destination *destination,
                          const struct destination *other) {
    bool both_large = min_int(destination->members, other->members) > state->settings.small_group;
    if (other == destination || other->members == 0 || other->key.flying != destination->key.flying ||
        !(both_large || other->key.tag == destination->key.tag))
        return -1.0f;
    float over = slots_open_radius(other->radius, other->slots.all.count) -
                 vec_distance(other->point, destination->point);
    return over > -zone_radius(destination) ? max_float(over, 0.0f) : -1.0f;
}

// Other gatherings at or near the point keep the slots that they have, and this one goes round them.
// Returns the radius that they fill.
static float add_obstacles(struct state *state, const struct destination *destination) {
    float taken = 0.0f;
    for (int i = 0; i < state->destinations.all.count; i++) {
        const struct destination *other = &state->destinations.all.items[i];
        float over = encroachment(state, destination, other);
        taken += square(max_float(over, 0.0f));
        for (int slot = 0; over >= 0.0f && slot < other->slots.all.count; slot++)
            if (other->slots.all.items[slot].owner != NOBODY || (!other->dissolved && other->travellers > 0))
                discs_add(state->layout, other->slots.all.items[slot].place, other->radius * SLOT_SPACING);
    }
    crowd_visit(&state->crowd,
                area_round(destination->point, 2.0f * (zone_radius(destination) + sqrtf(taken) + 1.0f)),
                destination->key.flying, add_immovable, &(struct obstacles){state, destination->key.team});
    return sqrtf(taken);
}

// Late comers keep to their own side of those who have the middle, instead of ploughing through them.
static bool lay_slots(struct state *state, struct destination *destination, throng_vec2 approach) {
    struct slots *slots = &destination->slots;
    state->layout->failed = false;
    discs_clear(state->layout);
    throng_vec2 lean = vec_scale(approach, -add_obstacles(state, destination));
    // A gathering that has grown may well grow again.
    bool grown = slots->all.count > 0 && destination->members > destination->slots_planned;
    int count = destination->members + (grown ? destination->members / SPARE_SLOTS / 2 : 0);
    if (!slots_lay(slots, state->layout, state->ground.terrain,
                   &(struct slot_plan){destination->point, destination->radius, destination->key.flying,
                                       count, lean}))
        return false;
    for (int slot = 0; slot < slots->all.count; slot++)
        if (slots->all.items[slot].owner != NOBODY)
            unit_at(state, slots->all.items[slot].owner)->slot = slot;
    destination->slots_planned = count;
    return true;
}

static void give_slot(struct state *state, int index, struct slots *slots, int slot) {
    struct unit *unit = unit_at(state, index);
    slots_set_owner(slots, slot, index);
    unit->slot = slot;
    unit->place = slots->all.items[slot].place;
    unit->best_remaining = INFINITY;
    unit_change(unit, UNIT_HAS_PLACE, UNIT_OWN_PATH);
}

bool arrival_take_slot(struct state *state, int index) {
    struct destination *destination = destination_of(state, unit_at(state, index));
    // A few slots too many leave gaps that nobody minds, and spare a new layout for each casualty.
    bool fits = destination->members <= destination->slots_planned &&
                destination->slots_planned <= destination->members + destination->members / SPARE_SLOTS;
    throng_vec2 position = body_position(&state->crowd, row_of(state, index));
    throng_vec2 approach = vec_unit_or(vec_sub(destination->point, position), vec(1.0f, 0.0f));
    if (!fits && !lay_slots(state, destination, approach))
        return false;
    int slot = slots_find_furthest(&destination->slots, position, approach);
    if (slot != NOBODY)
        give_slot(state, index, &destination->slots, slot);
    return true;
}

bool arrival_is_at_hand(const struct state *state, int index) {
    const struct unit *unit = unit_at(state, index);
    int row = row_of(state, index);
    throng_vec2 position = body_position(&state->crowd, row);
    float radius = state->crowd.bodies.radius[row];
    struct target target;
    if (target_find(state, order_of_unit(state, unit), &target))
        return target_gap(&target, position, radius) <= order_of_unit(state, unit)->range + RANGE_TOLERANCE;
    return unit_is(unit, UNIT_SIGHTED);
}

throng_vec2 arrival_trace_field(const struct state *state, int field, throng_vec2 point) {
    struct flow_sample sample;
    for (int step = 0; step < LONGEST_TRACE; step++) {
        enum flow_reading reading = flow_sample(state->flow, field, point, &sample);
        throng_vec2 next = vec_add_scaled(point, sample.direction, 0.5f);
        if (reading == FLOW_UNCOVERED || sample.remaining < 1.0f ||
            !terrain_has_cell(state->ground.terrain, floor_to_int(next.x), floor_to_int(next.y)))
            break;
        point = next;
    }
    return point;
}

static bool can_walk(const struct state *state, const struct destination *destination, throng_vec2 from,
                     throng_vec2 to) {
    return destination->key.flying ||
           terrain_sees(state->ground.terrain, from, to, CLEAR_SHARE * destination->radius);
}

// Sets a unit off for a new place, which it can see.
static void redirect(struct state *state, int index) {
    struct unit *unit = unit_at(state, index);
    if (unit->order == NONE) {
        unit_set_off_home(unit, body_position(&state->crowd, row_of(state, index)), state_now(state));
    } else if (unit_is(unit, UNIT_UNDER_WAY) && !unit_is(unit, UNIT_ON_FIELD)) {
        unit_change(unit, UNIT_SIGHTED, 0);
    }
    if (!body_is(&state->crowd, row_of(state, index), BODY_WAY))
        journey_prompt(state, index);
}

static bool is_worth_swapping(const struct state *state, int index, int other_index) {
    const struct crowd *crowd = &state->crowd;
    int row = row_of(state, index), other_row = row_of(state, other_index);
    float saving = -2.0f * vec_dot(vec_sub(body_position(crowd, row), body_position(crowd, other_row)),
                                   vec_sub(unit_at(state, index)->place, unit_at(state, other_index)->place));
    return saving > (crowd->bodies.pace[other_row] == 0.0f ? LEAST_SAVING_AT_REST : LEAST_SAVING) *
                        square(crowd->bodies.radius[row]);
}

static void try_swap(struct state *state, struct destination *destination, int slot, int other_slot) {
    struct slot own = destination->slots.all.items[slot], other = destination->slots.all.items[other_slot];
    if (other.owner == NOBODY)
        return;
    // Distances say nothing of a slot round a corner: that goes to anyone who can see it.
    bool hidden = unit_is(unit_at(state, own.owner), UNIT_OWN_PATH);
    if (!(hidden || is_worth_swapping(state, own.owner, other.owner)) ||
        !can_walk(state, destination, body_position(&state->crowd, row_of(state, own.owner)), other.place) ||
        !can_walk(state, destination, body_position(&state->crowd, row_of(state, other.owner)), own.place))
        return;
    give_slot(state, own.owner, &destination->slots, other_slot);
    give_slot(state, other.owner, &destination->slots, slot);
    redirect(state, own.owner);
    redirect(state, other.owner);
}

void arrival_trade_posts(struct state *state, int index, int other_index) {
    struct unit *unit = unit_at(state, index), *other = unit_at(state, other_index);
    if (!unit_is(unit, UNIT_UNDER_WAY) ||
        (other->order == NONE && state->crowd.bodies.blocker[row_of(state, index)] != other_index) ||
        other->destination != unit->destination || !unit_is(unit, UNIT_HAS_PLACE) ||
        !unit_is(other, UNIT_HAS_PLACE) || (other->order != unit->order && other->order != NONE) ||
        destination_of(state, unit)->key.kind != DESTINATION_FORMATION)
        return;
    // Straight distances say nothing of a post behind a wall, and each trade would turn the two round again.
    if (unit_is(unit, UNIT_OWN_PATH) || unit_is(other, UNIT_OWN_PATH) ||
        !is_worth_swapping(state, index, other_index))
        return;
    struct unit old = *unit;
    unit->place = other->place;
    unit->point = other->point;
    other->place = old.place;
    other->point = old.point;
    unit->best_remaining = other->best_remaining = INFINITY;
    unit_change(unit, 0, UNIT_SIGHTED);
    unit_change(other, 0, UNIT_SIGHTED);
    if (other->order == NONE)
        redirect(state, other_index);
}

// Partners are drawn at every scale of the Z curve, so both near tangles and far ones come undone.
static void find_better_slot(struct state *state, struct destination *destination, int slot, int levels) {
    int index = destination->slots.all.items[slot].owner;
    if (index == NOBODY || state->crowd.bodies.pace[row_of(state, index)] == 0.0f)
        return;
    int blocker = state->crowd.bodies.blocker[row_of(state, index)];
    const struct unit *unit = unit_at(state, index);
    if (blocker != NOBODY && unit_at(state, blocker)->destination == unit->destination &&
        unit_at(state, blocker)->slot != NONE)
        try_swap(state, destination, unit->slot, unit_at(state, blocker)->slot);
    uint64_t chance = state->seed + state->tick * 0x10000001u + (uint64_t)index * 0x9e3779b9u;
    for (int i = 0; i < RANDOM_PARTNERS; i++) {
        chance = scramble(chance);
        int level = min_int(3 + (int)((chance >> 32) % (uint64_t)levels), levels);
        int partner = unit->slot ^ (int)(chance & ((1u << level) - 1));
        if (partner < destination->slots.all.count)
            try_swap(state, destination, unit->slot, partner);
    }
}

static bool is_unsettled(const struct state *state, const struct destination *destination) {
    return destination->travellers > 0 ||
           (destination->members > 0 &&
            seconds_since(state, atomic_load(&destination->stirred_tick)) < REVIEW_SECONDS);
}

void arrival_swap_slots(struct state *state) {
    struct destination *first = state->destinations.all.items, *end = array_end(&state->destinations.all);
    int64_t total = 0;
    for (const struct destination *destination = first; destination < end; destination++)
        total += is_unsettled(state, destination) ? destination->slots.all.count : 0;
    for (struct destination *destination = first; destination < end; destination++) {
        int count = destination->slots.all.count, levels = 1;
        if (count < 2 || !is_unsettled(state, destination))
            continue;
        while (1 << levels < count)
            levels++;
        int turns = total <= SWAPS_FOR_A_TICK ? count : 1 + (int)((int64_t)count * SWAPS_FOR_A_TICK / total);
        for (int turn = 0; turn < turns; turn++) {
            destination->swap_cursor =
                destination->swap_cursor + 1 < count ? destination->swap_cursor + 1 : 0;
            find_better_slot(state, destination, destination->swap_cursor, levels);
        }
    }
}

static bool is_covered(const struct state *state, const struct destination *destination, int slot) {
    return !terrain_disc_fits(state->ground.terrain, destination->slots.all.items[slot].place,
                              destination->radius);
}

// A wall that covers some slots may have put others a long walk from the goal, so all who are still
// under way choose again.
void arrival_check_slots(struct state *state, struct destination *destination) {
    bool any_covered = false;
    for (int slot = 0; slot < destination->slots.all.count; slot++)
        any_covered = any_covered || is_covered(state, destination, slot);
    for (int slot = 0; any_covered && slot < destination->slots.all.count; slot++) {
        int owner = destination->slots.all.items[slot].owner;
        destination->slots_planned = 0;
        if (owner != NOBODY &&
            (unit_is(unit_at(state, owner), UNIT_UNDER_WAY) || is_covered(state, destination, slot)))
            journey_give_up_place(state, owner);
    }
}
