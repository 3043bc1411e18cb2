// A map as it is being generated: its districts, its chance and its roads. All is in integers, so that a seed
// gives one map everywhere.
#ifndef THRONG_ENGINE_MAPS_LAND_H
#define THRONG_ENGINE_MAPS_LAND_H

#include "engine/maps/map.h"

enum {
    NARROWEST_ROAD = 3, // cells either side of its middle
    NOISE_RANGE = 1024
};

// Separate streams of chance.
enum purpose {
    SITE_X,
    SITE_Y,
    HEIGHT,
    RIDGE,
    WARP_X,
    WARP_Y,
    WOODS,
    TREES,
    MAIN_ROAD,
    SIDE_ROAD,
    ROAD_WIDTH,
    MEANDER,
    LAKE_RANK,
    SHORE
};

struct site {
    int x, y, height;
};

struct land {
    struct map *map;
    uint64_t seed;
    int columns, rows;
    struct site *sites; // row by row, each in the middle half of its district
};

static inline uint64_t mix(uint64_t bits) {
    const uint64_t odd = 0xd6e8feb86659fd93u;
    bits = (bits ^ bits >> 32) * odd;
    bits = (bits ^ bits >> 32) * odd;
    return bits ^ bits >> 32;
}

static inline int chance(const struct land *land, enum purpose purpose, int a, int b, uint32_t limit) {
    uint64_t bits = mix(land->seed + ((uint64_t)purpose << 48 | (uint64_t)a << 24 | (uint64_t)b));
    return (int)((bits >> 32) * limit >> 32);
}

// From 0 up to NOISE_RANGE, and smooth over `period` cells.
static inline int noise(const struct land *land, enum purpose purpose, int x, int y, int period) {
    int column = x / period, row = y / period, across = x % period, down = y % period, sum = 0;
    for (int right = 0; right < 2; right++)
        for (int below = 0; below < 2; below++)
            sum += chance(land, purpose, column + right, row + below, NOISE_RANGE) *
                   (right ? across : period - across) * (below ? down : period - down);
    return sum / (period * period);
}

void clear_disc(struct map *map, int x, int y, int radius);
void clear_road(struct map *map, struct site from, struct site to, int half_width);

// Makes walls of the open ground that is joined to none of these sites.
void fill_unreached(struct map *map, const struct site *starts, int start_count);

// generate_waters.c
void add_waters(const struct land *land, struct waters waters);

#endif
