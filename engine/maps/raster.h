// Grids of cells over a level's pixels, and the cells that a shape takes.
#ifndef THRONG_ENGINE_MAPS_RASTER_H
#define THRONG_ENGINE_MAPS_RASTER_H

#include <stdbool.h>
#include <stdint.h>
#include <throng/base.h>

struct grid {
    int width, height;
    throng_vec2 origin, cell_size; // in pixels
};

// A byte for each cell of a grid, such as its cost.
struct canvas {
    struct grid grid;
    uint8_t *cells;
    double work; // points tested against sides so far
};

throng_vec2 cells_of_pixels(const struct grid *grid, throng_vec2 pixels);

// In pixels.
throng_vec2 centre_of_cell(const struct grid *grid, int x, int y);

// The box round one point or more, in the cells of `grid`.
throng_area box_in_cells(const struct grid *grid, const throng_vec2 *points, int count);

// These take points in pixels, and give false once the canvas has cost more than a second's work or so.

// Paints every cell that the line runs through.
bool raster_line(struct canvas *canvas, const throng_vec2 *points, int count, uint8_t value);

// Paints the cells whose centres the polygon covers. Where it is thin enough to pass between two centres it
// takes the nearer cell, so that it has no gaps.
bool raster_polygon(struct canvas *canvas, const throng_vec2 *points, int count, uint8_t value);

#endif
