// One step of a world.
#include "base/float_mode.h"
#include "world/arrival.h"
#include "world/formations.h"
#include "world/guidance.h"
#include "world/upkeep.h"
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
    array_shed(&world->memory, &world->selected, MOST_KEPT);
    array_shed(&world->memory, &world->spawned, MOST_KEPT);
}

// Once units move the step goes on to its end, whatever planning had to be put off.
static bool step(throng_world *world) {
    struct state *state = &world->state;
    double start = world->clock ? world->clock() : 0.0;
    memset(world->phase_seconds, 0, sizeof world->phase_seconds);

    shed_scratch(world);
    if (!follow_edits(state))
        return false;
    end_phase(world, THRONG_PHASE_GROUND, &start);

    crowd_plan_bands(&state->crowd);
    bool well = survey_units(state);
    guide_units(state);
    end_phase(world, THRONG_PHASE_GUIDE, &start);

    well &= meet_requests(state);
    arrival_swap_slots(state);
    formations_follow(state);
    end_phase(world, THRONG_PHASE_ARRIVE, &start);

    well &= plan_routes(state, &world->searches);
    end_phase(world, THRONG_PHASE_PLAN, &start);

    crowd_steer(&state->crowd, &state->settings);
    end_phase(world, THRONG_PHASE_STEER, &start);

    crowd_sort(&state->crowd);
    end_phase(world, THRONG_PHASE_SORT, &start);

    crowd_resolve_contacts(&state->crowd, &state->settings);
    well &= lay_breadcrumbs(state);
    end_phase(world, THRONG_PHASE_CONTACTS, &start);

    events_show(&state->events);
    state->tick++;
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
    static const char *const names[THRONG_PHASE_COUNT] = {"ground", "guide", "arrive",  "plan",
                                                          "steer",  "sort",  "contacts"};
    return (unsigned)phase < THRONG_PHASE_COUNT ? names[phase] : NULL;
}
