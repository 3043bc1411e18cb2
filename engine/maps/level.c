// A level's layers, markers and grids, as the readers build them.
#include "engine/maps/level.h"

#include <string.h>

void level_free(struct level *level) {
    for (int i = 0; i < level->tilesets.count; i++)
        tileset_free(level->tilesets.items[i]);
    free(level->tilesets.items);
    free(level->markers.items);
    free(level->points.items);
    pool_free(&level->pool);
    level_files_free(&level->files);
}

bool level_add_layer(struct level *level, struct layer layer) {
    if (level->layer_count == MAX_LAYERS)
        return field_fail(layer.field, "there are more layers than the limit of %d", MAX_LAYERS);
    layer.path = layer.path ? pool_copy_text(&level->pool, layer.path) : layer.name;
    level->layers[level->layer_count++] = layer;
    return level_ok(level);
}

bool level_allows_tiles(const struct level *level, double tiles) {
    if (tiles > MAX_LEVEL_TILES)
        field_fail(level->root, "the layers have more tiles than the limit of %d", MAX_LEVEL_TILES);
    return level_ok(level);
}

struct tileset *level_add_tileset(struct level *level) {
    struct tileset *tileset = pool_allocate(&level->pool, 1, sizeof *tileset);
    tileset->tile_count = INT32_MAX;
    list_push(&level->tilesets, tileset);
    return tileset;
}

struct marker *level_add_marker(struct level *level, struct field field, const char *name,
                                const char *class_name) {
    if (level->markers.count == MAX_PLACES)
        field_fail(field, "there are more objects than the limit of %d", MAX_PLACES);
    if (strlen(name) > MAX_LEVEL_NAME_BYTES || strlen(class_name) > MAX_LEVEL_NAME_BYTES)
        field_fail(field, "its name or class is longer than the limit of %d bytes", MAX_LEVEL_NAME_BYTES);
    if (!field_require_object(field) || !level_ok(level))
        return NULL;
    struct marker marker = {name, class_name, field, level->layer_count - 1, .is_place = true};
    list_push(&level->markers, marker);
    return &level->markers.items[level->markers.count - 1];
}

bool level_add_point(struct level *level, struct field field, struct outline *outline, throng_vec2 point) {
    if (level->points.count == MAX_OUTLINE_POINTS)
        return field_fail(field, "the shapes have more points than the limit of %d", MAX_OUTLINE_POINTS);
    if (outline->point_count++ == 0)
        outline->first_point = level->points.count;
    list_push(&level->points, point);
    return level_ok(level);
}

bool level_add_box(struct level *level, struct field field, struct outline *outline, struct transform frame,
                   throng_vec2 size) {
    const throng_vec2 corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    for (int i = 0; i < LENGTH_OF(corners); i++)
        if (!level_add_point(level, field, outline, transform_point(frame, corners[i])))
            return false;
    return true;
}

void marker_offer_order(struct marker *marker, const char *name, const json_t *value, size_t property_count) {
    static const char *const names[] = {"order", "index", "number", "checkpoint"};
    bool is_order = property_count == 1;
    for (int i = 0; i < LENGTH_OF(names); i++)
        is_order |= equal_ignoring_case(name, names[i]);
    if (!is_order || marker->has_order)
        return;
    marker->order = json_number_value(value);
    marker->has_order = json_is_number(value) ||
                        (json_is_string(value) && parse_number(json_string_value(value), &marker->order));
}

throng_area marker_area(const struct level *level, const struct marker *marker, const struct grid *grid) {
    return box_in_cells(grid, &level->points.items[marker->outline.first_point], marker->outline.point_count);
}

bool is_wall_name(const char *name) {
    static const char *const names[] = {"wall",      "walls",      "solid",    "solids",
                                        "collision", "collisions", "obstacle", "obstacles"};
    for (int i = 0; i < LENGTH_OF(names); i++)
        if (equal_ignoring_case(name, names[i]))
            return true;
    return false;
}

throng_vec2 read_pixels(struct field object, const char *x, const char *y) {
    throng_vec2 pixels;
    pixels.x = field_float_or(field_get(object, x), -MAX_PIXELS, MAX_PIXELS, 0.0f);
    pixels.y = field_float_or(field_get(object, y), -MAX_PIXELS, MAX_PIXELS, 0.0f);
    return pixels;
}

bool tile_grid_create(struct tile_grid *grid, struct field field, int64_t width, int64_t height) {
    if (!document_ok(field.document))
        return false;
    if (width < 1 || height < 1 || width > THRONG_MAX_MAP_SIDE || height > THRONG_MAX_MAP_SIDE)
        return field_fail(field, "the map is %lld by %lld cells; each side must be from 1 to %d",
                          (long long)width, (long long)height, THRONG_MAX_MAP_SIDE);
    grid->grid.width = (int)width;
    grid->grid.height = (int)height;
    grid->tiles = allocate((size_t)(width * height), sizeof *grid->tiles);
    for (int64_t i = 0; i < width * height; i++)
        grid->tiles[i] = grid->empty;
    return true;
}

void tile_grid_free(struct tile_grid *grid) {
    free(grid->tiles);
    free(grid->flips);
}
