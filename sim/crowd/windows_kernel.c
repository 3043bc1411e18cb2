// Fitting a block's windows: the least range of row distances that holds the neighbours of all its bodies.
#include "crowd/lanes.h"

// Whether, for any body of a block, the key `distance` rows on lies beyond its own plus `margin`.
WIDE_INLINE bool any_beyond(const int32_t *keys, const struct block *block, int distance, int32_t margin,
                            bool above) {
    unsigned any = 0;
    for (int lane = 0; lane < BLOCK_ROWS; lane += WIDE_LANES) {
        wide_mask own = wide_first_lanes(block->count - lane);
        wide_int limit =
            wide_select_int(own, wide_load_int(keys + block->row + lane), wide_splat_int(0)) + margin;
        wide_int theirs = wide_load_int(keys + block->row + lane + distance);
        any |= wide_mask_bits(own & (above ? wide_less_int(limit, theirs) : wide_less_int(theirs, limit)));
    }
    return any != 0;
}

// The keys after a strip's end are all higher than any that its search asks for.
WIDE_INLINE void skip_up_to(const int32_t *keys, struct source *source, int32_t key) {
    for (int skipped = BLOCK_ROWS; skipped == BLOCK_ROWS; source->row += skipped) {
        unsigned above = 1u << BLOCK_ROWS;
        for (int lane = 0; lane < BLOCK_ROWS; lane += WIDE_LANES)
            above |=
                wide_mask_bits(wide_less_int(wide_splat_int(key), wide_load_int(keys + source->row + lane)))
                << lane;
        skipped = __builtin_ctz(above);
    }
}

int WIDE_NAME(fit_windows)(const int32_t *keys, const struct block *block, struct source *sources,
                           int source_count, struct window *windows) {
    int found = 0;
    for (struct source *source = sources; source < sources + source_count; source++) {
        int low = source->key_shift - source->key_reach, high = source->key_shift + source->key_reach;
        skip_up_to(keys, source, keys[block->row] + low);
        if (source->row >= source->end || keys[source->row] >= keys[block->row + block->count - 1] + high)
            continue;
        int first = source->row - block->row, last = first;
        while (block->row + first + block->count > source->row + 1 &&
               any_beyond(keys, block, first - 1, low, true))
            first--;
        while (block->row + last + 1 < source->end && any_beyond(keys, block, last + 1, high, false))
            last++;
        windows[found++] = (struct window){first, last, source->key_shift, source->key_reach};
    }
    return found;
}
