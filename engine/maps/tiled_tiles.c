// Lays out the tiles of Tiled's layers, which come whole or, on an infinite map, in chunks.
#include "engine/maps/tiled.h"

enum {
    MAX_TILE_COORDINATE = 1 << 24
};

// A pass over chunks: it widens `bounds` round their tiles, and if there is a grid, copies them into it.
struct chunk_pass {
    struct bounds bounds;
    struct tile_grid *grid;
};

static void put_tile(struct tile_grid *grid, int cell, uint32_t gid) {
    grid->tiles[cell] = (int32_t)(gid & GID_NUMBER_MASK);
    if (gid >> GID_FLIP_SHIFT == 0)
        return;
    if (!grid->flips)
        grid->flips = allocate((size_t)grid->grid.width, (size_t)grid->grid.height);
    grid->flips[cell] = (uint8_t)(gid >> GID_FLIP_SHIFT);
}

static void take_tile(struct chunk_pass *pass, int x, int y, uint32_t gid) {
    struct bounds *bounds = &pass->bounds;
    bounds->left = x < bounds->left ? x : bounds->left;
    bounds->top = y < bounds->top ? y : bounds->top;
    bounds->right = x >= bounds->right ? x + 1 : bounds->right;
    bounds->bottom = y >= bounds->bottom ? y + 1 : bounds->bottom;
    if (pass->grid)
        put_tile(pass->grid, (y - bounds->top) * pass->grid->grid.width + x - bounds->left, gid);
}

static bool is_in_chunks(const struct layer *layer) {
    return layer->kind == LAYER_TILES && field_present(field_get(layer->field, "chunks"));
}

static int count_chunks(const struct layer *layer) {
    return is_in_chunks(layer) ? field_count(field_get(layer->field, "chunks"), 0, MAX_JSON_VALUES)
                               : layer->kind == LAYER_TILES;
}

// A layer that is not in chunks is its own one chunk.
static struct field chunk_of(const struct layer *layer, int index) {
    return is_in_chunks(layer) ? field_item(field_get(layer->field, "chunks"), index) : layer->field;
}

static bool pass_chunk(struct chunk_pass *pass, struct field layer, struct field chunk) {
    int left = field_int_or(field_get(chunk, "x"), -MAX_TILE_COORDINATE, MAX_TILE_COORDINATE, 0);
    int top = field_int_or(field_get(chunk, "y"), -MAX_TILE_COORDINATE, MAX_TILE_COORDINATE, 0);
    int width = field_int(field_get(chunk, "width"), 1, THRONG_MAX_MAP_SIDE);
    int count = width * field_int(field_get(chunk, "height"), 1, THRONG_MAX_MAP_SIDE);
    uint32_t *gids = allocate((size_t)count, sizeof *gids);
    bool read = tiled_read_data(layer, field_get(chunk, "data"), gids, count);
    for (int i = 0; read && i < count; i++)
        if (gids[i] & GID_NUMBER_MASK)
            take_tile(pass, left + i % width, top + i / width, gids[i]);
    free(gids);
    return read;
}

static bool pass_layer(struct chunk_pass *pass, const struct layer *layer) {
    int count = count_chunks(layer);
    for (int i = 0; i < count; i++)
        if (!pass_chunk(pass, layer->field, chunk_of(layer, i)))
            return false;
    return document_ok(layer->field.document);
}

static double stated_side(struct field chunk, const char *key) {
    return fabs(json_number_value(field_get(chunk, key).value));
}

static bool check_tile_count(const struct level *level) {
    double tiles = 0;
    for (int i = 0; i < level->layer_count; i++)
        for (int k = count_chunks(&level->layers[i]) - 1; k >= 0; k--) {
            struct field chunk = chunk_of(&level->layers[i], k);
            tiles += stated_side(chunk, "width") * stated_side(chunk, "height");
        }
    return level_allows_tiles(level, tiles);
}

// An infinite map reaches as far as the tiles of any layer, so that all its layers share one origin.
bool tiled_find_bounds(struct level *level) {
    struct chunk_pass pass = {.grid = NULL};
    pass.bounds.right = field_int(field_get(level->root, "width"), 0, THRONG_MAX_MAP_SIDE);
    pass.bounds.bottom = field_int(field_get(level->root, "height"), 0, THRONG_MAX_MAP_SIDE);
    check_tile_count(level);
    for (int i = 0; i < level->layer_count && level_ok(level); i++)
        if (is_in_chunks(&level->layers[i]))
            pass_layer(&pass, &level->layers[i]);
    level->bounds = pass.bounds;
    return level_ok(level);
}

bool tiled_read_tiles(const struct level *level, const struct layer *layer, struct tile_grid *grid) {
    struct chunk_pass survey = {level->bounds, NULL};
    if (!is_in_chunks(layer) && !pass_layer(&survey, layer))
        return false;
    struct bounds bounds = survey.bounds;
    throng_vec2 offset = layer->kind == LAYER_TILES ? layer->offset : (throng_vec2){0, 0};
    grid->grid.cell_size = layer->cell_size;
    grid->grid.origin = (throng_vec2){offset.x + (float)bounds.left * layer->cell_size.x,
                                      offset.y + (float)bounds.top * layer->cell_size.y};
    return tile_grid_create(grid, level->root, bounds.right - bounds.left, bounds.bottom - bounds.top) &&
           pass_layer(&(struct chunk_pass){bounds, grid}, layer);
}
