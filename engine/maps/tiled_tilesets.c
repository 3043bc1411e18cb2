// Tiled's tilesets and templates, in the map or in files of their own. Each may refer to the other: a
// template to its tile, and a tile's collision shape to a template.
#include "engine/maps/tiled.h"

#include <string.h>

enum {
    MAX_TILESETS = 4096
};

static const char *const ALIGNMENTS[] = {"unspecified", "topleft",     "top",   "topright",
                                         "left",        "center",      "right", "bottomleft",
                                         "bottom",      "bottomright", NULL};

static bool says(struct field owner, const char *key, const char *value) {
    return strcmp(field_string_or(field_get(owner, key), ""), value) == 0;
}

// The box round all of a tile's shapes.
static throng_area box_round_shapes(const struct level *level, const struct tile_def *tile) {
    const struct grid pixels = {.cell_size = {1, 1}};
    throng_vec2 corners[4];
    throng_area box = {0};
    for (int i = 0; i < tile->shapes.count; i++) {
        struct outline shape = tile->shapes.items[i];
        throng_area own = box_in_cells(&pixels, &level->points.items[shape.first_point], shape.point_count);
        corners[0] = (throng_vec2){own.x, own.y};
        corners[1] = (throng_vec2){own.x + own.width, own.y + own.height};
        corners[2] = (throng_vec2){box.x, box.y};
        corners[3] = (throng_vec2){box.x + box.width, box.y + box.height};
        box = box_in_cells(&pixels, corners, i == 0 ? 2 : 4);
    }
    return box;
}

// A tileset with an isometric grid has its shapes on one cell of that grid, at the foot of the image.
static void read_shapes(struct level *level, struct field objects, struct field grid, struct tile_def *tile) {
    throng_vec2 cell = read_pixels(grid, "width", "height");
    bool is_isometric = says(grid, "orientation", "isometric") && cell.x >= 1 && cell.y >= 1;
    struct projection projection = tiled_projection(is_isometric, cell);
    struct transform to_image = projection.to_screen;
    if (is_isometric)
        to_image = transform_then(to_image, translation(cell.x / 2, tile->size.y - cell.y));
    int count = field_count_or_zero(objects, MAX_PLACES);
    for (int i = 0; i < count && level_ok(level); i++) {
        struct tiled_object object = tiled_resolve_object(level, field_item(objects, i), (struct palette){0});
        if (object.template.missing_path)
            field_fail(object.own, "this collision shape needs the template %s",
                       object.template.missing_path);
        tiled_add_shape(level, &object, &projection, to_image, tile);
    }
    tile->shape_box = box_round_shapes(level, tile);
}

// A tile of a collection has its own image, or a part of it.
static throng_vec2 size_of_tile(struct field tile, const struct tileset *tileset) {
    throng_vec2 part = read_pixels(tile, "width", "height"),
                image = read_pixels(tile, "imagewidth", "imageheight");
    return part.x > 0 && part.y > 0 ? part : image.x > 0 && image.y > 0 ? image : tileset->tile_size;
}

static void read_tile(struct level *level, struct field owner, struct tileset *tileset, int32_t id,
                      struct field field, struct field properties) {
    struct tile_def tile = {id, tiled_class_of(field), tiled_read_ground(level, properties),
                            .size = size_of_tile(field, tileset)};
    read_shapes(level, field_get(field_get(field, "objectgroup"), "objects"), field_get(owner, "grid"),
                &tile);
    if (tile.shapes.count > 0 && tile.ground.collision == COLLISION_UNSTATED)
        tile.ground.collision = COLLISION_SOLID;
    list_push(&tileset->tiles, tile);
}

// Before version 1.2, "tiles" and "tileproperties" were objects with the ids as keys. This reads the tiles
// that `listed` has and `done` has not.
static void read_keyed_tiles(struct level *level, struct field owner, struct tileset *tileset, json_t *listed,
                             const json_t *done) {
    const char *key;
    json_t *value;
    json_object_foreach(listed, key, value) {
        int64_t id;
        if (level_ok(level) && !json_object_get(done, key) && parse_integer(key, 0, GID_NUMBER_MASK, &id))
            read_tile(level, owner, tileset, (int32_t)id, field_get(field_get(owner, "tiles"), key),
                      field_get(field_get(owner, "tileproperties"), key));
    }
}

static void read_tiles(struct level *level, struct field owner, struct tileset *tileset) {
    struct field tiles = field_get(owner, "tiles");
    for (int i = 0; i < (int)json_array_size(tiles.value) && level_ok(level); i++) {
        struct field tile = field_item(tiles, i);
        read_tile(level, owner, tileset, field_int(field_get(tile, "id"), 0, GID_NUMBER_MASK), tile,
                  field_get(tile, "properties"));
    }
    if (!json_is_array(tiles.value)) {
        read_keyed_tiles(level, owner, tileset, tiles.value, NULL);
        read_keyed_tiles(level, owner, tileset, field_get(owner, "tileproperties").value, tiles.value);
    }
    tileset_sort(tileset);
}

// Gives what `read` makes of a file's root. If the file cannot be read, the root is not present.
static const void *read_linked(struct level *level, struct field reference, const char *kind,
                               const void *(*read)(struct level *level, struct field root,
                                                   const char *path)) {
    struct level_file *file = level_files_open(&level->files, reference, kind);
    if (!file || file->content)
        return file ? file->content : NULL;
    struct field root = {.document = reference.document};
    if (file->document.root)
        root = document_root(&file->document);
    else
        level_warn(&level->files, reference, "the %s is passed over: %s", kind, file->fault.message);
    const char *type = field_string_or(field_get(root, "type"), kind);
    if (strcmp(type, kind) != 0)
        field_fail(reference, "%s has the type \"%.40s\", not \"%s\"", file->path, type, kind);
    file->is_in_use = true;
    file->content = level_ok(level) ? read(level, root, file->path) : NULL;
    file->is_in_use = false;
    return file->content;
}

// Null on failure.
static const void *read_tileset(struct level *level, struct field field, const char *path) {
    if (field_present(field_get(field, "source")))
        return read_linked(level, field_get(field, "source"), "tileset", read_tileset);
    struct tileset *tileset = level_add_tileset(level);
    tileset->missing_path = field_present(field) ? NULL : path;
    int count = field_int_or(field_get(field, "tilecount"), -1, INT32_MAX, 0);
    if (count > 0) // old versions leave it out, or give 0 if the image was missing
        tileset->tile_count = count;
    tileset->tile_size = read_pixels(field, "tilewidth", "tileheight");
    tileset->offset = read_pixels(field_get(field, "tileoffset"), "x", "y");
    tileset->alignment = field_choice_or(field_get(field, "objectalignment"), ALIGNMENTS, 0);
    tileset->fills_cell = says(field, "tilerendersize", "grid");
    tileset->keeps_aspect = says(field, "fillmode", "preserve-aspect-fit");
    read_tiles(level, field, tileset);
    return level_ok(level) ? tileset : NULL;
}

static struct tileset_use read_use(struct level *level, struct field field) {
    int32_t first_tile = field_int_or(field_get(field, "firstgid"), 1, GID_NUMBER_MASK, 1);
    return (struct tileset_use){first_tile, read_tileset(level, field, NULL)};
}

static int compare_uses(const void *first, const void *second) {
    const struct tileset_use *a = first, *b = second;
    return a->first_tile - b->first_tile;
}

struct palette tiled_read_palette(struct level *level, struct field tilesets) {
    int count = field_count_or_zero(tilesets, MAX_TILESETS);
    struct tileset_use *uses = pool_allocate(&level->pool, count, sizeof *uses);
    for (int i = 0; i < count && level_ok(level); i++)
        uses[i] = read_use(level, field_item(tilesets, i));
    qsort(uses, (size_t)count, sizeof *uses, compare_uses);
    return (struct palette){uses, level_ok(level) ? count : 0};
}

static const void *read_template(struct level *level, struct field root, const char *path) {
    struct tiled_template *template = pool_allocate(&level->pool, 1, sizeof *template);
    template->object = field_get(root, "object");
    template->missing_path = field_present(root) ? NULL : path;
    if (template->missing_path || !field_require_object(template->object))
        return template;
    struct field nested = field_get(template->object, "template");
    if (field_present(nested) &&
        read_linked(level, nested, "template", read_template)) // to name a ring as such
        field_fail(nested, "a template cannot have a template of its own");
    if (field_present(field_get(root, "tileset"))) {
        struct tileset_use *use = pool_allocate(&level->pool, 1, sizeof *use);
        *use = read_use(level, field_get(root, "tileset"));
        template->palette = (struct palette){use, use->tileset != NULL};
    }
    return template;
}

struct tiled_object tiled_resolve_object(struct level *level, struct field object, struct palette palette) {
    struct field reference = field_get(object, "template");
    const struct tiled_template none = {.object = {.document = object.document}}, *template = NULL;
    if (field_string_or(reference, "")[0])
        template = read_linked(level, reference, "template", read_template);
    return (struct tiled_object){object, palette, template ? *template : none};
}
