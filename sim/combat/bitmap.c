#include "combat/bitmap.h"

#include <string.h>

bool bitmap_reserve(struct bitmap *bitmap, struct memory *memory, throng_rect window) {
    int words_wide = (window.width + CELLS_IN_WORD - 1) / CELLS_IN_WORD,
        count = words_wide * window.height * SAMPLES + 1;
    if (!array_reserve(memory, &bitmap->words, count))
        return false;
    bitmap->window = window;
    bitmap->words_wide = words_wide;
    bitmap->words.count = count;
    return true;
}

void bitmap_clear(struct bitmap *bitmap) {
    memset(bitmap->words.items, 0, (size_t)bitmap->words.count * sizeof *bitmap->words.items);
}

// The first sample beyond a coordinate, from 0 to `count`.
static int sample_after(float coordinate, float count) {
    return (int)clamp_float(coordinate + 1.0f, 0.0f, count);
}

enum {
    LONGEST_RUN = 56, // bits that a store from any byte on can take
    ROWS_AT_ONCE = 8,
};

// Up to LONGEST_RUN of them. The last word is spare.
static void set_bits(uint64_t *row, int first, uint64_t set) {
    uint8_t *at = (uint8_t *)row + (unsigned)first / 8;
    uint64_t bits;
    memcpy(&bits, at, sizeof bits);
    bits |= set << (unsigned)first % 8;
    memcpy(at, &bits, sizeof bits);
}

static void set_run(uint64_t *row, int first, int end) {
    for (; first < end; first += LONGEST_RUN)
        set_bits(row, first, ((uint64_t)1 << min_int(end - first, LONGEST_RUN)) - 1);
}

// A loop of fixed length, which the compiler makes a vector's work.
static void find_spans(const float edges[4], int top_row, float reach, float wide, int first[ROWS_AT_ONCE],
                       int end[ROWS_AT_ONCE]) {
    for (int i = 0; i < ROWS_AT_ONCE; i++) {
        float y = (float)(top_row + i), off = max_float(max_float(edges[1] - y, y - edges[3]), 0.0f);
        float squared = square(reach) - square(off),
              span = squared > 0.0f ? sqrtf(max_float(squared, 0.0f)) : -wide;
        first[i] = sample_after(edges[0] - span, wide);
        end[i] = sample_after(edges[2] + span, wide);
    }
}

void bitmap_stamp(struct bitmap *bitmap, throng_area core, float inner, float outer) {
    float left = (core.x - (float)bitmap->window.x) * SAMPLES,
          top = (core.y - (float)bitmap->window.y) * SAMPLES;
    const float edges[] = {left, top, left + core.width * SAMPLES, top + core.height * SAMPLES};
    float wide = (float)(bitmap->window.width * SAMPLES), high = (float)(bitmap->window.height * SAMPLES);
    int bottom = sample_after(edges[3] + outer * SAMPLES, high);
    for (int y = sample_after(top - outer * SAMPLES, high); y < bottom; y += ROWS_AT_ONCE) {
        int first[ROWS_AT_ONCE], end[ROWS_AT_ONCE], hole_first[ROWS_AT_ONCE], hole_end[ROWS_AT_ONCE];
        find_spans(edges, y, outer * SAMPLES, wide, first, end);
        if (inner > 0.0f)
            find_spans(edges, y, inner * SAMPLES, wide, hole_first, hole_end);
        for (int i = 0; i < min_int(ROWS_AT_ONCE, bottom - y); i++) {
            uint64_t *row = bitmap->words.items + (y + i) * bitmap->words_wide;
            bool has_hole = inner > 0.0f && hole_first[i] < hole_end[i];
            if (has_hole)
                set_run(row, first[i], hole_first[i]);
            set_run(row, has_hole ? hole_end[i] : first[i], end[i]);
        }
    }
}

// Its first sample is `ceil(reach) - 1` before the one that the centre has passed by `offset`.
static void make_pattern(struct pattern *pattern, float reach, throng_vec2 offset) {
    float before = (float)(ceil_to_int(reach) - 1);
    pattern->reach = reach;
    for (int y = 0; y < 2 * ceil_to_int(reach); y++) {
        float squared = square(reach) - square((float)y - before - offset.y),
              span = sqrtf(max_float(squared, 0.0f));
        int first = (int)(before + offset.x - span + 1.0f), end = (int)(before + offset.x + span + 1.0f);
        pattern->rows[y] = (uint16_t)((1u << min_int(end, PATTERN_SIDE)) - (1u << first));
    }
}

// Most stamps are small discs of one size, well inside the window. They need no clipping, and no roots.
void bitmap_stamp_disc(struct bitmap *bitmap, throng_vec2 centre, float radius) {
    throng_vec2 middle =
        vec_scale(vec_sub(centre, vec((float)bitmap->window.x, (float)bitmap->window.y)), SAMPLES);
    float reach = radius * SAMPLES, margin = reach + 2.0f;
    if (!in_range(2.0f * reach, 1.0f, PATTERN_SIDE) ||
        !in_range(middle.x, margin, (float)(bitmap->window.width * SAMPLES) - margin) ||
        !in_range(middle.y, margin, (float)(bitmap->window.height * SAMPLES) - margin)) {
        bitmap_stamp(bitmap, area_round(centre, 0.0f), 0.0f, radius);
        return;
    }
    unsigned x = (unsigned)(int)(middle.x * PATTERN_OFFSETS + 0.5f),
             y = (unsigned)(int)(middle.y * PATTERN_OFFSETS + 0.5f);
    struct pattern *pattern = &bitmap->patterns[y % PATTERN_OFFSETS][x % PATTERN_OFFSETS];
    if (pattern->reach != reach)
        make_pattern(pattern, reach,
                     vec_scale(vec((float)(x % PATTERN_OFFSETS), (float)(y % PATTERN_OFFSETS)),
                               1.0f / PATTERN_OFFSETS));
    int half = ceil_to_int(reach), left = (int)(x / PATTERN_OFFSETS) + 1 - half,
        top = (int)(y / PATTERN_OFFSETS) + 1 - half;
    uint64_t *row = bitmap->words.items + top * bitmap->words_wide;
    for (int i = 0, wide = bitmap->words_wide; i < 2 * half; i++, row += wide)
        set_bits(row, left, pattern->rows[i]);
}

bool bitmap_has(const struct bitmap *bitmap, throng_vec2 point) {
    float x = (point.x - (float)bitmap->window.x) * SAMPLES + 0.5f,
          y = (point.y - (float)bitmap->window.y) * SAMPLES + 0.5f;
    if (x < 0.0f || y < 0.0f || x >= (float)(bitmap->window.width * SAMPLES) ||
        y >= (float)(bitmap->window.height * SAMPLES))
        return true;
    return bitmap->words.items[(int)y * bitmap->words_wide + (int)x / 64] >> (int)x % 64 & 1;
}

void bitmap_read_cells(const struct bitmap *bitmap, uint16_t flip, uint16_t *cells) {
    int wide = bitmap->words_wide;
    for (int y = 0; y < bitmap->window.height; y++)
        for (int word = 0; word < wide; word++) {
            const uint64_t *at = bitmap->words.items + y * SAMPLES * wide + word;
            uint64_t a = at[0], b = at[wide], c = at[2 * wide], d = at[3 * wide];
            int count = min_int(CELLS_IN_WORD, bitmap->window.width - word * CELLS_IN_WORD);
            if ((a | b | c | d) == 0)
                for (int i = 0; i < count; i++)
                    cells[i] = flip;
            else
                for (int i = 0; i < count; i++, a >>= SAMPLES, b >>= SAMPLES, c >>= SAMPLES, d >>= SAMPLES)
                    cells[i] = (uint16_t)((a & 15) | (b & 15) << 4 | (c & 15) << 8 | (d & 15) << 12) ^ flip;
            cells += count;
        }
}

bool bitmap_is_clear(const struct bitmap *bitmap, throng_vec2 from, throng_vec2 to) {
    throng_vec2 start =
        vec_scale(vec_sub(from, vec((float)bitmap->window.x, (float)bitmap->window.y)), SAMPLES);
    throng_vec2 along = vec_scale(vec_sub(to, from), SAMPLES);
    int steps = 1 + (int)(0.5f * vec_length(along)); // of half a cell
    along = vec_scale(along, 1.0f / (float)steps);
    for (int i = 1; i <= steps; i++) {
        int x = (int)(start.x + along.x * (float)i + 0.5f), y = (int)(start.y + along.y * (float)i + 0.5f);
        if (bitmap->words.items[y * bitmap->words_wide + x / 64] >> x % 64 & 1)
            return false;
    }
    return true;
}
