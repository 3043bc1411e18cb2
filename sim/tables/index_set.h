// A bit for each item of a table, so that a pass over the few that matter need not look at the rest.
#ifndef THRONG_TABLES_INDEX_SET_H
#define THRONG_TABLES_INDEX_SET_H

#include "base/pool.h"

// An ARRAY: free it with array_free.
struct index_set {
    uint64_t *items;
    int count, capacity;
};

// Makes room for indices below `limit`. False when out of memory.
static inline bool index_set_reserve(struct index_set *set, struct memory *memory, int limit) {
    if (!array_reserve(memory, set, (limit + 63) / 64))
        return false;
    while (set->count < (limit + 63) / 64)
        array_append(set, 0);
    return true;
}

static inline void index_set_put(struct index_set *set, int index, bool included) {
    uint64_t bit = (uint64_t)1 << index % 64;
    set->items[index / 64] = included ? set->items[index / 64] | bit : set->items[index / 64] & ~bit;
}

// The least index in it that is above `last`, or NONE. Begin with NONE.
static inline int index_set_next(const struct index_set *set, int last) {
    for (int from = last + 1; from / 64 < set->count; from += 64 - from % 64)
        if (set->items[from / 64] >> from % 64 != 0)
            return from + lowest_bit(set->items[from / 64] >> from % 64);
    return NONE;
}

#endif
