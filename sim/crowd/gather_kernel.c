// Copying rows into their new order. Most keep their neighbours, so each vector is a plain load from where
// most of it comes, and the few strays are put right afterwards.
#include "crowd/lanes.h"

enum {
    BATCH = 1024 // rows; a page of each column
};

struct stray {
    int32_t to, from;
};

struct copy_plan {
    int32_t runs[BATCH / WIDE_LANES]; // the row from which each whole vector is loaded
    int run_count, stray_count;
    struct stray strays[BATCH];
};

WIDE_INLINE unsigned lanes_in_run(wide_int sources, int32_t run) {
    return wide_mask_bits(wide_equal_int(sources, wide_lane_numbers() + run));
}

// The better of the runs that two of the lanes lie in.
WIDE_INLINE int32_t choose_run(const int32_t *sources) {
    int early = WIDE_LANES / 4, late = WIDE_LANES - 1 - early;
    int32_t first = sources[early] - early, second = sources[late] - late;
    return __builtin_popcount(lanes_in_run(wide_load_int(sources), first)) >=
                   __builtin_popcount(lanes_in_run(wide_load_int(sources), second))
               ? first
               : second;
}

WIDE_INLINE void plan_copy(const uint64_t *order, int size, struct copy_plan *plan) {
    int32_t sources[BATCH];
    for (int i = 0; i < size; i++)
        sources[i] = (int32_t)(uint32_t)order[i];
    int run_count = size / WIDE_LANES, stray_count = 0;
    for (int run = 0; run < run_count; run++)
        plan->runs[run] = choose_run(sources + run * WIDE_LANES);
    for (int i = 0; i < size; i++) {
        plan->strays[stray_count] = (struct stray){i, sources[i]};
        stray_count +=
            i >= run_count * WIDE_LANES || sources[i] != plan->runs[i / WIDE_LANES] + i % WIDE_LANES;
    }
    plan->run_count = run_count;
    plan->stray_count = stray_count;
}

// The same stretch of the next column, `onward` words on, is fetched meanwhile.
WIDE_INLINE void copy_column(const struct copy_plan *plan, const int32_t *from, int32_t *to,
                             ptrdiff_t onward) {
    for (int run = 0, count = plan->run_count; run < count; run++) {
        if (run * WIDE_LANES % BLOCK_ROWS == 0) {
            __builtin_prefetch(from + onward + plan->runs[run]);
            __builtin_prefetch(to + onward + run * WIDE_LANES, 1);
        }
        memcpy(to + run * WIDE_LANES, from + plan->runs[run], sizeof(wide_int));
    }
    for (const struct stray *stray = plan->strays, *end = stray + plan->stray_count; stray < end; stray++) {
        __builtin_prefetch(from + onward + stray->from);
        memcpy(to + stray->to, from + stray->from, sizeof *to);
    }
}

// Copies the rows that the low words of `order` name into the spare columns, from `row` on.
void WIDE_NAME(gather_rows)(const struct crowd *crowd, const uint64_t *order, int row, int count) {
    ptrdiff_t spacing = crowd->bodies.unit - crowd->bodies.key;
    for (int done = 0; done < count; done += BATCH) {
        struct copy_plan plan;
        plan_copy(order + done, min_int(BATCH, count - done), &plan);
        for (int column = 0; column < COLUMN_COUNT; column++)
            if (crowd_uses(crowd, column))
                copy_column(&plan, crowd->bodies.columns[column],
                            (int32_t *)crowd->spare.columns[column] + row + done,
                            crowd_uses(crowd, column + 1) ? spacing : 0);
    }
}
