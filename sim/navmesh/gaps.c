// Reads corners and gaps straight from the cell bits, so nothing about them needs upkeep under edits.
#include "navmesh/gaps.h"

struct corner_scan corner_scan_begin(const struct cell_bits *cells, struct place from, struct place to,
                                     double reach) {
    struct place top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    return (struct corner_scan){
        .cells = cells,
        .top = top,
        .bottom = bottom,
        .reach = reach,
        .slope = bottom.y > top.y ? (bottom.x - top.x) / (bottom.y - top.y) : 0.0,
        .y = max_int((int)(top.y - reach), 0) - 1,
        .last_y = min_int((int)(bottom.y + reach), cells->height),
    };
}

// The row's range is that of the part of the segment within reach of it, widened by the reach.
static void begin_row(struct corner_scan *scan) {
    double above = scan->y - scan->reach, below = scan->y + scan->reach;
    double upper = above <= scan->top.y ? scan->top.x : scan->top.x + (above - scan->top.y) * scan->slope;
    double lower = below >= scan->bottom.y ? scan->bottom.x
                   : below <= scan->top.y  ? scan->top.x
                                           : scan->top.x + (below - scan->top.y) * scan->slope;
    scan->x = max_int((int)((upper < lower ? upper : lower) - scan->reach), 0);
    scan->last_x = min_int((int)((upper < lower ? lower : upper) + scan->reach), scan->cells->width);
}

bool corner_scan_next(struct corner_scan *scan, struct corner *corner) {
    while (!scan->unvisited) {
        scan->x += WORD_BITS;
        if (scan->x > scan->last_x) {
            if (++scan->y > scan->last_y)
                return false;
            begin_row(scan);
        }
        scan->patterns = patterns_from(scan->cells, scan->x, scan->y);
        scan->unvisited = jutting_corners(scan->patterns) & low_bits(scan->last_x + 1 - scan->x);
    }
    int bit = lowest_bit(scan->unvisited);
    scan->unvisited &= scan->unvisited - 1;
    *corner = (struct corner){scan->x + bit, scan->y, pattern_at(scan->patterns, bit)};
    return true;
}

// Counts the free cells outwards from a corner, in a row of the quarter opposite its blocked cell.
static int free_run(const struct cell_bits *cells, struct corner corner, int row) {
    int y = blocked_side_y(corner.pattern) < 0 ? corner.y + row : corner.y - 1 - row;
    if (blocked_side_x(corner.pattern) < 0)
        return lowest_bit(cells_from(cells, corner.x, y) | (uint64_t)1 << (WORD_BITS - 1));
    return __builtin_clzll(cells_from(cells, corner.x - WORD_BITS, y) | 1);
}

// A gap spans so many columns and rows outwards from its corner.
struct gap {
    int columns, rows;
};

static const struct gap BEFORE_FIRST_GAP = {WORD_BITS, -1};

// Moves on to the next gap narrower than `width` whose far end has no nearer blocked cell beside it.
static bool next_gap(const struct cell_bits *cells, struct corner corner, double width, struct gap *gap) {
    while (gap->columns > 0 && ++gap->rows < width) {
        int columns = free_run(cells, corner, gap->rows);
        if (columns >= gap->columns)
            continue;
        gap->columns = columns;
        if (columns * columns + gap->rows * gap->rows < width * width)
            return true;
    }
    return false;
}

bool corner_has_room(const struct cell_bits *cells, struct corner corner, double diameter) {
    struct gap gap = BEFORE_FIRST_GAP;
    return !next_gap(cells, corner, diameter, &gap);
}

double corner_slanted_gap(const struct cell_bits *cells, struct corner corner, double reach) {
    for (struct gap gap = BEFORE_FIRST_GAP; next_gap(cells, corner, reach, &gap);)
        if (gap.columns > 0 && gap.rows > 0)
            reach = sqrt(gap.columns * gap.columns + gap.rows * gap.rows);
    return reach;
}

// Both ends of the gap are taken just inside their walls, so that grazing either one counts.
static bool crosses_gap(struct corner corner, struct gap gap, struct place from, struct place to) {
    struct corner across = {corner.x - gap.columns * blocked_side_x(corner.pattern),
                            corner.y - gap.rows * blocked_side_y(corner.pattern),
                            SOUTH_EAST / corner.pattern};
    struct place near = inside_corner(corner), far = inside_corner(across);
    return (place_turn(from, to, near) > 0.0) != (place_turn(from, to, far) > 0.0) &&
           (place_turn(near, far, from) > 0.0) != (place_turn(near, far, to) > 0.0);
}

bool crosses_narrow_gap(const struct cell_bits *cells, struct place from, struct place to, double diameter) {
    struct corner_scan scan = corner_scan_begin(cells, from, to, diameter);
    for (struct corner corner; corner_scan_next(&scan, &corner);)
        for (struct gap gap = BEFORE_FIRST_GAP; next_gap(cells, corner, diameter, &gap);)
            if (crosses_gap(corner, gap, from, to))
                return true;
    return false;
}
