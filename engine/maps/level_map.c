// Makes a map from an editor's level: its grid, costs, surfaces and walls, then its checkpoints and places.
#include "engine/maps/level_map.h"

#include <string.h>

// A wall layer comes before the rest, and tiles before markers. Then the finest grid wins, since it loses no
// wall of the others, and then the one that is shifted least.
static bool makes_better_grid(const struct layer *a, bool a_has_walls, const struct layer *b,
                              bool b_has_walls) {
    if (a_has_walls != b_has_walls)
        return a_has_walls;
    if (a->kind != b->kind)
        return a->kind == LAYER_TILES;
    float a_area = a->cell_size.x * a->cell_size.y, b_area = b->cell_size.x * b->cell_size.y;
    if (a_area != b_area)
        return a_area < b_area;
    return fabsf(a->offset.x) + fabsf(a->offset.y) < fabsf(b->offset.x) + fabsf(b->offset.y);
}

// The layer whose grid becomes the map's cells, or null if none can be read.
static const struct layer *grid_layer(const struct level *level, const struct layer_set *walls) {
    int best = -1;
    for (int i = 0; i < level->layer_count; i++)
        if (level->layers[i].kind != LAYER_UNREAD &&
            (best < 0 ||
             makes_better_grid(&level->layers[i], walls->has[i], &level->layers[best], walls->has[best])))
            best = i;
    return best < 0 ? NULL : &level->layers[best];
}

static bool create_canvas(const struct level *level, const struct layer *layer, struct map *map,
                          struct canvas *canvas) {
    struct tile_grid grid = {0};
    bool created = level->format->read_tiles(level, layer, &grid) &&
                   map_create_for(map, level->source, grid.grid.width, grid.grid.height);
    *canvas = (struct canvas){grid.grid, map->costs, 0};
    tile_grid_free(&grid);
    return created;
}

// Classes come after all the names, so that "coin[2]" counts first those that have no other name.
static void add_places(const struct level *level, const struct grid *grid, struct map *map) {
    for (int by_class = 0; by_class <= 1; by_class++)
        for (int i = 0; i < level->markers.count; i++) {
            const struct marker *marker = &level->markers.items[i];
            const char *name = by_class ? marker->class_name : marker->name;
            if (marker->is_place && name[0] && !(by_class && strcmp(name, marker->name) == 0))
                map_add_place(map, name, marker_area(level, marker, grid));
        }
}

static bool make_map(struct level *level, struct map *map) {
    struct layer_set walls = {0};
    if (!grid_layer(level, &walls))
        return field_fail(level->root, "the level has no layer of %s",
                          level->format == &LDTK_FORMAT ? "IntGrid values or entities" : "tiles or objects");
    struct canvas canvas;
    if (!choose_wall_layers(level, &walls) ||
        !create_canvas(level, grid_layer(level, &walls), map, &canvas) || !paint_costs(&canvas, level) ||
        !paint_surfaces(map, &canvas.grid, level) || !paint_walls(&canvas, level, &walls) ||
        !read_checkpoints(level, &canvas.grid, map))
        return false;
    add_places(level, &canvas.grid, map);
    return true;
}

static bool has(struct field root, const char *key) {
    return json_object_get(root.value, key) != NULL;
}

static bool has_type(struct field root, const char *type) {
    const char *own = json_string_value(json_object_get(root.value, "type"));
    return own && strcmp(own, type) == 0;
}

static const struct level_format *format_of(struct field root) {
    if (has(root, "layerInstances") ||
        (has(root, "levels") && (has(root, "defs") || has(root, "jsonVersion"))))
        return &LDTK_FORMAT;
    if (!has(root, "layers") || has(root, "levelPaths"))
        return NULL;
    if (has(root, "tilewidth") || has_type(root, "map"))
        return &TILED_FORMAT;
    const json_t *first = json_array_get(json_object_get(root.value, "layers"), 0);
    bool is_ogmo =
        has(root, "ogmoVersion") || json_object_get(first, "_eid") || json_object_get(first, "gridCellWidth");
    return is_ogmo ? &OGMO_FORMAT : NULL;
}

static const char *what_else(struct field root) {
    if (has(root, "levelPaths"))
        return "this is an Ogmo project; give one of its levels, which end in .json";
    if (has_type(root, "tileset") || has(root, "tilecount"))
        return "this is a Tiled tileset; give a map that uses it";
    if (has_type(root, "template"))
        return "this is a Tiled template; give a map that uses it";
    if (has_type(root, "world") || has(root, "automappingRulesFile"))
        return "this is a Tiled world or project; give one of its maps";
    if (has(root, "customFields") && has(root, "uniqueIdentifer"))
        return "this is from LDtk's simple export; give the project, which ends in .ldtk";
    return "not a level from Tiled, LDtk or Ogmo 3, which are the editors whose files are read";
}

static bool choose_format(struct level *level) {
    level->format = format_of(level->root);
    if (!level->format)
        return input_fail(level->source->error, level->source->name, 0, "%s", what_else(level->root));
    return !level->source->options.level || level->format == &LDTK_FORMAT ||
           input_fail(level->source->error, level->source->name, 0,
                      "only an LDtk project has a level to choose");
}

bool level_read(struct map *map, const struct map_source *source) {
    struct level *level = allocate(1, sizeof *level);
    level->source = source;
    level->root = level_files_begin(&level->files, source);
    bool read = field_present(level->root) && choose_format(level) && level->format->read_layers(level) &&
                make_map(level, map);
    level_free(level);
    free(level);
    return read;
}
