#include "world/state.h"

bool state_create_small_tables(struct state *state, throng_simd simd) {
    const struct ground *ground = &state->ground;
    return (state->planners = planners_create(ground->terrain, ground->graph, ground->mesh)) &&
           crowd_create(&state->crowd, ground->terrain, state->parallel, simd, state->clock.rate);
}

bool state_create_tables(struct state *state, throng_simd simd) {
    teams_reset(&state->teams);
    return state_create_small_tables(state, simd) && (state->flow = flow_create(state->ground.graph)) &&
           overlay_create(&state->overlay, state->ground.terrain);
}

void state_move_large_tables(struct state *to, struct state *from) {
    to->flow = from->flow;
    to->traffic = from->traffic;
    to->overlay = from->overlay;
    from->flow = NULL;
    from->traffic = (struct traffic){0};
    from->overlay = (struct overlay){0};
}

void state_destroy_tables(struct state *state) {
    events_destroy(&state->events, state->memory);
    crossings_destroy(&state->crossings, state->memory);
    destinations_destroy(&state->destinations, state->memory);
    orders_destroy(&state->orders, state->memory);
    overlay_destroy(&state->overlay, state->memory);
    traffic_destroy(&state->traffic, state->memory);
    crowd_destroy(&state->crowd);
    units_destroy(&state->units, state->memory);
    types_destroy(&state->types, state->memory);
    engagements_destroy(&state->engagements, state->memory);
    courses_destroy(&state->courses, state->memory);
    paths_destroy(&state->paths, state->memory);
    flow_destroy(state->flow);
    planners_destroy(state->planners);
    edit_log_destroy(&state->edit_log, state->memory);
}

struct view state_view(const struct state *state) {
    return (struct view){
        .clock = state->clock,
        .seed = state->seed,
        .teams = &state->teams,
        .settings = &state->settings,
        .terrain = state->ground.terrain,
        .flow = state->flow,
        .types = &state->types,
        .units = &state->units,
        .courses = &state->courses,
        .engagements = &state->engagements,
        .crowd = &state->crowd,
        .traffic = &state->traffic,
        .orders = &state->orders,
        .destinations = &state->destinations,
        .paths = &state->paths,
        .crossings = &state->crossings,
    };
}

struct journeys state_journeys(struct state *state) {
    return (struct journeys){
        .view = state_view(state),
        .types = &state->types,
        .units = &state->units,
        .courses = &state->courses,
        .engagements = &state->engagements,
        .crowd = &state->crowd,
        .orders = &state->orders,
        .destinations = &state->destinations,
        .paths = &state->paths,
        .crossings = &state->crossings,
        .flow = state->flow,
        .overlay = &state->overlay,
        .events = &state->events,
        .graph = state->ground.graph,
        .region_index = &state->ground.region_index,
        .layout = state->layout,
        .legs = state->legs,
        .memory = state->memory,
    };
}
