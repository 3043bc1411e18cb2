// base/wide.h for AVX-512, whose masks are bits. base/wide_scalar.h says what each function computes.
#ifndef THRONG_BASE_WIDE_AVX512_H
#define THRONG_BASE_WIDE_AVX512_H

#include <immintrin.h>

typedef float wide_float __attribute__((vector_size(64)));
typedef int32_t wide_int __attribute__((vector_size(64)));
typedef int wide_mask; // the low 16 bits count; an int, since C would promote anything narrower

WIDE_INLINE wide_mask wide_less(wide_float a, wide_float b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
WIDE_INLINE wide_mask wide_less_int(wide_int a, wide_int b) {
    return _mm512_cmplt_epi32_mask((__m512i)a, (__m512i)b);
}
WIDE_INLINE wide_mask wide_equal_int(wide_int a, wide_int b) {
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
}
WIDE_INLINE wide_mask wide_has_bits(wide_int value, int32_t bits) {
    return _mm512_test_epi32_mask((__m512i)value, _mm512_set1_epi32(bits));
}
WIDE_INLINE unsigned wide_mask_bits(wide_mask mask) {
    return (__mmask16)mask;
}
WIDE_INLINE wide_mask wide_mask_of_bits(unsigned bits) {
    return (wide_mask)bits;
}
WIDE_INLINE wide_int wide_keep_int(wide_mask mask, wide_int value) {
    return (wide_int)_mm512_maskz_mov_epi32((__mmask16)mask, (__m512i)value);
}
WIDE_INLINE wide_float wide_select(wide_mask mask, wide_float yes, wide_float no) {
    return _mm512_mask_blend_ps((__mmask16)mask, no, yes);
}
WIDE_INLINE wide_int wide_select_int(wide_mask mask, wide_int yes, wide_int no) {
    return (wide_int)_mm512_mask_blend_epi32((__mmask16)mask, (__m512i)no, (__m512i)yes);
}
WIDE_INLINE wide_float wide_min(wide_float a, wide_float b) {
    return _mm512_min_ps(a, b);
}
WIDE_INLINE wide_float wide_max(wide_float a, wide_float b) {
    return _mm512_max_ps(a, b);
}
WIDE_INLINE wide_float wide_sqrt(wide_float value) {
    return _mm512_sqrt_ps(value);
}
WIDE_INLINE wide_int wide_truncate(wide_float value) {
    return __builtin_convertvector(value, wide_int);
}
WIDE_INLINE wide_float wide_to_float(wide_int value) {
    return __builtin_convertvector(value, wide_float);
}

// Without optimisation gcc makes this intrinsic a macro, whose own mask constant changes sign.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
WIDE_INLINE wide_int wide_gather(const void *base, wide_int index, int scale) {
    return (wide_int)(scale == 1 ? _mm512_i32gather_epi32((__m512i)index, base, 1)
                                 : _mm512_i32gather_epi32((__m512i)index, base, 4));
}
#pragma GCC diagnostic pop

WIDE_INLINE void wide_store_first(void *to, wide_int words, int count) {
    _mm512_mask_storeu_epi32(to, (__mmask16)(count >= 16 ? 0xffffu : (1u << count) - 1), (__m512i)words);
}

WIDE_INLINE wide_int wide_load_first(const void *from, int count) {
    return (wide_int)_mm512_maskz_loadu_epi32((__mmask16)(count >= 16 ? 0xffffu : (1u << count) - 1), from);
}

#endif
