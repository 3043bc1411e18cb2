// The parts of the reader of Tiled's maps. All of them read its JSON, which its XML is first turned into.
#ifndef THRONG_ENGINE_MAPS_TILED_H
#define THRONG_ENGINE_MAPS_TILED_H

#include "engine/maps/level.h"

// A global id has a tile's number in its low bits, and its flips above them.
enum {
    GID_FLIP_SHIFT = 28,
    GID_NUMBER_MASK = (1 << GID_FLIP_SHIFT) - 1
};

// tiled_data.c

// Reads `count` global ids, in any encoding, from the "data" of a layer or of one of its chunks.
bool tiled_read_data(struct field layer, struct field data, uint32_t *tiles, int count);

// tiled_tiles.c

// Sets the level's bounds, once all its layers are there.
bool tiled_find_bounds(struct level *level);
bool tiled_read_tiles(const struct level *level, const struct layer *layer, struct tile_grid *grid);

// tiled_properties.c. Each takes a list of custom properties, or the object that old versions have instead.

enum collision tiled_read_collision(struct level *level, struct field properties);
struct ground tiled_read_ground(struct level *level, struct field properties);

// An object's own properties come before those of its template.
void tiled_read_order(struct marker *marker, struct field own, struct field inherited);

// tiled_objects.c

struct tiled_template {
    struct field object; // not present if there is no template
    struct palette palette;
    const char *missing_path;
};

struct tiled_object {
    struct field own;
    struct palette palette;
    struct tiled_template template;
};

// On an isometric map, objects count in tile heights along the grid's axes, while images, rotations and
// offsets are in the pixels of the screen. Neither transform moves the origin.
struct projection {
    bool is_isometric;
    struct transform to_screen, from_screen;
};

struct projection tiled_projection(bool is_isometric, throng_vec2 tile_size);

// Of an object or a tile; may be empty.
const char *tiled_class_of(struct field owner);

// Adds an object to the latest layer, which lies at `offset`.
bool tiled_add_marker(struct level *level, const struct tiled_object *object,
                      const struct projection *projection, throng_vec2 offset);

// Adds an object to a tile's collision shapes, unless it is a point or a text.
bool tiled_add_shape(struct level *level, const struct tiled_object *object,
                     const struct projection *projection, struct transform to_image, struct tile_def *tile);

// tiled_tilesets.c. A file that cannot be read is only a warning here, since the walls may not depend on it.

struct palette tiled_read_palette(struct level *level, struct field tilesets);

// Gives an object with its template.
struct tiled_object tiled_resolve_object(struct level *level, struct field object, struct palette palette);

#endif
