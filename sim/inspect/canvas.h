// What the overlays draw on: the host's callbacks, behind shapes that are left out when not in view.
#ifndef THRONG_INSPECT_CANVAS_H
#define THRONG_INSPECT_CANVAS_H

#include "base/maths.h"
#include "base/memory.h"
#include "inspect/ground_view.h"
#include "inspect/inks.h"
#include "terrain/terrain.h"

struct ink {
    uint8_t red, green, blue, opacity;
};

#define INK(name) ((struct ink)INK_##name)

// As the callbacks take it.
static inline uint32_t colour_of(struct ink ink, float opacity) {
    uint32_t alpha = (uint32_t)((float)ink.opacity * clamp_float(opacity, 0.0f, 1.0f));
    return alpha << 24 | (uint32_t)ink.red << 16 | (uint32_t)ink.green << 8 | ink.blue;
}

// Violet through vermilion to yellow: lightness rises all the way, so it reads without hue.
static inline struct ink heat_ink(float share) {
    struct ink from = share < 0.5f ? INK(VIOLET) : INK(VERMILION),
               to = share < 0.5f ? INK(VERMILION) : INK(YELLOW);
    int part = (int)(256.0f * clamp_float(2.0f * share - (share < 0.5f ? 0.0f : 1.0f), 0.0f, 1.0f));
    int rest = 256 - part;
    return (struct ink){(uint8_t)((from.red * rest + to.red * part) >> 8),
                        (uint8_t)((from.green * rest + to.green * part) >> 8),
                        (uint8_t)((from.blue * rest + to.blue * part) >> 8), UINT8_MAX};
}

struct canvas {
    throng_debug_draw draw; // checked; its `unit` is alive, or zero
    const throng_world *world;
    struct memory *memory;
    struct ground_view ground;
    const struct terrain *terrain; // the walker's
    int size_class;                // of that unit, or 1
    int field;                     // that unit's, or else the one most used; negative if there is none
};

// The cells from (left, top) up to (right, bottom), taken every `stride`.
struct cell_grid {
    int left, top, right, bottom, stride;
    int columns, rows;
};

// The cells in view, a multiple of `unit` apart: the least that is `spacing` pixels or more.
struct cell_grid canvas_cells(const struct canvas *canvas, int unit, float spacing);

static inline float cells_of_pixels(const struct canvas *canvas, float pixels) {
    return pixels / canvas->draw.zoom;
}

// Whether the box between two corners comes within `reach` cells of the view.
bool canvas_shows(const struct canvas *canvas, throng_vec2 corner, throng_vec2 opposite, float reach);

// Radii are in cells, and widths in pixels.
void canvas_segment(const struct canvas *canvas, throng_vec2 from, throng_vec2 to, float width,
                    uint32_t colour);
void canvas_arrow(const struct canvas *canvas, throng_vec2 from, throng_vec2 to, float width,
                  uint32_t colour);
void canvas_circle(const struct canvas *canvas, throng_vec2 centre, float radius, float width,
                   uint32_t colour);
void canvas_disc(const struct canvas *canvas, throng_vec2 centre, float radius, uint32_t colour);
void canvas_triangle(const struct canvas *canvas, const throng_vec2 corners[3], uint32_t colour);
void canvas_area(const struct canvas *canvas, throng_area area, uint32_t colour);

// Colours for the caller to fill in, row by row.
struct image {
    uint32_t *colours;
    int width, height;
};

// False when out of memory. Otherwise canvas_close_image must follow.
bool canvas_open_image(const struct canvas *canvas, int width, int height, struct image *image);

// Draws it over `area`, and frees it.
void canvas_close_image(const struct canvas *canvas, struct image image, throng_area area);

typedef uint32_t cell_colourer(const struct canvas *canvas, int x, int y);

// Colours the cells in view, as one image with no more texels than the view has pixels. It is inline so that
// the colourer is too. False when out of memory.
static inline bool canvas_colour_cells(const struct canvas *canvas, cell_colourer *colour_cell) {
    const struct canvas own = *canvas; // which no store to a texel can change, so it stays in registers
    const struct cell_grid cells = canvas_cells(canvas, 1, 1.0f);
    const int stride = cells.stride;
    struct image image;
    if (!canvas_open_image(canvas, cells.columns, cells.rows, &image))
        return false;
    for (int row = 0; row < cells.rows; row++) {
        int y = min_int(cells.top + row * stride + stride / 2, cells.bottom - 1);
        uint32_t *texels = image.colours + row * cells.columns;
        for (int column = 0, x = cells.left + stride / 2; column < cells.columns; column++, x += stride)
            texels[column] = colour_cell(&own, min_int(x, cells.right - 1), y);
    }
    throng_rect covered = {cells.left, cells.top, cells.columns * stride, cells.rows * stride};
    canvas_close_image(canvas, image, area_of_rect(covered));
    return true;
}

static inline bool is_wall(const struct canvas *canvas, int x, int y) {
    return *terrain_clearances(canvas->terrain, x, y) == 0;
}

#endif
