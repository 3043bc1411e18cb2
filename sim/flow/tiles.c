#include "flow/tiles.h"

#include "base/hash.h"
#include "flow/goals.h"
#include "flow/kernels.h"
#include "flow/tuning.h"

static int grid_index(int cell) {
    return GRID_ORIGIN + cell / CHUNK_SIDE * GRID_STRIDE + cell % CHUNK_SIDE;
}

// The nodes along one side of a chunk, in a tile and in a grid.
struct border {
    int first, step;
    int grid_first, grid_step, outwards;
};

static inline struct border border_of(enum side side) {
    int first = cell_on_side(side, 0);
    return (struct border){first, side < SIDE_TOP ? CHUNK_SIDE : 1, grid_index(first),
                           side < SIDE_TOP ? GRID_STRIDE : 1,
                           side_step_x(side) + side_step_y(side) * GRID_STRIDE};
}

// `depth` is 0 for the chunk's own nodes, and 1 for those across the side. Null values are FLOW_FAR.
static inline void load_border(struct eikonal_grid *grid, enum side side, int depth, const float *values) {
    struct border border = border_of(side);
    for (int i = 0; i < CHUNK_SIDE; i++)
        grid->values[border.grid_first + depth * border.outwards + i * border.grid_step] =
            values ? values[i] : FLOW_FAR;
}

static inline void load_own_borders(struct eikonal_grid *grid, const struct tile *tile) {
    load_border(grid, SIDE_LEFT, 0, tile->borders[SIDE_LEFT]);
    load_border(grid, SIDE_RIGHT, 0, tile->borders[SIDE_RIGHT]);
    load_border(grid, SIDE_TOP, 0, tile->borders[SIDE_TOP]);
    load_border(grid, SIDE_BOTTOM, 0, tile->borders[SIDE_BOTTOM]);
}

static inline void load_neighbour(struct eikonal_grid *grid, const struct field *field,
                                  const struct tile *tile, enum side side) {
    const struct tile *other = field_tile_beside(field, tile, side);
    load_border(grid, side, 1, other ? other->borders[facing_side(side)] : NULL);
}

static void load_rows(struct eikonal_grid *grid, const float *values) {
    for (int y = 0; y < CHUNK_SIDE; y++)
        memcpy(grid->values + grid_index(y * CHUNK_SIDE), values + y * CHUNK_SIDE,
               CHUNK_SIDE * sizeof *values);
}

static void store_interior(const struct flow *flow, const struct eikonal_grid *grid,
                           struct interior *interior) {
    for (int y = 0; y < CHUNK_SIDE; y++)
        memcpy(interior->values + y * CHUNK_SIDE, grid->values + grid_index(y * CHUNK_SIDE),
               CHUNK_SIDE * sizeof(float));
    interior->planes = SIMD_PICK(eikonal_find_planes, flow->graph->simd)(grid);
}

static bool has_blockers_near_goal(const struct flow *flow, const struct field *field, int chunk) {
    struct span near =
        terrain_chunks_near(field->terrain, terrain_chunk_rect(field->terrain, chunk), 2 * GOAL_REACH);
    return blockers_within(&flow->blockers, field->terrain, field->key.team, near);
}

// Adds to the graph's weights what is peculiar to the field.
static void adjust_weights(const struct flow *flow, const struct field *field, const struct tile *tile,
                           float weights[CHUNK_CELLS]) {
    int chunk = tile_chunk(field, tile);
    if (tile->near_goal && field->key.width_class > 0)
        goals_ease_weights(field, tile->column, tile->row, weights);
    struct node_window barred;
    if (blockers_bar_nodes(&flow->blockers, field->terrain, &field->key, chunk,
                           profile_wall_margin(field_profile(field)), &barred))
        blockers_weigh(&barred, field_profile(field), weights);
}

// Takes the graph's weights, and leaves those that it used.
static void relax(const struct flow *flow, const struct field *field, const struct tile *tile,
                  struct eikonal_grid *grid, float weights[CHUNK_CELLS]) {
    if (tile->near_goal)
        goals_seed(field, tile->column, tile->row,
                   !has_blockers_near_goal(flow, field, tile_chunk(field, tile)), grid->values + GRID_ORIGIN,
                   GRID_STRIDE);
    adjust_weights(flow, field, tile, weights);
    SIMD_PICK(eikonal_relax, flow->graph->simd)(grid, weights);
}

// Only a node that is or was lower than the one across the border can matter to it. Gives the rise.
static inline float renew_border(const struct eikonal_grid *grid, const float *weights, enum side side,
                                 struct outcome *outcome) {
    struct border border = border_of(side);
    struct tile *tile = outcome->tile;
    float key = FLOW_FAR, change = 0.0f, rise = 0.0f, least_before = FLOW_FAR, least_now = FLOW_FAR;
    for (int i = 0; i < CHUNK_SIDE; i++) {
        const float *now = &grid->values[border.grid_first + i * border.grid_step];
        float before = tile->borders[side][i], lower = min_float(before, *now);
        tile->borders[side][i] = *now;
        if (lower >= now[border.outwards])
            continue;
        least_before = min_float(least_before, before);
        least_now = min_float(least_now, *now);
        if (before == *now)
            continue;
        key = min_float(key, lower);
        change = max_float(change, fabsf(*now - before));
        if (*now > before) {
            outcome->raised[side] = true;
            rise = weights[border.first + i * border.step] < BLOCKER_WEIGHT ? max_float(rise, *now - before)
                                                                            : rise;
        }
    }
    bool felt = tile->drift[side] + change > FELT_CHANGE;
    tile->drift[side] = felt ? 0.0f : tile->drift[side] + change;
    outcome->keys[side] = felt ? key : FLOW_FAR;
    return clamp_float(least_now - least_before, LOCAL_RISE_SHARE * rise, rise);
}

void tile_solve(const struct flow *flow, const struct field *field, struct outcome *outcome) {
    struct tile *tile = outcome->tile;
    _Alignas(64) float weights[CHUNK_CELLS];
    outcome->solved = chunk_graph_weigh(field->graph, field_profile(field), tile_chunk(field, tile), weights);
    if (!outcome->solved)
        return;
    struct eikonal_grid grid;
    load_neighbour(&grid, field, tile, SIDE_LEFT);
    load_neighbour(&grid, field, tile, SIDE_RIGHT);
    load_neighbour(&grid, field, tile, SIDE_TOP);
    load_neighbour(&grid, field, tile, SIDE_BOTTOM);
    bool afresh = tile->reset || tile->blank;
    load_rows(&grid, (afresh || !tile->interior ? &field->pool->blank : tile->interior)->values);
    if (!afresh && !tile->interior)
        load_own_borders(&grid, tile);
    relax(flow, field, tile, &grid, weights);
    float rise = renew_border(&grid, weights, SIDE_LEFT, outcome);
    rise = max_float(rise, renew_border(&grid, weights, SIDE_RIGHT, outcome));
    rise = max_float(rise, renew_border(&grid, weights, SIDE_TOP, outcome));
    rise = max_float(rise, renew_border(&grid, weights, SIDE_BOTTOM, outcome));
    tile->risen = min_float(tile->risen + rise, FLOW_FAR);
    tile->blank = tile->reset = false;
    if (tile->interior)
        store_interior(flow, &grid, tile->interior);
    outcome->digest = hash_bytes(0, tile->borders, sizeof tile->borders);
}

// The borders stay as the neighbours know them. If the ground has changed under them, a repair is on its way.
void tile_work_out(const struct flow *flow, const struct field *field, const struct tile *tile,
                   struct interior *interior) {
    struct eikonal_grid grid;
    for (enum side side = 0; side <= SIDE_BOTTOM; side++)
        load_border(&grid, side, 1, NULL);
    load_rows(&grid, field->pool->blank.values);
    load_own_borders(&grid, tile);
    _Alignas(64) float weights[CHUNK_CELLS];
    chunk_graph_weigh_once(field->graph, field_profile(field), tile_chunk(field, tile), weights);
    relax(flow, field, tile, &grid, weights);
    load_own_borders(&grid, tile);
    store_interior(flow, &grid, interior);
    interior->asked = (struct node_set){{0}};
}
