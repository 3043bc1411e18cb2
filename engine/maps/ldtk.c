// Reads one level of an LDtk project: its IntGrid layers, and its entities with their points. Layers of tiles
// are only pictures, and are passed over.
#include "engine/maps/level.h"

#include <string.h>

enum {
    MAX_LEVELS = 65536,
    MAX_FIELDS = 1024, // of one entity
};

// LDtk writes null for what is not set.
static struct field member(struct field object, const char *key) {
    struct field field = field_get(object, key);
    field.value = json_is_null(field.value) ? NULL : field.value;
    return field;
}

struct level_entry {
    struct field field;
    const char *world, *name;
};

struct catalogue {
    LIST(struct level_entry) entries;
};

static void list_world(struct catalogue *catalogue, struct field world, const char *name) {
    struct field levels = member(world, "levels");
    int count = field_count_or_zero(levels, MAX_LEVELS);
    for (int i = 0; i < count && document_ok(world.document); i++) {
        struct field level = field_item(levels, i);
        list_push(&catalogue->entries,
                  (struct level_entry){level, name, field_string(member(level, "identifier"))});
    }
}

// A level's own file stands for a project of one.
static struct catalogue list_levels(struct field root) {
    struct catalogue catalogue = {0};
    if (json_object_get(root.value, "layerInstances"))
        list_push(&catalogue.entries,
                  (struct level_entry){root, "", field_string(member(root, "identifier"))});
    list_world(&catalogue, root, "");
    struct field worlds = member(root, "worlds");
    int count = field_count_or_zero(worlds, MAX_LEVELS);
    for (int i = 0; i < count; i++)
        list_world(&catalogue, field_item(worlds, i),
                   field_string(member(field_item(worlds, i), "identifier")));
    return catalogue;
}

static bool is_called(const struct level_entry *entry, const char *wanted) {
    size_t length = strlen(entry->world);
    bool has_world = length > 0 && strncmp(wanted, entry->world, length) == 0 && wanted[length] == '/';
    return strcmp(has_world ? wanted + length + 1 : wanted, entry->name) == 0;
}

// Lists the levels that are called `wanted`, or all.
static void explain_levels(struct input_error *error, const struct catalogue *catalogue, const char *wanted) {
    const int most = 100; // more than a message holds
    for (int i = 0, listed = 0; i < catalogue->entries.count && listed < most; i++) {
        const struct level_entry *entry = &catalogue->entries.items[i];
        if (!wanted || is_called(entry, wanted))
            input_explain(error, "%s\"%s%s%s\"", listed++ == 0 ? "; the choices are " : ", ", entry->world,
                          entry->world[0] ? "/" : "", entry->name);
    }
}

static const struct level_entry *find_level(const struct level *level, const struct catalogue *catalogue,
                                            const char *wanted) {
    const struct level_entry *found = NULL;
    int matches = 0;
    for (int i = 0; i < catalogue->entries.count; i++)
        if (is_called(&catalogue->entries.items[i], wanted)) {
            found = &catalogue->entries.items[i];
            matches++;
        }
    if (matches == 1)
        return found;
    if (matches == 0)
        field_fail(level->root, "there is no level \"%s\"", wanted);
    else
        field_fail(level->root, "%d levels are called \"%s\"", matches, wanted);
    explain_levels(level->source->error, catalogue, matches > 0 ? wanted : NULL);
    return NULL;
}

static const struct level_entry *choose_level(struct level *level, const struct catalogue *catalogue) {
    if (!level_ok(level) || catalogue->entries.count == 0) {
        field_fail(level->root, "the project has no levels");
        return NULL;
    }
    if (level->source->options.level)
        return find_level(level, catalogue, level->source->options.level);
    if (catalogue->entries.count > 1) {
        struct input_error choices = {0};
        explain_levels(&choices, catalogue, NULL);
        level_warn(&level->files, level->root,
                   "the first of %d levels is read; name one with --level or a scenario's \"level\"%s",
                   catalogue->entries.count, choices.message);
    }
    return &catalogue->entries.items[0];
}

// Goes from the project's entry for a level to the level's own file, if it has one.
static bool follow_entry(struct level *level) {
    while (!field_present(member(level->root, "layerInstances"))) {
        struct field reference = member(level->root, "externalRelPath");
        if (!field_present(reference))
            return field_fail(level->root, "the level has neither \"layerInstances\" nor a file of its own");
        struct level_file *file = level_files_open(&level->files, reference, "level");
        if (!file || !file->document.root)
            return file && field_fail(reference, "%s", file->fault.message);
        file->is_in_use = true;
        level->root = document_root(&file->document);
    }
    return level_ok(level);
}

static struct field find_values(struct field project, struct field layer) {
    struct field definitions = member(member(project, "defs"), "layers");
    double uid = json_number_value(member(layer, "layerDefUid").value);
    int count = field_count_or_zero(definitions, MAX_LAYERS);
    for (int i = 0; i < count; i++)
        if (json_number_value(member(field_item(definitions, i), "uid").value) == uid)
            return member(field_item(definitions, i), "intGridValues");
    return (struct field){.document = project.document};
}

// LDtk has no way to say what a value means but its name.
static struct palette read_values(struct level *level, struct field values) {
    struct tileset *tileset = level_add_tileset(level);
    int count = field_count_or_zero(values, UINT16_MAX);
    for (int i = 0; i < count; i++) {
        struct field value = field_item(values, i);
        struct tile_def def = {.id = field_int_or(member(value, "value"), 1, LETTER_TILES - 1, i + 1)};
        def.name = field_string_or(member(value, "identifier"), "");
        tileset->goes_by_names |= is_wall_name(def.name);
        list_push(&tileset->tiles, def);
    }
    for (int i = 0; i < count && tileset->goes_by_names; i++) {
        struct tile_def *def = &tileset->tiles.items[i];
        def->ground.collision = is_wall_name(def->name) ? COLLISION_SOLID : COLLISION_OPEN;
    }
    tileset_sort(tileset);
    struct tileset_use *use = pool_allocate(&level->pool, 1, sizeof *use);
    use->tileset = tileset;
    return (struct palette){use, 1};
}

static throng_vec2 read_pair(struct field pair) {
    throng_vec2 value = {0, 0};
    if (field_count(pair, 2, 2) == 2) {
        value.x = field_float(field_item(pair, 0), -MAX_PIXELS, MAX_PIXELS);
        value.y = field_float(field_item(pair, 1), -MAX_PIXELS, MAX_PIXELS);
    }
    return value;
}

// A field that is a list of points is a way that leads on from the entity. They count in the layer's cells.
static bool read_way(struct level *level, const struct layer *layer, struct field points, const char *name) {
    const struct grid grid = {.origin = layer->offset, .cell_size = layer->cell_size};
    const int most = THRONG_MAX_MAP_SIDE;
    struct marker *line = NULL;
    for (int i = 0; i < (int)json_array_size(points.value) && level_ok(level); i++) {
        struct field point = field_item(points, i);
        if (json_is_null(point.value))
            continue;
        if (!line && !(line = level_add_marker(level, point, name, "")))
            return false;
        line->is_place = false;
        line->outline.is_line = true;
        int x = field_int(member(point, "cx"), -most, most), y = field_int(member(point, "cy"), -most, most);
        level_add_point(level, point, &line->outline, centre_of_cell(&grid, x, y));
    }
    return level_ok(level);
}

static bool read_fields(struct level *level, const struct layer *layer, struct marker *marker) {
    struct field fields = member(marker->field, "fieldInstances"), way = {.document = fields.document};
    int count = field_count_or_zero(fields, MAX_FIELDS);
    for (int i = 0; i < count; i++) {
        struct field field = field_item(fields, i), value = member(field, "__value");
        marker_offer_order(marker, field_string(member(field, "__identifier")), value.value, (size_t)count);
        if (!field_present(way) && strcmp(field_string_or(member(field, "__type"), ""), "Array<Point>") == 0)
            way = value;
    }
    return read_way(level, layer, way, marker->name);
}

// Before version 0.8, entities had no size or pivot of their own.
static bool read_entity(struct level *level, const struct layer *layer, struct field entity) {
    struct marker *marker = level_add_marker(level, entity, field_string(member(entity, "__identifier")), "");
    if (!marker)
        return false;
    throng_vec2 at = read_pair(member(entity, "px")), pivot = {0, 0}, size;
    if (field_present(member(entity, "__pivot")))
        pivot = read_pair(member(entity, "__pivot"));
    size.x = field_float_or(member(entity, "width"), 0.0f, MAX_PIXELS, layer->cell_size.x);
    size.y = field_float_or(member(entity, "height"), 0.0f, MAX_PIXELS, layer->cell_size.y);
    struct transform frame =
        translation(layer->offset.x + at.x - pivot.x * size.x, layer->offset.y + at.y - pivot.y * size.y);
    return level_add_box(level, entity, &marker->outline, frame, size) && read_fields(level, layer, marker);
}

static bool read_layer(struct level *level, struct field project, struct field field) {
    const char *type = field_string(member(field, "__type"));
    struct layer layer = {.name = field_string(member(field, "__identifier")), .field = field};
    layer.kind = strcmp(type, "IntGrid") == 0    ? LAYER_TILES
                 : strcmp(type, "Entities") == 0 ? LAYER_MARKERS
                                                 : LAYER_UNREAD;
    layer.offset = read_pixels(field, "__pxTotalOffsetX", "__pxTotalOffsetY");
    layer.cell_size.x = layer.cell_size.y = field_float(member(field, "__gridSize"), 1.0f, MAX_PIXELS);
    if (layer.kind == LAYER_TILES)
        layer.palette = read_values(level, find_values(project, field));
    struct field entities = member(field, "entityInstances");
    int count = layer.kind == LAYER_MARKERS ? field_count_or_zero(entities, MAX_PLACES) : 0;
    bool read = level_add_layer(level, layer);
    for (int i = 0; read && i < count; i++)
        read = read_entity(level, &layer, field_item(entities, i));
    return read;
}

static bool check_tile_count(const struct level *level) {
    double tiles = 0;
    for (int i = 0; i < level->layer_count; i++) {
        const struct layer *layer = &level->layers[i];
        throng_vec2 size = read_pixels(layer->field, "__cWid", "__cHei");
        tiles += layer->kind == LAYER_TILES ? fabs((double)size.x * size.y) : 0;
    }
    return level_allows_tiles(level, tiles);
}

static bool read_layers(struct level *level) {
    struct field project = level->root;
    struct catalogue catalogue = list_levels(project);
    const struct level_entry *entry = choose_level(level, &catalogue);
    if (entry)
        level->root = entry->field;
    free(catalogue.entries.items);
    if (!level_ok(level) || !follow_entry(level))
        return false;
    struct field layers = member(level->root, "layerInstances");
    int count = field_count(layers, 0, MAX_LAYERS);
    for (int i = 0; i < count; i++)
        if (!read_layer(level, project, field_item(layers, i)))
            return false;
    return check_tile_count(level);
}

// Before version 0.8, only the cells with a value were listed, and values counted from 0.
static void read_listed_cells(struct field cells, int32_t *tiles, int tile_count) {
    int count = field_count(cells, 0, tile_count);
    for (int i = 0; i < count; i++) {
        int cell = field_int(member(field_item(cells, i), "coordId"), 0, tile_count - 1);
        tiles[cell] = field_int(member(field_item(cells, i), "v"), -1, LETTER_TILES - 2) + 1;
    }
}

static bool read_tiles(const struct level *level, const struct layer *layer, struct tile_grid *grid) {
    int width = field_int(member(layer->field, "__cWid"), 1, THRONG_MAX_MAP_SIDE);
    int height = field_int(member(layer->field, "__cHei"), 1, THRONG_MAX_MAP_SIDE);
    grid->grid.origin = layer->offset;
    grid->grid.cell_size = layer->cell_size;
    if (!tile_grid_create(grid, layer->field, width, height) || layer->kind != LAYER_TILES)
        return level_ok(level);
    struct field values = member(layer->field, "intGridCsv"), listed = member(layer->field, "intGrid");
    if (!field_present(values) && field_present(listed))
        read_listed_cells(listed, grid->tiles, width * height);
    else if (field_count(values, width * height, width * height) > 0)
        for (int cell = 0; cell < width * height; cell++)
            grid->tiles[cell] = field_int(field_item(values, cell), 0, LETTER_TILES - 1);
    return level_ok(level);
}

const struct level_format LDTK_FORMAT = {read_layers, read_tiles};
