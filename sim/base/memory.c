#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WATCHED_BY_ASAN
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(WATCHED_BY_ASAN)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum {
    ALIGNMENT = 64,
    SMALLEST_CAPACITY = 8
};

// Stands just before each aligned block.
struct header {
    void *start;
    size_t size;
};

static void count_bytes(struct memory *memory, size_t size) {
    size_t now = atomic_fetch_add(&memory->bytes, size) + size;
    size_t peak = atomic_load(&memory->peak_bytes);
    while (now > peak && !atomic_compare_exchange_weak(&memory->peak_bytes, &peak, now)) {
    }
}

void *memory_allocate_dirty(struct memory *memory, size_t count, size_t item_size) {
    const size_t overhead = sizeof(struct header) + ALIGNMENT;
    if (item_size != 0 && count > (SIZE_MAX - overhead) / item_size)
        return NULL;
    size_t size = count * item_size + overhead;
    const throng_allocator *allocator = &memory->allocator;
    char *start = allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
    if (!start)
        return NULL;
    count_bytes(memory, size);
    char *block = start + overhead - (uintptr_t)(start + overhead) % ALIGNMENT;
    memcpy(block - sizeof(struct header), &(struct header){start, size}, sizeof(struct header));
    // The slack left by aligning must not hide an overrun from the sanitizer.
    ASAN_POISON_MEMORY_REGION(start, size);
    ASAN_UNPOISON_MEMORY_REGION(block, count * item_size);
    return block;
}

void *memory_allocate(struct memory *memory, size_t count, size_t item_size) {
    void *block = memory_allocate_dirty(memory, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void memory_free(struct memory *memory, void *block) {
    if (!block)
        return;
    struct header header;
    ASAN_UNPOISON_MEMORY_REGION((char *)block - sizeof header, sizeof header);
    memcpy(&header, (char *)block - sizeof header, sizeof header);
    ASAN_UNPOISON_MEMORY_REGION(header.start, header.size);
    atomic_fetch_sub(&memory->bytes, header.size);
    throng_allocator allocator = memory->allocator;
    if (allocator.release)
        allocator.release(allocator.context, header.start, header.size);
    else
        free(header.start);
}

bool memory_grow(struct memory *memory, void *items, int *capacity, int needed, size_t item_size) {
    int grown = *capacity < INT_MAX / 2 ? *capacity + *capacity / 2 + SMALLEST_CAPACITY : INT_MAX;
    if (grown < needed)
        grown = needed;
    void *old_block, *new_block = memory_allocate_dirty(memory, (size_t)grown, item_size);
    if (!new_block)
        return false;
    memcpy(&old_block, items, sizeof old_block);
    if (old_block)
        memcpy(new_block, old_block, (size_t)*capacity * item_size);
    memory_free(memory, old_block);
    memcpy(items, &new_block, sizeof new_block);
    *capacity = grown;
    return true;
}

bool memory_copy_items(struct memory *memory, void *items, int *count, int *capacity, const void *source,
                       int source_count, size_t item_size) {
    if (!memory_reserve(memory, items, capacity, source_count, item_size))
        return false;
    void *block;
    memcpy(&block, items, sizeof block);
    if (source_count > 0)
        memcpy(block, source, (size_t)source_count * item_size);
    *count = source_count;
    return true;
}

bool is_zeroed(const void *bytes, size_t size) {
    const uint8_t *byte = bytes;
    return size == 0 || (byte[0] == 0 && memcmp(byte, byte + 1, size - 1) == 0);
}
