// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's switch for madvise and sbrk
#define _DEFAULT_SOURCE

#include "engine/cli/huge_pages.h"

#include <stdlib.h>

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGE = 1 << 16, // a multiple of any system's
    HUGE_PAGE = 1 << 21,
    HEAP_GROWTH = 8 * HUGE_PAGE,
};

// It is only advice, so a refusal changes nothing.
static void advise(char *start, const char *end) {
    start += -(uintptr_t)start % PAGE;
    if (end - start >= HUGE_PAGE)
        madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
}

// Small blocks come from the heap, which grows well ahead of them. Large ones may be mapped apart.
static void *allocate(void *context, size_t size) {
    char *_Atomic *advised_end = context;
    char *block = malloc(size), *heap_end = sbrk(0);
    if (heap_end != atomic_load(advised_end))
        advise(atomic_exchange(advised_end, heap_end), heap_end);
    if (block)
        advise(block, block + size);
    return block;
}

static void release(void *context, void *block, size_t size) {
    (void)context, (void)size;
    free(block);
}

throng_allocator huge_page_allocator(void) {
    static char *_Atomic advised_end;
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, HEAP_GROWTH);
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
    advised_end = sbrk(0);
    return (throng_allocator){allocate, release, (void *)&advised_end};
}
#else
throng_allocator huge_page_allocator(void) {
    return (throng_allocator){0};
}
#endif
