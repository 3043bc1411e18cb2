// base/wide.h for SSE2, NEON, WebAssembly and AVX2, whose masks are vectors. base/wide_scalar.h says
// what each function computes.
#ifndef THRONG_BASE_WIDE_VECTOR_H
#define THRONG_BASE_WIDE_VECTOR_H

#if WIDE_LANES == 8
#include <immintrin.h>
#endif

typedef float wide_float __attribute__((vector_size(4 * WIDE_LANES)));
typedef int32_t wide_int __attribute__((vector_size(4 * WIDE_LANES)));
typedef wide_int wide_mask;

// For WebAssembly, clang would turn each `&` with a comparison into a select, which takes three instructions
// on x86-64. So it is not told where a mask came from.
WIDE_INLINE wide_mask wide_opaque(wide_mask mask) {
#ifdef __wasm__
    __asm__("" : "+r"(mask));
#endif
    return mask;
}

WIDE_INLINE wide_mask wide_less(wide_float a, wide_float b) {
    return wide_opaque(a < b);
}
WIDE_INLINE wide_mask wide_less_int(wide_int a, wide_int b) {
    return wide_opaque(a < b);
}
WIDE_INLINE wide_mask wide_equal_int(wide_int a, wide_int b) {
    return wide_opaque(a == b);
}
WIDE_INLINE wide_mask wide_has_bits(wide_int value, int32_t bits) {
    return ~wide_opaque((value & bits) == 0);
}
WIDE_INLINE wide_mask wide_mask_of_bits(unsigned bits) {
    static const int32_t lane_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    wide_int own;
    memcpy(&own, lane_bits, sizeof own);
    return wide_equal_int(own & (int32_t)bits, own);
}
WIDE_INLINE wide_int wide_keep_int(wide_mask mask, wide_int value) {
    return value & mask;
}
WIDE_INLINE wide_int wide_select_int(wide_mask mask, wide_int yes, wide_int no) {
#if WIDE_LANES == 8
    return (wide_int)_mm256_blendv_ps((__m256)no, (__m256)yes, (__m256)mask);
#else
    return (yes & mask) | (no & ~mask);
#endif
}
WIDE_INLINE wide_float wide_select(wide_mask mask, wide_float yes, wide_float no) {
    return (wide_float)wide_select_int(mask, (wide_int)yes, (wide_int)no);
}
WIDE_INLINE wide_int wide_truncate(wide_float value) {
    return __builtin_convertvector(value, wide_int);
}
WIDE_INLINE wide_float wide_to_float(wide_int value) {
    return __builtin_convertvector(value, wide_float);
}

#if WIDE_LANES == 8
WIDE_INLINE unsigned wide_mask_bits(wide_mask mask) {
    return (unsigned)_mm256_movemask_ps((__m256)mask);
}
WIDE_INLINE wide_float wide_min(wide_float a, wide_float b) {
    return _mm256_min_ps(a, b);
}
WIDE_INLINE wide_float wide_max(wide_float a, wide_float b) {
    return _mm256_max_ps(a, b);
}
WIDE_INLINE wide_float wide_sqrt(wide_float value) {
    return _mm256_sqrt_ps(value);
}

WIDE_INLINE wide_int wide_gather(const void *base, wide_int index, int scale) {
    return (wide_int)(scale == 1 ? _mm256_i32gather_epi32(base, (__m256i)index, 1)
                                 : _mm256_i32gather_epi32(base, (__m256i)index, 4));
}

#else
#ifdef __aarch64__
#include <arm_neon.h>

WIDE_INLINE unsigned wide_mask_bits(wide_mask mask) {
    return vaddvq_u32((uint32x4_t)(mask & (wide_int){1, 2, 4, 8}));
}

// NEON's own minimum and maximum treat the two zeros differently from C.
WIDE_INLINE wide_float wide_min(wide_float a, wide_float b) {
    return wide_select(a < b, a, b);
}
WIDE_INLINE wide_float wide_max(wide_float a, wide_float b) {
    return wide_select(a > b, a, b);
}
WIDE_INLINE wide_float wide_sqrt(wide_float value) {
    return (wide_float)vsqrtq_f32((float32x4_t)value);
}

#elif defined(__wasm__)
#include <wasm_simd128.h>

WIDE_INLINE unsigned wide_mask_bits(wide_mask mask) {
    return (unsigned)wasm_i32x4_bitmask((v128_t)mask);
}

// The pseudo-minimum and maximum are C's conditionals, with the operands the other way round.
WIDE_INLINE wide_float wide_min(wide_float a, wide_float b) {
    return (wide_float)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}
WIDE_INLINE wide_float wide_max(wide_float a, wide_float b) {
    return (wide_float)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}
WIDE_INLINE wide_float wide_sqrt(wide_float value) {
    return (wide_float)wasm_f32x4_sqrt((v128_t)value);
}

#else
#include <emmintrin.h>

WIDE_INLINE unsigned wide_mask_bits(wide_mask mask) {
    return (unsigned)_mm_movemask_ps((__m128)mask);
}
WIDE_INLINE wide_float wide_min(wide_float a, wide_float b) {
    return _mm_min_ps(a, b);
}
WIDE_INLINE wide_float wide_max(wide_float a, wide_float b) {
    return _mm_max_ps(a, b);
}
WIDE_INLINE wide_float wide_sqrt(wide_float value) {
    return _mm_sqrt_ps(value);
}

#endif

WIDE_INLINE wide_int wide_gather(const void *base, wide_int index, int scale) {
    int32_t words[WIDE_LANES];
    for (int lane = 0; lane < WIDE_LANES; lane++)
        memcpy(&words[lane], (const char *)base + (int64_t)index[lane] * scale, sizeof *words);
    return (wide_int){words[0], words[1], words[2], words[3]};
}

#endif

#if WIDE_LANES == 8

WIDE_INLINE void wide_store_first(void *to, wide_int words, int count) {
    if (count >= WIDE_LANES)
        memcpy(to, &words, sizeof words);
    else
        _mm256_maskstore_epi32(to, (__m256i)((wide_int){0, 1, 2, 3, 4, 5, 6, 7} < count), (__m256i)words);
}

WIDE_INLINE wide_int wide_load_first(const void *from, int count) {
    return (wide_int)_mm256_maskload_epi32(from, (__m256i)((wide_int){0, 1, 2, 3, 4, 5, 6, 7} < count));
}

#else

WIDE_INLINE void wide_store_first(void *to, wide_int words, int count) {
    if (count >= WIDE_LANES)
        memcpy(to, &words, sizeof words);
    else
        memcpy(to, &words, (size_t)count * sizeof(int32_t));
}

WIDE_INLINE wide_int wide_load_first(const void *from, int count) {
    wide_int words = {0};
    if (count >= WIDE_LANES)
        memcpy(&words, from, sizeof words);
    else
        memcpy(&words, from, (size_t)count * sizeof(int32_t));
    return words;
}

#endif

#endif
