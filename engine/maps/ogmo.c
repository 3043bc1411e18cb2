// Reads the levels of Ogmo Editor 3: tile layers by number or by place in the tileset, grid layers, each
// flat or in rows, and entities with their nodes. Decals are only pictures, and are passed over.
#include "engine/maps/level.h"

#include <string.h>

static int32_t numbered_tile(struct field field) {
    return field_int(field, -1, LETTER_TILES - 1);
}

static int32_t placed_tile(struct field field) {
    if (field_count(field, 1, 2) < 2 || json_number_value(field_item(field, 0).value) < 0)
        return field_int(field_item(field, 0), -1, -1);
    int x = field_int(field_item(field, 0), 0, TILESET_SIDE - 1);
    return PLACED_TILES + x + field_int(field_item(field, 1), 0, TILESET_SIDE - 1) * TILESET_SIDE;
}

static int32_t grid_tile(struct field field) {
    if (json_is_number(field.value))
        return field_int(field, 0, LETTER_TILES - 1);
    const char *text = field_string(field);
    int64_t number;
    if (parse_integer(text, 0, LETTER_TILES - 1, &number))
        return (int32_t)number;
    if (strlen(text) != 1)
        field_fail(field, "expected a digit or a letter, not \"%.40s\"", text);
    return LETTER_TILES + (unsigned char)text[0];
}

static const struct tile_form {
    const char *key;
    int32_t (*read)(struct field field);
    bool in_rows;
    int32_t empty;
} TILE_FORMS[] = {
    {"data", numbered_tile, false, -1},     {"data2D", numbered_tile, true, -1},
    {"dataCoords", placed_tile, false, -1}, {"dataCoords2D", placed_tile, true, -1},
    {"grid", grid_tile, false, 0},          {"grid2D", grid_tile, true, 0},
};

static const struct tile_form *form_of(struct field layer) {
    for (int i = 0; i < LENGTH_OF(TILE_FORMS); i++)
        if (field_present(field_get(layer, TILE_FORMS[i].key)))
            return &TILE_FORMS[i];
    return NULL;
}

static throng_vec2 cell_size_of(struct field layer) {
    throng_vec2 size;
    size.x = field_float(field_get(layer, "gridCellWidth"), 1.0f, MAX_PIXELS);
    size.y = field_float(field_get(layer, "gridCellHeight"), 1.0f, MAX_PIXELS);
    return size;
}

static void read_run(const struct tile_form *form, struct field run, int32_t *tiles, int count) {
    // After a level is resized, the editor leaves rows of other lengths. Their missing cells are empty.
    int given = form->in_rows ? field_count(run, 0, MAX_JSON_VALUES) : field_count(run, count, count);
    for (int i = 0; i < count && i < given && document_ok(run.document); i++)
        tiles[i] = form->read(field_item(run, i));
}

// Where the level ends part of the way across a cell, the editor counts that cell twice in the header.
static int count_cells(struct field stated, struct field level_side, float offset, float cell_side) {
    int count = field_int(stated, 1, THRONG_MAX_MAP_SIDE + 1);
    double cells = (json_number_value(level_side.value) - offset) / cell_side;
    return cells > 0 && cells != ceil(cells) && count == ceil(cells) + 1 ? count - 1 : count;
}

static bool read_tiles(const struct level *level, const struct layer *layer, struct tile_grid *grid) {
    const struct tile_form *form = form_of(layer->field);
    grid->empty = form ? form->empty : 0;
    grid->grid.origin = layer->offset;
    grid->grid.cell_size = layer->cell_size;
    int width = count_cells(field_get(layer->field, "gridCellsX"), field_get(level->root, "width"),
                            layer->offset.x, layer->cell_size.x);
    int height = count_cells(field_get(layer->field, "gridCellsY"), field_get(level->root, "height"),
                             layer->offset.y, layer->cell_size.y);
    if (!tile_grid_create(grid, layer->field, width, height) || !form)
        return level_ok(level);
    struct field data = field_get(layer->field, form->key);
    if (!form->in_rows)
        read_run(form, data, grid->tiles, width * height);
    else if (field_count(data, height, height) > 0)
        for (int y = 0; y < height; y++)
            read_run(form, field_item(data, y), &grid->tiles[y * width], width);
    return level_ok(level);
}

// Each node is where the entity would stand; `to_centre` leads from there to its middle.
static bool read_nodes(struct level *level, struct field entity, const char *name, throng_vec2 to_centre) {
    struct field nodes = field_get(entity, "nodes");
    int count = field_count_or_zero(nodes, MAX_OUTLINE_POINTS);
    struct marker *line = count > 0 ? level_add_marker(level, entity, name, "") : NULL;
    if (!line)
        return level_ok(level);
    line->outline.is_line = true;
    line->is_place = false;
    for (int i = 0; i < count; i++) {
        throng_vec2 node = read_pixels(field_item(nodes, i), "x", "y");
        if (!level_add_point(level, entity, &line->outline,
                             (throng_vec2){node.x + to_centre.x, node.y + to_centre.y}))
            return false;
    }
    return true;
}

// Only the project says whether angles are saved in radians or degrees, and a level does not name its
// project. But the editor snaps to round numbers of degrees, which are never round in radians.
static double radians_of(float angle) {
    const double steps_in_a_degree = 16, two_turns = 4 * PI;
    double steps = angle * steps_in_a_degree;
    return steps == floor(steps) || fabsf(angle) > two_turns ? angle * DEGREE : angle;
}

// A level gives the size only of entities that can be resized; the rest are taken to fill a cell.
static bool read_entity(struct level *level, struct field entity, throng_vec2 cell_size) {
    const char *name = field_string(field_get(entity, "name")), *key;
    struct marker *marker = level_add_marker(level, entity, name, "");
    if (!marker)
        return false;
    json_t *values = field_get(entity, "values").value, *value;
    json_object_foreach(values, key, value) {
        marker_offer_order(marker, key, value, json_object_size(values));
    }
    throng_vec2 at = read_pixels(entity, "x", "y"), origin = read_pixels(entity, "originX", "originY"), size;
    size.x = field_float_or(field_get(entity, "width"), 0.0f, MAX_PIXELS, cell_size.x);
    size.y = field_float_or(field_get(entity, "height"), 0.0f, MAX_PIXELS, cell_size.y);
    double angle = radians_of(field_float_or(field_get(entity, "rotation"), -MAX_PIXELS, MAX_PIXELS, 0.0f));
    struct transform turned = transform_then(translation(-origin.x, -origin.y), rotation(angle));
    return level_add_box(level, entity, &marker->outline, transform_then(turned, translation(at.x, at.y)),
                         size) &&
           read_nodes(level, entity, name, transform_point(turned, (throng_vec2){size.x / 2, size.y / 2}));
}

static bool read_layer(struct level *level, struct field field) {
    struct field entities = field_get(field, "entities");
    struct layer layer = {.name = field_string(field_get(field, "name")), .field = field};
    layer.kind = form_of(field) ? LAYER_TILES : field_present(entities) ? LAYER_MARKERS : LAYER_UNREAD;
    layer.offset = read_pixels(field, "offsetX", "offsetY");
    if (layer.kind != LAYER_UNREAD)
        layer.cell_size = cell_size_of(field);
    int count = field_count_or_zero(entities, MAX_PLACES);
    bool read = level_add_layer(level, layer);
    for (int i = 0; read && i < count; i++)
        read = read_entity(level, field_item(entities, i), layer.cell_size);
    return read;
}

static bool read_layers(struct level *level) {
    struct field layers = field_get(level->root, "layers");
    int count = field_count(layers, 1, MAX_LAYERS);
    for (int i = 0; i < count; i++)
        if (!read_layer(level, field_item(layers, i)))
            return false;
    return count > 0;
}

const struct level_format OGMO_FORMAT = {read_layers, read_tiles};
