#include "inspect/unit_view.h"

#include "base/float_mode.h"
#include "world/guidance.h"
#include "world/world.h"

static void view_route(const struct state *state, const struct unit *unit, struct unit_view *view) {
    const struct destination *destination = destination_of(state, unit);
    view->field = destination->field;
    view->stalled_seconds = unit->stalls > 0 ? seconds_since(state, unit->progress_tick) : 0.0f;
    if (destination->key.flying || unit_is(unit, UNIT_SIGHTED)) {
        view->route = UNIT_ROUTE_DIRECT;
        return;
    }
    view->route = takes_field(state, unit) ? UNIT_ROUTE_FIELD : UNIT_ROUTE_PATH;
    const struct unit_path *path =
        view->route == UNIT_ROUTE_PATH && unit->path != NONE ? &state->paths.all.items[unit->path] : NULL;
    if (path && path->points.count > 0) {
        view->path = path->points.items + path->next;
        view->path_count = path->points.count - path->next;
    }
}

static struct steering_view view_steering(const struct state *state, int row) {
    struct steering_terms terms = crowd_explain(&state->crowd, &state->settings, row);
    float rate = (float)state->tick_rate;
    return (struct steering_view){vec_scale(terms.route, rate),      vec_scale(terms.separation, rate),
                                  vec_scale(terms.alignment, rate),  vec_scale(terms.cohesion, rate),
                                  vec_scale(terms.giving_way, rate), vec_scale(terms.target, rate)};
}

bool inspect_unit(const throng_world *world, throng_unit_id id, bool with_steering, struct unit_view *view) {
    const struct state *state = &world->state;
    int index = roster_find(&state->roster, id);
    if (index == NONE)
        return false;
    const struct unit *unit = unit_at(state, index);
    *view = (struct unit_view){
        .field = NO_FIELD, .has_place = unit_is(unit, UNIT_HAS_PLACE), .place = unit->place};
    if (unit_is(unit, UNIT_UNDER_WAY))
        view_route(state, unit, view);
    if (with_steering)
        view->steering = view_steering(state, row_of(state, index));
    return true;
}

static const char *validate(const struct state *state) {
    const struct ground *ground = &state->ground;
    if (!ground_refresh(ground) || !terrain_validate(ground->terrain))
        return "terrain";
    if (!chunk_graph_validate(ground->graph))
        return "chunk graph";
    return navmesh_validate(ground->mesh) ? state_validate(state) : "navmesh";
}

const char *inspect_validate(const throng_world *world) {
    uint64_t host_mode = float_mode_enter();
    const char *fault = validate(&world->state);
    float_mode_leave(host_mode);
    return fault;
}
