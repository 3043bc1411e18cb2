// Blocks of one size, handed out on any thread. What comes back is kept for the next taker.
#ifndef THRONG_FLOW_BLOCKS_H
#define THRONG_FLOW_BLOCKS_H

#include "base/lock.h"
#include "base/memory.h"
#include "flow/tuning.h"

// Ready once `size` is set and the rest is zero.
struct blocks {
    size_t size; // bytes, a multiple of the blocks' alignment
    struct lock lock;
    struct free_block *free;
    int free_count;
    ARRAY(void *) slabs;
};

void blocks_free(struct blocks *blocks, struct memory *memory);

// Makes sure of so many. Not for use in tasks. False when out of memory.
bool blocks_reserve(struct blocks *blocks, struct memory *memory, int count);

// It holds anything. Null when out of memory.
void *blocks_take(struct blocks *blocks, struct memory *memory);
void blocks_give_back(struct blocks *blocks, void *block);

static inline int blocks_taken(const struct blocks *blocks) {
    return blocks->slabs.count * SLAB_BLOCKS - blocks->free_count;
}

#endif
