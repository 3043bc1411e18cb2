// What a level says about its kinds of tile: Tiled's tilesets, and the values of LDtk's IntGrid layers.
#ifndef THRONG_ENGINE_MAPS_TILESET_H
#define THRONG_ENGINE_MAPS_TILESET_H

#include "engine/maps/transform.h"
#include "engine/support/list.h"

#include <stdbool.h>
#include <stdint.h>

enum collision {
    COLLISION_UNSTATED,
    COLLISION_SOLID,
    COLLISION_OPEN
};

// What a tile, an object or a layer says about the cells under it. All zero says nothing.
struct ground {
    enum collision collision;
    bool has_cost;
    uint8_t cost;
    const char *surface; // or null
};

// A run of the level's points.
struct outline {
    int first_point, point_count;
    bool is_line; // it encloses nothing
};

// A diagonal flip comes before the others.
enum flip {
    FLIP_DIAGONAL = 2,
    FLIP_VERTICAL = 4,
    FLIP_HORIZONTAL = 8
};

struct tile_def {
    int32_t id;       // within its tileset
    const char *name; // Tiled's class, or LDtk's identifier; may be empty
    struct ground ground;
    throng_vec2 size;            // of its image, in pixels
    LIST(struct outline) shapes; // its collision shapes, in the image's pixels
    throng_area shape_box;
};

struct tileset {
    const char *missing_path;    // if its file could not be read
    LIST(struct tile_def) tiles; // those of which anything is said, by rising id
    int32_t tile_count;          // ids from here on are unknown, unless they are in `tiles`
    throng_vec2 tile_size, offset;
    int alignment;      // of tile objects, as an index into Tiled's names; 0 is unspecified
    bool fills_cell;    // a layer draws its tiles at the size of a cell
    bool keeps_aspect;  // when a tile is drawn at another size
    bool goes_by_names; // what is solid is only a guess from the tiles' names
};

struct tileset_use {
    int32_t first_tile;
    const struct tileset *tileset;
};

// The tilesets behind a layer's numbers, by rising first tile.
struct palette {
    const struct tileset_use *uses;
    int count;
};

// What a number stands for. `tileset` is null if none has it, and `def` if nothing is said of it.
struct tile {
    int32_t number;
    const struct tileset *tileset;
    const struct tile_def *def;
};

void tileset_sort(struct tileset *tileset);
void tileset_free(struct tileset *tileset);

struct tile palette_find(struct palette palette, int32_t number);

// What `over` says, and for the rest what `under` does.
struct ground ground_over(struct ground over, struct ground under);

static inline struct ground ground_of_tile(struct tile tile) {
    return tile.def ? tile.def->ground : (struct ground){0};
}

// Zero if it is not known.
throng_vec2 tile_image_size(struct tile tile);

// From the pixels of a tile's image to those of a box that it is drawn in, whose bottom left is (0, 0).
// The image's size must be known.
struct transform tile_in_box(struct tile tile, throng_vec2 box, unsigned flips);

#endif
