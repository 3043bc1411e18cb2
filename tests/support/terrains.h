// Seeded terrains and an allocator that fails on request, for the tests of the ground and its fields.
#ifndef THRONG_TESTS_TERRAINS_H
#define THRONG_TESTS_TERRAINS_H

#include "support/check.h"
#include "terrain/terrain.h"

static inline throng_rect random_rect(uint64_t *seed, const struct terrain *terrain, int longest) {
    throng_rect rect;
    rect.x = random_below(seed, terrain->width);
    rect.y = random_below(seed, terrain->height);
    rect.width = min_int(1 + random_below(seed, longest), terrain->width - rect.x);
    rect.height = min_int(1 + random_below(seed, longest), terrain->height - rect.y);
    return rect;
}

// One cell thick, and upright or level.
static inline throng_rect random_fence(uint64_t *seed, const struct terrain *terrain, int longest) {
    throng_rect rect = random_rect(seed, terrain, longest);
    *(random_below(seed, 2) ? &rect.width : &rect.height) = 1;
    return rect;
}

static inline throng_vec2 random_point(uint64_t *seed, const struct terrain *terrain) {
    float x = random_between(seed, 0.0f, (float)terrain->width);
    return vec(x, random_between(seed, 0.0f, (float)terrain->height));
}

// Refreshed, with as many blocks as fences.
static inline struct terrain *random_terrain(struct memory *memory, uint64_t *seed, int width, int height,
                                             int blocks) {
    struct terrain *terrain = terrain_create(memory, width, height, NULL);
    require(terrain);
    for (int i = 0; i < blocks; i++) {
        terrain_set_cost(terrain, random_rect(seed, terrain, 8), THRONG_BLOCKED);
        terrain_set_cost(terrain, random_fence(seed, terrain, 30), THRONG_BLOCKED);
    }
    require(terrain_refresh(terrain));
    return terrain;
}

// Fails one allocation: the one that brings the count that `context` points to down to 0.
static inline void *allocate_until_countdown(void *context, size_t size) {
    return atomic_fetch_sub((atomic_int *)context, 1) == 1 ? NULL : malloc(size);
}

#endif
