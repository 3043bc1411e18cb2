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

// Rows and columns count outwards from a corner, so that its own blocked cell is at -1 and -1.
static int row_from(struct corner corner, int row) {
    return blocked_side_y(corner.pattern) < 0 ? corner.y + row : corner.y - 1 - row;
}

// The first blocked column of a row, from `column` on.
static int first_blocked(const struct cell_bits *cells, struct corner corner, int row, int column) {
    int y = row_from(corner, row);
    if (blocked_side_x(corner.pattern) < 0)
        return column + lowest_bit(cells_from(cells, corner.x + column, y) | (uint64_t)1 << (WORD_BITS - 1));
    return column + __builtin_clzll(cells_from(cells, corner.x - WORD_BITS - column, y) | 1);
}

// A gap ends at the blocked cell in this column and row. Either may be -1, as across a portalway.
struct gap {
    int column, row;
};

static const struct gap BEFORE_FIRST_GAP = {WORD_BITS, -2};

static int gap_length_squared(struct gap gap) {
    int x = max_int(gap.column, 0), y = max_int(gap.row, 0);
    return x * x + y * y;
}

// Moves on to the next gap narrower than `width` whose far end has no nearer blocked cell beside it.
static bool next_gap(const struct cell_bits *cells, struct corner corner, double width, struct gap *gap) {
    while (gap->column > 0 && ++gap->row < width) {
        int column = first_blocked(cells, corner, gap->row, gap->row < 0 ? 0 : -1);
        if (column >= gap->column)
            continue;
        gap->column = column;
        if (gap_length_squared(*gap) < width * width)
            return true;
    }
    return false;
}

bool corner_has_clearance(const struct cell_bits *cells, struct corner corner, double diameter) {
    struct gap gap = BEFORE_FIRST_GAP;
    return !next_gap(cells, corner, diameter, &gap);
}

double corner_slanted_gap(const struct cell_bits *cells, struct corner corner, double reach) {
    for (struct gap gap = BEFORE_FIRST_GAP; next_gap(cells, corner, reach, &gap);)
        if (gap.column > 0 && gap.row > 0)
            reach = sqrt(gap_length_squared(gap));
    return reach;
}

// Both ends of the gap are taken just inside their walls, so that grazing either one counts.
static bool crosses_gap(struct corner corner, struct gap gap, struct place from, struct place to) {
    struct place near = inside_corner(corner), far = near;
    if (gap.column >= 0)
        far.x -= (gap.column + 2.0 * CORNER_DEPTH) * blocked_side_x(corner.pattern);
    if (gap.row >= 0)
        far.y -= (gap.row + 2.0 * CORNER_DEPTH) * blocked_side_y(corner.pattern);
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
