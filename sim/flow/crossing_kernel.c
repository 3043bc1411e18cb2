// The distances from all of a chunk's portals at once, one portal to a lane, by sweeps back and forth
// until nothing changes. That fixed point is the same however the portals are shared among vectors.
#include "base/wide.h"
#include "flow/kernels.h"

enum {
    STRIDE = CHUNK_SIDE + 1, // with a wall between rows
    PLACES = (CHUNK_SIDE + 2) * STRIDE + 1,
    FIRST = STRIDE + 1,
};

static const float DIAGONAL = 1.41421356f;

struct sweeps {
    wide_float distances[PLACES];
    float weights[PLACES];
    int16_t nodes[CHUNK_CELLS]; // the places that are not walls
    int node_count;
};

static int place_of(int cell) {
    return FIRST + cell + cell / CHUNK_SIDE;
}

// Takes in the four neighbours that the sweep has passed. A diagonal step may not cut a corner.
WIDE_INLINE wide_mask relax_place(struct sweeps *sweeps, int place, int step) {
    wide_float *own = &sweeps->distances[place];
    const float *weight = &sweeps->weights[place];
    float diagonal = weight[-step * STRIDE] < WALL_WEIGHT ? DIAGONAL * *weight : WALL_WEIGHT;
    float behind = weight[-step] < WALL_WEIGHT ? diagonal : WALL_WEIGHT;
    float ahead = weight[step] < WALL_WEIGHT ? diagonal : WALL_WEIGHT;
    wide_float old = *own;
    wide_float slanted = wide_min(own[-step * (STRIDE + 1)] + behind, own[-step * (STRIDE - 1)] + ahead);
    wide_float from_row_before = wide_min(wide_min(old, slanted), own[-step * STRIDE] + *weight);
    *own = wide_min(from_row_before, own[-step] + *weight);
    return wide_less(*own, old);
}

WIDE_INLINE bool sweep(struct sweeps *sweeps, int step) {
    wide_mask changed = {0};
    for (int i = 0; i < sweeps->node_count; i++)
        changed |= relax_place(sweeps, sweeps->nodes[step > 0 ? i : sweeps->node_count - 1 - i], step);
    return wide_any(changed);
}

static void measure_from(struct sweeps *sweeps, struct chunk_ways *ways, int first) {
    int count = min_int(WIDE_LANES, ways->portal_count - first);
    for (int place = 0; place < PLACES; place++)
        sweeps->distances[place] = wide_splat(FLOW_FAR);
    for (int lane = 0; lane < count; lane++) {
        int place = place_of(ways->portals[first + lane].cell);
        sweeps->distances[place] = wide_select(wide_equal_int(wide_lane_numbers(), wide_splat_int(lane)),
                                               wide_splat(sweeps->weights[place]), sweeps->distances[place]);
    }
    sweep(sweeps, 1);
    while (sweep(sweeps, -1) && sweep(sweeps, 1)) {
    }
    for (int to = 0; to < ways->portal_count; to++)
        wide_store_first(ways->costs + to * ways->portal_count + first,
                         wide_bits_of(sweeps->distances[place_of(ways->portals[to].cell)]), count);
}

void WIDE_NAME(measure_crossings)(struct chunk_ways *ways, const float *weights) {
    struct sweeps sweeps;
    sweeps.node_count = 0;
    for (int place = 0; place < PLACES; place++)
        sweeps.weights[place] = WALL_WEIGHT;
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        if (node_set_has(&ways->nodes, cell)) {
            sweeps.weights[place_of(cell)] = weights[cell];
            sweeps.nodes[sweeps.node_count++] = (int16_t)place_of(cell);
        }
    }
    for (int first = 0; first < ways->portal_count; first += WIDE_LANES)
        measure_from(&sweeps, ways, first);
}
