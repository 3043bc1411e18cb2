// A binary heap of 64-bit entries, least first. An entry packs a priority over an item, so ties
// fall to the lower item and the order of popping does not depend on the order of pushing.
#ifndef THRONG_BASE_HEAP_H
#define THRONG_BASE_HEAP_H

#include "base/memory.h"

#include <string.h>

// An ARRAY: free it with array_free, and empty it by zeroing `count`.
struct heap {
    uint64_t *items;
    int count, capacity;
};

// The bits of floats that are not negative sort as the floats do.
static inline uint64_t heap_entry(float priority, uint32_t item) {
    uint32_t bits;
    memcpy(&bits, &priority, sizeof bits);
    return (uint64_t)bits << 32 | item;
}

static inline uint32_t heap_item(uint64_t entry) {
    return (uint32_t)entry;
}

static inline float heap_priority(uint64_t entry) {
    uint32_t bits = (uint32_t)(entry >> 32);
    float priority;
    memcpy(&priority, &bits, sizeof priority);
    return priority;
}

static inline void heap_rise(struct heap *heap, int hole, uint64_t entry) {
    for (; hole > 0 && entry < heap->items[(hole - 1) / 2]; hole = (hole - 1) / 2)
        heap->items[hole] = heap->items[(hole - 1) / 2];
    heap->items[hole] = entry;
}

static inline bool heap_push(struct memory *memory, struct heap *heap, uint64_t entry) {
    if (!array_reserve(memory, heap, heap->count + 1))
        return false;
    heap_rise(heap, heap->count++, entry);
    return true;
}

// The heap must not be empty. The hole sinks to a leaf first, which takes no unpredictable branch.
static inline uint64_t heap_pop(struct heap *heap) {
    uint64_t least = heap->items[0], last = heap->items[--heap->count];
    int hole = 0;
    for (int child = 1; child < heap->count; hole = child, child = 2 * hole + 1) {
        child += heap->items[child + 1] < heap->items[child];
        heap->items[hole] = heap->items[child];
    }
    heap_rise(heap, hole, last);
    return least;
}

#endif
