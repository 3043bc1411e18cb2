// The wide types: WIDE_LANES floats or integers at once, for the *_kernel.c files, which the build
// compiles for 1, 4, 8 and 16 lanes. Arithmetic uses C's operators, and masks combine with & | ~.
// Every operation here rounds each lane exactly as plain C does, so all widths give the same bits.
#ifndef THRONG_BASE_WIDE_H
#define THRONG_BASE_WIDE_H

#include "base/arithmetic.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef WIDE_LANES
#define WIDE_LANES 1
#endif

// Names this build of a kernel function, as SIMD_DECLARE expects it.
#define WIDE_NAME(name) WIDE_JOIN(name, WIDE_LANES)
#define WIDE_JOIN(name, lanes) WIDE_PASTE(name, lanes)
#define WIDE_PASTE(name, lanes) name##_x##lanes

// For the pieces of a kernel, which must melt into one loop to keep their values in registers.
#ifdef __GNUC__
#define WIDE_INLINE static inline __attribute__((always_inline))
#else
#define WIDE_INLINE static inline
#endif

#if WIDE_LANES == 1
#include "base/wide_scalar.h"
#elif WIDE_LANES == 16
#include "base/wide_avx512.h"
#else
#include "base/wide_vector.h"
#endif

// Loads and stores need no alignment.
WIDE_INLINE wide_float wide_load(const float *from) {
    wide_float value;
    memcpy(&value, from, sizeof value);
    return value;
}

WIDE_INLINE wide_int wide_load_int(const int32_t *from) {
    wide_int value;
    memcpy(&value, from, sizeof value);
    return value;
}

WIDE_INLINE void wide_store(float *to, wide_float value) {
    memcpy(to, &value, sizeof value);
}

WIDE_INLINE wide_int wide_bits_of(wide_float value) {
    wide_int bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WIDE_INLINE wide_float wide_from_bits(wide_int bits) {
    wide_float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Subtracting zero keeps every value as it is, minus zero too.
WIDE_INLINE wide_float wide_splat(float value) {
    return value - (wide_float){0};
}
WIDE_INLINE wide_int wide_splat_int(int32_t value) {
    return value - (wide_int){0};
}

// 0, 1, 2 and so on.
WIDE_INLINE wide_int wide_lane_numbers(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wide_load_int(numbers);
}

WIDE_INLINE bool wide_any(wide_mask mask) {
    return wide_mask_bits(mask) != 0;
}
WIDE_INLINE wide_float wide_abs(wide_float value) {
    return wide_from_bits(wide_bits_of(value) & INT32_MAX);
}

WIDE_INLINE wide_float wide_keep(wide_mask mask, wide_float value) {
    return wide_from_bits(wide_keep_int(mask, wide_bits_of(value)));
}

WIDE_INLINE wide_float wide_clamp(wide_float value, float low, float high) {
    return wide_min(wide_max(value, wide_splat(low)), wide_splat(high));
}

#endif
