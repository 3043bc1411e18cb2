#include "inspect/unit_view.h"

#include "base/float_mode.h"
#include "world/parts.h"

static void view_route(const struct view *tables, int index, struct unit_view *view) {
    const struct unit *unit = unit_at(tables->units, index);
    const struct course *course = course_at(tables->courses, index);
    const struct destination *destination = destination_of(tables, unit);
    view->field = destination->field;
    view->stalled_seconds = course->stalls > 0 ? seconds_since(tables->clock, course->progress_tick) : 0.0f;
    if (destination->key.flying || course->leg == LEG_STRAIGHT) {
        view->route = UNIT_ROUTE_DIRECT;
        return;
    }
    view->route = takes_field(destination, course, tables->settings) ? UNIT_ROUTE_FIELD : UNIT_ROUTE_PATH;
    const struct path *path =
        view->route == UNIT_ROUTE_PATH && unit->path != NONE ? path_at(tables->paths, unit->path) : NULL;
    if (path && path->points.count > 0) {
        view->path = path->points.items + cursor_at(tables->paths, unit->path)->next;
        view->path_count = path->points.count - cursor_at(tables->paths, unit->path)->next;
    }
}

static struct steering_view view_steering(const struct view *tables, int row) {
    struct steering_terms terms = crowd_explain(tables->crowd, tables->settings, row);
    float rate = (float)tables->clock.rate;
    return (struct steering_view){vec_scale(terms.route, rate),      vec_scale(terms.separation, rate),
                                  vec_scale(terms.alignment, rate),  vec_scale(terms.cohesion, rate),
                                  vec_scale(terms.giving_way, rate), vec_scale(terms.target, rate)};
}

bool inspect_unit(const throng_world *world, throng_unit_id id, bool with_steering, struct unit_view *view) {
    struct view tables = world_view(world);
    int index = units_find(tables.units, id);
    if (index == NONE)
        return false;
    const struct unit *unit = unit_at(tables.units, index);
    *view = (struct unit_view){.field = NO_FIELD, .has_place = unit_has_place(unit), .place = unit->place};
    if (unit_is_under_way(unit))
        view_route(&tables, index, view);
    if (with_steering)
        view->steering = view_steering(&tables, row_of(tables.crowd, index));
    return true;
}

uint32_t inspect_spawn_count(const throng_world *world) {
    return world_view(world).units->spawned;
}

void inspect_units_by_number(const throng_world *world, throng_unit_id *ids) {
    const struct units *units = world_view(world).units;
    for (int index = 0; index < units_limit(units); index++)
        if (unit_is_alive(unit_at(units, index)) && unit_at(units, index)->number < units->spawned)
            ids[unit_at(units, index)->number] = units_id(units, index);
}

static const char *validate(const throng_world *world) {
    const struct ground *ground = world_ground(world);
    if (!ground_refresh(ground) || !terrain_validate(ground->terrain))
        return "terrain";
    if (!chunk_graph_validate(ground->graph))
        return "chunk graph";
    return navmesh_validate(ground->mesh) ? world_validate(world) : "navmesh";
}

const char *inspect_validate(const throng_world *world) {
    uint64_t host_mode = float_mode_enter();
    const char *fault = validate(world);
    float_mode_leave(host_mode);
    return fault;
}
