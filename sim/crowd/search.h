// How a vector of bodies finds its neighbours. Since strips are sorted by x, those that consecutive bodies
// have in another strip lie at nearly the same distance in rows from each of them. So the search slides a
// whole vector along that strip, with no gather, and lists the stops at which some lane has a neighbour.
// Every body meets its neighbours in row order, at any vector width.
#ifndef THRONG_CROWD_SEARCH_H
#define THRONG_CROWD_SEARCH_H

#include "crowd/lanes.h"

enum {
    BATCH_MEETINGS = 64, // more than a packed crowd of one size needs
    STOPS_AT_ONCE = WIDE_LANES / 4 + 1,
    NOT_BEGUN = INT32_MIN,
};

struct search {
    wide_float reach; // each body's radius, and the gap within which it wants to know of others
    wide_mask lanes;  // the bodies that search
    int row;
    struct sources *sources;
    int source, stop; // where the next batch begins
    bool whole;       // the first batch was all
    int count;
    struct meeting found[BATCH_MEETINGS];
};

// The keys after a strip's end are all higher than any that its search asks for.
WIDE_INLINE int first_row_above(const int32_t *keys, int row, int32_t key) {
    for (int skipped = BLOCK_ROWS; skipped == BLOCK_ROWS; row += skipped) {
        unsigned above = 1u << BLOCK_ROWS;
        for (int lane = 0; lane < BLOCK_ROWS; lane += WIDE_LANES)
            above |= wide_mask_bits(wide_less_int(wide_splat_int(key), wide_load_int(keys + row + lane)))
                     << lane;
        skipped = __builtin_ctz(above);
    }
    return row;
}

// The first stop at which any lane's key is above `low`.
WIDE_INLINE int first_stop(const int32_t *keys, const struct search *search, struct source *source,
                           wide_int low) {
    int stop = source->row = first_row_above(keys, source->row, keys[search->row] + source->key_low);
    // How far back that is cannot be foreseen, so several stops are tried for each branch.
    for (int back = STOPS_AT_ONCE; back == STOPS_AT_ONCE; stop -= back) {
        back = 0;
        for (int i = 1; i <= STOPS_AT_ONCE; i++)
            back += wide_any(wide_less_int(low, wide_load_int(keys + stop - i)));
    }
    return stop;
}

// Where two bodies are there for each other at all.
WIDE_INLINE wide_mask present(const int32_t *presence, int own_row, int row) {
    return wide_has_bits(wide_load_int(presence + own_row) & wide_load_int(presence + row), PRESENCE_SOLID);
}

// False if the batch filled up first.
WIDE_INLINE bool search_source(const struct bodies *bodies, const int32_t *presence, struct search *search) {
    struct source *source = &search->sources->items[search->source];
    const int32_t *keys = bodies->key;
    const float *x = bodies->x, *y = bodies->y, *radius = bodies->radius;
    int row = search->row;
    wide_int own_keys = wide_keep_int(search->lanes, wide_load_int(keys + row));
    wide_int low = wide_select_int(search->lanes, own_keys + source->key_low, wide_splat_int(INT32_MAX)),
             high = wide_select_int(search->lanes, own_keys + source->key_high, wide_splat_int(INT32_MIN));
    struct wide_vec position = wide_vec_load(x, y, row);
    wide_float own_reach = search->reach;
    int stop = search->stop == NOT_BEGUN ? first_stop(keys, search, source, low) : search->stop;
    size_t count = (size_t)search->count;
    for (; count < BATCH_MEETINGS; stop++) {
        wide_int theirs = wide_load_int(keys + stop);
        wide_mask before_end = wide_less_int(theirs, high);
        if (!wide_any(before_end))
            break;
        struct wide_vec offset = wide_vec_sub(wide_vec_load(x, y, stop), position);
        wide_float reach = own_reach + wide_load(radius + stop);
        wide_mask near =
            before_end & wide_less_int(low, theirs) & wide_less(wide_dot(offset, offset), reach * reach);
        unsigned lanes = wide_mask_bits(presence ? near & present(presence, row, stop) : near);
        search->found[count] = (struct meeting){stop, lanes};
        count += (lanes != 0) & (stop != row);
    }
    search->count = (int)count;
    search->stop = count < BATCH_MEETINGS ? NOT_BEGUN : stop;
    return count < BATCH_MEETINGS;
}

WIDE_INLINE void search_sources(const struct bodies *bodies, const int32_t *presence, struct search *search) {
    while (search->source < search->sources->count && search_source(bodies, presence, search))
        search->source++;
}

// It stays a function, so that its loop has all the registers.
__attribute__((noinline)) static void search_on(const struct crowd *crowd, struct search *search) {
    search->count = 0;
    if (crowd_uses(crowd, COLUMN_PRESENCE))
        search_sources(&crowd->bodies, crowd->bodies.presence, search);
    else
        search_sources(&crowd->bodies, NULL, search);
}

WIDE_INLINE void search_begin(struct search *search, struct sources *sources, int row, wide_mask lanes,
                              wide_float reach) {
    search->reach = reach;
    search->lanes = lanes;
    search->row = row;
    search->sources = sources;
    search->whole = !wide_any(lanes);
    search->count = 0;
}

// The furthest row that a strip's searches have come to. It is they who first read a body.
WIDE_INLINE int search_frontier(const struct sources *sources) {
    return sources->count > 0 ? sources->items[sources->count - 1].row : 0;
}

// Makes `found` the first batch. A search may be gone through again, which is free if that batch was all.
WIDE_INLINE void search_first(const struct crowd *crowd, struct search *search) {
    if (search->whole)
        return;
    search->source = 0;
    search->stop = NOT_BEGUN;
    search_on(crowd, search);
    search->whole = search->count < BATCH_MEETINGS;
}

// False if there is no further batch.
WIDE_INLINE bool search_next(const struct crowd *crowd, struct search *search) {
    if (search->count < BATCH_MEETINGS)
        return false;
    search_on(crowd, search);
    return true;
}

#endif
