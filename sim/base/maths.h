// Arithmetic that gives the same bits on every machine: only + - * / and sqrtf. The vectors are the
// public throng_vec2, passed by value, so the library has no dependency for a dozen one-liners.
#ifndef THRONG_BASE_MATHS_H
#define THRONG_BASE_MATHS_H

#include "base/arithmetic.h"

#include <math.h>
#include <throng/base.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

static const float PI = 3.14159265f;

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}
static inline int max_int(int a, int b) {
    return a > b ? a : b;
}
static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}
static inline float max_float(float a, float b) {
    return a > b ? a : b;
}
static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}
static inline float square(float value) {
    return value * value;
}

// False for NaN.
static inline bool in_range(float value, float low, float high) {
    return value >= low && value <= high;
}

// The value must fit an int.
static inline int floor_to_int(float value) {
    int truncated = (int)value;
    return truncated - (value < (float)truncated);
}

static inline int ceil_to_int(float value) {
    return -floor_to_int(-value);
}

static inline throng_vec2 vec(float x, float y) {
    return (throng_vec2){x, y};
}
static inline throng_vec2 vec_add(throng_vec2 a, throng_vec2 b) {
    return vec(a.x + b.x, a.y + b.y);
}
static inline throng_vec2 vec_sub(throng_vec2 a, throng_vec2 b) {
    return vec(a.x - b.x, a.y - b.y);
}
static inline throng_vec2 vec_scale(throng_vec2 a, float factor) {
    return vec(a.x * factor, a.y * factor);
}

// a + b * factor.
static inline throng_vec2 vec_add_scaled(throng_vec2 a, throng_vec2 b, float factor) {
    return vec_add(a, vec_scale(b, factor));
}

// The point that lies `share` of the way from a to b.
static inline throng_vec2 vec_between(throng_vec2 a, throng_vec2 b, float share) {
    return vec_add_scaled(a, vec_sub(b, a), share);
}

static inline float vec_dot(throng_vec2 a, throng_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive when b points to the right of a, as seen on the screen, where y runs down.
static inline float vec_cross(throng_vec2 a, throng_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

// A quarter turn to the right, as seen on the screen.
static inline throng_vec2 vec_right(throng_vec2 a) {
    return vec(-a.y, a.x);
}

// Turns `a` to the right by the angle whose cosine and sine are `turn`.
static inline throng_vec2 vec_rotate(throng_vec2 a, throng_vec2 turn) {
    return vec_add_scaled(vec_scale(a, turn.x), vec_right(a), turn.y);
}

// Whether neither part is further from zero than `limit`. False for NaN.
static inline bool vec_within(throng_vec2 a, float limit) {
    return in_range(a.x, -limit, limit) && in_range(a.y, -limit, limit);
}

// Whether the API takes a point, which may lie off the map.
static inline bool point_valid(throng_vec2 point) {
    return vec_within(point, THRONG_MAX_COORDINATE);
}

static inline bool vec_equal(throng_vec2 a, throng_vec2 b) {
    return a.x == b.x && a.y == b.y;
}
static inline float vec_length(throng_vec2 a) {
    return sqrtf(vec_dot(a, a));
}

static inline float vec_distance_squared(throng_vec2 a, throng_vec2 b) {
    throng_vec2 between = vec_sub(a, b);
    return vec_dot(between, between);
}

static inline float vec_distance(throng_vec2 a, throng_vec2 b) {
    return sqrtf(vec_distance_squared(a, b));
}

// Of length 1, or `fallback` for a vector too short to have a direction.
static inline throng_vec2 vec_unit_or(throng_vec2 a, throng_vec2 fallback) {
    float length = vec_length(a);
    return length > 1e-6f ? vec_scale(a, 1.0f / length) : fallback;
}

static inline throng_vec2 vec_limit(throng_vec2 a, float longest) {
    float length = vec_length(a);
    return length > longest ? vec_scale(a, longest / length) : a;
}

static inline throng_vec2 nearest_on_segment(throng_vec2 point, throng_vec2 from, throng_vec2 to) {
    throng_vec2 along = vec_sub(to, from);
    float length_squared = vec_dot(along, along);
    float share = length_squared > 0.0f ? vec_dot(vec_sub(point, from), along) / length_squared : 0.0f;
    return vec_add_scaled(from, along, clamp_float(share, 0.0f, 1.0f));
}

static inline throng_vec2 nearest_in_area(throng_vec2 point, throng_area area) {
    return vec(clamp_float(point.x, area.x, area.x + area.width),
               clamp_float(point.y, area.y, area.y + area.height));
}

static inline throng_area area_of_rect(throng_rect rect) {
    return (throng_area){(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
}

static inline throng_area area_round(throng_vec2 centre, float reach) {
    return (throng_area){centre.x - reach, centre.y - reach, 2.0f * reach, 2.0f * reach};
}

static inline throng_area area_grow(throng_area area, float margin) {
    return (throng_area){area.x - margin, area.y - margin, area.width + 2.0f * margin,
                         area.height + 2.0f * margin};
}

// The cosine and sine of an angle from -pi to pi, to within 1e-5.
static inline throng_vec2 turn_of_angle(float radians) {
    float x = radians * 0.25f, x2 = x * x;
    throng_vec2 quarter =
        vec(1.0f - x2 / 2.0f * (1.0f - x2 / 12.0f * (1.0f - x2 / 30.0f * (1.0f - x2 / 56.0f))),
            x * (1.0f - x2 / 6.0f * (1.0f - x2 / 20.0f * (1.0f - x2 / 42.0f))));
    throng_vec2 half = vec_rotate(quarter, quarter);
    return vec_rotate(half, half);
}

// The place of the lowest or highest bit that is set. There must be one.
static inline int lowest_bit(uint64_t bits) {
    return __builtin_ctzll(bits);
}
static inline int highest_bit(uint64_t bits) {
    return 63 - __builtin_clzll(bits);
}

// Moves 16 bits to the even places of 32.
static inline uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ffu;
    bits = (bits | bits << 4) & 0x0f0f0f0fu;
    bits = (bits | bits << 2) & 0x33333333u;
    return (bits | bits << 1) & 0x55555555u;
}

// How far along a Z-order curve a point lies, by the low 16 bits of each coordinate.
static inline uint32_t z_order(int x, int y) {
    return spread_bits((uint32_t)x & 0xffffu) | spread_bits((uint32_t)y & 0xffffu) << 1;
}

// Scatters the bits of a number. Chance is always such a function of ids and the tick, so there
// is no generator to save or to share between threads.
static inline uint64_t scramble(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

// From 0 up to 1, out of the low 24 bits.
static inline float fraction_of_bits(uint64_t bits) {
    return (float)(uint32_t)(bits & 0xffffffu) / 16777216.0f;
}

#endif
