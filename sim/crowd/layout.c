#include "crowd/layout.h"

#include "crowd/tuning.h"

void layout_destroy(struct layout *layout) {
    flood_destroy(&layout->flood);
    array_free(layout->memory, &layout->discs);
    array_free(layout->memory, &layout->buckets);
    array_free(layout->memory, &layout->spots);
    array_free(layout->memory, &layout->spot_order);
    marks_destroy(&layout->leaving, layout->memory);
    marks_destroy(&layout->covered, layout->memory);
    marks_destroy(&layout->full, layout->memory);
}

void layout_shed(struct layout *layout) {
    if (layout->flood.steps.capacity > MOST_LAYOUT_KEPT || layout->discs.capacity > MOST_LAYOUT_KEPT ||
        layout->spots.capacity > MOST_LAYOUT_KEPT || layout->buckets.capacity > 2 * MOST_LAYOUT_KEPT)
        layout_destroy(layout);
}

void discs_clear(struct layout *layout) {
    layout->discs.count = layout->buckets.count = 0;
}

static uint32_t square_at(const struct layout *layout, float coordinate) {
    return (uint32_t)floor_to_int(coordinate / layout->bucket_side);
}

static int *bucket_at(const struct layout *layout, uint32_t column, uint32_t row) {
    return &layout->buckets.items[(column + row * 0x9e3779b1u) & (uint32_t)(layout->buckets.count - 1)];
}

static void link_disc(struct layout *layout, int index) {
    throng_vec2 centre = layout->discs.items[index].centre;
    int *bucket = bucket_at(layout, square_at(layout, centre.x), square_at(layout, centre.y));
    layout->discs.items[index].next = *bucket;
    *bucket = index;
}

void discs_add(struct layout *layout, throng_vec2 centre, float radius) {
    if (!array_push(layout->memory, &layout->discs, (struct disc){centre, radius, -1}))
        layout->failed = true;
    else if (layout->buckets.count > 0)
        link_disc(layout, layout->discs.count - 1);
}

void discs_index(struct layout *layout, float radius, int more) {
    int size = 1;
    while (size < layout->discs.count + more)
        size *= 2;
    if (!array_reserve(layout->memory, &layout->buckets, size) ||
        !array_reserve(layout->memory, &layout->discs, layout->discs.count + more)) {
        layout->failed = true;
        return;
    }
    layout->buckets.count = size;
    memset(layout->buckets.items, 0xff, (size_t)size * sizeof *layout->buckets.items);
    layout->bucket_side = 2.0f * radius;
    for (int i = 0; i < layout->discs.count; i++)
        layout->bucket_side = max_float(layout->bucket_side, radius + layout->discs.items[i].radius);
    for (int i = 0; i < layout->discs.count; i++)
        link_disc(layout, i);
}

static bool overlaps_in_bucket(const struct layout *layout, int first, throng_vec2 centre, float radius) {
    for (int i = first; i >= 0; i = layout->discs.items[i].next)
        if (vec_distance_squared(centre, layout->discs.items[i].centre) <
            square(max_float(radius + layout->discs.items[i].radius, 0.0f)))
            return true;
    return false;
}

// Its own square comes first, where an overlap is likeliest.
bool discs_overlap(const struct layout *layout, throng_vec2 centre, float radius) {
    static const uint32_t aside[] = {0, 1, UINT32_MAX};
    if (layout->discs.count == 0 || layout->buckets.count == 0)
        return false;
    uint32_t column = square_at(layout, centre.x), row = square_at(layout, centre.y);
    for (int down = 0; down < COUNT_OF(aside); down++)
        for (int across = 0; across < COUNT_OF(aside); across++)
            if (overlaps_in_bucket(layout, *bucket_at(layout, column + aside[across], row + aside[down]),
                                   centre, radius))
                return true;
    return false;
}
