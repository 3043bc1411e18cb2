// Sorting without the C library, whose qsort may allocate and orders ties as it likes.
#ifndef THRONG_BASE_SORT_H
#define THRONG_BASE_SORT_H

#include <stdint.h>

// In place, least first, and quick on input that is nearly in order. Pack a key over an index to
// sort anything; heap_entry does that for a float.
void sort_u64(uint64_t *items, int count);

// The index of the first of some sorted items that is not below a value, or their count.
static inline int sorted_find(const uint64_t *items, int count, uint64_t value) {
    int low = 0;
    for (int high = count; low < high;)
        if (items[(low + high) / 2] < value)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    return low;
}

#endif
