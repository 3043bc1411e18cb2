#include "flow/blockers.h"

#include "base/sort.h"
#include "flow/tuning.h"

#include <string.h>

static uint64_t pack(const struct terrain *terrain, struct flow_blocker blocker) {
    int x = blocker.cell % terrain->width, y = blocker.cell / terrain->width;
    return (uint64_t)terrain_chunk_of(terrain, x, y) << 24 | (uint64_t)blocker.team << 8 |
           (uint64_t)(y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE);
}

bool blockers_assign(struct blockers *blockers, const struct terrain *terrain,
                     const struct flow_blocker *list, int count) {
    if (!array_reserve(terrain->memory, &blockers->entries, count))
        return false;
    uint64_t *entries = blockers->entries.items;
    for (int i = 0; i < count; i++)
        entries[i] = pack(terrain, list[i]);
    sort_u64(entries, count);
    blockers->entries.count = 0;
    for (int i = 0; i < count; i++)
        if (i == 0 || entries[i] != entries[blockers->entries.count - 1])
            array_append(&blockers->entries, entries[i]);
    return blockers_index(blockers, terrain);
}

static void index_up_to(struct blockers *blockers, int chunk) {
    while (blockers->first_patch.count <= chunk)
        array_append(&blockers->first_patch, blockers->patches.count);
}

bool blockers_index(struct blockers *blockers, const struct terrain *terrain) {
    const uint64_t *entries = blockers->entries.items;
    blockers->patches.count = blockers->first_patch.count = 0;
    if (blockers->entries.count == 0)
        return true;
    if (!array_reserve(terrain->memory, &blockers->first_patch, terrain_chunk_count(terrain) + 1))
        return false;
    for (int i = 0; i < blockers->entries.count; i++) {
        index_up_to(blockers, blocker_chunk(entries[i]));
        bool starts_patch = i == 0 || entries[i] / CHUNK_CELLS != entries[i - 1] / CHUNK_CELLS;
        if (starts_patch && !array_push(terrain->memory, &blockers->patches,
                                        (struct blocker_patch){.team = blocker_team(entries[i])}))
            return false;
        node_set_add(&blockers->patches.items[blockers->patches.count - 1].cells, blocker_cell(entries[i]));
    }
    index_up_to(blockers, terrain_chunk_count(terrain));
    return true;
}

void blockers_free(struct blockers *blockers, struct memory *memory) {
    array_free(memory, &blockers->entries);
    array_free(memory, &blockers->patches);
    array_free(memory, &blockers->first_patch);
}

bool blockers_within(const struct blockers *blockers, const struct terrain *terrain, int team,
                     struct span chunks) {
    for (int row = chunks.top; row <= chunks.bottom && blockers->entries.count > 0; row++) {
        const int *first = blockers->first_patch.items + row * terrain->chunks_wide;
        for (int i = first[chunks.left]; i < first[chunks.right + 1]; i++)
            if (blocks_team(blockers->patches.items[i].team, team))
                return true;
    }
    return false;
}

static void mark_cells(const struct blockers *blockers, int team, int chunk, int left, int top,
                       struct node_window *cells) {
    for (int i = blockers->first_patch.items[chunk]; i < blockers->first_patch.items[chunk + 1]; i++)
        for (int y = 0; y < CHUNK_SIDE && blocks_team(blockers->patches.items[i].team, team); y++)
            cells->rows[top + y] |= (uint64_t)blockers->patches.items[i].cells.rows[y] << left;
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

bool blockers_bar_cell(const struct blockers *blockers, const struct terrain *terrain, int team, int x,
                       int y) {
    if (blockers->entries.count == 0 || !terrain_has_cell(terrain, x, y))
        return false;
    const int *first = blockers->first_patch.items + terrain_chunk_of(terrain, x, y);
    for (const struct blocker_patch *patch = blockers->patches.items + first[0];
         patch < blockers->patches.items + first[1]; patch++)
        if (blocks_team(patch->team, team) &&
            node_set_has(&patch->cells, y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE))
            return true;
    return false;
}

bool blockers_bar_nodes(const struct blockers *blockers, const struct terrain *terrain,
                        const struct field_key *key, int chunk, int margin, struct node_window *barred) {
    if (blockers->entries.count == 0)
        return false;
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    struct span near = terrain_chunks_near(terrain, rect, CHUNK_SIDE);
    if (!blockers_within(blockers, terrain, key->team, near))
        return false;
    memset(barred, 0, sizeof *barred);
    for (int row = near.top; row <= near.bottom; row++)
        for (int column = near.left; column <= near.right; column++)
            mark_cells(blockers, key->team, row * terrain->chunks_wide + column,
                       (column + 1) * CHUNK_SIDE - rect.x, (row + 1) * CHUNK_SIDE - rect.y, barred);
    spread_to_nodes(barred, key->size_class);
    return has_node_near_chunk(barred, margin);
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

void blockers_weigh(const struct node_window *barred, struct agent_profile profile,
                    float weights[CHUNK_CELLS]) {
    add_weight(barred, BLOCKER_WEIGHT, weights);
    struct node_window near = *barred;
    for (int gap = 0; gap < profile_wall_margin(profile); gap++) {
        near = grow(&near, gap % 2 == 1);
        add_weight(&near,
                   profile_wall_penalty(profile, (float)gap) -
                       profile_wall_penalty(profile, (float)(gap + 1)),
                   weights);
    }
}
