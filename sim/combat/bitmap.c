#include "combat/bitmap.h"

#include <string.h>

bool bitmap_reserve(struct bitmap *bitmap, struct memory *memory, throng_rect window) {
    int words_wide = (window.width + CELLS_IN_WORD - 1) / CELLS_IN_WORD,
        count = words_wide * window.height * SAMPLES;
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
static int sample_after(float coordinate, int count) {
    return (int)clamp_float(coordinate + 1.0f, 0.0f, (float)count);
}

static void set_run(uint64_t *row, int first, int end) {
    if (first >= end)
        return;
    int word = first / 64, last_word = (end - 1) / 64;
    uint64_t bits = UINT64_MAX << first % 64;
    for (; word < last_word; word++, bits = UINT64_MAX)
        row[word] |= bits;
    row[word] |= bits & UINT64_MAX >> (63 - (end - 1) % 64);
}

void bitmap_stamp(struct bitmap *bitmap, throng_area core, float inner, float outer) {
    float left = (core.x - (float)bitmap->window.x) * SAMPLES, right = left + core.width * SAMPLES;
    float top = (core.y - (float)bitmap->window.y) * SAMPLES, bottom = top + core.height * SAMPLES;
    int wide = bitmap->window.width * SAMPLES, high = bitmap->window.height * SAMPLES;
    inner *= SAMPLES;
    outer *= SAMPLES;
    for (int y = sample_after(top - outer, high), end = sample_after(bottom + outer, high); y < end; y++) {
        uint64_t *row = bitmap->words.items + y * bitmap->words_wide;
        float off = max_float(max_float(top - (float)y, (float)y - bottom), 0.0f);
        float span = sqrtf(max_float(square(outer) - square(off), 0.0f));
        int first = sample_after(left - span, wide);
        if (off < inner) {
            float hole = sqrtf(square(inner) - square(off));
            set_run(row, first, sample_after(left - hole, wide));
            first = sample_after(right + hole, wide);
        }
        set_run(row, first, sample_after(right + span, wide));
    }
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

bool bitmap_is_clear(const struct bitmap *bitmap, throng_vec2 from, throng_vec2 to, float skipped) {
    throng_vec2 start =
        vec_scale(vec_sub(from, vec((float)bitmap->window.x, (float)bitmap->window.y)), SAMPLES);
    throng_vec2 along = vec_scale(vec_sub(to, from), SAMPLES);
    int steps = 1 + (int)(0.5f * vec_length(along)); // of half a cell
    along = vec_scale(along, 1.0f / (float)steps);
    for (int i = 1 + (int)(2.0f * skipped); i < steps; i++) {
        int x = (int)(start.x + along.x * (float)i + 0.5f), y = (int)(start.y + along.y * (float)i + 0.5f);
        if (bitmap->words.items[y * bitmap->words_wide + x / 64] >> x % 64 & 1)
            return false;
    }
    return true;
}
