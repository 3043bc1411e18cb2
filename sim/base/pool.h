// Reusing the items of an ARRAY. The lowest free index always goes first, so which are free says it
// all: the heap of free indices is rebuilt after a restore, and never saved.
#ifndef THRONG_BASE_POOL_H
#define THRONG_BASE_POOL_H

#include "base/heap.h"
#include "base/maths.h"

enum {
    NONE = -1
};

// Makes sure that `more` calls of pool_take, and any of pool_give_back, will succeed.
#define pool_reserve(memory, array, vacant, more)                                                            \
    (array_reserve(memory, array, (array)->count + max_int((more) - (vacant)->count, 0)) &&                  \
     array_reserve(memory, vacant, (array)->capacity))

// The index of an item that was given back, as it was left, or of a new one, zeroed.
#define pool_take(array, vacant)                                                                             \
    pool_take_item((array)->items, &(array)->count, sizeof *(array)->items, vacant)

static inline int pool_take_item(void *items, int *count, size_t item_size, struct heap *vacant) {
    if (vacant->count > 0)
        return (int)heap_pop(vacant);
    memset((char *)items + (size_t)*count * item_size, 0, item_size);
    return (*count)++;
}

static inline void pool_give_back(struct heap *vacant, int index) {
    heap_rise(vacant, vacant->count++, (uint64_t)index);
}

#endif
