// A map's memory, and drawing on it.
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
    *map = (struct map){.width = width,
                        .height = height,
                        .costs = allocate((size_t)width, (size_t)height),
                        .surface_names = name_table_create(PLAIN_GROUND)};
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
    free(map->surfaces);
    free(map->bridges.items);
    *map = (struct map){0};
}

static void fill(const struct map *map, uint8_t *cells, throng_rect rect, uint8_t value) {
    int left = rect.x < 0 ? 0 : rect.x;
    int right = rect.x + rect.width > map->width ? map->width : rect.x + rect.width;
    for (int y = rect.y < 0 ? 0 : rect.y; y < rect.y + rect.height && y < map->height && left < right; y++)
        memset(&cells[y * map->width + left], value, (size_t)(right - left));
}

void map_fill(struct map *map, throng_rect rect, uint8_t cost) {
    fill(map, map->costs, rect, cost);
}

uint8_t *map_surfaces(struct map *map) {
    if (!map->surfaces)
        map->surfaces = allocate((size_t)map->width, (size_t)map->height);
    return map->surfaces;
}

void map_fill_surface(struct map *map, throng_rect rect, uint8_t surface) {
    fill(map, map_surfaces(map), rect, surface);
}

void map_drop_surfaces(struct map *map) {
    free(map->surfaces);
    map->surfaces = NULL;
    map->surface_names = name_table_create(PLAIN_GROUND);
}

void map_wall_off_surfaces(struct map *map) {
    for (int cell = 0; map->surfaces && cell < map->width * map->height; cell++)
        if (map->surfaces[cell] != 0)
            map->costs[cell] = THRONG_BLOCKED;
    map_drop_surfaces(map);
}

static void warn_of_surface(const char *name, const char *file, const char *const *known,
                            const struct map_options *options) {
    struct input_error warning = {0};
    input_fail(&warning, file, 0, "no class names the surface \"%s\", so no walker can enter it", name);
    if (closest_name(name, known))
        explain_choices(&warning, name, known);
    options->warn(options->warn_context, warning.message);
}

void map_warn_of_surfaces(const struct map *map, const char *file, uint32_t in_classes,
                          const struct name_table *names, const struct map_options *options) {
    if (!map->surfaces || !options->warn)
        return;
    const char *known[THRONG_MAX_SURFACES + 2] = {PLAIN_GROUND, WATER};
    for (int surface = 1, count = 2; surface < names->count; surface++)
        if (in_classes >> surface & 1)
            known[count++] = names->names[surface];
    uint32_t painted = 0;
    for (int cell = 0; cell < map->width * map->height; cell++)
        painted |= 1u << map->surfaces[cell];
    for (int surface = 1; surface < names->count; surface++)
        if ((painted & ~in_classes) >> surface & 1 && strcmp(names->names[surface], WATER) != 0)
            warn_of_surface(names->names[surface], file, known, options);
}

void map_add_place(struct map *map, const char *name, throng_area area) {
    map->places =
        list_make_room(map->places, &map->place_capacity, (size_t)map->place_count + 1, sizeof *map->places);
    map->places[map->place_count++] = (struct map_place){copy_text(name), area};
}
