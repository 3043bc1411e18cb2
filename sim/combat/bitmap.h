// A window on the map with a bit for each sample point, four to a cell each way, and shapes stamped on it.
#ifndef THRONG_COMBAT_BITMAP_H
#define THRONG_COMBAT_BITMAP_H

#include "base/maths.h"
#include "base/memory.h"

enum {
    SAMPLES = 4, // the first lies on the cell's corner, so that exact fits between walls are sampled
    CELLS_IN_WORD = 64 / SAMPLES,
};

enum {
    PATTERN_SIDE = 16,   // samples
    PATTERN_OFFSETS = 8, // of a disc's centre, from one sample to the next
};

// The samples of a small disc, for one place of its centre among them.
struct pattern {
    float reach; // its radius in samples, or 0 if it has not been made
    uint16_t rows[PATTERN_SIDE];
};

struct bitmap {
    throng_rect window; // cells; it may reach off the map
    int words_wide;
    ARRAY(uint64_t) words;
    struct pattern patterns[PATTERN_OFFSETS][PATTERN_OFFSETS]; // the last that were used
};

// False when out of memory.
bool bitmap_reserve(struct bitmap *bitmap, struct memory *memory, throng_rect window);
void bitmap_clear(struct bitmap *bitmap);

// Sets the samples that are less than `outer` from an area, and not less than `inner`.
void bitmap_stamp(struct bitmap *bitmap, throng_area core, float inner, float outer);

// The same for a disc. The centre of a small one is rounded to an eighth of a sample.
void bitmap_stamp_disc(struct bitmap *bitmap, throng_vec2 centre, float radius);

// Whether the sample nearest to a point is set. Outside the window all are.
bool bitmap_has(const struct bitmap *bitmap, throng_vec2 point);

// Writes each cell's sixteen bits, row by row, turned over where `flip` has a bit.
void bitmap_read_cells(const struct bitmap *bitmap, uint16_t flip, uint16_t *cells);

// Whether a line meets no set sample. Both ends lie in the window.
bool bitmap_is_clear(const struct bitmap *bitmap, throng_vec2 from, throng_vec2 to);

#endif
