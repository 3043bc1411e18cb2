// Reads Tiled's JSON maps: nested groups, tile layers whole or in chunks, and objects of every shape.
#include "engine/maps/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TILE_COORDINATE = 1 << 24,
    MAX_CHUNKED_TILES = 1 << 28, // decoded for one map: sixteen layers of the largest size
    ELLIPSE_POINTS = 32,
};

static const double DEGREE = 3.14159265358979323846 / 180;

// Where an object's own coordinates lie on the map.
struct frame {
    throng_vec2 origin;
    float cosine, sine;
};

// Cells from `left` and `top` up to `right` and `bottom`.
struct bounds {
    int left, top, right, bottom;
};

static bool add_point(struct level *level, struct frame frame, float x, float y) {
    return level_add_point(level, (throng_vec2){frame.origin.x + x * frame.cosine - y * frame.sine,
                                                frame.origin.y + x * frame.sine + y * frame.cosine});
}

static bool add_listed_points(struct level *level, struct frame frame, struct field points) {
    int count = field_count(points, 1, MAX_OUTLINE_POINTS);
    for (int i = 0; i < count; i++) {
        throng_vec2 point = read_pixels(field_item(points, i), "x", "y");
        if (!add_point(level, frame, point.x, point.y))
            return false;
    }
    return count > 0;
}

static bool add_ellipse(struct level *level, struct frame frame, throng_vec2 size) {
    for (int i = 0; i < ELLIPSE_POINTS; i++) {
        double angle = 360 * DEGREE * i / ELLIPSE_POINTS;
        if (!add_point(level, frame, size.x * (float)(1 + cos(angle)) / 2,
                       size.y * (float)(1 + sin(angle)) / 2))
            return false;
    }
    return true;
}

static bool add_outline(struct level *level, struct field object, throng_vec2 offset) {
    throng_vec2 at = read_pixels(object, "x", "y"), size = read_pixels(object, "width", "height");
    double angle = DEGREE * field_float_or(field_get(object, "rotation"), -MAX_PIXELS, MAX_PIXELS, 0.0f);
    struct frame frame = {{at.x + offset.x, at.y + offset.y}, (float)cos(angle), (float)sin(angle)};
    if (field_present(field_get(object, "polyline")))
        return add_listed_points(level, frame, field_get(object, "polyline"));
    if (field_present(field_get(object, "polygon")))
        return add_listed_points(level, frame, field_get(object, "polygon"));
    if (field_bool_or(field_get(object, "ellipse"), false))
        return add_ellipse(level, frame, size);
    float down = field_present(field_get(object, "gid")) ? -size.y : size.y; // a tile stands on its point
    return add_point(level, frame, 0, 0) && add_point(level, frame, size.x, 0) &&
           add_point(level, frame, size.x, down) && add_point(level, frame, 0, down);
}

static bool read_object(struct level *level, struct field object, throng_vec2 offset) {
    const char *name = field_string_or(field_get(object, "name"), "");
    if (!name[0])
        name = field_string_or(field_get(object, "class"), field_string_or(field_get(object, "type"), ""));
    struct marker *marker = level_add_marker(level, object, name);
    if (!marker)
        return false;
    marker->is_line = field_present(field_get(object, "polyline"));
    struct field properties = field_get(object, "properties");
    size_t count = json_array_size(properties.value);
    for (int i = 0; i < (int)count; i++) {
        struct field property = field_item(properties, i);
        marker_offer_order(marker, field_string(field_get(property, "name")),
                           field_get(property, "value").value, count);
    }
    return add_outline(level, object, offset);
}

static bool read_group(struct level *level, struct field group, throng_vec2 offset);

static bool read_layer(struct level *level, struct field field, throng_vec2 offset) {
    throng_vec2 own = read_pixels(field, "offsetx", "offsety");
    const char *type = field_string(field_get(field, "type"));
    struct layer layer = {field_string_or(field_get(field, "name"), ""),
                          field,
                          {offset.x + own.x, offset.y + own.y},
                          strcmp(type, "tilelayer") == 0};
    if (strcmp(type, "group") == 0)
        return read_group(level, field, layer.offset);
    if (!layer.has_tiles && strcmp(type, "objectgroup") != 0)
        return document_ok(&level->document);
    struct field objects = field_get(field, "objects");
    int count = field_count_or_zero(objects, MAX_PLACES);
    bool read = level_add_layer(level, layer);
    for (int i = 0; read && i < count; i++)
        read = read_object(level, field_item(objects, i), layer.offset);
    return read;
}

static bool read_group(struct level *level, struct field group, throng_vec2 offset) {
    struct field layers = field_get(group, "layers");
    int count = field_count_or_zero(layers, MAX_LAYERS);
    for (int i = 0; i < count; i++)
        if (!read_layer(level, field_item(layers, i), offset))
            return false;
    return document_ok(&level->document);
}

static const char *orientation_of(struct field root) {
    return field_string_or(field_get(root, "orientation"), "orthogonal");
}

static bool read_layers(struct level *level) {
    struct field root = document_root(&level->document);
    const char *orientation = orientation_of(root);
    if (strcmp(orientation, "orthogonal") != 0 && strcmp(orientation, "isometric") != 0)
        return field_fail(field_get(root, "orientation"),
                          "a %.40s map has no square cells; only orthogonal and isometric ones are read",
                          orientation);
    return read_group(level, root, (throng_vec2){0, 0});
}

// A pass over chunks: it widens `bounds` round their tiles, and if there is a grid, copies them into it.
struct chunk_pass {
    struct bounds bounds;
    struct tile_grid *grid;
    int64_t decoded;
};

static void take_tile(struct chunk_pass *pass, int x, int y, int32_t tile) {
    struct bounds *bounds = &pass->bounds;
    bounds->left = x < bounds->left ? x : bounds->left;
    bounds->top = y < bounds->top ? y : bounds->top;
    bounds->right = x >= bounds->right ? x + 1 : bounds->right;
    bounds->bottom = y >= bounds->bottom ? y + 1 : bounds->bottom;
    if (pass->grid)
        pass->grid->tiles[(y - bounds->top) * pass->grid->width + x - bounds->left] = tile;
}

// A layer that is not in chunks is its own one chunk.
static bool pass_chunk(struct chunk_pass *pass, struct field layer, struct field chunk) {
    int left = field_int_or(field_get(chunk, "x"), -MAX_TILE_COORDINATE, MAX_TILE_COORDINATE, 0);
    int top = field_int_or(field_get(chunk, "y"), -MAX_TILE_COORDINATE, MAX_TILE_COORDINATE, 0);
    int width = field_int(field_get(chunk, "width"), 1, THRONG_MAX_MAP_SIDE);
    int count = width * field_int(field_get(chunk, "height"), 1, THRONG_MAX_MAP_SIDE);
    if ((pass->decoded += count) > MAX_CHUNKED_TILES)
        return field_fail(chunk, "the layers have more tiles than the limit of %d", MAX_CHUNKED_TILES);
    int32_t *tiles = allocate((size_t)count, sizeof *tiles);
    bool read = tiled_read_data(layer, field_get(chunk, "data"), tiles, count);
    for (int i = 0; read && i < count; i++)
        if (tiles[i] != 0)
            take_tile(pass, left + i % width, top + i / width, tiles[i]);
    free(tiles);
    return read;
}

static bool pass_layer(struct chunk_pass *pass, const struct layer *layer) {
    struct field chunks = field_get(layer->field, "chunks");
    if (layer->has_tiles && !field_present(chunks))
        return pass_chunk(pass, layer->field, layer->field);
    int count = layer->has_tiles ? field_count(chunks, 0, MAX_JSON_VALUES) : 0;
    for (int i = 0; i < count; i++)
        if (!pass_chunk(pass, layer->field, field_item(chunks, i)))
            return false;
    return document_ok(chunks.document);
}

// An infinite map reaches as far as the tiles of any layer, so that all its layers share one origin.
static bool find_bounds(const struct level *level, const struct layer *wanted, struct chunk_pass *pass) {
    struct field root = document_root(&level->document);
    pass->bounds.right = field_int(field_get(root, "width"), 0, THRONG_MAX_MAP_SIDE);
    pass->bounds.bottom = field_int(field_get(root, "height"), 0, THRONG_MAX_MAP_SIDE);
    for (int i = 0; i < level->layer_count && document_ok(&level->document); i++) {
        const struct layer *layer = &level->layers[i];
        if (layer == wanted || field_present(field_get(layer->field, "chunks")))
            pass_layer(pass, layer);
    }
    return document_ok(&level->document);
}

static bool read_tiles(const struct level *level, const struct layer *layer, struct tile_grid *grid) {
    struct field root = document_root(&level->document);
    grid->cell_size.x = field_float(field_get(root, "tilewidth"), 1.0f, MAX_PIXELS);
    grid->cell_size.y = field_float(field_get(root, "tileheight"), 1.0f, MAX_PIXELS);
    if (strcmp(orientation_of(root), "isometric") == 0) // its objects count both ways in tile heights
        grid->cell_size.x = grid->cell_size.y;
    struct chunk_pass survey = {.grid = NULL};
    if (!find_bounds(level, layer, &survey))
        return false;
    struct bounds bounds = survey.bounds;
    throng_vec2 offset = layer->has_tiles ? layer->offset : (throng_vec2){0, 0};
    grid->origin = (throng_vec2){offset.x + (float)bounds.left * grid->cell_size.x,
                                 offset.y + (float)bounds.top * grid->cell_size.y};
    return tile_grid_create(grid, root, bounds.right - bounds.left, bounds.bottom - bounds.top) &&
           pass_layer(&(struct chunk_pass){.bounds = bounds, .grid = grid}, layer);
}

const struct level_format TILED_FORMAT = {read_layers, read_tiles};
