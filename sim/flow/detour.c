// Breadth-first searches on a window of bits, from one side of the rectangle to all the others: once
// across it and once round it.
#include "flow/detour.h"

#include "flow/tuning.h"

enum {
    SIDE = 64,
    UNREACHED = -1,
};

struct window {
    uint64_t rows[SIDE];
};

// The places where the square's top left cell may be, if the rectangle is free.
static struct window free_places(const struct terrain *terrain, throng_rect rect, int width, int left,
                                 int top) {
    struct span inside = {rect.x, rect.y, rect.x + rect.width - 1, rect.y + rect.height - 1};
    int dearest = min_int(terrain->ground[rect.y * terrain->width + rect.x], THRONG_BLOCKED - 1);
    struct window places = {{0}};
    for (int y = max_int(top, 0); y < min_int(top + SIDE, terrain->height); y++)
        for (int x = max_int(left, 0); x < min_int(left + SIDE, terrain->width); x++)
            places.rows[y - top] |=
                (uint64_t)(*terrain_costs(terrain, x, y) <= dearest || span_has(inside, x, y)) << (x - left);
    for (int step = 1; step < width; step++) {
        for (int y = 0; y < SIDE; y++) {
            uint64_t row = places.rows[y] & (y + 1 < SIDE ? places.rows[y + 1] : 0);
            places.rows[y] = row & row >> 1;
        }
    }
    return places;
}

// Those of the places that lie in a span, or those that do not.
static struct window select_places(const struct window *places, struct span span, bool inside) {
    uint64_t columns = (((uint64_t)2 << (span.right - span.left)) - 1) << span.left;
    struct window selected;
    for (int y = 0; y < SIDE; y++) {
        uint64_t row = y >= span.top && y <= span.bottom ? columns : 0;
        selected.rows[y] = places->rows[y] & (inside ? row : ~row);
    }
    return selected;
}

// Spreads `reached` over the places until it covers the targets. Gives the steps, or UNREACHED.
static int spread(struct window *reached, const struct window *places, const struct window *targets) {
    for (int steps = 0;; steps++) {
        struct window before = *reached;
        uint64_t missing = 0, gained = 0;
        for (int y = 1; y < SIDE - 1; y++) {
            uint64_t row = before.rows[y];
            reached->rows[y] =
                (row | row << 1 | row >> 1 | before.rows[y - 1] | before.rows[y + 1]) & places->rows[y];
            missing |= targets->rows[y] & ~row;
            gained |= reached->rows[y] ^ row;
        }
        if (missing == 0 || gained == 0)
            return missing == 0 ? steps : UNREACHED;
    }
}

// Takes from the rim the part that one of its places is joined to across the rectangle. Gives how many
// more steps that part takes to reach round it, or UNREACHED.
static int extra_steps(struct window *rim, int row, const struct window *across, const struct window *round) {
    struct window seed = {{0}};
    seed.rows[row] = rim->rows[row] & (~rim->rows[row] + 1);
    struct window joined = seed, directly = seed, indirectly = seed;
    spread(&joined, across, across);
    for (int y = 0; y < SIDE; y++) {
        joined.rows[y] &= rim->rows[y];
        rim->rows[y] ^= joined.rows[y];
    }
    int steps = spread(&indirectly, round, &joined);
    return steps == UNREACHED ? UNREACHED : max_int(steps - spread(&directly, across, &joined), 0);
}

float detour_round(const struct terrain *terrain, throng_rect rect, int width) {
    int length = max_int(rect.width, rect.height), most = length - SKIRTED_FOR_FREE;
    if (length + width + 2 * DETOUR_MARGIN > SIDE)
        return FLOW_FAR;
    int x = (SIDE - rect.width) / 2, y = (SIDE - rect.height) / 2;
    struct span covered = {x - width + 1, y - width + 1, x + rect.width - 1, y + rect.height - 1};
    struct span with_rim = {covered.left - 1, covered.top - 1, covered.right + 1, covered.bottom + 1};
    struct window places = free_places(terrain, rect, width, rect.x - x, rect.y - y);
    struct window across = select_places(&places, with_rim, true),
                  round = select_places(&places, covered, false);
    struct window rim = select_places(&across, covered, false);
    for (int row = with_rim.top; row <= with_rim.bottom; row++) {
        while (rim.rows[row] != 0) {
            int steps = extra_steps(&rim, row, &across, &round);
            if (steps == UNREACHED)
                return FLOW_FAR;
            most = max_int(most, steps);
        }
    }
    return (float)max_int(most, 0);
}
