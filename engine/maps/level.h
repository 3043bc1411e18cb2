// What the levels of both editors come down to: layers of tiles, and layers of markers. Each editor's
// reader fills these in, in pixels, and level_map.c makes the map.
#ifndef THRONG_ENGINE_MAPS_LEVEL_H
#define THRONG_ENGINE_MAPS_LEVEL_H

#include "engine/maps/formats.h"

enum {
    MAX_LAYERS = 256,
    MAX_OUTLINE_POINTS = 1 << 20, // in all of a level's markers
    // A tile is its editor's number, or one of these plus a grid's letter or a place in the tileset.
    LETTER_TILES = 1 << 29,
    PLACED_TILES = 1 << 30,
    TILESET_SIDE = 1 << 14, // a placed tile adds x + y * TILESET_SIDE
};

static const float MAX_PIXELS = 1e8f;

struct layer {
    const char *name;
    struct field field;
    throng_vec2 offset;
    bool has_tiles; // or else markers
};

struct tile_grid {
    int width, height;
    int32_t *tiles;
    int32_t empty; // the number that stands for no tile
    throng_vec2 origin, cell_size;
};

// An entity or an object.
struct marker {
    const char *name;
    struct field field;
    int layer;
    int first_point, point_count; // its outline
    bool is_line;                 // the outline is a way to walk, and encloses nothing
    bool is_place;                // false for the nodes that go with an entity
    bool has_order;
    double order;
};

struct level {
    struct document document;
    const struct map_source *source;
    const struct level_format *format;
    struct layer layers[MAX_LAYERS];
    int layer_count;
    LIST(struct marker) markers;
    LIST(throng_vec2) points;
};

struct level_format {
    // Adds the layers and the markers.
    bool (*read_layers)(struct level *level);

    // Gives an empty grid for a layer of markers. The caller frees the tiles, even after a failure.
    bool (*read_tiles)(const struct level *level, const struct layer *layer, struct tile_grid *grid);
};

extern const struct level_format OGMO_FORMAT, TILED_FORMAT;

bool level_add_layer(struct level *level, struct layer layer);

// Begins a marker on the latest layer, whose outline level_add_point then extends. Null on failure.
struct marker *level_add_marker(struct level *level, struct field field, const char *name);
bool level_add_point(struct level *level, throng_vec2 point);

// Takes a marker's order from a custom property, if the name or the lack of any rival says that it is one.
void marker_offer_order(struct marker *marker, const char *name, const json_t *value, size_t property_count);

// The pixels that two members of an object give. Missing ones are 0.
throng_vec2 read_pixels(struct field object, const char *x, const char *y);

// Allocates a grid of empty tiles, or complains of its size.
bool tile_grid_create(struct tile_grid *grid, struct field field, int64_t width, int64_t height);

throng_vec2 cells_of_pixels(const struct tile_grid *grid, throng_vec2 pixels);

// In pixels.
throng_vec2 centre_of_tile(const struct tile_grid *grid, int x, int y);

// The box round a marker's outline, in the cells of `grid`.
throng_area marker_area(const struct level *level, const struct marker *marker, const struct tile_grid *grid);

// Blocks the cells whose tiles the options call walls.
bool mark_wall_tiles(const struct level *level, const struct layer *layer, const struct tile_grid *grid,
                     struct map *map);

bool read_checkpoints(const struct level *level, const struct tile_grid *grid, struct map *map);

// Reads `count` tiles, in any encoding, from the "data" of a Tiled layer or of one of its chunks.
bool tiled_read_data(struct field layer, struct field data, int32_t *tiles, int count);

#endif
