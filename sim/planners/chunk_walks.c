#include "planners/chunk_walks.h"

#include "base/heap.h"

enum {
    NEIGHBOURS = 8
};

static const float SLANT = 1.41421356f;

static float step_cost(const float *weights, int cell, int across, int down) {
    int x = cell % CHUNK_SIDE + across, y = cell / CHUNK_SIDE + down;
    if (x < 0 || y < 0 || x >= CHUNK_SIDE || y >= CHUNK_SIDE || weights[cell + across] >= WALL_WEIGHT ||
        weights[cell + down * CHUNK_SIDE] >= WALL_WEIGHT)
        return FLOW_FAR;
    return (across * down == 0 ? 0.5f : 0.5f * SLANT) * (weights[cell] + weights[y * CHUNK_SIDE + x]);
}

static void flood(const float *weights, int from, float walks[CHUNK_CELLS]) {
    uint64_t entries[CHUNK_CELLS * NEIGHBOURS + 1] = {heap_entry(0.0f, (uint32_t)from)};
    for (int cell = 0; cell < CHUNK_CELLS; cell++)
        walks[cell] = cell == from ? 0.0f : FLOW_FAR;
    for (struct heap open = {entries, 1, COUNT_OF(entries)}; open.count > 0;) {
        uint64_t entry = heap_pop(&open);
        int cell = (int)heap_item(entry);
        for (int i = 0; i < 3 * 3 && heap_priority(entry) <= walks[cell]; i++) {
            int across = i % 3 - 1, down = i / 3 - 1, next = cell + down * CHUNK_SIDE + across;
            float walk = walks[cell] + step_cost(weights, cell, across, down);
            if (walk < FLOW_FAR && walk < walks[next]) {
                walks[next] = walk;
                heap_rise(&open, open.count++, heap_entry(walk, (uint32_t)next));
            }
        }
    }
}

bool chunk_walks_measure(const struct chunk_graph *graph, struct agent_profile profile, int chunk, int from,
                         float walks[CHUNK_CELLS]) {
    float weights[CHUNK_CELLS];
    if (!chunk_graph_weigh(graph, profile, chunk, weights))
        return false;
    flood(weights, from, walks);
    // Steps to eight neighbours overstate a slanted line, as in ways_measure.
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        int columns = cell % CHUNK_SIDE - from % CHUNK_SIDE, rows = cell / CHUNK_SIDE - from / CHUNK_SIDE;
        float across = fabsf((float)columns), down = fabsf((float)rows);
        if (cell != from && walks[cell] < FLOW_FAR)
            walks[cell] *= vec_length(vec(across, down)) /
                           (max_float(across, down) + (SLANT - 1.0f) * min_float(across, down));
    }
    return true;
}
