#include "flow/blocks.h"

struct free_block {
    struct free_block *next;
};

static void add_free(struct blocks *blocks, void *block) {
    struct free_block *first = block;
    first->next = blocks->free;
    blocks->free = first;
    blocks->free_count++;
}

static bool add_slab(struct blocks *blocks, struct memory *memory) {
    if (!array_reserve(memory, &blocks->slabs, blocks->slabs.count + 1))
        return false;
    char *slab = memory_allocate_dirty(memory, SLAB_BLOCKS, blocks->size);
    if (!slab)
        return false;
    array_append(&blocks->slabs, slab);
    for (size_t i = SLAB_BLOCKS; i > 0; i--)
        add_free(blocks, slab + (i - 1) * blocks->size);
    return true;
}

void blocks_free(struct blocks *blocks, struct memory *memory) {
    for (int i = 0; i < blocks->slabs.count; i++)
        memory_free(memory, blocks->slabs.items[i]);
    array_free(memory, &blocks->slabs);
}

bool blocks_reserve(struct blocks *blocks, struct memory *memory, int count) {
    while (blocks->free_count < count)
        if (!add_slab(blocks, memory))
            return false;
    return true;
}

void *blocks_take(struct blocks *blocks, struct memory *memory) {
    lock_acquire(&blocks->lock);
    struct free_block *block = blocks_reserve(blocks, memory, 1) ? blocks->free : NULL;
    if (block) {
        blocks->free = block->next;
        blocks->free_count--;
    }
    lock_release(&blocks->lock);
    return block;
}

void blocks_give_back(struct blocks *blocks, void *block) {
    lock_acquire(&blocks->lock);
    add_free(blocks, block);
    lock_release(&blocks->lock);
}
