// Flood fills within one chunk, a row of bits at a time.
#include "terrain/pieces.h"

#include <string.h>

struct node_set nodes_of_chunk(const struct terrain *terrain, int size_class, int chunk) {
    struct node_set nodes = {{0}};
    if (size_class == 1 && !(terrain->contents[chunk] & CHUNK_HAS_WALL)) {
        memset(&nodes, 0xff, sizeof nodes);
        return nodes;
    }
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    for (int y = 0; y < rect.height; y++) {
        const uint8_t *squares = terrain_squares(terrain, rect.x, rect.y + y);
        unsigned row = 0;
        for (int x = 0; x < rect.width; x++)
            row |= (unsigned)(squares[x] >= size_class) << x;
        nodes.rows[y] = (uint16_t)row;
    }
    return nodes;
}

unsigned nodes_on_side(const struct node_set *nodes, enum side side) {
    int depth = side & 1 ? CHUNK_SIDE - 1 : 0;
    if (side >= SIDE_TOP)
        return nodes->rows[depth];
    unsigned column = 0;
    for (int y = 0; y < CHUNK_SIDE; y++)
        column |= ((unsigned)nodes->rows[y] >> depth & 1u) << y;
    return column;
}

// The runs of `row` that hold a seed.
static unsigned runs_with(unsigned row, unsigned seeds) {
    unsigned reached = seeds & row, leftwards = row, rightwards = row;
    for (int step = 1; step < CHUNK_SIDE; step *= 2) {
        reached |= (reached >> step & leftwards) | (reached << step & rightwards);
        leftwards &= leftwards >> step;
        rightwards &= rightwards << step;
    }
    return reached;
}

// Moves the piece that has the first node of row `top` out of `left`, and labels it.
static void take_piece(struct node_set *left, int top, int piece, uint8_t labels[CHUNK_CELLS]) {
    unsigned seeds[CHUNK_SIDE + 2] = {0}; // shifted by a row, so that both ends have a neighbour
    seeds[top + 1] = 1u << lowest_bit(left->rows[top]);
    for (unsigned waiting = 1u << top; waiting != 0;) {
        int y = lowest_bit(waiting);
        waiting &= waiting - 1;
        unsigned reached = runs_with(left->rows[y], seeds[y + 1]);
        if (reached == 0)
            continue;
        left->rows[y] &= (uint16_t)~reached;
        seeds[y] |= reached;
        seeds[y + 2] |= reached;
        waiting |= (5u << y >> 1) & UINT16_MAX;
        if (reached == UINT16_MAX)
            memset(labels + y * CHUNK_SIDE, piece, CHUNK_SIDE);
        else
            for (; reached != 0; reached &= reached - 1)
                labels[y * CHUNK_SIDE + lowest_bit(reached)] = (uint8_t)piece;
    }
}

int label_pieces(const struct node_set *nodes, uint8_t labels[CHUNK_CELLS]) {
    unsigned in_all_rows = UINT16_MAX;
    for (int y = 0; y < CHUNK_SIDE; y++)
        in_all_rows &= nodes->rows[y];
    if (in_all_rows == UINT16_MAX) {
        memset(labels, 0, CHUNK_CELLS);
        return 1;
    }
    struct node_set left = *nodes;
    int count = 0;
    for (int y = 0; y < CHUNK_SIDE; y++)
        while (left.rows[y] != 0)
            take_piece(&left, y, count++, labels);
    return count;
}
