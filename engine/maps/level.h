// What the levels of all editors come down to: layers of tiles, and layers of markers. Each editor's
// reader fills these in, in pixels, and level_map.c makes the map.
#ifndef THRONG_ENGINE_MAPS_LEVEL_H
#define THRONG_ENGINE_MAPS_LEVEL_H

#include "engine/maps/formats.h"
#include "engine/maps/level_files.h"
#include "engine/maps/raster.h"
#include "engine/maps/tileset.h"

enum {
    MAX_LAYERS = 256,
    MAX_OUTLINE_POINTS = 1 << 20, // in all of a level's markers and collision shapes
    MAX_LEVEL_TILES = 1 << 28,    // sixteen layers of the largest size
    MAX_LEVEL_NAME_BYTES = 1024,  // of a marker's name, or a layer's path
    // A tile is its editor's number, or one of these plus a grid's letter or a place in the tileset.
    LETTER_TILES = 1 << 29,
    PLACED_TILES = 1 << 30,
    TILESET_SIDE = 1 << 14, // a placed tile adds x + y * TILESET_SIDE
};

static const float MAX_PIXELS = 1e8f;

enum layer_kind {
    LAYER_TILES,
    LAYER_MARKERS,
    LAYER_UNREAD // pictures, or a kind that is not known
};

struct layer {
    enum layer_kind kind;
    const char *name;
    const char *path; // its groups' names and its own, parted by slashes; null stands for the name
    struct field field;
    throng_vec2 offset, cell_size;
    struct ground ground;
    struct palette palette;
};

struct tile_grid {
    struct grid grid;
    int32_t *tiles;
    uint8_t *flips; // null if no tile is flipped
    int32_t empty;  // the number that stands for no tile
};

// An entity or an object.
struct marker {
    const char *name, *class_name; // either may be empty
    struct field field;
    int layer;
    struct outline outline;
    bool is_place; // false for the nodes that go with an entity
    bool has_order;
    double order;
    enum collision collision;
    const struct tile_def *tile; // if its collision shapes stand in for the outline, placed by `tile_frame`
    struct transform tile_frame;
    bool is_text;
    const char *unknown_key;      // something in it that the reader does not know
    const char *missing_template; // its path
};

// Cells from `left` and `top` up to `right` and `bottom`.
struct bounds {
    int left, top, right, bottom;
};

struct level {
    const struct map_source *source;
    const struct level_format *format;
    struct level_files files;
    struct field root; // of the level itself, which may be part of a project
    struct layer layers[MAX_LAYERS];
    int layer_count;
    LIST(struct marker) markers;
    LIST(throng_vec2) points;
    LIST(struct tileset *) tilesets;
    struct bounds bounds; // the cells that all layers share, where the editor has such
    bool is_isometric;
    struct pool pool;
};

struct level_format {
    // Adds the layers and the markers.
    bool (*read_layers)(struct level *level);

    // Gives an empty grid for a layer of markers. The caller frees the grid, even after a failure.
    bool (*read_tiles)(const struct level *level, const struct layer *layer, struct tile_grid *grid);
};

extern const struct level_format LDTK_FORMAT, OGMO_FORMAT, TILED_FORMAT;

void level_free(struct level *level);

static inline bool level_ok(const struct level *level) {
    return !input_failed(level->source->error);
}

bool level_add_layer(struct level *level, struct layer layer);

// Complains if all the layers together state too many.
bool level_allows_tiles(const struct level *level, double tiles);

// An empty one, which the level owns.
struct tileset *level_add_tileset(struct level *level);

// Begins a marker on the latest layer. Null on failure.
struct marker *level_add_marker(struct level *level, struct field field, const char *name,
                                const char *class_name);

// These extend the outline that was begun last. `field` is for complaints.
bool level_add_point(struct level *level, struct field field, struct outline *outline, throng_vec2 point);
bool level_add_box(struct level *level, struct field field, struct outline *outline, struct transform frame,
                   throng_vec2 size);

// Takes a marker's order from a custom property, if the name or the lack of any rival says that it is one.
void marker_offer_order(struct marker *marker, const char *name, const json_t *value, size_t property_count);

// The box round a marker's outline, in the cells of `grid`.
throng_area marker_area(const struct level *level, const struct marker *marker, const struct grid *grid);

// Whether a name, such as "Walls" or "solid", says that the thing blocks.
bool is_wall_name(const char *name);

// The pixels that two members of an object give. Missing ones are 0.
throng_vec2 read_pixels(struct field object, const char *x, const char *y);

// Allocates a grid of empty tiles, or complains of its size.
bool tile_grid_create(struct tile_grid *grid, struct field field, int64_t width, int64_t height);
void tile_grid_free(struct tile_grid *grid);

#endif
