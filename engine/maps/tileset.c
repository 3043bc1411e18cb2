#include "engine/maps/tileset.h"

static int compare_ids(const void *first, const void *second) {
    const struct tile_def *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

void tileset_sort(struct tileset *tileset) {
    if (tileset->tiles.count > 0)
        qsort(tileset->tiles.items, (size_t)tileset->tiles.count, sizeof(struct tile_def), compare_ids);
}

void tileset_free(struct tileset *tileset) {
    for (int i = 0; i < tileset->tiles.count; i++)
        free(tileset->tiles.items[i].shapes.items);
    free(tileset->tiles.items);
}

// The last that starts at or before the number.
static const struct tileset_use *find_use(struct palette palette, int32_t number) {
    int low = 0, high = palette.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (palette.uses[middle].first_tile <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &palette.uses[low - 1] : NULL;
}

struct tile palette_find(struct palette palette, int32_t number) {
    struct tile tile = {.number = number};
    const struct tileset_use *use = find_use(palette, number);
    if (!use)
        return tile;
    const struct tileset *tileset = use->tileset;
    struct tile_def key = {.id = number - use->first_tile};
    if (tileset->tiles.count > 0)
        tile.def = bsearch(&key, tileset->tiles.items, (size_t)tileset->tiles.count, sizeof key, compare_ids);
    if (tile.def || key.id < tileset->tile_count)
        tile.tileset = tileset;
    return tile;
}

struct ground ground_over(struct ground over, struct ground under) {
    return (struct ground){over.collision != COLLISION_UNSTATED ? over.collision : under.collision,
                           over.has_cost || under.has_cost, over.has_cost ? over.cost : under.cost,
                           over.surface ? over.surface : under.surface};
}

throng_vec2 tile_image_size(struct tile tile) {
    throng_vec2 size = tile.def       ? tile.def->size
                       : tile.tileset ? tile.tileset->tile_size
                                      : (throng_vec2){0, 0};
    return size.x >= 1 && size.y >= 1 ? size : (throng_vec2){0, 0};
}

struct transform tile_in_box(struct tile tile, throng_vec2 box, unsigned flips) {
    throng_vec2 image = tile_image_size(tile), offset = tile.tileset->offset;
    double scale_x = (double)box.x / image.x, scale_y = (double)box.y / image.y;
    if (tile.tileset->keeps_aspect)
        scale_x = scale_y = fmin(scale_x, scale_y);
    struct transform frame =
        transform_then(translation(-image.x / 2, -image.y / 2), scaling(scale_x, scale_y));
    if (flips & FLIP_DIAGONAL) {
        frame = transform_then(frame, (struct transform){.xy = 1, .yx = 1});
        box = (throng_vec2){box.y, box.x};
    }
    frame = transform_then(frame, scaling(flips & FLIP_HORIZONTAL ? -1 : 1, flips & FLIP_VERTICAL ? -1 : 1));
    return transform_then(frame,
                          translation(box.x / 2 + offset.x * scale_x, -box.y / 2 + offset.y * scale_y));
}
