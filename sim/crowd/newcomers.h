// The bodies that wait for the sort are bounded by runs of rows. An army is spawned as one run after another,
// so a search for those in an area passes over nearly all of them.
#ifndef THRONG_CROWD_NEWCOMERS_H
#define THRONG_CROWD_NEWCOMERS_H

#include "crowd/crowd.h"

enum {
    NEWCOMERS_IN_RUN = 128
};

// For a row that has just been added at the end, before it is put anywhere.
static inline void newcomers_add(struct crowd *crowd, int row) {
    if (row == crowd->sorted_count || row % NEWCOMERS_IN_RUN == 0)
        crowd->newcomers.items[row / NEWCOMERS_IN_RUN] =
            (struct run_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

// For an unsorted row that has been put somewhere.
static inline void newcomers_note(struct crowd *crowd, int row) {
    struct run_bounds *run = &crowd->newcomers.items[row / NEWCOMERS_IN_RUN];
    throng_vec2 position = body_position(crowd, row);
    run->low = vec(min_float(run->low.x, position.x), min_float(run->low.y, position.y));
    run->high = vec(max_float(run->high.x, position.x), max_float(run->high.y, position.y));
}

// The first unsorted row from `row` on whose centre may be in an area. It may lie beyond the last.
static inline int newcomers_skip(const struct crowd *crowd, throng_area area, int row) {
    for (; row < crowd->count; row += NEWCOMERS_IN_RUN - row % NEWCOMERS_IN_RUN) {
        const struct run_bounds *run = &crowd->newcomers.items[row / NEWCOMERS_IN_RUN];
        if (run->high.x >= area.x && run->low.x <= area.x + area.width && run->high.y >= area.y &&
            run->low.y <= area.y + area.height)
            break;
    }
    return row;
}

#endif
