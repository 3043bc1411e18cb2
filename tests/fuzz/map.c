// Any bytes give a map within the limits or a message: Moving AI, Ogmo, Tiled and PNG.
#include "fuzz/fuzz.h"

#include <math.h>

static const struct map_options CHOICES[] = {{0}, {"walls", "2,5-9,empty", "way"}, {NULL, "any", NULL}};

static void check_map(const struct map *map) {
    insist(map->width >= 1 && map->width <= THRONG_MAX_MAP_SIDE);
    insist(map->height >= 1 && map->height <= THRONG_MAX_MAP_SIDE);
    for (int i = 0; i < map->place_count; i++) {
        throng_area area = map->places[i].area;
        insist(map->places[i].name && isfinite(area.x + area.y + area.width + area.height));
    }
    for (int i = 0; i < map->checkpoint_count; i++)
        insist(isfinite(map->checkpoints[i].x + map->checkpoints[i].y));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    map_recognise("map", data, size);
    for (int i = 0; i < LENGTH_OF(CHOICES); i++) {
        struct input_error error = {0};
        struct map map;
        bool read = map_parse(&map, "map", data, size, &CHOICES[i], &error);
        insist(read != input_failed(&error));
        if (read)
            check_map(&map);
        map_free(&map);
    }
    return 0;
}
