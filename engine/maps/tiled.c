// Reads a Tiled map's layers, through their nested groups.
#include "engine/maps/tiled.h"

#include <stdio.h>
#include <string.h>

struct reader {
    struct level *level;
    struct projection projection;
};

static bool read_objects(const struct reader *reader, const struct layer *layer) {
    struct field objects = field_get(layer->field, "objects");
    int count = field_count_or_zero(objects, MAX_PLACES);
    for (int i = 0; i < count; i++) {
        struct tiled_object object =
            tiled_resolve_object(reader->level, field_item(objects, i), layer->palette);
        if (!tiled_add_marker(reader->level, &object, &reader->projection, layer->offset))
            return false;
    }
    return level_ok(reader->level);
}

static bool read_group(const struct reader *reader, const struct layer *group);

// A layer takes its offset and its properties from its groups.
static bool read_layer(const struct reader *reader, const struct layer *group, struct field field) {
    char path[MAX_LEVEL_NAME_BYTES + 1];
    struct layer layer = *group;
    layer.field = field;
    layer.name = field_string_or(field_get(field, "name"), "");
    layer.path = path;
    if (snprintf(path, sizeof path, "%s%s%s", group->path, group->path[0] ? "/" : "", layer.name) >
        MAX_LEVEL_NAME_BYTES)
        return field_fail(field, "its path is longer than the limit of %d bytes", MAX_LEVEL_NAME_BYTES);
    throng_vec2 offset =
        transform_point(reader->projection.from_screen, read_pixels(field, "offsetx", "offsety"));
    layer.offset = (throng_vec2){group->offset.x + offset.x, group->offset.y + offset.y};
    layer.ground =
        ground_over(tiled_read_ground(reader->level, field_get(field, "properties")), group->ground);
    const char *type = field_string(field_get(field, "type"));
    if (strcmp(type, "group") == 0)
        return read_group(reader, &layer);
    layer.kind = strcmp(type, "tilelayer") == 0     ? LAYER_TILES
                 : strcmp(type, "objectgroup") == 0 ? LAYER_MARKERS
                                                    : LAYER_UNREAD;
    return level_add_layer(reader->level, layer) &&
           (layer.kind != LAYER_MARKERS || read_objects(reader, &layer));
}

static bool read_group(const struct reader *reader, const struct layer *group) {
    struct field layers = field_get(group->field, "layers");
    int count = field_count_or_zero(layers, MAX_LAYERS);
    for (int i = 0; i < count; i++)
        if (!read_layer(reader, group, field_item(layers, i)))
            return false;
    return level_ok(reader->level);
}

static bool read_orientation(struct level *level) {
    struct field field = field_get(level->root, "orientation");
    const char *orientation = field_string_or(field, "orthogonal");
    level->is_isometric = strcmp(orientation, "isometric") == 0;
    return level->is_isometric || strcmp(orientation, "orthogonal") == 0 ||
           field_fail(field, "a %.40s map has no square cells; only orthogonal and isometric ones are read",
                      orientation);
}

static bool read_layers(struct level *level) {
    if (!read_orientation(level))
        return false;
    struct layer all = {.path = "", .field = level->root};
    all.cell_size.x = field_float(field_get(level->root, "tilewidth"), 1.0f, MAX_PIXELS);
    all.cell_size.y = field_float(field_get(level->root, "tileheight"), 1.0f, MAX_PIXELS);
    struct reader reader = {level, tiled_projection(level->is_isometric, all.cell_size)};
    if (level->is_isometric)
        all.cell_size.x = all.cell_size.y;
    all.palette = tiled_read_palette(level, field_get(level->root, "tilesets"));
    return level_ok(level) && read_group(&reader, &all) && tiled_find_bounds(level);
}

const struct level_format TILED_FORMAT = {read_layers, tiled_read_tiles};
