// The Fast Iterative Method inside one chunk, with rows for its active list. A row is updated as a
// whole from the values before, so the vector width cannot matter. Even and odd rows take turns: the
// rows of a turn do not depend on each other, and overlap in the CPU's pipeline.
#include "base/wide.h"
#include "flow/kernels.h"
#include "flow/tuning.h"

enum {
    VECTORS = CHUNK_SIDE / WIDE_LANES,
    EVEN_ROWS = 0x5555,
    ALL_ROWS = 0xffff,
};

// Godunov's upwind update. Limiting the difference to the weight makes it the one-sided update too.
WIDE_INLINE wide_float upwind_value(const float *at, wide_float weight) {
    wide_float level = wide_min(wide_load(at - 1), wide_load(at + 1));
    wide_float upright = wide_min(wide_load(at - GRID_STRIDE), wide_load(at + GRID_STRIDE));
    wide_float difference = wide_min(wide_abs(level - upright), weight);
    wide_float root = wide_sqrt(2.0f * weight * weight - difference * difference);
    return wide_min(level, upright) + 0.5f * (difference + root);
}

WIDE_INLINE bool relax_row(float *row, const float *weights) {
    wide_float values[VECTORS];
    wide_mask gained = {0};
    for (int i = 0; i < VECTORS; i++) {
        wide_float old = wide_load(row + i * WIDE_LANES);
        wide_float value = upwind_value(row + i * WIDE_LANES, wide_load(weights + i * WIDE_LANES));
        gained |= wide_less(value, old - SETTLED);
        values[i] = wide_min(value, old);
    }
    for (int i = 0; i < VECTORS; i++)
        wide_store(row + i * WIDE_LANES, values[i]);
    return wide_any(gained);
}

static unsigned rows_beside(unsigned rows) {
    return (rows << 1 | rows >> 1) & ALL_ROWS;
}

// Each turn is chosen as if all active rows of the one before had changed. That costs a few idle rows,
// but the CPU can start on it without waiting for their square roots.
void WIDE_NAME(eikonal_relax)(struct eikonal_grid *grid, const float *weights) {
    unsigned active = ALL_ROWS, turn = EVEN_ROWS;
    for (unsigned parity = EVEN_ROWS; active != 0; parity ^= ALL_ROWS) {
        unsigned changed = 0, next_turn = (active | rows_beside(active & turn)) & ~parity;
        for (unsigned rows = turn; rows != 0; rows &= rows - 1) {
            int y = lowest_bit(rows);
            float *row = grid->values + GRID_ORIGIN + y * GRID_STRIDE;
            changed |= (unsigned)relax_row(row, weights + y * CHUNK_SIDE) << y;
        }
        active = (active & ~turn) | changed | rows_beside(changed);
        turn = next_turn;
    }
}

// A bit for each node of a row that has a value in line with those `step` before and after it.
WIDE_INLINE unsigned unbent_nodes(const float *row, int step) {
    unsigned nodes = 0;
    for (int x = 0; x < CHUNK_SIDE; x += WIDE_LANES) {
        wide_float own = wide_load(row + x);
        wide_float bend = (wide_load(row + x - step) - own) + (wide_load(row + x + step) - own);
        nodes |= wide_mask_bits(wide_less(wide_abs(bend), wide_splat(UNBENT)) &
                                wide_less(own, wide_splat(FLOW_FAR)))
                 << x;
    }
    return nodes;
}

// The nodes beyond the chunk may not be solved yet, so bends across its sides are not looked for.
struct node_set WIDE_NAME(eikonal_find_planes)(const struct eikonal_grid *grid) {
    const unsigned ends = 1u | 1u << (CHUNK_SIDE - 1);
    struct node_set planes = {{0}};
    unsigned above = 0;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        const float *row = grid->values + GRID_ORIGIN + y * GRID_STRIDE;
        unsigned nodes = (unbent_nodes(row, 1) | ends) & unbent_nodes(row, ends >> y & 1 ? 0 : GRID_STRIDE);
        unsigned pairs = nodes & nodes >> 1;
        if (y > 0)
            planes.rows[y - 1] = (uint16_t)(above & pairs);
        above = pairs;
    }
    return planes;
}
