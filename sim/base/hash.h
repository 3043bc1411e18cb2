// XXH3, which gives the same value on every CPU. Hash only bytes without padding.
#ifndef THRONG_BASE_HASH_H
#define THRONG_BASE_HASH_H

#include "base/maths.h"

#include <string.h>

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);

static inline uint64_t hash_number(uint64_t hash, uint64_t number) {
    return scramble(hash ^ number);
}

static inline uint64_t hash_point(uint64_t hash, throng_vec2 point) {
    uint32_t x, y;
    memcpy(&x, &point.x, sizeof x);
    memcpy(&y, &point.y, sizeof y);
    return hash_number(hash, (uint64_t)x << 32 | y);
}

#endif
