// Makes a map from an editor's level: chooses the layer of walls, and turns markers into places.
#include "engine/maps/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Cells under the boxes of a layer's shapes times their corners: a second's work or so.
static const double MAX_SHAPE_WORK = 1e9;

static bool encloses(const throng_vec2 *outline, int count, throng_vec2 point) {
    bool inside = false;
    for (int i = 0; i < count; i++) {
        throng_vec2 a = outline[i], b = outline[i + 1 < count ? i + 1 : 0];
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static int clamp_to_side(float cells, int side) {
    return (int)fminf(fmaxf(cells, 0.0f), (float)side);
}

// Blocks the cells whose centres a marker covers.
static bool mark_shape(const struct level *level, const struct marker *marker, const struct tile_grid *grid,
                       struct map *map, double *work) {
    throng_area area = marker_area(level, marker, grid);
    int left = clamp_to_side(area.x, map->width), right = clamp_to_side(area.x + area.width + 1, map->width);
    int top = clamp_to_side(area.y, map->height),
        bottom = clamp_to_side(area.y + area.height + 1, map->height);
    *work += (double)(right - left) * (bottom - top) * marker->point_count;
    if (*work > MAX_SHAPE_WORK)
        return field_fail(marker->field, "the layer's shapes are too many and too large to turn into walls");
    const throng_vec2 *outline = &level->points.items[marker->first_point];
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            if (encloses(outline, marker->point_count, centre_of_tile(grid, x, y)))
                map->costs[y * map->width + x] = THRONG_BLOCKED;
    return true;
}

static bool mark_wall_shapes(const struct level *level, const struct layer *layer,
                             const struct tile_grid *grid, struct map *map) {
    if (level->source->options.wall_tiles)
        return field_fail(layer->field, "layer \"%s\" has no tiles to choose from: all its objects are walls",
                          layer->name);
    double work = 0;
    for (int i = 0; i < level->markers.count; i++) {
        const struct marker *marker = &level->markers.items[i];
        if (&level->layers[marker->layer] == layer && !marker->is_line &&
            !mark_shape(level, marker, grid, map, &work))
            return false;
    }
    return true;
}

static bool mark_walls(const struct level *level, const struct layer *layer, const struct tile_grid *grid,
                       struct map *map) {
    return layer->has_tiles ? mark_wall_tiles(level, layer, grid, map)
                            : mark_wall_shapes(level, layer, grid, map);
}

static bool is_candidate(const struct layer *layer, const struct map_options *options) {
    if (options->layer)
        return strcmp(layer->name, options->layer) == 0;
    return layer->has_tiles &&
           !equal_ignoring_case(layer->name, options->checkpoints ? options->checkpoints : "checkpoints");
}

static void refuse_layers(const struct level *level, int candidates) {
    const struct map_source *source = level->source;
    const char *wanted = source->options.layer, *names[MAX_LAYERS + 1] = {0};
    for (int i = 0, listed = 0; i < level->layer_count; i++)
        if (wanted || candidates == 0 || level->layers[i].has_tiles)
            names[listed++] = level->layers[i].name;
    if (level->layer_count == 0)
        input_fail(source->error, source->name, 0, "the level has no layer of tiles or objects");
    else if (!wanted)
        input_fail(source->error, source->name, 0,
                   "say which layer holds the walls, with --layer or a scenario's \"layer\"");
    else if (candidates == 0)
        input_fail(source->error, source->name, 0, "there is no layer \"%s\"", wanted);
    else
        input_fail(source->error, source->name, 0, "%d layers are called \"%s\"; rename all but one",
                   candidates, wanted);
    if (!wanted || candidates == 0)
        explain_choices(source->error, wanted ? wanted : "", names);
}

static const struct layer *choose_layer(const struct level *level) {
    const struct layer *chosen = NULL;
    int candidates = 0;
    for (int i = 0; i < level->layer_count; i++)
        if (is_candidate(&level->layers[i], &level->source->options)) {
            chosen = &level->layers[i];
            candidates++;
        }
    if (candidates == 1)
        return chosen;
    refuse_layers(level, candidates);
    return NULL;
}

static void add_places(const struct level *level, const struct tile_grid *grid, struct map *map) {
    for (int i = 0; i < level->markers.count; i++) {
        const struct marker *marker = &level->markers.items[i];
        if (marker->is_place && marker->name[0])
            map_add_place(map, marker->name, marker_area(level, marker, grid));
    }
}

static bool make_map(const struct level *level, struct map *map) {
    const struct layer *layer = choose_layer(level);
    struct tile_grid grid = {0};
    bool made = layer && level->format->read_tiles(level, layer, &grid) &&
                map_create_for(map, level->source, grid.width, grid.height) &&
                mark_walls(level, layer, &grid, map) && read_checkpoints(level, &grid, map);
    if (made)
        add_places(level, &grid, map);
    free(grid.tiles);
    return made;
}

static bool choose_format(struct level *level) {
    struct field root = document_root(&level->document);
    if (!json_object_get(root.value, "layers"))
        return field_fail(root, "not an Ogmo 3 or Tiled level: it has no \"layers\"");
    if (json_object_get(root.value, "levelPaths"))
        return field_fail(root, "this is an Ogmo project; give one of its levels, which end in .json");
    level->format = json_object_get(root.value, "tilewidth") ? &TILED_FORMAT : &OGMO_FORMAT;
    return true;
}

bool level_read(struct map *map, const struct map_source *source) {
    struct level level = {.source = source};
    bool read = document_parse(&level.document, source->name, source->data, source->size, source->error) &&
                choose_format(&level) && level.format->read_layers(&level) && make_map(&level, map);
    free(level.markers.items);
    free(level.points.items);
    document_free(&level.document);
    return read;
}
