#include "crowd/heaps.h"

#include "base/sort.h"
#include "crowd/tuning.h"

// Names a square of the map that is as wide as the body's size class, on its level or in the air.
static uint32_t square_of(const struct crowd *crowd, int row) {
    int size_class = size_class_of(body_radius(crowd, row));
    int level = body_is(crowd, row, BODY_FLYING) ? THRONG_MAX_LEVELS : body_level(crowd, row);
    throng_vec2 position = vec_scale(body_position(crowd, row), 1.0f / (float)size_class);
    uint32_t layer = (uint32_t)(level * MAX_SIZE_CLASS + size_class - 1);
    return (layer * THRONG_MAX_MAP_SIDE + (uint32_t)position.y) * THRONG_MAX_MAP_SIDE + (uint32_t)position.x;
}

static bool takes_room(const struct crowd *crowd, int row) {
    return body_is_solid(crowd, row) && !body_is(crowd, row, BODY_GONE);
}

static int *tally_of(const struct int_list *tallies, uint32_t square) {
    return &tallies->items[(uint64_t)(square * 0x9e3779b1u) * (uint64_t)tallies->count >> 32];
}

// A few squares share each tally. That rules out most bodies, without sorting the whole of a great spawn.
static bool list_suspects(struct layout *layout, const struct crowd *crowd) {
    struct int_list *tallies = &layout->buckets;
    int count = (crowd->count - crowd->sorted_count) / BODIES_TO_A_TALLY + 1, most = 0;
    if (!array_reserve(layout->memory, tallies, count))
        return false;
    memset(tallies->items, 0, (size_t)(tallies->count = count) * sizeof *tallies->items);
    for (int row = crowd->sorted_count; row < crowd->count; row++)
        if (takes_room(crowd, row))
            most = max_int(most, ++*tally_of(tallies, square_of(crowd, row)));
    for (int row = crowd->sorted_count; row < crowd->count && most >= SMALLEST_HEAP; row++)
        if (takes_room(crowd, row) && *tally_of(tallies, square_of(crowd, row)) >= SMALLEST_HEAP &&
            !array_push(layout->memory, &layout->spot_order,
                        (uint64_t)square_of(crowd, row) << 32 | (uint32_t)row))
            return false;
    return true;
}

bool heaps_find(struct layout *layout, const struct crowd *crowd) {
    struct heap *found = &layout->spot_order;
    found->count = 0;
    if (crowd->count - crowd->sorted_count < SMALLEST_HEAP)
        return true;
    if (!list_suspects(layout, crowd))
        return false;
    sort_u64(found->items, found->count);
    int suspects = found->count;
    found->count = 0;
    for (int first = 0, end = 0; first < suspects; first = end) {
        while (end < suspects && found->items[end] >> 32 == found->items[first] >> 32)
            end++;
        for (int i = first; i < end && end - first >= SMALLEST_HEAP; i++)
            array_append(found, found->items[i]);
    }
    return true;
}
