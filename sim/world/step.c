// One step of a world.
#include "base/float_mode.h"
#include "guide/guide.h"
#include "journey/arrival.h"
#include "journey/eviction.h"
#include "journey/footings.h"
#include "journey/groups.h"
#include "journey/links.h"
#include "journey/march.h"
#include "journey/replanning.h"
#include "journey/requests.h"
#include "journey/survey.h"
#include "world/world.h"

// Charges the time since the last call to a phase.
static void end_phase(throng_world *world, throng_phase phase, double *start) {
    if (!world->clock)
        return;
    double now = world->clock();
    world->phase_seconds[phase] += now - *start;
    *start = now;
}

// A spawn or an order of a million leaves scratch that should not be kept for the rest of the game.
static void shed_scratch(throng_world *world) {
    enum {
        MOST_KEPT = 1 << 17
    };
    layout_shed(&world->layout);
    astar_shed(&world->legs.itinerary.astar);
    array_shed(&world->memory, &world->selection, MOST_KEPT);
    array_shed(&world->memory, &world->spawned, MOST_KEPT);
}

// False when out of memory; nobody may move until it has succeeded.
static bool follow_edits(struct journeys *journeys, struct state *state) {
    struct edit_log *log = &state->edit_log;
    if (!ground_refresh(&state->ground) ||
        (log->new_footings && !footings_follow(journeys, &state->traffic)) || !evict_buried(journeys, log))
        return false;
    replan_after_edits(journeys, log);
    edit_log_clear(log);
    return true;
}

static struct guide_output guided_tables(struct state *state) {
    return (struct guide_output){&state->crowd, &state->courses, &state->engagements,
                                 cursors_to_edit(&state->paths), stamps_to_edit(&state->destinations)};
}

// Once units move the step goes on to its end, whatever planning had to be put off.
static bool step(throng_world *world) {
    struct state *state = &world->state;
    struct journeys journeys = state_journeys(state);
    const struct view *view = &journeys.view;
    double start = world->clock ? world->clock() : 0.0;
    memset(world->phase_seconds, 0, sizeof world->phase_seconds);

    shed_scratch(world);
    if (!follow_edits(&journeys, state))
        return false;
    crowd_admit(&state->crowd);
    end_phase(world, THRONG_PHASE_GROUND, &start);

    groups_match_speeds(view, &state->orders);
    crowd_plan_bands(&state->crowd);
    bool well = survey_units(view, &state->traffic, &state->overlay, state->flow);
    guide_units(view, guided_tables(state));
    end_phase(world, THRONG_PHASE_GUIDE, &start);

    well &= meet_requests(&journeys);
    arrival_swap_slots(&journeys);
    well &= marches_advance(&journeys);
    end_phase(world, THRONG_PHASE_ARRIVE, &start);

    well &= plan_routes(&journeys, state->planners, state->parallel, &world->searches);
    guide_newcomers(view, guided_tables(state));
    end_phase(world, THRONG_PHASE_PLAN, &start);

    crowd_steer(&state->crowd, &state->settings, clock_now(state->clock));
    end_phase(world, THRONG_PHASE_STEER, &start);

    crowd_sort(&state->crowd);
    end_phase(world, THRONG_PHASE_SORT, &start);

    crowd_resolve_contacts(&state->crowd, &state->settings);
    well &= lay_breadcrumbs(view, state->planners, &state->paths);
    well &= links_land(&journeys);
    end_phase(world, THRONG_PHASE_CONTACTS, &start);

    well &= combat_step(&world->combat, &journeys);
    end_phase(world, THRONG_PHASE_COMBAT, &start);

    events_show(&state->events);
    state->clock.tick++;
    return well;
}

throng_result throng_step(throng_world *world) {
    if (!world)
        return THRONG_INVALID_ARGUMENT;
    uint64_t host_mode = float_mode_enter();
    bool well = step(world);
    float_mode_leave(host_mode);
    return well ? THRONG_OK : THRONG_OUT_OF_MEMORY;
}

const char *throng_phase_name(throng_phase phase) {
    static const char *const names[THRONG_PHASE_COUNT] = {"ground", "guide", "arrive",   "plan",
                                                          "steer",  "sort",  "contacts", "combat"};
    return (unsigned)phase < THRONG_PHASE_COUNT ? names[phase] : NULL;
}
