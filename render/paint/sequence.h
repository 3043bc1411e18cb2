// Growable arrays. All zero is an empty one. The macros evaluate `list`, a pointer, more than once.
#ifndef THRONG_RENDER_PAINT_SEQUENCE_H
#define THRONG_RENDER_PAINT_SEQUENCE_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define SEQUENCE(type)                                                                                       \
    struct {                                                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type takes none */                             \
        int count, capacity;                                                                                 \
    }

// These give false, and leave the list as it was, when out of memory.
#define sequence_reserve(list, needed)                                                                       \
    sequence_grow(&(list)->items, &(list)->capacity, needed, sizeof *(list)->items)
#define sequence_push(list, ...)                                                                             \
    (sequence_reserve(list, (list)->count + 1) &&                                                            \
     ((list)->items[(list)->count] = (__VA_ARGS__), ++(list)->count))

// `items` is the address of the array's pointer.
static inline bool sequence_grow(void *items, int *capacity, int needed, size_t item_size) {
    if (needed <= *capacity)
        return true;
    void *block;
    memcpy(&block, items, sizeof block);
    int grown = needed + needed / 2;
    block = realloc(block, (size_t)grown * item_size);
    if (!block)
        return false;
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return true;
}

#endif
