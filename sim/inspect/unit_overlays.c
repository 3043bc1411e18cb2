// The overlays that mark single units.
#include "inspect/drawn_units.h"
#include "inspect/overlays.h"
#include "inspect/unit_view.h"

enum {
    MOST_PATHS = 2000, // more would hide each other
    MOST_STALL_MARKS = 50000
};

static const float STALLED_SECONDS = 1.0f;             // without getting nearer
static const float PLACE_ZOOM = 4.0f;                  // pixels to a cell, from which places are drawn
static const float PLACE_SIZE = 0.7f;                  // of the unit
static const float MARK_SIZE = 0.68f;                  // of the unit, so that its team still shows
static const float LEAST_MARK = 2.0f, PATH_END = 1.5f; // pixels

static bool draw_places(const struct canvas *canvas, const struct drawn_units *units) {
    for (int i = 0; i < units->count; i++) {
        struct unit_view unit;
        if (inspect_unit(canvas->world, units->ids[i], false, &unit) && unit.has_place &&
            unit.route != UNIT_ROUTE_NONE)
            canvas_circle(canvas, unit.place, PLACE_SIZE * units->radii[i], 1.0f,
                          colour_of(INK(SILVER), 0.6f));
    }
    return true;
}

bool overlay_places(const struct canvas *canvas) {
    return canvas->draw.zoom < PLACE_ZOOM || draw_with_units(canvas, true, draw_places);
}

static bool draw_paths(const struct canvas *canvas, const struct drawn_units *units) {
    uint32_t colour = colour_of(INK(YELLOW), 0.5f);
    for (int i = 0, paths = 0; i < units->count && paths < MOST_PATHS; i++) {
        struct unit_view unit;
        if (!inspect_unit(canvas->world, units->ids[i], false, &unit) || unit.path_count <= 0)
            continue;
        for (int bend = 0; bend < unit.path_count; bend++)
            canvas_segment(canvas, bend == 0 ? units->positions[i] : unit.path[bend - 1], unit.path[bend],
                           1.0f, colour);
        canvas_disc(canvas, unit.path[unit.path_count - 1], cells_of_pixels(canvas, PATH_END), colour);
        paths++;
    }
    return true;
}

bool overlay_paths(const struct canvas *canvas) {
    return draw_with_units(canvas, true, draw_paths);
}

static bool draw_stalled(const struct canvas *canvas, const struct drawn_units *units) {
    for (int i = 0, marks = 0; i < units->count && marks < MOST_STALL_MARKS; i++) {
        throng_vec2 at = units->positions[i];
        float radius = max_float(MARK_SIZE * units->radii[i], cells_of_pixels(canvas, LEAST_MARK));
        struct unit_view unit;
        if (units->activities[i] == THRONG_ACTIVITY_IDLE || units->activities[i] == THRONG_ACTIVITY_HOLDING ||
            !canvas_shows(canvas, at, at, radius) ||
            !inspect_unit(canvas->world, units->ids[i], false, &unit))
            continue;
        bool blocked = units->activities[i] == THRONG_ACTIVITY_BLOCKED;
        if (blocked || unit.stalled_seconds >= STALLED_SECONDS) {
            canvas_disc(canvas, at, radius, colour_of(blocked ? INK(VERMILION) : INK(YELLOW), 1.0f));
            marks++;
        }
    }
    return true;
}

bool overlay_stalled(const struct canvas *canvas) {
    return draw_with_units(canvas, true, draw_stalled);
}
