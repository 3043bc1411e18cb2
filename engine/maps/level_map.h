// The steps from a level to its map, whichever editor it came from.
#ifndef THRONG_ENGINE_MAPS_LEVEL_MAP_H
#define THRONG_ENGINE_MAPS_LEVEL_MAP_H

#include "engine/maps/level.h"

// level_layers.c

// All false is none.
struct layer_set {
    bool has[MAX_LAYERS];
};

// Whether `name` is the name or the path of the layer, or of a group round it.
bool layer_goes_by(const struct layer *layer, const char *name);
bool level_has_layer(const struct level *level, const char *name);

// Adds the layer of that name or path, or all those in a group. Complains if there is none, or a choice.
bool level_find_layers(struct level *level, const char *name, struct layer_set *set);

// Adds the paths of the layers that can be read to the level's error.
void explain_layers(const struct level *level, const char *misspelt);

// tile_list.c: a choice of tiles, such as "2,5-9,water,empty" or "!1".

enum {
    MAX_TILE_RULES = 256
};

struct tile_rule {
    int64_t first, last;
    const char *name; // in place of numbers
    bool is_chosen;
};

// The last rule that takes in a tile decides.
struct tile_list {
    struct tile_rule rules[MAX_TILE_RULES];
    int count;
};

// `what` is for complaints, such as "wall tile". `empty` is the number that stands for no tile.
bool tile_list_parse(struct tile_list *list, const struct level *level, const char *text, const char *what,
                     int32_t empty);
bool tile_list_has(const struct tile_list *list, struct tile tile);

// Whether it gives tiles by number, so that it must be a slip if none is there.
bool tile_list_is_specific(const struct tile_list *list);

// Whether the layer is blank, or has one kind of tile with gaps between.
bool is_plain(const struct tile_grid *grid);

// Adds a layer's tiles, and how many cells each covers, to a message.
void explain_tiles(struct input_error *error, const struct layer *layer, const struct tile_grid *grid);

// level_paint.c: puts layers on a canvas, which may have another grid.

enum {
    NO_PAINT = -1
};

// Gives the value that a tile of `layer` leaves on its cell, or NO_PAINT. It is asked about empty cells too.
struct brush {
    int (*value_of)(const struct brush *brush, struct tile tile);
    const struct layer *layer;
    const void *context;
    uint8_t value;
};

// A brush that gives one value to the tiles of a list.
struct brush list_brush(const struct layer *layer, const struct tile_list *list, uint8_t value);

// Each cell goes by the tile under its centre. Gives whether any was painted.
bool paint_tiles(struct canvas *canvas, const struct tile_grid *grid, const struct brush *brush);

// Whether a tile is solid by collision shapes that paint_tile_shapes will place.
bool has_placed_shapes(const struct level *level, struct tile tile);

// Such a tile takes its own cell, unless its shapes reach well beyond that: then it takes what they cover.
bool paint_tile_shapes(struct canvas *canvas, const struct level *level, const struct layer *layer,
                       const struct tile_grid *grid, uint8_t value);

// Warns of a marker that covers nothing, or is not understood in full.
bool paint_marker(struct canvas *canvas, struct level *level, const struct marker *marker, uint8_t value);

// level_coats.c

// Whether a layer has a cost or a surface as a whole, by a property or an option.
bool is_coat_layer(const struct level *level, const struct layer *layer);
bool paint_costs(struct canvas *canvas, struct level *level);
bool paint_surfaces(struct map *map, const struct grid *grid, struct level *level);

// level_checkpoints.c

bool holds_checkpoints(const struct level *level, const struct layer *layer);
bool read_checkpoints(const struct level *level, const struct grid *grid, struct map *map);

// level_walls.c

// What the tilesets say about the tiles that a layer uses.
struct survey {
    bool has_solid;
    bool is_described; // some tile states whether it is solid, or its cost or surface
    const char *missing_tileset;
    int32_t stray;               // a tile that is in no tileset, or 0
    const struct tile_def *left; // a tile that is open only for want of a wall's name
};

struct survey survey_tiles(const struct layer *layer, const struct tile_grid *grid);
bool refuse_missing_tileset(const struct layer *layer, const char *path);
bool paint_walls(struct canvas *canvas, struct level *level, const struct layer_set *walls);

// level_wall_layers.c

// Finds the layers that hold walls, which may be none.
bool choose_wall_layers(struct level *level, struct layer_set *walls);

#endif
