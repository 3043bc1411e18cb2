// The overlays that follow the units. Those that ask about each need all the details of the batch.
#include "inspect/unit_view.h"
#include "render/scene/overlays.h"

enum {
    MOST_PATHS = 2000, // more would hide each other
    SMALLEST_BIN = 2,  // cells: a bin holds several units, or density would only be noise
    MOST_STALL_MARKS = 50000
};

static const float BIN_SPACING = 2.0f;     // points
static const float PACKED = 0.8f;          // the share of the ground that discs cover when they touch
static const float STALLED_SECONDS = 1.0f; // without getting nearer
static const float PLACE_ZOOM = 4.0f;      // points to a cell, from which places are drawn
static const float MARK_SIZE = 0.68f;      // of the unit, so that its team still shows
static const float LEAST_MARK = 2.0f;      // points

void overlay_trails(const struct shot *shot) {
    trails_draw(shot->trails, shot->world, shot->blend, shot->painter, shot->camera);
}

// The share of each bin in view that units cover, with a ring of spare bins round them.
struct bins {
    struct cell_range cells;
    int columns, rows, pitch;
    float *cover;
};

// Each unit is shared between the four bins nearest to it, so that nothing flickers as it moves.
static void fill_bins(const struct bins *bins, const struct unit_batch *units) {
    float side = (float)bins->cells.stride;
    for (int i = 0; i < units->count; i++) {
        float x = (units->arrays.positions[i].x - (float)bins->cells.left) / side + 0.5f;
        float y = (units->arrays.positions[i].y - (float)bins->cells.top) / side + 0.5f;
        if (x < 0.0f || y < 0.0f || x >= (float)(bins->columns + 1) || y >= (float)(bins->rows + 1))
            continue;
        float share = GLM_PIf * glm_pow2(units->arrays.radii[i] / side), right = x - floorf(x),
              down = y - floorf(y);
        float *bin = bins->cover + (int)y * bins->pitch + (int)x;
        bin[0] += share * (1.0f - right) * (1.0f - down);
        bin[1] += share * right * (1.0f - down);
        bin[bins->pitch] += share * (1.0f - right) * down;
        bin[bins->pitch + 1] += share * right * down;
    }
}

// Between the middles of the four nearest bins. (0, 0) is the middle of the spare bin at the top left.
static float cover_at(const struct bins *bins, float x, float y) {
    const float *bin = bins->cover + (int)y * bins->pitch + (int)x;
    float right = x - floorf(x);
    return glm_lerp(glm_lerp(bin[0], bin[1], right), glm_lerp(bin[bins->pitch], bin[bins->pitch + 1], right),
                    y - floorf(y));
}

void overlay_density(const struct shot *shot) {
    struct cell_range cells = camera_cells(shot->camera, SMALLEST_BIN, BIN_SPACING);
    struct bins bins = {cells, cell_columns(cells), cell_rows(cells), .pitch = cell_columns(cells) + 2};
    if (!(bins.cover = calloc((size_t)bins.pitch * (size_t)(bins.rows + 2), sizeof *bins.cover)))
        return;
    fill_bins(&bins, shot->units);
    int texels = 1 + (int)((float)cells.stride * shot->camera->zoom / (2.0f * BIN_SPACING)); // along a bin
    struct layer layer = painter_open_layer(shot->painter, texels * bins.columns, texels * bins.rows);
    for (int y = 0; y < layer.height; y++)
        for (int x = 0; x < layer.width; x++) {
            float packing = cover_at(&bins, 0.5f + ((float)x + 0.5f) / (float)texels,
                                     0.5f + ((float)y + 0.5f) / (float)texels) /
                            PACKED;
            layer.pixels[y * layer.pitch + x] =
                pixel_of(faded(heat_colour(packing), 0.75f * clamp_share(4.0f * packing)));
        }
    free(bins.cover);
    float texel = (float)cells.stride / (float)texels;
    throng_area covered = {(float)cells.left, (float)cells.top, texel * (float)layer.width,
                           texel * (float)layer.height};
    paint_layer(shot->painter, layer, camera_area_to_screen(shot->camera, covered), SDL_BLENDMODE_BLEND);
}

void overlay_paths(const struct shot *shot) {
    const throng_unit_arrays *units = &shot->units->arrays;
    struct pen pen = shot_pen(shot, 1.0f, faded(COLOUR(YELLOW), 0.5f));
    int paths = 0;
    for (int i = 0; i < shot->units->count; i++) {
        struct unit_view unit;
        if (!inspect_unit(shot->world, units->ids[i], false, &unit))
            continue;
        if (unit.has_place && unit.route != UNIT_ROUTE_NONE && shot->camera->zoom >= PLACE_ZOOM)
            paint_sprite(shot->painter, SPRITE_RING, camera_to_screen(shot->camera, unit.place),
                         0.7f * units->radii[i] * shot->camera->zoom, faded(COLOUR(SILVER), 0.6f));
        if (unit.path_count > 0 && paths++ < MOST_PATHS) {
            pen_stroke(&pen, units->positions[i], unit.path[0]);
            pen_path(pen, unit.path, unit.path_count);
            pen_stroke(&pen, unit.path[unit.path_count - 1], unit.path[unit.path_count - 1]);
        }
    }
}

void overlay_stalled(const struct shot *shot) {
    const throng_unit_arrays *units = &shot->units->arrays;
    for (int i = 0, marks = 0; i < shot->units->count && marks < MOST_STALL_MARKS; i++) {
        vec2s at = camera_to_screen(shot->camera, units->positions[i]);
        float radius = glm_max(units->radii[i] * shot->camera->zoom * MARK_SIZE, LEAST_MARK);
        struct unit_view unit;
        if (units->activities[i] == THRONG_ACTIVITY_IDLE || units->activities[i] == THRONG_ACTIVITY_HOLDING ||
            !camera_sees(shot->camera, at, radius) || !inspect_unit(shot->world, units->ids[i], false, &unit))
            continue;
        bool blocked = units->activities[i] == THRONG_ACTIVITY_BLOCKED;
        if (blocked || unit.stalled_seconds >= STALLED_SECONDS) {
            paint_sprite(shot->painter, SPRITE_DISC, at, radius,
                         blocked ? COLOUR(VERMILION) : COLOUR(YELLOW));
            marks++;
        }
    }
}
