#include "flow/blockers.h"

#include "base/sort.h"

#include <string.h>

static uint64_t pack(int chunk, int cell, int team) {
    return (uint64_t)chunk << 16 | (uint64_t)cell << 8 | (uint64_t)team;
}

bool blockers_assign(struct blockers *blockers, const struct terrain *terrain,
                     const struct flow_blocker *list, int count) {
    if (!array_reserve(terrain->memory, blockers, count))
        return false;
    for (int i = 0; i < count; i++) {
        int x = list[i].cell % terrain->width, y = list[i].cell / terrain->width;
        blockers->items[i] =
            pack(terrain_chunk_of(terrain, x, y), y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE, list[i].team);
    }
    sort_u64(blockers->items, count);
    blockers->count = 0;
    for (int i = 0; i < count; i++)
        if (blockers->count == 0 || blockers->items[i] != blockers->items[blockers->count - 1])
            array_append(blockers, blockers->items[i]);
    return true;
}

// The first entry of that chunk or a later one.
static int first_from(const struct blockers *blockers, int chunk) {
    int low = 0, high = blockers->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (blocker_chunk(blockers->items[middle]) < chunk)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool blockers_within(const struct blockers *blockers, const struct terrain *terrain, int team,
                     struct span chunks) {
    for (int row = chunks.top; row <= chunks.bottom; row++) {
        int end = first_from(blockers, row * terrain->chunks_wide + chunks.right + 1);
        for (int i = first_from(blockers, row * terrain->chunks_wide + chunks.left); i < end; i++)
            if (blocker_team(blockers->items[i]) != team)
                return true;
    }
    return false;
}

// Gives whether the chunk has any.
static bool mark_cells(const struct blockers *blockers, int team, int chunk, int left, int top,
                       struct node_window *cells) {
    bool any = false;
    for (int i = first_from(blockers, chunk);
         i < blockers->count && blocker_chunk(blockers->items[i]) == chunk; i++) {
        int cell = blocker_cell(blockers->items[i]);
        if (blocker_team(blockers->items[i]) != team) {
            cells->rows[top + cell / CHUNK_SIDE] |= (uint64_t)1 << (left + cell % CHUNK_SIDE);
            any = true;
        }
    }
    return any;
}

// A node's square reaches to the right and down, so what it overlaps bars nodes to the left and up.
static void spread_to_nodes(struct node_window *window, int size_class) {
    for (int step = 1; step < size_class; step++) {
        for (int y = 0; y < WINDOW_SIDE; y++) {
            uint64_t row = window->rows[y] | (y + 1 < WINDOW_SIDE ? window->rows[y + 1] : 0);
            window->rows[y] = row | row >> 1;
        }
    }
}

static bool has_node_near_chunk(const struct node_window *window, int margin) {
    uint64_t columns = (((uint64_t)1 << (CHUNK_SIDE + 2 * margin)) - 1) << (CHUNK_SIDE - margin), found = 0;
    for (int y = CHUNK_SIDE - margin; y < 2 * CHUNK_SIDE + margin; y++)
        found |= window->rows[y] & columns;
    return found != 0;
}

bool blockers_bar_nodes(const struct blockers *blockers, const struct terrain *terrain,
                        const struct field_key *key, int chunk, struct node_window *barred) {
    if (blockers->count == 0)
        return false;
    memset(barred, 0, sizeof *barred);
    bool any = false;
    for (int i = 0; i < 9; i++) {
        int column = chunk % terrain->chunks_wide + i % 3 - 1, row = chunk / terrain->chunks_wide + i / 3 - 1;
        if (terrain_has_chunk(terrain, column, row))
            any |= mark_cells(blockers, key->team, row * terrain->chunks_wide + column, i % 3 * CHUNK_SIDE,
                              i / 3 * CHUNK_SIDE, barred);
    }
    if (!any)
        return false;
    spread_to_nodes(barred, key->size_class);
    return has_node_near_chunk(barred,
                               max_int(gait_berth((struct gait){key->size_class, key->width_class}), 1));
}

// Growing with and without the diagonals by turns gives an octagon, near enough a circle.
static struct node_window grow(const struct node_window *window, bool diagonals) {
    struct node_window grown = {{0}};
    for (int y = 1; y < WINDOW_SIDE - 1; y++) {
        uint64_t column = window->rows[y - 1] | window->rows[y] | window->rows[y + 1];
        uint64_t sideways = diagonals ? column : window->rows[y];
        grown.rows[y] = column | sideways << 1 | sideways >> 1;
    }
    return grown;
}

static void add_weight(const struct node_window *window, float weight, float weights[CHUNK_CELLS]) {
    for (int y = 0; y < CHUNK_SIDE; y++)
        for (unsigned nodes = (uint16_t)(window->rows[CHUNK_SIDE + y] >> CHUNK_SIDE); nodes != 0;
             nodes &= nodes - 1)
            weights[y * CHUNK_SIDE + lowest_bit(nodes)] += weight;
}

void blockers_weigh(const struct node_window *barred, struct gait gait, float weights[CHUNK_CELLS]) {
    add_weight(barred, BLOCKER_WEIGHT, weights);
    struct node_window near = *barred;
    for (int gap = 0; gap < gait_berth(gait); gap++) {
        near = grow(&near, gap % 2 == 1);
        add_weight(&near, gait_shyness(gait, (float)gap) - gait_shyness(gait, (float)(gap + 1)), weights);
    }
}
