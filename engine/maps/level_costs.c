// A level's costs: first those that its layers and tiles state, from the bottom up, and then the user's
// rules.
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

static bool apply_cost_rule(struct canvas *canvas, struct level *level, const char *text) {
    struct layer_rule rule = split_rule(level, text);
    int64_t cost;
    if (rule.value && parse_integer(rule.value, 0, THRONG_BLOCKED, &cost))
        paint_rule(canvas, level, &rule, (uint8_t)cost);
    else
        input_fail(
            level->source->error, level->source->name, 0,
            "\"%.80s\" gives no cost; expected LAYER=COST or LAYER:TILES=COST, with a cost from 0 to %d",
            text, THRONG_BLOCKED);
    free(rule.layer);
    return level_ok(level);
}

bool is_cost_layer(const struct level *level, const struct layer *layer) {
    const struct text_list *rules = &level->source->options.layer_costs;
    bool has_cost = layer->ground.has_cost;
    for (int i = 0; i < rules->count && !has_cost; i++) {
        struct layer_rule rule = split_rule(level, rules->items[i]);
        has_cost = !rule.tiles && layer_goes_by(layer, rule.layer);
        free(rule.layer);
    }
    return has_cost;
}

static int stated_cost(const struct brush *brush, struct tile tile) {
    const struct tile_grid *grid = brush->context;
    struct ground ground = ground_over(ground_of_tile(tile), brush->layer->ground);
    return tile.number != grid->empty && ground.has_cost ? ground.cost : NO_PAINT;
}

static bool any_tile_has_cost(const struct level *level) {
    for (int i = 0; i < level->tilesets.count; i++)
        for (int k = 0; k < level->tilesets.items[i]->tiles.count; k++)
            if (level->tilesets.items[i]->tiles.items[k].ground.has_cost)
                return true;
    return false;
}

static void paint_stated_costs(struct canvas *canvas, const struct level *level, const struct layer *layer) {
    struct tile_grid grid = {0};
    if (level->format->read_tiles(level, layer, &grid))
        paint_tiles(canvas, &grid, &(struct brush){stated_cost, layer, .context = &grid});
    tile_grid_free(&grid);
}

bool paint_costs(struct canvas *canvas, struct level *level) {
    bool tiles_have_costs = any_tile_has_cost(level);
    for (int i = 0; i < level->layer_count && level_ok(level); i++) {
        const struct layer *layer = &level->layers[i];
        if (layer->kind == LAYER_TILES && (tiles_have_costs || layer->ground.has_cost))
            paint_stated_costs(canvas, level, layer);
        else if (layer->kind == LAYER_MARKERS && layer->ground.has_cost)
            paint_markers(canvas, level, i, layer->ground.cost);
    }
    const struct text_list *rules = &level->source->options.layer_costs;
    for (int i = 0; i < rules->count && level_ok(level); i++)
        apply_cost_rule(canvas, level, rules->items[i]);
    return level_ok(level);
}
