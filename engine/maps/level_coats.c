// A level's two coats of paint, its costs and its surfaces. Of each, what the layers and tiles state comes
// first, from the bottom up, and then the user's rules.
#include "engine/maps/level_map.h"

#include <string.h>

// What "LAYER=VALUE" or "LAYER:TILES=VALUE" says.
struct layer_rule {
    char *layer;       // from malloc, and it holds the others
    const char *tiles; // or null
    const char *value; // or null, if the rule has no "="
};

// A layer's name and a list of tiles may both have colons, so the longest name that the level knows wins.
static struct layer_rule split_rule(const struct level *level, const char *text) {
    struct layer_rule rule = {.layer = copy_text(text)};
    char *equals = strrchr(rule.layer, '='), *colon = NULL;
    if (equals) {
        *equals = '\0';
        rule.value = equals + 1;
    }
    while (!level_has_layer(level, rule.layer) && strchr(rule.layer, ':')) {
        char *earlier = strrchr(rule.layer, ':');
        if (colon)
            *colon = ':';
        colon = earlier;
        *colon = '\0';
        rule.tiles = colon + 1;
    }
    return rule;
}

static bool paint_markers(struct canvas *canvas, struct level *level, int layer, uint8_t value) {
    for (int i = 0; i < level->markers.count; i++)
        if (level->markers.items[i].layer == layer &&
            !paint_marker(canvas, level, &level->markers.items[i], value))
            return false;
    return true;
}

static bool paint_listed_tiles(struct canvas *canvas, const struct level *level, const struct layer *layer,
                               const char *tiles, uint8_t value, bool must_have_them) {
    struct tile_grid grid = {0};
    struct tile_list list = {.count = 0};
    struct brush brush = list_brush(layer, &list, value);
    if (level->format->read_tiles(level, layer, &grid) &&
        tile_list_parse(&list, level, tiles, "tile", grid.empty) && !paint_tiles(canvas, &grid, &brush) &&
        must_have_them && tile_list_is_specific(&list)) {
        field_fail(layer->field, "layer \"%s\" has none of the tiles \"%s\"", layer->path, tiles);
        explain_tiles(level->source->error, layer, &grid);
    }
    tile_grid_free(&grid);
    return level_ok(level);
}

// Gives one value to the cells that a rule names.
static bool paint_rule(struct canvas *canvas, struct level *level, const struct layer_rule *rule,
                       uint8_t value) {
    struct layer_set set = {0};
    if (!level_find_layers(level, rule->layer, &set))
        return false;
    int count = 0;
    for (int i = 0; i < level->layer_count; i++)
        count += set.has[i];
    for (int i = 0; i < level->layer_count && level_ok(level); i++) {
        const struct layer *layer = &level->layers[i];
        if (set.has[i] && layer->kind == LAYER_TILES)
            paint_listed_tiles(canvas, level, layer, rule->tiles ? rule->tiles : "any", value, count == 1);
        else if (set.has[i] && !rule->tiles)
            paint_markers(canvas, level, i, value);
        else if (set.has[i] && count == 1)
            field_fail(layer->field, "layer \"%s\" has no tiles to choose from, only objects", layer->path);
    }
    return level_ok(level);
}

struct coat {
    struct level *level;
    struct canvas *canvas;
    struct name_table *surfaces; // null for the coat of costs
};

// NO_PAINT after a complaint.
static int number_surface(const struct coat *coat, struct field place, const char *name) {
    int number = name_table_add(coat->surfaces, name);
    if (number == NO_SUCH_NAME && strlen(name) > MAX_TABLE_NAME_BYTES)
        field_fail(place, "the name of the surface \"%.40s...\" is longer than %d bytes", name,
                   MAX_TABLE_NAME_BYTES);
    else if (number == NO_SUCH_NAME)
        field_fail(place, "\"%s\" is one too many: there may be %d surfaces, with \"" PLAIN_GROUND "\"", name,
                   THRONG_MAX_SURFACES);
    return number == NO_SUCH_NAME ? NO_PAINT : number;
}

// NO_PAINT after a complaint.
static int value_of_rule(const struct coat *coat, const char *text, const char *value) {
    const struct map_source *source = coat->level->source;
    int64_t cost;
    if (coat->surfaces && value && value[0] && is_utf8(value))
        return number_surface(coat, coat->level->root, value);
    if (!coat->surfaces && value && parse_integer(value, 0, THRONG_BLOCKED, &cost))
        return (int)cost;
    if (coat->surfaces)
        input_fail(source->error, source->name, 0,
                   "\"%.80s\" gives no surface; expected LAYER=SURFACE or LAYER:TILES=SURFACE", text);
    else
        input_fail(
            source->error, source->name, 0,
            "\"%.80s\" gives no cost; expected LAYER=COST or LAYER:TILES=COST, with a cost from 0 to %d",
            text, THRONG_BLOCKED);
    return NO_PAINT;
}

static void apply_rule(const struct coat *coat, const char *text) {
    struct layer_rule rule = split_rule(coat->level, text);
    int value = value_of_rule(coat, text, rule.value);
    if (value != NO_PAINT)
        paint_rule(coat->canvas, coat->level, &rule, (uint8_t)value);
    free(rule.layer);
}

static bool takes_whole_layer(const struct level *level, const struct text_list *rules,
                              const struct layer *layer) {
    bool takes = false;
    for (int i = 0; i < rules->count && !takes; i++) {
        struct layer_rule rule = split_rule(level, rules->items[i]);
        takes = !rule.tiles && layer_goes_by(layer, rule.layer);
        free(rule.layer);
    }
    return takes;
}

bool is_coat_layer(const struct level *level, const struct layer *layer) {
    const struct map_options *options = &level->source->options;
    return layer->ground.has_cost || layer->ground.surface ||
           takes_whole_layer(level, &options->layer_costs, layer) ||
           takes_whole_layer(level, &options->layer_surfaces, layer);
}

static bool states_value(const struct coat *coat, struct ground ground) {
    return coat->surfaces ? ground.surface != NULL : ground.has_cost;
}

static int stated_value(const struct coat *coat, const struct layer *layer, struct ground ground) {
    if (!states_value(coat, ground))
        return NO_PAINT;
    return coat->surfaces ? number_surface(coat, layer->field, ground.surface) : ground.cost;
}

struct stated_tiles {
    const struct coat *coat;
    int32_t empty;
};

static int value_of_tile(const struct brush *brush, struct tile tile) {
    const struct stated_tiles *tiles = brush->context;
    return tile.number == tiles->empty
               ? NO_PAINT
               : stated_value(tiles->coat, brush->layer,
                              ground_over(ground_of_tile(tile), brush->layer->ground));
}

static bool any_tile_states_value(const struct coat *coat) {
    const struct level *level = coat->level;
    for (int i = 0; i < level->tilesets.count; i++)
        for (int k = 0; k < level->tilesets.items[i]->tiles.count; k++)
            if (states_value(coat, level->tilesets.items[i]->tiles.items[k].ground))
                return true;
    return false;
}

static void paint_stated_tiles(const struct coat *coat, const struct layer *layer) {
    struct tile_grid grid = {0};
    if (coat->level->format->read_tiles(coat->level, layer, &grid))
        paint_tiles(
            coat->canvas, &grid,
            &(struct brush){value_of_tile, layer, .context = &(struct stated_tiles){coat, grid.empty}});
    tile_grid_free(&grid);
}

static bool paint_coat(const struct coat *coat, const struct text_list *rules) {
    struct level *level = coat->level;
    bool by_tiles = any_tile_states_value(coat);
    for (int i = 0; i < level->layer_count && level_ok(level); i++) {
        const struct layer *layer = &level->layers[i];
        bool by_layer = states_value(coat, layer->ground);
        if (layer->kind == LAYER_TILES && (by_tiles || by_layer))
            paint_stated_tiles(coat, layer);
        else if (layer->kind == LAYER_MARKERS && by_layer)
            paint_markers(coat->canvas, level, i, (uint8_t)stated_value(coat, layer, layer->ground));
    }
    for (int i = 0; i < rules->count && level_ok(level); i++)
        apply_rule(coat, rules->items[i]);
    return level_ok(level);
}

bool paint_costs(struct canvas *canvas, struct level *level) {
    return paint_coat(&(struct coat){level, canvas, NULL}, &level->source->options.layer_costs);
}

bool paint_surfaces(struct map *map, const struct grid *grid, struct level *level) {
    struct canvas canvas = {*grid, map_surfaces(map), 0};
    bool painted = paint_coat(&(struct coat){level, &canvas, &map->surface_names},
                              &level->source->options.layer_surfaces);
    if (map->surface_names.count == 1)
        map_drop_surfaces(map);
    return painted;
}
