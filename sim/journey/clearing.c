#include "journey/clearing.h"

#include "crowd/levels.h"
#include "guide/preview.h"
#include "guide/tuning.h"
#include "journey/phases.h"
#include "journey/tuning.h"
#include "terrain/sight.h"

static bool is_off_route(const struct preview *route, throng_vec2 place, float distance) {
    for (int i = 0; i < route->count; i++)
        if (vec_distance_squared(route->points[i], place) < square(distance))
            return false;
    return true;
}

// The nearest in sight that leaves room for the traveller and another beside it.
static bool find_lay_by(const struct view *view, const struct preview *route, int row, float passer_radius,
                        throng_vec2 *place) {
    const struct terrain *terrain = body_terrain(view->crowd, row);
    throng_vec2 position = body_position(view->crowd, row);
    float radius = body_radius(view->crowd, row), aside = radius + 2.0f * close_by(passer_radius);
    for (int ring = 1; ring <= LAY_BY_RINGS; ring++)
        for (int i = 0; i < LAY_BY_DIRECTIONS; i++) {
            throng_vec2 direction = turn_of_angle(PI * (2.0f * (float)i / LAY_BY_DIRECTIONS - 1.0f));
            *place = vec_add_scaled(position, direction, 0.5f * aside * (float)ring);
            if (terrain_has_point(view->terrain, *place) && is_off_route(route, *place, aside) &&
                terrain_disc_fits(terrain, *place, radius) &&
                terrain_sees(terrain, position, *place, CLEAR_SHARE * radius))
                return true;
        }
    return false;
}

bool clear_route(struct journeys *journeys, int traveller, int idler, bool anywhere) {
    const struct view *view = &journeys->view;
    int row = row_of(view->crowd, idler);
    float passer_radius = body_radius(view->crowd, row_of(view->crowd, traveller));
    if (body_is(view->crowd, row, BODY_FLYING) ||
        (!anywhere && terrain_disc_fits(body_terrain(view->crowd, row), body_position(view->crowd, row),
                                        body_radius(view->crowd, row) + 2.0f * passer_radius)))
        return false;
    struct preview route = preview_begin(position_of(view->crowd, traveller), 1.0f, DETOUR_REACH);
    preview_route(&route, view, &(struct flow_reader){0}, traveller);
    throng_vec2 place;
    if (!find_lay_by(view, &route, row, passer_radius, &place) ||
        !course_take_setback(course_to_edit(journeys->courses, traveller), SETBACK_ROUTE))
        return false;
    phase_clear(journeys, idler, place);
    return true;
}
