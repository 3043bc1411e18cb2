// base/wide.h in plain C, one lane wide. It defines what the other back ends must compute.
#ifndef THRONG_BASE_WIDE_SCALAR_H
#define THRONG_BASE_WIDE_SCALAR_H

#include <math.h>

typedef float wide_float;
typedef int32_t wide_int;
typedef int32_t wide_mask; // all ones or all zeros

WIDE_INLINE wide_mask wide_less(wide_float a, wide_float b) {
    return -(a < b);
}
WIDE_INLINE wide_mask wide_less_int(wide_int a, wide_int b) {
    return -(a < b);
}
WIDE_INLINE wide_mask wide_equal_int(wide_int a, wide_int b) {
    return -(a == b);
}

// Where `value` has any of `bits`.
WIDE_INLINE wide_mask wide_has_bits(wide_int value, int32_t bits) {
    return -((value & bits) != 0);
}

// A bit for each lane, the first lane lowest.
WIDE_INLINE unsigned wide_mask_bits(wide_mask mask) {
    return mask != 0;
}

WIDE_INLINE wide_mask wide_mask_of_bits(unsigned bits) {
    return -(int32_t)(bits & 1);
}

// The value where the mask is set, and zero elsewhere.
WIDE_INLINE wide_int wide_keep_int(wide_mask mask, wide_int value) {
    return value & mask;
}

WIDE_INLINE wide_float wide_select(wide_mask mask, wide_float yes, wide_float no) {
    return mask ? yes : no;
}
WIDE_INLINE wide_int wide_select_int(wide_mask mask, wide_int yes, wide_int no) {
    return mask ? yes : no;
}
WIDE_INLINE wide_float wide_min(wide_float a, wide_float b) {
    return a < b ? a : b;
}
WIDE_INLINE wide_float wide_max(wide_float a, wide_float b) {
    return a > b ? a : b;
}
WIDE_INLINE wide_float wide_sqrt(wide_float value) {
    return sqrtf(value);
}

// Towards zero. The value must fit.
WIDE_INLINE wide_int wide_truncate(wide_float value) {
    return (int32_t)value;
}
WIDE_INLINE wide_float wide_to_float(wide_int value) {
    return (float)value;
}

// The 32-bit words that lie `scale` (1 or 4) times `index` bytes from `base`.
WIDE_INLINE wide_int wide_gather(const void *base, wide_int index, int scale) {
    wide_int word;
    memcpy(&word, (const char *)base + (int64_t)index * scale, sizeof word);
    return word;
}

// Writes the first `count` words, from 1 to all, and does not touch the memory of the rest.
WIDE_INLINE void wide_store_first(void *to, wide_int words, int count) {
    (void)count;
    memcpy(to, &words, sizeof words);
}

// Reads as wide_store_first writes. The other lanes are zero.
WIDE_INLINE wide_int wide_load_first(const void *from, int count) {
    (void)count;
    wide_int words;
    memcpy(&words, from, sizeof words);
    return words;
}

#endif
