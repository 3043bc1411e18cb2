// A map's memory.
#include "engine/maps/formats.h"

#include <stdlib.h>
#include <string.h>

static bool side_allowed(int64_t side) {
    return side >= 1 && side <= THRONG_MAX_MAP_SIDE;
}

bool map_create(struct map *map, int width, int height) {
    *map = (struct map){0};
    if (!side_allowed(width) || !side_allowed(height))
        return false;
    *map = (struct map){.width = width, .height = height, .costs = allocate((size_t)width, (size_t)height)};
    return true;
}

bool map_create_for(struct map *map, const struct map_source *source, int64_t width, int64_t height) {
    if (!side_allowed(width) || !side_allowed(height))
        return input_fail(source->error, source->name, 0,
                          "the map is %lld by %lld cells; each side must be from 1 to %d", (long long)width,
                          (long long)height, THRONG_MAX_MAP_SIDE);
    return map_create(map, (int)width, (int)height);
}

void map_free(struct map *map) {
    for (int i = 0; i < map->place_count; i++)
        free(map->places[i].name);
    free(map->places);
    free(map->checkpoints);
    free(map->costs);
    *map = (struct map){0};
}

void map_fill(struct map *map, throng_rect rect, uint8_t cost) {
    int left = rect.x < 0 ? 0 : rect.x;
    int right = rect.x + rect.width > map->width ? map->width : rect.x + rect.width;
    for (int y = rect.y < 0 ? 0 : rect.y; y < rect.y + rect.height && y < map->height && left < right; y++)
        memset(&map->costs[y * map->width + left], cost, (size_t)(right - left));
}

void map_add_place(struct map *map, const char *name, throng_area area) {
    map->places =
        list_make_room(map->places, &map->place_capacity, (size_t)map->place_count + 1, sizeof *map->places);
    map->places[map->place_count++] = (struct map_place){copy_text(name), area};
}
