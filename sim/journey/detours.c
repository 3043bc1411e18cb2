#include "journey/detours.h"

#include "guide/tuning.h"
#include "journey/phases.h"
#include "journey/tuning.h"

struct closing {
    const struct view *view;
    struct patch *patch;
    int row, destination;
    enum shunning shunning;
};

static bool is_shunned(const struct closing *closing, int row) {
    const struct view *view = closing->view;
    const struct crowd *crowd = view->crowd;
    if (row == closing->row || body_is(crowd, row, BODY_GONE) || !body_is_solid(crowd, row))
        return false;
    bool stands = !body_is(crowd, row, BODY_ORDERED) || body_is(crowd, row, BODY_STALLED) ||
                  body_pace(crowd, row) == 0.0f;
    if (closing->shunning == SHUN_BARRING)
        stands &= body_side(crowd, row) != body_side(crowd, closing->row);
    return crowd_is_barred_by(crowd, view->settings->pushing, closing->row, row) ||
           (stands && unit_at(view->units, body_unit(crowd, row))->destination != closing->destination);
}

static bool close_if_shunned(void *context, int row) {
    const struct closing *closing = context;
    if (is_shunned(closing, row))
        patch_close(closing->patch, body_position(closing->view->crowd, row),
                    body_radius(closing->view->crowd, row));
    return true;
}

void detour_open_patch(struct patch *patch, const struct view *view, int index, throng_vec2 centre,
                       enum shunning shunning) {
    const struct unit *unit = unit_at(view->units, index);
    const struct destination *destination = destination_of(view, unit);
    patch_open(patch, terrain_of(view, destination), centre, destination->radius, destination->key.flying);
    crowd_visit(view->crowd, patch_area(patch), destination_levels(destination), close_if_shunned,
                &(struct closing){view, patch, row_of(view->crowd, index), unit->destination, shunning});
}

int detour_flood_patch(struct patch *patch, const struct preview *route, int first) {
    int last = route->count - 1;
    while (last >= first && !patch_is_open(patch, route->points[last]))
        last--;
    if (last < first)
        return NONE;
    patch_flood(patch, route->points[last]);
    return last;
}

// Soon after its last bend, the unit's own route is as good.
static void shorten(struct patch_way *way, float radius) {
    throng_vec2 bend = way->points[way->count - 2], *end = &way->points[way->count - 1];
    way->length -= vec_distance(bend, *end);
    *end = vec_add(bend, vec_limit(vec_sub(*end, bend), DETOUR_RUN_OUT + 2.0f * close_by(radius)));
    way->length += vec_distance(bend, *end);
}

bool detour_take(struct journeys *journeys, int index, struct patch_way way) {
    struct course *course = course_to_edit(journeys->courses, index);
    int path = unit_at(journeys->units, index)->path;
    if (!course_take_setback(course, SETBACK_ROUTE))
        return true;
    if (path == NONE && (path = paths_add(journeys->paths, journeys->memory, index, way.points[0])) == NONE)
        return false;
    units_set_path(journeys->units, index, path);
    shorten(&way, body_radius(journeys->crowd, row_of(journeys->crowd, index)));
    if (!paths_lay(journeys->paths, journeys->memory, path,
                   &(throng_path){THRONG_PATH_FOUND, way.count, way.points, .length = way.length}))
        return false;
    course->leg = LEG_DETOUR;
    course->swerve = 0;
    course->best_remaining = INFINITY;
    course->progress_tick = clock_now(journeys->view.clock);
    course_restart_review(course, way.points[0], course->progress_tick);
    prompt_unit(journeys->crowd, index);
    return true;
}

// A way that ends short of those in the way is no way round them.
static int first_beyond_closed(const struct patch *patch, const struct preview *route) {
    for (int i = 1; i < route->count; i++)
        if (!patch_is_open(patch, route->points[i]))
            return i + 1;
    return 2;
}

bool detour_past(struct journeys *journeys, int index, enum shunning shunning) {
    const struct view *view = &journeys->view;
    int row = row_of(view->crowd, index);
    throng_vec2 position = body_position(view->crowd, row);
    struct preview route = preview_begin(position, 1.0f, DETOUR_REACH);
    preview_route(&route, view, &(struct flow_reader){0}, index);
    if (course_at(view->courses, index)->leg == LEG_DETOUR)
        preview_extend(&route, destination_of(view, unit_at(view->units, index))->point);
    struct patch patch;
    struct patch_way way;
    detour_open_patch(&patch, view, index, position, shunning);
    if (detour_flood_patch(&patch, &route, first_beyond_closed(&patch, &route)) == NONE ||
        !patch_find_way(&patch, terrain_of(view, destination_of(view, unit_at(view->units, index))), position,
                        body_is(view->crowd, row, BODY_FLYING), &way))
        return true;
    return detour_take(journeys, index, way);
}
