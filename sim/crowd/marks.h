// A mark from 0 to 3 for each of very many cells or rows. Wiping them costs only as much as making them did.
#ifndef THRONG_CROWD_MARKS_H
#define THRONG_CROWD_MARKS_H

#include "base/memory.h"

#include <string.h>

enum {
    MARKS_IN_WORD = 32
};

struct marks {
    ARRAY(uint64_t) words;
    struct int_list used; // the words that are not zero, with room for all
};

static inline void marks_destroy(struct marks *marks, struct memory *memory) {
    array_free(memory, &marks->words);
    array_free(memory, &marks->used);
}

// Leaves `count` marks of 0. False when out of memory.
static inline bool marks_wipe(struct marks *marks, struct memory *memory, int count) {
    int words = count / MARKS_IN_WORD + 1;
    while (marks->used.count > 0)
        marks->words.items[marks->used.items[--marks->used.count]] = 0;
    if (words <= marks->words.count)
        return true;
    if (!array_reserve(memory, &marks->words, words) || !array_reserve(memory, &marks->used, words))
        return false;
    memset(marks->words.items, 0, (size_t)words * sizeof *marks->words.items);
    marks->words.count = words;
    return true;
}

static inline int mark_at(const struct marks *marks, int index) {
    return (int)(marks->words.items[(unsigned)index / MARKS_IN_WORD] >> (unsigned)index % MARKS_IN_WORD * 2 &
                 3);
}

// The mark must not be 0.
static inline void marks_set(struct marks *marks, int index, int mark) {
    unsigned shift = (unsigned)index % MARKS_IN_WORD * 2;
    uint64_t *word = &marks->words.items[(unsigned)index / MARKS_IN_WORD];
    if (*word == 0)
        array_append(&marks->used, index / MARKS_IN_WORD);
    *word = (*word & ~((uint64_t)3 << shift)) | (uint64_t)mark << shift;
}

#endif
