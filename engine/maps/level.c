// A level's layers, markers and grids, as the readers build them.
#include "engine/maps/level.h"

#include <math.h>

bool level_add_layer(struct level *level, struct layer layer) {
    if (level->layer_count == MAX_LAYERS)
        return field_fail(layer.field, "there are more layers than the limit of %d", MAX_LAYERS);
    level->layers[level->layer_count++] = layer;
    return document_ok(&level->document);
}

struct marker *level_add_marker(struct level *level, struct field field, const char *name) {
    if (level->markers.count == MAX_PLACES)
        field_fail(field, "there are more objects than the limit of %d", MAX_PLACES);
    if (!field_require_object(field) || !document_ok(&level->document))
        return NULL;
    struct marker marker = {name, field, level->layer_count - 1, level->points.count, .is_place = true};
    list_push(&level->markers, marker);
    return &level->markers.items[level->markers.count - 1];
}

bool level_add_point(struct level *level, throng_vec2 point) {
    struct marker *marker = &level->markers.items[level->markers.count - 1];
    if (level->points.count == MAX_OUTLINE_POINTS)
        return field_fail(marker->field, "the shapes have more points than the limit of %d",
                          MAX_OUTLINE_POINTS);
    list_push(&level->points, point);
    marker->point_count++;
    return document_ok(&level->document);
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
    grid->width = (int)width;
    grid->height = (int)height;
    grid->tiles = allocate((size_t)(width * height), sizeof *grid->tiles);
    for (int64_t i = 0; i < width * height; i++)
        grid->tiles[i] = grid->empty;
    return true;
}

throng_vec2 cells_of_pixels(const struct tile_grid *grid, throng_vec2 pixels) {
    return (throng_vec2){(pixels.x - grid->origin.x) / grid->cell_size.x,
                         (pixels.y - grid->origin.y) / grid->cell_size.y};
}

throng_vec2 centre_of_tile(const struct tile_grid *grid, int x, int y) {
    return (throng_vec2){grid->origin.x + ((float)x + 0.5f) * grid->cell_size.x,
                         grid->origin.y + ((float)y + 0.5f) * grid->cell_size.y};
}

throng_area marker_area(const struct level *level, const struct marker *marker,
                        const struct tile_grid *grid) {
    throng_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < marker->point_count; i++) {
        throng_vec2 point = cells_of_pixels(grid, level->points.items[marker->first_point + i]);
        low = (throng_vec2){fminf(low.x, point.x), fminf(low.y, point.y)};
        high = (throng_vec2){fmaxf(high.x, point.x), fmaxf(high.y, point.y)};
    }
    return (throng_area){low.x, low.y, high.x - low.x, high.y - low.y};
}
