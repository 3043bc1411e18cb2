// The blocked cells at a bit each, with a blocked margin, so that 64 grid points are examined at once.
// Grid point (x, y) is the top left corner of cell (x, y).
#ifndef THRONG_NAVMESH_CELL_BITS_H
#define THRONG_NAVMESH_CELL_BITS_H

#include "base/maths.h"

enum {
    WORD_BITS = 64
};

// Which of the four cells round a grid point are blocked.
enum pattern_bit {
    NORTH_WEST = 1,
    NORTH_EAST = 2,
    SOUTH_WEST = 4,
    SOUTH_EAST = 8
};

// Rows run from -1 to `height`. Each has a word of margin before the map and at least one after it.
struct cell_bits {
    uint64_t *words;
    int width, height, row_words;
};

// The patterns of 64 grid points in a row, a word for each bit of the pattern.
struct patterns {
    uint64_t north_west, north_east, south_west, south_east;
};

static inline uint64_t *cell_word(const struct cell_bits *bits, int x, int y) {
    return &bits->words[(y + 1) * bits->row_words + (int)((unsigned)(x + WORD_BITS) / WORD_BITS)];
}

// Cells x to x + 63 of a row, lowest bit first. `x` is from -64 to the width.
static inline uint64_t cells_from(const struct cell_bits *bits, int x, int y) {
    const uint64_t *word = cell_word(bits, x, y);
    unsigned shift = (unsigned)x % WORD_BITS;
    return word[0] >> shift | word[1] << 1 << (WORD_BITS - 1 - shift);
}

static inline bool cell_is_blocked(const struct cell_bits *bits, int x, int y) {
    return *cell_word(bits, x, y) >> (unsigned)x % WORD_BITS & 1;
}

static inline struct patterns patterns_from(const struct cell_bits *bits, int x, int y) {
    return (struct patterns){cells_from(bits, x - 1, y - 1), cells_from(bits, x, y - 1),
                             cells_from(bits, x - 1, y), cells_from(bits, x, y)};
}

static inline uint8_t pattern_at(struct patterns row, int bit) {
    return (uint8_t)((row.north_west >> bit & 1) * NORTH_WEST | (row.north_east >> bit & 1) * NORTH_EAST |
                     (row.south_west >> bit & 1) * SOUTH_WEST | (row.south_east >> bit & 1) * SOUTH_EAST);
}

// The points at which the outline of the free ground turns or touches itself.
static inline uint64_t outline_corners(struct patterns row) {
    return ((row.north_west ^ row.north_east) | (row.south_west ^ row.south_east)) &
           ((row.north_west ^ row.south_west) | (row.north_east ^ row.south_east));
}

// The points with exactly one blocked cell: the only ones that a taut path can bend round.
static inline uint64_t jutting_corners(struct patterns row) {
    return (row.north_west ^ row.north_east ^ row.south_west ^ row.south_east) &
           ~((row.north_west & row.north_east) | (row.south_west & row.south_east));
}

static inline bool pattern_juts(unsigned pattern) {
    return pattern != 0 && (pattern & (pattern - 1)) == 0;
}

// For a jutting corner, the direction of its blocked cell along each axis.
static inline int blocked_side_x(unsigned pattern) {
    return pattern & (NORTH_EAST | SOUTH_EAST) ? 1 : -1;
}

static inline int blocked_side_y(unsigned pattern) {
    return pattern & (SOUTH_WEST | SOUTH_EAST) ? 1 : -1;
}

// The lowest `count` bits, or all of them from 64 up. The count is at least 1.
static inline uint64_t low_bits(int count) {
    return count >= WORD_BITS ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

#endif
