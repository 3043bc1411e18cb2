#include "engine/maps/land.h"

void clear_disc(struct map *map, int x, int y, int radius) {
    for (int down = -radius; down <= radius; down++) {
        int half = radius;
        while (half * half + down * down > radius * radius + radius)
            half--;
        map_fill(map, (throng_rect){x - half, y + down, 2 * half + 1, 1}, 0);
    }
}

void clear_road(struct map *map, struct site from, struct site to, int half_width) {
    int steps = abs(to.x - from.x) + abs(to.y - from.y);
    for (int i = 0; i < steps; i++)
        clear_disc(map, from.x + (to.x - from.x) * i / steps, from.y + (to.y - from.y) * i / steps,
                   half_width);
}

void fill_unreached(struct map *map, const struct site *starts, int start_count) {
    const uint8_t reached = 1;
    int cells = map->width * map->height, count = 0;
    int *queue = allocate((size_t)cells, sizeof *queue);
    for (; count < start_count; count++) {
        queue[count] = starts[count].y * map->width + starts[count].x;
        map->costs[queue[count]] = reached;
    }
    for (int i = 0; i < count; i++) {
        int cell = queue[i], x = cell % map->width;
        int beside[] = {cell - (x > 0), cell + (x + 1 < map->width), cell - map->width, cell + map->width};
        for (int k = 0; k < 4; k++)
            if (beside[k] >= 0 && beside[k] < cells && map->costs[beside[k]] == 0) {
                map->costs[beside[k]] = reached;
                queue[count++] = beside[k];
            }
    }
    for (int cell = 0; cell < cells; cell++)
        map->costs[cell] = map->costs[cell] == reached ? 0 : THRONG_BLOCKED;
    free(queue);
}
