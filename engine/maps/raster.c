#include "engine/maps/raster.h"

#include "engine/support/list.h"

#include <math.h>

static const double MAX_WORK = 1e9;
static const double SHAPE_WORK = 200; // what it costs to start on a shape, however small
static const double SLACK = 1e-4;     // cells: a line that goes no deeper into one only grazes it

throng_vec2 cells_of_pixels(const struct grid *grid, throng_vec2 pixels) {
    return (throng_vec2){(pixels.x - grid->origin.x) / grid->cell_size.x,
                         (pixels.y - grid->origin.y) / grid->cell_size.y};
}

throng_vec2 centre_of_cell(const struct grid *grid, int x, int y) {
    return (throng_vec2){grid->origin.x + ((float)x + 0.5f) * grid->cell_size.x,
                         grid->origin.y + ((float)y + 0.5f) * grid->cell_size.y};
}

throng_area box_in_cells(const struct grid *grid, const throng_vec2 *points, int count) {
    throng_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        throng_vec2 point = cells_of_pixels(grid, points[i]);
        low = (throng_vec2){fminf(low.x, point.x), fminf(low.y, point.y)};
        high = (throng_vec2){fmaxf(high.x, point.x), fmaxf(high.y, point.y)};
    }
    return (throng_area){low.x, low.y, high.x - low.x, high.y - low.y};
}

// A canvas, as it is or with x and y exchanged, so that what is written for rows serves for columns too.
struct view {
    struct canvas *canvas;
    struct grid grid;
    bool is_transposed;
    uint8_t value;
};

static throng_vec2 seen_in(const struct view *view, throng_vec2 point) {
    return view->is_transposed ? (throng_vec2){point.y, point.x} : point;
}

static struct view view_of(struct canvas *canvas, bool is_transposed, uint8_t value) {
    struct view view = {canvas, canvas->grid, is_transposed, value};
    if (is_transposed)
        view.grid =
            (struct grid){canvas->grid.height, canvas->grid.width, seen_in(&view, canvas->grid.origin),
                          seen_in(&view, canvas->grid.cell_size)};
    return view;
}

static void paint(const struct view *view, int x, int y) {
    if (x >= 0 && y >= 0 && x < view->grid.width && y < view->grid.height)
        view->canvas->cells[view->is_transposed ? x * view->grid.height + y : y * view->grid.width + x] =
            view->value;
}

// The cell that holds a coordinate, or one just off the grid.
static int cell_at(double coordinate, int side) {
    return (int)fmin(fmax(floor(coordinate), -1), side);
}

static bool spend(struct canvas *canvas, double work) {
    canvas->work += work;
    return canvas->work <= MAX_WORK;
}

// Goes row by row down a segment, in cells, that is at least as high as it is wide.
static void paint_steep_segment(const struct view *view, throng_vec2 a, throng_vec2 b) {
    double top = fminf(a.y, b.y), bottom = fmaxf(a.y, b.y);
    double slope = bottom > top ? ((double)b.x - a.x) / ((double)b.y - a.y) : 0;
    int first = cell_at(top + SLACK, view->grid.height), last = cell_at(bottom - SLACK, view->grid.height);
    for (int y = first; y <= last; y++) {
        double entry = a.x + (fmax(y, top) - a.y) * slope, exit = a.x + (fmin(y + 1, bottom) - a.y) * slope;
        if (fmax(entry, exit) < SLACK) // along the grid's edge, or beyond it
            continue;
        paint(view, cell_at(fmin(entry, exit) + SLACK, view->grid.width), y);
        if (fabs(exit - entry) > 2 * SLACK)
            paint(view, cell_at(fmax(entry, exit) - SLACK, view->grid.width), y);
    }
    view->canvas->work += 10.0 * (last - first + 1);
}

bool raster_line(struct canvas *canvas, const throng_vec2 *points, int count, uint8_t value) {
    for (int i = 0; i + 1 < count && spend(canvas, SHAPE_WORK); i++) {
        throng_vec2 a = cells_of_pixels(&canvas->grid, points[i]);
        throng_vec2 b = cells_of_pixels(&canvas->grid, points[i + 1]);
        struct view view = view_of(canvas, fabsf(b.x - a.x) > fabsf(b.y - a.y), value);
        paint_steep_segment(&view, seen_in(&view, a), seen_in(&view, b));
    }
    return spend(canvas, 0);
}

struct polygon {
    const throng_vec2 *points; // in pixels
    int count;
    bool is_thin;     // less than a cell thick, so even its corners must leave no gap
    bool is_seen;     // it has met a line through the cells' centres
    float *crossings; // room for one on each side
};

// Lists where the sides cross the line through the centres of a row, as x in pixels.
static int find_crossings(const struct view *view, const struct polygon *polygon, int row) {
    float y = centre_of_cell(&view->grid, 0, row).y;
    int found = 0;
    for (int i = 0; i < polygon->count; i++) {
        throng_vec2 a = seen_in(view, polygon->points[i]);
        throng_vec2 b = seen_in(view, polygon->points[i + 1 < polygon->count ? i + 1 : 0]);
        if ((a.y > y) != (b.y > y))
            polygon->crossings[found++] = a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    view->canvas->work += polygon->count;
    return found;
}

// How many sides cross a row's line of centres to the right of a cell's centre.
static int crossings_after(const struct view *view, const struct polygon *polygon, int x, int y) {
    float centre = centre_of_cell(&view->grid, x, y).x;
    int after = 0;
    for (int i = find_crossings(view, polygon, y) - 1; i >= 0; i--)
        after += polygon->crossings[i] > centre;
    return after;
}

// Whether the polygon covers a cell's centre, and is at least a cell wide there.
static bool is_wide_at(const struct view *view, const struct polygon *polygon, int x, int y) {
    float centre = centre_of_cell(&view->grid, x, y).x, left = -INFINITY, right = INFINITY;
    for (int i = find_crossings(view, polygon, y) - 1; i >= 0; i--)
        if (polygon->crossings[i] > centre)
            right = fminf(right, polygon->crossings[i]);
        else
            left = fmaxf(left, polygon->crossings[i]);
    return crossings_after(view, polygon, x, y) % 2 == 1 && right - left >= view->grid.cell_size.x;
}

// Whether a side passes between the centres of a cell and of the next in its row.
static bool parts(const struct view *view, const struct polygon *polygon, int x, int y) {
    return crossings_after(view, polygon, x, y) != crossings_after(view, polygon, x + 1, y);
}

// Whether what lies between (x, y) and the next cell is only the corner of a body in the row before or after.
static bool is_corner(const struct view *view, const struct polygon *polygon, int x, int y) {
    struct view across = view_of(view->canvas, !view->is_transposed, view->value);
    for (int step = -1; step <= 1; step += 2) {
        int upper = step < 0 ? y - 1 : y;
        if ((is_wide_at(view, polygon, x, y - step) || is_wide_at(view, polygon, x + 1, y - step)) &&
            !parts(view, polygon, x, y + step) && !parts(&across, polygon, upper, x) &&
            !parts(&across, polygon, upper, x + 1))
            return true;
    }
    return false;
}

// The first cell of a row whose centre is not to the left of `x`, in pixels.
static int first_centre_from(const struct grid *grid, float x) {
    int cell = cell_at((x - grid->origin.x) / grid->cell_size.x, grid->width);
    return cell + (centre_of_cell(grid, cell, 0).x < x);
}

static void paint_span(const struct view *view, const struct polygon *polygon, int y, float from, float to) {
    const struct grid *grid = &view->grid;
    int first = first_centre_from(grid, from), end = first_centre_from(grid, to);
    // The rows settle which centres are covered, but a narrow part needs one that lies exactly on its side.
    bool takes_centres = !view->is_transposed || to - from < grid->cell_size.x;
    for (int x = first; x < end && takes_centres; x++)
        paint(view, x, y);
    view->canvas->work += end - first;
    bool is_between_centres = first == end && first > 0 && first < grid->width;
    if (is_between_centres && (polygon->is_thin || !is_corner(view, polygon, first - 1, y)))
        paint(view, cell_at(((from + to) / 2 - grid->origin.x) / grid->cell_size.x, grid->width), y);
}

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static bool paint_rows(const struct view *view, struct polygon *polygon, float top, float height) {
    struct polygon sorted = *polygon; // with crossings of its own, since the tests of a span use the others
    sorted.crossings += polygon->count;
    int first = cell_at(fmaxf(top, 0.0f), view->grid.height);
    for (int y = first; y <= cell_at(top + height, view->grid.height - 1); y++) {
        int count = find_crossings(view, &sorted, y);
        qsort(sorted.crossings, (size_t)count, sizeof *sorted.crossings, compare_floats);
        polygon->is_seen |= count > 0;
        for (int i = 0; i + 1 < count && spend(view->canvas, SHAPE_WORK); i += 2)
            paint_span(view, polygon, y, sorted.crossings[i], sorted.crossings[i + 1]);
        if (!spend(view->canvas, 0))
            return false;
    }
    return true;
}

// Judges by the area against that of a strip, or a triangle, one cell high on the longest side.
static bool is_thin(const struct grid *grid, const throng_vec2 *points, int count) {
    double twice_area = 0, longest = 0;
    for (int i = 0; i < count; i++) {
        throng_vec2 a = cells_of_pixels(grid, points[i]),
                    b = cells_of_pixels(grid, points[i + 1 < count ? i + 1 : 0]);
        twice_area += (double)a.x * b.y - (double)b.x * a.y;
        longest = fmax(longest, hypot((double)b.x - a.x, (double)b.y - a.y));
    }
    return fabs(twice_area) < (count == 3 ? 1 : 2) * longest * (1 - SLACK);
}

bool raster_polygon(struct canvas *canvas, const throng_vec2 *points, int count, uint8_t value) {
    throng_area box = box_in_cells(&canvas->grid, points, count);
    struct view rows = view_of(canvas, false, value), columns = view_of(canvas, true, value);
    struct polygon polygon = {points, count, .crossings = allocate(2 * (size_t)count, sizeof(float))};
    polygon.is_thin = is_thin(&canvas->grid, points, count);
    bool painted = spend(canvas, SHAPE_WORK + 10.0 * count) &&
                   paint_rows(&rows, &polygon, box.y, box.height) &&
                   paint_rows(&columns, &polygon, box.x, box.width);
    if (!polygon.is_seen) // it fits between four centres
        paint(&rows, cell_at(box.x + box.width / 2, rows.grid.width),
              cell_at(box.y + box.height / 2, rows.grid.height));
    free(polygon.crossings);
    return painted;
}
