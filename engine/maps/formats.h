// The reader of each map format. One that fails may leave the map half made, for map_parse to free.
#ifndef THRONG_ENGINE_MAPS_FORMATS_H
#define THRONG_ENGINE_MAPS_FORMATS_H

#include "engine/maps/map.h"
#include "engine/support/list.h"

struct map_source {
    const char *name;
    const uint8_t *data;
    size_t size;
    struct map_options options;
    struct input_error *error;
};

// map_create, with a complaint that names the limit.
bool map_create_for(struct map *map, const struct map_source *source, int64_t width, int64_t height);

// Whether a text opens with one of the format's header lines.
bool moving_ai_recognise(const char *text);
bool moving_ai_read(struct map *map, const struct map_source *source);

bool picture_recognise(const void *data, size_t size);
bool picture_read(struct map *map, const struct map_source *source);

// Tiled, LDtk or Ogmo 3.
bool level_read(struct map *map, const struct map_source *source);

#endif
