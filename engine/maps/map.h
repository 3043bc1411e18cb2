// A map from any source, as cost bytes and surfaces with named places. The format is told from the content:
// Moving AI, Tiled, LDtk, Ogmo 3 or PNG.
#ifndef THRONG_ENGINE_MAPS_MAP_H
#define THRONG_ENGINE_MAPS_MAP_H

#include "engine/input/json.h"
#include "engine/maps/ground_names.h"
#include "engine/support/list.h"

enum {
    MAX_PLACES = 100000,
    MAX_RIVERS = 16 // whose bridges, on the largest map, are within THRONG_MAX_DECKS
};

// An entity or object of an editor's level, or a base of a generated map.
struct map_place {
    char *name;       // several places may share one
    throng_area area; // the cells that it covers
};

// A deck that stands from the start.
struct map_bridge {
    char name[sizeof "bridge[-2147483648]"];
    throng_rect rect;
    uint32_t ends; // bits of throng_side
};

// All zero is an empty map, which map_free takes.
struct map {
    int width, height;
    uint8_t *costs;    // row by row
    uint8_t *surfaces; // the same, or null if all is plain ground
    struct name_table surface_names;
    bool water_was_wall; // release 1 read this format so
    LIST(struct map_bridge) bridges;
    struct map_place *places;
    int place_count, place_capacity;
    throng_vec2 *checkpoints; // in the order in which they are to be passed
    int checkpoint_count;
};

// As read_regular_file.
typedef bool map_file_reader(const char *path, struct bytes *bytes, struct input_error *error);

// How to read an editor's level. Null or empty leaves a choice to the reader, which lists the choices if
// there is more than one.
struct map_options {
    const char *level;                 // of a project that has several
    struct text_list layers;           // the names or paths of the layers that hold the walls
    const char *wall_tiles;            // such as "2,5-9,empty"; "any" is every tile, and "!1" all but tile 1
    struct text_list layer_costs;      // each "LAYER=COST" or "LAYER:TILES=COST"
    struct text_list layer_surfaces;   // each "LAYER=SURFACE" or "LAYER:TILES=SURFACE"
    const char *checkpoints;           // the layer, or the name of the places, that gives the checkpoints
    map_file_reader *read_linked_file; // stands in for the file system, for tilesets and the like
    void (*warn)(void *context, const char *message); // hears of what the reader passes over
    void *warn_context;
};

// `options` may be null. After a failure the map is empty.
bool map_load(struct map *map, const char *path, const struct map_options *options,
              struct input_error *error);
bool map_parse(struct map *map, const char *name, const void *data, size_t size,
               const struct map_options *options, struct input_error *error);

// Whether a file's bytes are meant as a map, and not as a scenario, a replay or a save.
bool map_recognise(const char *name, const void *data, size_t size);

// Open ground. False if a side is not from 1 to THRONG_MAX_MAP_SIDE.
bool map_create(struct map *map, int width, int height);

// An RTS-like map: plateaus with ramps, ridges with chokes, and woods. All its free ground is joined,
// and it has places called "base". The same arguments give the same map everywhere. Fails as map_create does.
bool map_generate(struct map *map, int width, int height, uint64_t seed);

struct waters {
    int rivers, lakes;
};

// How many a generated map of that size has room for.
struct waters most_waters(int width, int height);

// The same map with water cut into it, no more than there is room for. Rivers run from top to bottom, and
// their bridges keep the ground joined.
bool map_generate_with_waters(struct map *map, int width, int height, uint64_t seed, struct waters waters);

void map_free(struct map *map);

// Sets the cost of the part of `rect` that is on the map.
void map_fill(struct map *map, throng_rect rect, uint8_t cost);

// The same for a surface, by its number.
void map_fill_surface(struct map *map, throng_rect rect, uint8_t surface);

// Gives its surfaces, which it has from then on.
uint8_t *map_surfaces(struct map *map);

// Makes it all plain ground.
void map_drop_surfaces(struct map *map);

// Turns all but plain ground into walls, as it is to the default class.
void map_wall_off_surfaces(struct map *map);

// A painted surface that no class names is a wall to all. For water that is meant; any other is likely a
// slip, and is told to `options`. Bit s of `in_classes` stands for surface s of `names`, which start with the
// map's.
void map_warn_of_surfaces(const struct map *map, const char *file, uint32_t in_classes,
                          const struct name_table *names, const struct map_options *options);

// Copies the name.
void map_add_place(struct map *map, const char *name, throng_area area);

static inline throng_vec2 centre_of_area(throng_area area) {
    return (throng_vec2){area.x + area.width / 2, area.y + area.height / 2};
}

#endif
