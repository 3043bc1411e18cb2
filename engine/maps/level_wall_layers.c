// Chooses the layers that hold walls: those that the user names, or else those in which something states
// that it is solid, or else the only layer of tiles.
#include "engine/maps/level_map.h"

static bool tilesets_may_state_walls(const struct level *level) {
    for (int i = 0; i < level->tilesets.count; i++) {
        const struct tileset *tileset = level->tilesets.items[i];
        for (int k = 0; k < tileset->tiles.count; k++)
            if (tileset->tiles.items[k].ground.collision == COLLISION_SOLID)
                return true;
        if (tileset->missing_path)
            return true;
    }
    return false;
}

static bool has_solid_tiles(const struct level *level, const struct layer *layer, bool is_only_choice) {
    struct tile_grid grid = {0};
    struct survey survey = {0};
    if (level->format->read_tiles(level, layer, &grid))
        survey = survey_tiles(layer, &grid);
    tile_grid_free(&grid);
    if (survey.missing_tileset && !is_only_choice)
        refuse_missing_tileset(layer, survey.missing_tileset);
    return survey.has_solid;
}

// Gives whether there are any.
static bool add_stated_walls(const struct level *level, const struct layer *only_choice,
                             struct layer_set *walls) {
    for (int i = 0; i < level->markers.count; i++)
        walls->has[level->markers.items[i].layer] |= level->markers.items[i].collision == COLLISION_SOLID;
    bool by_tiles = tilesets_may_state_walls(level), found = false;
    for (int i = 0; i < level->layer_count && level_ok(level); i++) {
        const struct layer *layer = &level->layers[i];
        if (layer->ground.collision != COLLISION_UNSTATED)
            walls->has[i] = layer->ground.collision == COLLISION_SOLID && layer->kind != LAYER_UNREAD;
        else if (by_tiles && layer->kind == LAYER_TILES && !holds_checkpoints(level, layer))
            walls->has[i] = has_solid_tiles(level, layer, layer == only_choice);
        found |= walls->has[i];
    }
    return found;
}

// The layers of tiles that have no other use.
struct choices {
    const char *paths[MAX_LAYERS + 1];
    int count, last;
    bool has_others; // layers that state that they are open, or their cost or surface
};

static struct choices list_choices(const struct level *level) {
    struct choices choices = {.count = 0};
    for (int i = 0; i < level->layer_count; i++) {
        const struct layer *layer = &level->layers[i];
        if (layer->kind == LAYER_UNREAD || holds_checkpoints(level, layer))
            continue;
        if (layer->ground.collision == COLLISION_OPEN || is_coat_layer(level, layer)) {
            choices.has_others = true;
        } else if (layer->kind == LAYER_TILES) {
            choices.paths[choices.count++] = layer->path;
            choices.last = i;
        }
    }
    return choices;
}

static bool ask_for_layer(const struct level *level, const struct choices *choices) {
    const struct map_source *source = level->source;
    input_fail(source->error, source->name, 0,
               "say which layer holds the walls, with --layer or a scenario's \"layer\"");
    if (choices->count > 0)
        explain_choices(source->error, "", choices->paths);
    else
        explain_layers(level, "");
    return false;
}

static bool is_plain_layer(const struct level *level, const struct layer *layer) {
    struct tile_grid grid = {0};
    bool plain = level->format->read_tiles(level, layer, &grid) && is_plain(&grid);
    tile_grid_free(&grid);
    return plain;
}

static void warn_of_unused_walls(struct level *level, const struct layer_set *walls) {
    for (int i = 0; i < level->layer_count; i++) {
        const struct layer *layer = &level->layers[i];
        if (!walls->has[i] && layer->kind != LAYER_UNREAD && is_wall_name(layer->name) &&
            layer->ground.collision == COLLISION_UNSTATED && !is_coat_layer(level, layer))
            level_warn(&level->files, layer->field,
                       "layer \"%s\" gives no walls; if it should, name every layer of walls with --layer",
                       layer->path);
    }
}

static bool find_wall_layers(struct level *level, struct layer_set *walls) {
    const char *wall_tiles = level->source->options.wall_tiles;
    if (wall_tiles && equal_ignoring_case(wall_tiles, "none"))
        return true;
    struct choices choices = list_choices(level);
    const struct layer *only_choice = choices.count == 1 ? &level->layers[choices.last] : NULL;
    bool is_stated = !wall_tiles && add_stated_walls(level, only_choice, walls);
    if (!level_ok(level))
        return false;
    if (only_choice) // a plain one is walls even beside solid objects
        walls->has[choices.last] |= !is_stated || is_plain_layer(level, only_choice);
    else if (!is_stated && (choices.count > 0 || !choices.has_others || wall_tiles))
        return ask_for_layer(level, &choices);
    warn_of_unused_walls(level, walls);
    return level_ok(level);
}

bool choose_wall_layers(struct level *level, struct layer_set *walls) {
    const struct text_list *names = &level->source->options.layers;
    for (int i = 0; i < names->count; i++)
        if (!level_find_layers(level, names->items[i], walls))
            return false;
    return names->count > 0 || find_wall_layers(level, walls);
}
