// Paints the walls of the chosen layers. The user's list of tiles comes first, then what the tiles state.
// Failing both, a layer with one kind of tile has walls of that; any other guess is left to the user.
#include "engine/maps/level_map.h"

struct survey survey_tiles(const struct layer *layer, const struct tile_grid *grid) {
    struct survey survey = {0};
    for (int cell = 0; cell < grid->grid.width * grid->grid.height; cell++) {
        if (grid->tiles[cell] == grid->empty || (cell > 0 && grid->tiles[cell] == grid->tiles[cell - 1]))
            continue;
        struct tile tile = palette_find(layer->palette, grid->tiles[cell]);
        struct ground ground = ground_of_tile(tile);
        survey.has_solid |= ground.collision == COLLISION_SOLID;
        survey.is_described |= ground.collision != COLLISION_UNSTATED || ground.has_cost || ground.surface;
        if (!tile.tileset)
            survey.stray = tile.number;
        else if (tile.tileset->missing_path)
            survey.missing_tileset = tile.tileset->missing_path;
        else if (tile.tileset->goes_by_names && ground.collision == COLLISION_OPEN)
            survey.left = tile.def;
    }
    return survey;
}

bool refuse_missing_tileset(const struct layer *layer, const char *path) {
    return field_fail(layer->field,
                      "the walls of layer \"%s\" depend on the tileset %s; put it there, or name them with "
                      "--layer and --wall-tiles",
                      layer->path, path);
}

struct stated_walls {
    const struct level *level;
    int32_t empty;
    struct ground otherwise;
};

static int wall_if_solid(const struct brush *brush, struct tile tile) {
    const struct stated_walls *walls = brush->context;
    bool is_solid = ground_over(ground_of_tile(tile), walls->otherwise).collision == COLLISION_SOLID;
    return is_solid && tile.number != walls->empty && !has_placed_shapes(walls->level, tile) ? THRONG_BLOCKED
                                                                                             : NO_PAINT;
}

static bool ask_for_tiles(const struct level *level, const struct layer *layer,
                          const struct tile_grid *grid) {
    input_fail(level->source->error, level->source->name, 0,
               "say which tiles of layer \"%s\" are walls, with --wall-tiles or a scenario's \"wall_tiles\"",
               layer->path);
    explain_tiles(level->source->error, layer, grid);
    return false;
}

static void warn_of_open_tiles(struct level *level, const struct layer *layer, const struct tile_grid *grid,
                               const struct survey *survey) {
    if (survey->stray)
        level_warn(&level->files, layer->field,
                   "tile %d of layer \"%s\" is in no tileset, and is taken to be open", survey->stray,
                   layer->path);
    if (!survey->left)
        return;
    struct input_error tiles = {0};
    explain_tiles(&tiles, layer, grid);
    level_warn(&level->files, layer->field,
               "in layer \"%s\" only the values named as walls block, unless --wall-tiles says otherwise%s",
               layer->path, tiles.message);
}

static bool paint_stated_tiles(struct canvas *canvas, struct level *level, const struct layer *layer,
                               const struct tile_grid *grid) {
    struct survey survey = survey_tiles(layer, grid);
    bool is_all_solid =
        layer->ground.collision == COLLISION_SOLID || (!survey.is_described && is_plain(grid));
    if (!is_all_solid && survey.missing_tileset)
        return refuse_missing_tileset(layer, survey.missing_tileset);
    if (!is_all_solid && !survey.is_described)
        return ask_for_tiles(level, layer, grid);
    if (!is_all_solid)
        warn_of_open_tiles(level, layer, grid, &survey);
    struct stated_walls walls = {
        level, grid->empty, {.collision = is_all_solid ? COLLISION_SOLID : COLLISION_OPEN}};
    paint_tiles(canvas, grid, &(struct brush){wall_if_solid, layer, .context = &walls});
    return !survey.has_solid || paint_tile_shapes(canvas, level, layer, grid, THRONG_BLOCKED);
}

// It is a slip if the wall tiles are in none of the layers, so the last is told whether any had them.
struct listed_walls {
    int layers_left;
    bool are_found;
};

static bool paint_listed_tiles(struct canvas *canvas, const struct level *level, const struct layer *layer,
                               const struct tile_grid *grid, struct listed_walls *walls) {
    const char *text = level->source->options.wall_tiles;
    struct tile_list list;
    if (!tile_list_parse(&list, level, text, "wall tile", grid->empty))
        return false;
    struct brush brush = list_brush(layer, &list, THRONG_BLOCKED);
    walls->are_found |= paint_tiles(canvas, grid, &brush) || !tile_list_is_specific(&list);
    if (--walls->layers_left > 0 || walls->are_found)
        return true;
    input_fail(level->source->error, level->source->name, 0, "layer \"%s\" has none of the wall tiles \"%s\"",
               layer->path, text);
    explain_tiles(level->source->error, layer, grid);
    return false;
}

static bool paint_tile_layer(struct canvas *canvas, struct level *level, const struct layer *layer,
                             struct listed_walls *listed) {
    struct tile_grid grid = {0};
    bool painted =
        level->format->read_tiles(level, layer, &grid) &&
        (level->source->options.wall_tiles ? paint_listed_tiles(canvas, level, layer, &grid, listed)
                                           : paint_stated_tiles(canvas, level, layer, &grid));
    tile_grid_free(&grid);
    return painted;
}

// In a layer that is named or states that it is solid, every object is, unless it states otherwise.
static bool paint_solid_markers(struct canvas *canvas, struct level *level, const struct layer_set *walls) {
    for (int i = 0; i < level->markers.count; i++) {
        const struct marker *marker = &level->markers.items[i];
        bool is_all_solid = level->source->options.layers.count > 0 ||
                            level->layers[marker->layer].ground.collision == COLLISION_SOLID;
        bool is_solid =
            is_all_solid ? marker->collision != COLLISION_OPEN : marker->collision == COLLISION_SOLID;
        if (walls->has[marker->layer] && is_solid && !paint_marker(canvas, level, marker, THRONG_BLOCKED))
            return false;
    }
    return true;
}

bool paint_walls(struct canvas *canvas, struct level *level, const struct layer_set *walls) {
    struct listed_walls listed = {0};
    const struct layer *objects = NULL;
    for (int i = 0; i < level->layer_count; i++)
        if (walls->has[i] && level->layers[i].kind == LAYER_TILES)
            listed.layers_left++;
        else if (walls->has[i])
            objects = &level->layers[i];
    if (objects && listed.layers_left == 0 && level->source->options.wall_tiles)
        return field_fail(objects->field,
                          "layer \"%s\" has no tiles to choose from: all its objects are walls",
                          objects->path);
    for (int i = 0; i < level->layer_count; i++)
        if (walls->has[i] && level->layers[i].kind == LAYER_TILES &&
            !paint_tile_layer(canvas, level, &level->layers[i], &listed))
            return false;
    return paint_solid_markers(canvas, level, walls);
}
