#include "given_map.h"

#include "engine/maps/map.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SEED = 1,
    UNUSABLE = 2 // the exit status
};

struct terrain *given_map(struct memory *memory, int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s MAP|SIDE\n", argv[0]);
        exit(UNUSABLE);
    }
    struct map map = {0};
    struct input_error error = {0};
    char *end;
    long side = strtol(argv[1], &end, 10);
    if (*end != '\0')
        map_load(&map, argv[1], NULL, &error);
    else if (side < 1 || side > THRONG_MAX_MAP_SIDE || !map_generate(&map, (int)side, (int)side, SEED))
        input_fail(&error, NULL, 0, "a map's side is from 1 to %d", THRONG_MAX_MAP_SIDE);
    map_wall_off_surfaces(&map);
    struct terrain *terrain =
        input_failed(&error) ? NULL : terrain_create(memory, map.width, map.height, map.costs);
    if (!terrain || !terrain_refresh(terrain))
        input_fail(&error, NULL, 0, "out of memory");
    map_free(&map);
    if (input_failed(&error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(UNUSABLE);
    }
    return terrain;
}
