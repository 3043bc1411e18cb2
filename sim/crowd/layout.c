#include "crowd/layout.h"

#include "crowd/tuning.h"

void layout_destroy(struct layout *layout) {
    array_free(layout->memory, &layout->cells);
    array_free(layout->memory, &layout->reached);
    array_free(layout->memory, &layout->frontier);
    array_free(layout->memory, &layout->discs);
    array_free(layout->memory, &layout->buckets);
    array_free(layout->memory, &layout->spots);
    array_free(layout->memory, &layout->spot_order);
    array_free(layout->memory, &layout->buried);
}

void layout_shed(struct layout *layout) {
    if (layout->cells.capacity > MOST_LAYOUT_KEPT || layout->discs.capacity > MOST_LAYOUT_KEPT ||
        layout->spots.capacity > MOST_LAYOUT_KEPT)
        layout_destroy(layout);
}

static uint8_t *reached_byte(const struct layout *layout, int x, int y) {
    return &layout->reached.items[(y * layout->width + x) / 8];
}
static uint8_t reached_bit(const struct layout *layout, int x, int y) {
    return (uint8_t)(1 << (y * layout->width + x) % 8);
}

static void offer(struct layout *layout, struct flood_cell cell) {
    if (*reached_byte(layout, cell.x, cell.y) & reached_bit(layout, cell.x, cell.y))
        return;
    layout->failed |= !array_push(layout->memory, &layout->cells, cell) ||
                      !heap_push(layout->memory, &layout->frontier,
                                 heap_entry(cell.walk, (uint32_t)layout->cells.count - 1));
}

void flood_begin(struct layout *layout, const struct terrain *terrain, int x, int y, flood_filter *is_open,
                 const void *context) {
    for (int i = 0; i < layout->cells.count; i++)
        *reached_byte(layout, layout->cells.items[i].x, layout->cells.items[i].y) = 0;
    layout->cells.count = layout->frontier.count = layout->spots.count = layout->spot_order.count = 0;
    layout->width = terrain->width;
    layout->height = terrain->height;
    layout->is_open = is_open;
    layout->context = context;
    int bytes = terrain->width * terrain->height / 8 + 1;
    layout->failed = !array_reserve(layout->memory, &layout->reached, bytes);
    if (layout->failed)
        return;
    if (layout->reached.count < bytes)
        memset(layout->reached.items, 0, (size_t)(layout->reached.count = bytes));
    offer(layout, (struct flood_cell){x, y, 0.0f});
}

static void offer_neighbours(struct layout *layout, struct flood_cell cell) {
    bool open[3][3];
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            int x = cell.x + dx, y = cell.y + dy;
            open[dy + 1][dx + 1] =
                (dx == 0 && dy == 0) || (x >= 0 && y >= 0 && x < layout->width && y < layout->height &&
                                         layout->is_open(layout->context, x, y));
        }
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (open[dy + 1][dx + 1] && open[dy + 1][1] && open[1][dx + 1])
                offer(layout,
                      (struct flood_cell){cell.x + dx, cell.y + dy, cell.walk + (dx && dy ? 1.4142f : 1.0f)});
}

bool flood_next(struct layout *layout, struct flood_cell *cell) {
    while (layout->frontier.count > 0 && !layout->failed) {
        *cell = layout->cells.items[heap_item(heap_pop(&layout->frontier))];
        uint8_t *byte = reached_byte(layout, cell->x, cell->y), bit = reached_bit(layout, cell->x, cell->y);
        if (*byte & bit)
            continue;
        *byte |= bit;
        offer_neighbours(layout, *cell);
        return true;
    }
    return false;
}

void discs_clear(struct layout *layout) {
    layout->discs.count = layout->buckets.count = 0;
}

static int *bucket_of(const struct layout *layout, throng_vec2 point, int dx, int dy) {
    uint32_t x = (uint32_t)(floor_to_int(point.x / layout->bucket_side) + dx),
             y = (uint32_t)(floor_to_int(point.y / layout->bucket_side) + dy);
    return &layout->buckets.items[(x + y * 0x9e3779b1u) & (uint32_t)(layout->buckets.count - 1)];
}

static void link_disc(struct layout *layout, int index) {
    int *bucket = bucket_of(layout, layout->discs.items[index].centre, 0, 0);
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
    if (!array_reserve(layout->memory, &layout->buckets, size)) {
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

bool discs_overlap(const struct layout *layout, throng_vec2 centre, float radius) {
    for (int near = 0; near < 9 && layout->discs.count > 0 && layout->buckets.count > 0; near++)
        for (int i = *bucket_of(layout, centre, near % 3 - 1, near / 3 - 1); i >= 0;
             i = layout->discs.items[i].next)
            if (vec_distance_squared(centre, layout->discs.items[i].centre) <
                square(max_float(radius + layout->discs.items[i].radius, 0.0f)))
                return true;
    return false;
}
