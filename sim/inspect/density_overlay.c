// How much of the ground units cover.
#include "inspect/drawn_units.h"
#include "inspect/overlays.h"

enum {
    SMALLEST_BIN = 2,  // cells: a bin holds several units, or density would only be noise
    MOST_TEXELS = 2048 // along the image, beyond which bins are not divided further
};

static const float BIN_SPACING = 2.0f; // pixels
static const float PACKED = 0.8f;      // the share of the ground that discs cover when they touch

// The share of each bin in view that units cover, with a ring of spare bins round them.
struct bins {
    struct cell_grid cells;
    int pitch;
    float *cover;
};

// Each unit is shared between the four bins nearest to it, so that nothing flickers as it moves.
static void fill_bins(const struct bins *bins, const struct drawn_units *units) {
    struct cell_grid cells = bins->cells;
    float side = (float)cells.stride;
    for (int i = 0; i < units->count; i++) {
        float x = (units->positions[i].x - (float)cells.left) / side + 0.5f;
        float y = (units->positions[i].y - (float)cells.top) / side + 0.5f;
        if (x < 0.0f || y < 0.0f || x >= (float)(cells.columns + 1) || y >= (float)(cells.rows + 1))
            continue;
        float share = PI * square(units->radii[i] / side), right = x - (float)(int)x,
              down = y - (float)(int)y;
        float *bin = bins->cover + (int)y * bins->pitch + (int)x;
        bin[0] += share * (1.0f - right) * (1.0f - down);
        bin[1] += share * right * (1.0f - down);
        bin[bins->pitch] += share * (1.0f - right) * down;
        bin[bins->pitch + 1] += share * right * down;
    }
}

// Between the middles of the four nearest bins. (0, 0) is the middle of the spare bin at the top left.
static float cover_at(const struct bins *bins, float x, float y) {
    const float *above = bins->cover + (int)y * bins->pitch + (int)x, *below = above + bins->pitch;
    throng_vec2 row = vec_between(vec(above[0], above[1]), vec(below[0], below[1]), y - (float)(int)y);
    return row.x + (row.y - row.x) * (x - (float)(int)x);
}

static bool draw_bins(const struct canvas *canvas, const struct bins *bins) {
    struct cell_grid cells = bins->cells;
    int texels = 1 + min_int((int)((float)cells.stride * canvas->draw.zoom / (2.0f * BIN_SPACING)),
                             MOST_TEXELS / max_int(cells.columns, cells.rows)); // along a bin
    struct image image;
    if (!canvas_open_image(canvas, texels * cells.columns, texels * cells.rows, &image))
        return false;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++) {
            float packing = cover_at(bins, 0.5f + ((float)x + 0.5f) / (float)texels,
                                     0.5f + ((float)y + 0.5f) / (float)texels) /
                            PACKED;
            image.colours[y * image.width + x] =
                colour_of(heat_ink(packing), 0.75f * min_float(4.0f * packing, 1.0f));
        }
    throng_rect covered = {cells.left, cells.top, cells.columns * cells.stride, cells.rows * cells.stride};
    canvas_close_image(canvas, image, area_of_rect(covered));
    return true;
}

static bool draw_density(const struct canvas *canvas, const struct drawn_units *units) {
    struct cell_grid cells = canvas_cells(canvas, SMALLEST_BIN, BIN_SPACING);
    if (cells.columns == 0 || cells.rows == 0)
        return true;
    struct bins bins = {cells, .pitch = cells.columns + 2};
    bins.cover =
        memory_allocate(canvas->memory, (size_t)bins.pitch * (size_t)(cells.rows + 2), sizeof(float));
    if (!bins.cover)
        return false;
    fill_bins(&bins, units);
    bool drawn = draw_bins(canvas, &bins);
    memory_free(canvas->memory, bins.cover);
    return drawn;
}

bool overlay_density(const struct canvas *canvas) {
    return draw_with_units(canvas, false, draw_density);
}
