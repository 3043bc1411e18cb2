// Sorting without the C library, whose qsort may allocate and orders ties as it likes.
#ifndef THRONG_BASE_SORT_H
#define THRONG_BASE_SORT_H

#include <stdint.h>

// In place, least first, and quick on input that is nearly in order. Pack a key over an index to
// sort anything; heap_entry does that for a float.
void sort_u64(uint64_t *items, int count);

#endif
