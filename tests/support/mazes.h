// Large maps on which searches are long, as cost bytes.
#ifndef THRONG_TESTS_MAZES_H
#define THRONG_TESTS_MAZES_H

#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAZE_PITCH = 8, // cells: a room and one wall
};

static inline void clear_maze_cells(uint8_t *costs, int side, throng_rect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        memset(costs + y * side + rect.x, 0, (size_t)rect.width);
}

// Opens a room, the one beside it that it is entered from, and the wall between them.
static inline void join_rooms(uint8_t *costs, int side, int room, int other) {
    int rooms = side / MAZE_PITCH, first = min_int(room, other), apart = abs(room - other);
    clear_maze_cells(costs, side,
                     (throng_rect){first % rooms * MAZE_PITCH, first / rooms * MAZE_PITCH,
                                   MAZE_PITCH * (apart == 1 ? 2 : 1) - 1,
                                   MAZE_PITCH * (apart > 1 ? 2 : 1) - 1});
}

// A room beside this one that is still solid, or -1.
static inline int solid_neighbour(const uint8_t *costs, int side, int room, uint64_t roll) {
    int rooms = side / MAZE_PITCH, found[4], count = 0;
    for (int way = 0; way < 4; way++) {
        int x = room % rooms + (way == 0) - (way == 1), y = room / rooms + (way == 2) - (way == 3);
        if (x >= 0 && y >= 0 && x < rooms && y < rooms &&
            costs[(y * side + x) * MAZE_PITCH] == THRONG_BLOCKED)
            found[count++] = y * rooms + x;
    }
    return count > 0 ? found[roll % (uint64_t)count] : -1;
}

// One way leads from any room to any other. `side` is a multiple of MAZE_PITCH. The caller frees it.
static inline uint8_t *make_maze(int side, uint64_t seed) {
    uint8_t *costs = malloc((size_t)side * (size_t)side);
    int *trail = calloc((size_t)(side / MAZE_PITCH) * (size_t)(side / MAZE_PITCH), sizeof *trail);
    if (!costs || !trail)
        abort();
    memset(costs, THRONG_BLOCKED, (size_t)side * (size_t)side);
    for (int depth = 0; depth >= 0;) {
        int next = solid_neighbour(costs, side, trail[depth], scramble(++seed));
        if (next >= 0) {
            join_rooms(costs, side, trail[depth], next);
            trail[++depth] = next;
        } else {
            depth--;
        }
    }
    free(trail);
    return costs;
}

// One cell in so many is a wall. The caller frees it.
static inline uint8_t *make_scatter(int side, int one_in, uint64_t seed) {
    uint8_t *costs = malloc((size_t)side * (size_t)side);
    if (!costs)
        abort();
    for (int cell = 0; cell < side * side; cell++)
        costs[cell] = scramble(seed + (uint64_t)cell) % (uint64_t)one_in == 0 ? THRONG_BLOCKED : 0;
    return costs;
}

#endif
