// Putting the rows back in key order after a step. Most bodies stay in their strip and nearly in
// order, so each strip sorts its own and merges in the few that arrived. The result is that of a
// stable sort, however the work was split.
#include "base/sort.h"
#include "crowd/kernels.h"
#include "crowd/tuning.h"

#include <string.h>

struct sorting {
    struct crowd *crowd;
    int task_count;
    bool whole; // every row goes to the spare columns, which then take over
};

static uint64_t entry_of(const struct crowd *crowd, int row) {
    return (uint64_t)crowd->bodies.key[row] << 32 | (uint32_t)row;
}
static int strip_of_entry(uint64_t entry) {
    return strip_of_key((int32_t)(entry >> 32));
}
static bool is_dropped(uint64_t entry) {
    return entry >> 32 == KEY_UNSORTED;
}

static uint64_t *band_leavers(const struct crowd *crowd, const struct band *band) {
    return crowd->sort_order + crowd->strips[band->first_strip].row;
}

static void find_leavers(void *context, int index) {
    struct crowd *crowd = context;
    struct band *band = &crowd->bands.items[index];
    uint64_t *leavers = band_leavers(crowd, band);
    int count = 0;
    for (int strip = band->first_strip; strip < band->end_strip; strip++) {
        int before = count, end = crowd->strips[strip].live ? crowd->strips[strip + 1].row : 0;
        for (int row = crowd->strips[strip].row; row < end; row++) {
            leavers[count] = entry_of(crowd, row);
            count += strip_of_key(crowd->bodies.key[row]) != strip;
        }
        crowd->strips[strip].leavers = count - before;
    }
    band->leaver_count = count;
}

// Puts the leavers of every band, and the new bodies, in one run at the start of `sort_order`.
static int collect_arrivals(struct crowd *crowd) {
    int count = 0;
    for (const struct band *band = crowd->bands.items; band < array_end(&crowd->bands); band++)
        for (const uint64_t *entry = band_leavers(crowd, band), *end = entry + band->leaver_count;
             entry < end; entry++)
            if (!is_dropped(*entry))
                crowd->sort_order[count++] = *entry;
    for (int row = crowd->sorted_count; row < crowd->count; row++)
        if (!body_is(crowd, row, BODY_GONE)) {
            crowd->bodies.key[row] = body_key(crowd, row);
            crowd->sort_order[count++] = entry_of(crowd, row);
        }
    return count;
}

static bool changes(const struct strip *strip) {
    return strip->live || strip->arrivals > 0 || strip->next_row != strip->row;
}

// Works out where each strip will begin, and returns how many rows lie in strips that change.
static int place_strips(struct crowd *crowd, int arrival_count) {
    struct strip *strips = crowd->strips;
    for (int i = 0; i < arrival_count; i++)
        strips[strip_of_entry(crowd->sort_order[i])].arrivals++;
    int row = 0, arrivals = 0, changing = 0;
    for (struct strip *strip = strips; strip < strips + crowd->strip_count; strip++) {
        int size = strip[1].row - strip->row - strip->leavers + strip->arrivals;
        strip->next_row = row;
        strip->first_arrival = arrivals += strip->arrivals;
        row += size;
        changing += changes(strip) ? size : 0;
    }
    strips[crowd->strip_count].next_row = row;
    for (int i = arrival_count - 1; i >= 0; i--)
        crowd->sort_arrivals[--strips[strip_of_entry(crowd->sort_order[i])].first_arrival] =
            crowd->sort_order[i];
    return changing;
}

static void order_strip(struct crowd *crowd, int index) {
    const struct strip *strip = &crowd->strips[index];
    uint64_t *order = crowd->sort_order + strip->next_row,
             *arrivals = crowd->sort_arrivals + strip->first_arrival;
    int stayers = strip[1].row - strip->row - strip->leavers, coming = strip->arrivals;
    for (int row = strip->row, kept = 0; kept < stayers; row++) {
        order[kept] = entry_of(crowd, row);
        kept += strip_of_key(crowd->bodies.key[row]) == index;
    }
    sort_u64(order, stayers);
    sort_u64(arrivals, coming);
    for (; coming > 0; coming--) {
        for (; stayers > 0 && order[stayers - 1] > arrivals[coming - 1]; stayers--)
            order[stayers + coming - 1] = order[stayers - 1];
        order[stayers + coming - 1] = arrivals[coming - 1];
    }
}

// The strips of a task are those that will begin within its share of the rows.
static int first_strip_of(const struct crowd *crowd, int task) {
    int low = 0, high = crowd->strip_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (crowd->strips[middle].next_row < task * ROWS_FOR_A_TASK)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Calls `act` for each unbroken run of rows that a task must rewrite.
static void for_each_run(const struct sorting *sorting, int task,
                         void (*act)(struct crowd *crowd, int first_strip, int end_strip)) {
    struct crowd *crowd = sorting->crowd;
    int first = first_strip_of(crowd, task), end = first_strip_of(crowd, task + 1);
    for (int strip = first; strip <= end; strip++)
        if (strip == end || !(sorting->whole || changes(&crowd->strips[strip]))) {
            if (strip > first)
                act(crowd, first, strip);
            first = strip + 1;
        }
}

static void gather_run(struct crowd *crowd, int first_strip, int end_strip) {
    for (int strip = first_strip; strip < end_strip; strip++)
        order_strip(crowd, strip);
    int begin = crowd->strips[first_strip].next_row, end = crowd->strips[end_strip].next_row;
    crowd->kernels->gather(crowd, crowd->sort_order + begin, begin, end - begin);
    for (int row = begin; row < end; row++)
        crowd->row_of_unit[crowd->spare.unit[row]] = row;
}

static void copy_run_back(struct crowd *crowd, int first_strip, int end_strip) {
    int begin = crowd->strips[first_strip].next_row, end = crowd->strips[end_strip].next_row;
    for (int column = 0; column < COLUMN_COUNT; column++)
        if (crowd_uses(crowd, column))
            memcpy((int32_t *)crowd->bodies.columns[column] + begin,
                   (int32_t *)crowd->spare.columns[column] + begin, (size_t)(end - begin) * sizeof(int32_t));
}

static void gather_task(void *context, int task) {
    for_each_run(context, task, gather_run);
}
static void copy_back_task(void *context, int task) {
    for_each_run(context, task, copy_run_back);
}

static void adopt_new_order(struct crowd *crowd) {
    for (struct strip *strip = crowd->strips; strip <= crowd->strips + crowd->strip_count; strip++) {
        strip->restless = strip->live || strip->arrivals > 0;
        strip->row = strip->next_row;
        strip->leavers = strip->arrivals = 0;
    }
    crowd->count = crowd->sorted_count = crowd->strips[crowd->strip_count].row;
    crowd_pad_columns(crowd);
    strips_number_blocks(crowd);
}

void crowd_sort(struct crowd *crowd) {
    if (crowd->bands.count == 0 && crowd->count == crowd->sorted_count)
        return;
    crowd_parallel_for(crowd, crowd->bands.count, find_leavers, crowd);
    int changing = place_strips(crowd, collect_arrivals(crowd));
    int count = crowd->strips[crowd->strip_count].next_row;
    struct sorting sorting = {crowd, count / ROWS_FOR_A_TASK + 1, .whole = changing > count / 2};
    crowd_parallel_for(crowd, sorting.task_count, gather_task, &sorting);
    if (sorting.whole) {
        struct bodies old = crowd->bodies;
        crowd->bodies = crowd->spare;
        crowd->spare = old;
    } else {
        crowd_parallel_for(crowd, sorting.task_count, copy_back_task, &sorting);
    }
    adopt_new_order(crowd);
}
