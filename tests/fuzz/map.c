// Any bytes give a map within the limits or a message, in every format. Form feeds part the input into
// files that a level may refer to as "1", "2" and so on; no real file is read.
#include "fuzz/fuzz.h"

#include <math.h>
#include <string.h>

static const struct map_options CHOICES[] = {
    {0},
    {.layers = {{"walls"}, 1}, .wall_tiles = "2,5-9,empty", .checkpoints = "way"},
    {.wall_tiles = "any"},
    {.layers = {{"walls", "things"}, 2}, .layer_costs = {{"walls:1,water=9", "things=3"}, 2}},
    {.wall_tiles = "none", .layer_surfaces = {{"walls:1=water", "things=bog"}, 2}},
    {.level = "Cave"},
};

static const uint8_t *input, *input_end;

static const uint8_t *end_of_part(const uint8_t *part) {
    const uint8_t *end = memchr(part, '\f', (size_t)(input_end - part));
    return end ? end : input_end;
}

static bool read_part(const char *path, struct bytes *bytes, struct input_error *error) {
    const uint8_t *part = input;
    for (int skipped = path[0] - '0'; skipped > 0 && part < input_end; skipped--)
        part = end_of_part(part) + (end_of_part(part) < input_end);
    if (part == input_end)
        return input_fail(error, path, 0, "there is no such part");
    bytes->size = (size_t)(end_of_part(part) - part);
    bytes->data = memcpy(allocate(bytes->size + 1, 1), part, bytes->size);
    return true;
}

static void check_warning(void *context, const char *message) {
    (void)context;
    insist(message[0] && !strchr(message, '\n'));
}

static void check_map(const struct map *map) {
    insist(map->width >= 1 && map->width <= THRONG_MAX_MAP_SIDE);
    insist(map->height >= 1 && map->height <= THRONG_MAX_MAP_SIDE);
    for (int cell = 0; map->surfaces && cell < map->width * map->height; cell++)
        insist(map->surfaces[cell] < map->surface_names.count);
    for (int i = 0; i < map->place_count; i++) {
        throng_area area = map->places[i].area;
        insist(map->places[i].name && isfinite(area.x + area.y + area.width + area.height));
    }
    for (int i = 0; i < map->checkpoint_count; i++)
        insist(isfinite(map->checkpoints[i].x + map->checkpoints[i].y));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input = data;
    input_end = data + size;
    if (size > 0 && (data[0] == '<' || data[0] == '{'))
        size = (size_t)(end_of_part(data) - data);
    map_recognise("map", data, size);
    for (int i = 0; i < LENGTH_OF(CHOICES); i++) {
        struct input_error error = {0};
        struct map map;
        struct map_options options = CHOICES[i];
        options.warn = check_warning;
        options.read_linked_file = read_part;
        bool read = map_parse(&map, "map", data, size, &options, &error);
        insist(read != input_failed(&error));
        if (read)
            check_map(&map);
        map_free(&map);
    }
    return 0;
}
