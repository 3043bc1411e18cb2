#include "flow/ways.h"

#include "flow/kernels.h"
#include "flow/tuning.h"

#include <string.h>

static void add_portal(struct chunk_ways *ways, enum side side, int at) {
    int cell = cell_on_side(side, at), rank = ways->portal_count - ways->first_of_side[side];
    ways->portals[ways->portal_count++] = (struct portal){(uint8_t)cell, (uint8_t)side, (uint8_t)rank, 0};
}

static void add_portals(struct chunk_ways *ways, enum side side, unsigned open) {
    ways->first_of_side[side] = (uint8_t)ways->portal_count;
    while (open != 0) {
        int start = lowest_bit(open), length = lowest_bit(~(open >> start));
        open &= ~0u << (start + length);
        add_portal(ways, side, start + length / (length > WIDEST_PORTAL ? 4 : 2));
        if (length > WIDEST_PORTAL)
            add_portal(ways, side, start + length - 1 - length / 4);
    }
}

static unsigned nodes_across(const struct terrain *terrain, int size_class, throng_rect rect, enum side side,
                             const struct node_window *barred) {
    unsigned nodes = 0;
    for (int i = 0; i < CHUNK_SIDE; i++) {
        int x = cell_on_side(side, i) % CHUNK_SIDE + side_step_x(side);
        int y = cell_on_side(side, i) / CHUNK_SIDE + side_step_y(side);
        if (terrain_has_node(terrain, size_class, rect.x + x, rect.y + y) &&
            !(barred && window_has(barred, x, y)))
            nodes |= 1u << i;
    }
    return nodes;
}

void ways_find_portals(struct chunk_ways *ways, const struct terrain *terrain, int size_class, int chunk,
                       const struct node_window *barred) {
    memset(ways, 0, sizeof *ways);
    ways->nodes = nodes_of_chunk(terrain, size_class, chunk);
    for (int y = 0; barred && y < CHUNK_SIDE; y++)
        ways->nodes.rows[y] &= (uint16_t) ~(barred->rows[CHUNK_SIDE + y] >> CHUNK_SIDE);
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    for (enum side side = 0; side <= SIDE_BOTTOM; side++)
        add_portals(ways, side,
                    nodes_on_side(&ways->nodes, side) &
                        nodes_across(terrain, size_class, rect, side, barred));
    uint8_t labels[CHUNK_CELLS];
    label_pieces(&ways->nodes, labels);
    for (int i = 0; i < ways->portal_count; i++)
        ways->portals[i].piece = labels[ways->portals[i].cell];
}

size_t ways_size(const struct chunk_ways *ways) {
    return sizeof *ways + (size_t)(ways->portal_count * ways->portal_count) * sizeof *ways->costs;
}

// Steps to eight neighbours overstate a slanted line. This share makes a clear crossing exact.
static float straightening(struct portal from, struct portal to) {
    const float diagonal_extra = 0.41421356f;
    int columns = from.cell % CHUNK_SIDE - to.cell % CHUNK_SIDE,
        rows = from.cell / CHUNK_SIDE - to.cell / CHUNK_SIDE;
    float across = fabsf((float)columns), down = fabsf((float)rows);
    float stepped = 1.0f + max_float(across, down) + diagonal_extra * min_float(across, down);
    return vec_distance(portal_offset(from), portal_offset(to)) / stepped;
}

void ways_measure(struct chunk_ways *ways, const float weights[CHUNK_CELLS], throng_simd simd) {
    int count = ways->portal_count;
    SIMD_PICK(measure_crossings, simd)(ways, weights);
    for (int from = 0; from < count; from++) {
        for (int to = from; to < count; to++) {
            float *cost = &ways->costs[from * count + to];
            *cost =
                *cost < FLOW_FAR ? *cost * straightening(ways->portals[from], ways->portals[to]) : FLOW_FAR;
            ways->costs[to * count + from] = *cost;
        }
    }
}

void ways_estimate(struct chunk_ways *ways, const float weights[CHUNK_CELLS]) {
    float sum = 0.0f;
    int node_count = 0, count = ways->portal_count;
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        node_count += node_set_has(&ways->nodes, cell);
        sum += node_set_has(&ways->nodes, cell) ? weights[cell] : 0.0f;
    }
    float weight = ESTIMATED_WINDING * sum / (float)max_int(node_count, 1);
    for (int i = 0; i < count * count; i++) {
        struct portal from = ways->portals[i / count], to = ways->portals[i % count];
        ways->costs[i] =
            from.piece == to.piece ? weight * vec_distance(portal_offset(from), portal_offset(to)) : FLOW_FAR;
    }
}
