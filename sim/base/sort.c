#include "base/sort.h"

#include <stdbool.h>

enum {
    SHORT_RUN = 16,
    SHIFTS_FOR_EACH_ITEM = 8
};

// Gives up, with the items in some order, when it has shifted more than `most_shifts`.
static bool insertion_sort(uint64_t *items, int count, int64_t most_shifts) {
    for (int i = 1; i < count; i++) {
        uint64_t item = items[i];
        if (items[i - 1] <= item)
            continue;
        int hole = i;
        for (; hole > 0 && item < items[hole - 1]; hole--)
            items[hole] = items[hole - 1];
        items[hole] = item;
        most_shifts -= i - hole;
        if (most_shifts < 0)
            return false;
    }
    return true;
}

// Moves the items that lack `bit` to the front, without a branch, and returns how many they are.
static int partition(uint64_t *items, int count, uint64_t bit) {
    int low = 0;
    for (int i = 0; i < count; i++) {
        uint64_t item = items[i];
        items[i] = items[low];
        items[low] = item;
        low += !(item & bit);
    }
    return low;
}

static uint64_t highest_differing_bit(const uint64_t *items, int count) {
    uint64_t differing = 0;
    for (int i = 1; i < count; i++)
        differing |= items[i] ^ items[0];
    for (int shift = 1; shift < 64; shift *= 2)
        differing |= differing >> shift;
    return differing ^ (differing >> 1);
}

// A binary radix sort: at most 64 levels deep, whatever the input.
static void sort_by_bits(uint64_t *items, int count) {
    if (count <= SHORT_RUN) {
        insertion_sort(items, count, INT64_MAX);
        return;
    }
    uint64_t bit = highest_differing_bit(items, count);
    if (!bit)
        return;
    int low = partition(items, count, bit);
    sort_by_bits(items, low);
    sort_by_bits(items + low, count - low);
}

void sort_u64(uint64_t *items, int count) {
    if (!insertion_sort(items, count, (int64_t)count * SHIFTS_FOR_EACH_ITEM))
        sort_by_bits(items, count);
}
