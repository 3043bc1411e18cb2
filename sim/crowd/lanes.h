// What the crowd's kernels share: vectors of bodies, and of their neighbours in a window.
#ifndef THRONG_CROWD_LANES_H
#define THRONG_CROWD_LANES_H

#include "base/wide.h"
#include "crowd/kernels.h"
#include "crowd/tuning.h"

struct wide_vec {
    wide_float x, y;
};

WIDE_INLINE struct wide_vec wide_vec_load(const float *x, const float *y, int row) {
    return (struct wide_vec){wide_load(x + row), wide_load(y + row)};
}
WIDE_INLINE struct wide_vec wide_vec_add(struct wide_vec a, struct wide_vec b) {
    return (struct wide_vec){a.x + b.x, a.y + b.y};
}
WIDE_INLINE struct wide_vec wide_vec_sub(struct wide_vec a, struct wide_vec b) {
    return (struct wide_vec){a.x - b.x, a.y - b.y};
}
WIDE_INLINE struct wide_vec wide_vec_scale(struct wide_vec a, wide_float factor) {
    return (struct wide_vec){a.x * factor, a.y * factor};
}
WIDE_INLINE struct wide_vec wide_vec_right(struct wide_vec a) {
    return (struct wide_vec){-a.y, a.x};
}
WIDE_INLINE wide_float wide_dot(struct wide_vec a, struct wide_vec b) {
    return a.x * b.x + a.y * b.y;
}
WIDE_INLINE wide_float wide_cross(struct wide_vec a, struct wide_vec b) {
    return a.x * b.y - a.y * b.x;
}
WIDE_INLINE wide_mask wide_above(wide_float a, float b) {
    return wide_less(wide_splat(b), a);
}
WIDE_INLINE wide_mask wide_below(wide_float a, float b) {
    return wide_less(a, wide_splat(b));
}
WIDE_INLINE wide_float wide_at_least(wide_float a, float b) {
    return wide_max(a, wide_splat(b));
}

WIDE_INLINE struct wide_vec wide_vec_select(wide_mask mask, struct wide_vec yes, struct wide_vec no) {
    return (struct wide_vec){wide_select(mask, yes.x, no.x), wide_select(mask, yes.y, no.y)};
}

// Taking away zero leaves every bit of a lane as it is, so it cannot matter whether a vector was skipped. So
// does adding it to anything but minus zero, which a sum that began at zero never is.
WIDE_INLINE struct wide_vec wide_vec_keep(wide_mask mask, struct wide_vec a) {
    return (struct wide_vec){wide_keep(mask, a.x), wide_keep(mask, a.y)};
}
WIDE_INLINE struct wide_vec wide_vec_add_if(wide_mask mask, struct wide_vec sum, struct wide_vec term) {
    return wide_vec_add(sum, wide_vec_keep(mask, term));
}
WIDE_INLINE wide_float wide_add_if(wide_mask mask, wide_float sum, wide_float term) {
    return sum + wide_keep(mask, term);
}

WIDE_INLINE struct wide_vec wide_vec_limit(struct wide_vec a, wide_float longest) {
    wide_float length = wide_sqrt(wide_dot(a, a));
    return wide_vec_select(wide_less(longest, length),
                           wide_vec_scale(a, longest / wide_at_least(length, 1e-12f)), a);
}

WIDE_INLINE wide_float refine_inverse_root(wide_float value, wide_float root) {
    return root * (1.5f - value * 0.5f * root * root);
}

// One over a square root, to 0.2%, by Newton's method from a guess made of the bits. It is quicker
// than a root and a division, and unlike the CPUs' own estimates the same everywhere.
WIDE_INLINE wide_float wide_rough_inverse_root(wide_float value) {
    return refine_inverse_root(value, wide_from_bits(0x5f375a86 - (wide_bits_of(value) >> 1)));
}

// The same, to 5 parts in a million.
WIDE_INLINE wide_float wide_inverse_root(wide_float value) {
    return refine_inverse_root(value, wide_rough_inverse_root(value));
}

WIDE_INLINE wide_mask wide_first_lanes(int count) {
    return wide_less_int(wide_lane_numbers(), wide_splat_int(count));
}

WIDE_INLINE void wide_vec_store(float *x, float *y, int row, struct wide_vec value, int count) {
    wide_store_first(x + row, wide_bits_of(value.x), count);
    wide_store_first(y + row, wide_bits_of(value.y), count);
}

// A pass goes along more columns than a CPU follows by itself, so each is fetched a few blocks ahead. That
// stays inside the crowd's allocation, in which the optional columns come after the common ones.
WIDE_INLINE void fetch_column(const void *column, int row) {
    __builtin_prefetch((const int32_t *)column + row + 4 * BLOCK_ROWS);
}

WIDE_INLINE void fetch_columns(const void *const *columns, int count, int row) {
#pragma GCC unroll 16
    for (int i = 0; i < count; i++)
        fetch_column(columns[i], row);
}

// A pass that writes bodies must not so much as read the rows of other blocks.
WIDE_INLINE wide_float wide_load_own(const float *column, int row, int count) {
    fetch_column(column, row);
    return wide_from_bits(wide_load_first(column + row, count));
}
WIDE_INLINE struct wide_vec wide_vec_load_own(const float *x, const float *y, int row, int count) {
    return (struct wide_vec){wide_load_own(x, row, count), wide_load_own(y, row, count)};
}

// Where the two are on teams that do not give ground to each other.
WIDE_INLINE wide_mask unyielding(const throng_settings *settings, wide_int flags, wide_int other_flags) {
    wide_int always = wide_splat_int(settings->pushing == THRONG_PUSH_NOBODY);
    return wide_has_bits((flags ^ other_flags) | always,
                         settings->pushing == THRONG_PUSH_EVERYONE ? 0 : BODY_TEAM);
}

// Takes the lowest lane out of a mask's bits.
static inline int next_lane(unsigned *lanes) {
    int lane = __builtin_ctz(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

#endif
