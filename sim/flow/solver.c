// Block FIM: a queue of tiles, the one with the lowest new value first, each solved against the borders
// of its neighbours, which it wakes if its own borders change.
//
// An edit is repaired in place: the tiles that it touched are solved from nothing, and a rise wakes the
// tiles behind in the same way, for as far as it can be felt. Values stay finite all the while. Behind
// a real cut, tiles would raise each other for ever; a limit on the rise catches that.
#include "base/hash.h"
#include "flow/goals.h"
#include "flow/insides.h"
#include "flow/kernels.h"
#include "flow/tuning.h"

struct outcome {
    struct tile *tile;
    float keys[SIDE_COUNT]; // with which to wake each neighbour, or FLOW_FAR
    bool raised[SIDE_COUNT];
    bool solved; // false when out of memory
    uint64_t digest;
};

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

static inline void load_border(const struct field *field, const struct tile *tile, enum side side,
                               struct eikonal_grid *grid) {
    const struct tile *other = field_tile_beside(field, tile, side);
    struct border own = border_of(side), facing = border_of(facing_side(side));
    for (int i = 0; i < CHUNK_SIDE; i++)
        grid->values[own.grid_first + own.outwards + i * own.grid_step] =
            other ? other->values[facing.first + i * facing.step] : FLOW_FAR;
}

static bool has_blockers_near_goal(const struct flow *flow, const struct field *field, int chunk) {
    struct span near =
        terrain_chunks_near(field->terrain, terrain_chunk_rect(field->terrain, chunk), 2 * GOAL_REACH);
    return blockers_within(&flow->blockers, field->terrain, field->key.team, near);
}

static void load_grid(const struct flow *flow, const struct field *field, const struct tile *tile,
                      struct eikonal_grid *grid) {
    load_border(field, tile, SIDE_LEFT, grid);
    load_border(field, tile, SIDE_RIGHT, grid);
    load_border(field, tile, SIDE_TOP, grid);
    load_border(field, tile, SIDE_BOTTOM, grid);
    bool afresh = tile->reset || tile->blank;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        float *row = grid->values + grid_index(y * CHUNK_SIDE);
        if (afresh)
            for (int x = 0; x < CHUNK_SIDE; x++)
                row[x] = FLOW_FAR;
        else
            memcpy(row, tile->values + y * CHUNK_SIDE, CHUNK_SIDE * sizeof *row);
    }
    if (tile->near_goal)
        goals_seed(field, tile->column, tile->row,
                   !has_blockers_near_goal(flow, field, tile_chunk(field, tile)), grid->values + GRID_ORIGIN,
                   GRID_STRIDE);
}

// The graph's weights, or a copy in `own` with what is peculiar to the field. Null when out of memory.
static const float *weights_of(const struct flow *flow, const struct field *field, const struct tile *tile,
                               float own[CHUNK_CELLS]) {
    int chunk = tile_chunk(field, tile);
    const float *shared = chunk_graph_weights(field->graph, field_profile(field), chunk);
    struct node_window barred;
    bool blocked = blockers_bar_nodes(&flow->blockers, field->terrain, &field->key, chunk,
                                      profile_wall_margin(field_profile(field)), &barred);
    bool eased = tile->near_goal && field->key.width_class > 0;
    if (!shared || !(blocked || eased))
        return shared;
    memcpy(own, shared, CHUNK_CELLS * sizeof *own);
    if (eased)
        goals_ease_weights(field, tile->column, tile->row, own);
    if (blocked)
        blockers_weigh(&barred, field_profile(field), own);
    return own;
}

// Only a node that is or was lower than the one across the border can matter to it. Gives the rise.
static inline float compare_border(const struct eikonal_grid *grid, const float *weights, enum side side,
                                   struct outcome *outcome) {
    struct border border = border_of(side);
    struct tile *tile = outcome->tile;
    float key = FLOW_FAR, change = 0.0f, rise = 0.0f, least_before = FLOW_FAR, least_now = FLOW_FAR;
    for (int i = 0; i < CHUNK_SIDE; i++) {
        const float *now = &grid->values[border.grid_first + i * border.grid_step];
        float before = tile->values[border.first + i * border.step], lower = min_float(before, *now);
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

// Writes only to the outcome and its tile.
static void solve_tile(const struct flow *flow, const struct field *field, struct outcome *outcome) {
    struct tile *tile = outcome->tile;
    _Alignas(64) float own_weights[CHUNK_CELLS];
    const float *weights = weights_of(flow, field, tile, own_weights);
    if (!weights)
        return;
    struct eikonal_grid grid;
    load_grid(flow, field, tile, &grid);
    SIMD_PICK(eikonal_relax, flow->graph->simd)(&grid, weights);
    float rise = compare_border(&grid, weights, SIDE_LEFT, outcome);
    rise = max_float(rise, compare_border(&grid, weights, SIDE_RIGHT, outcome));
    rise = max_float(rise, compare_border(&grid, weights, SIDE_TOP, outcome));
    rise = max_float(rise, compare_border(&grid, weights, SIDE_BOTTOM, outcome));
    tile->risen = min_float(tile->risen + rise, FLOW_FAR);
    for (int y = 0; y < CHUNK_SIDE; y++)
        memcpy(tile->values + y * CHUNK_SIDE, grid.values + grid_index(y * CHUNK_SIDE),
               CHUNK_SIDE * sizeof(float));
    tile->planes = SIMD_PICK(eikonal_find_planes, flow->graph->simd)(&grid);
    tile->blank = tile->reset = false;
    outcome->digest = hash_bytes(0, tile->values, sizeof tile->values);
    outcome->solved = true;
}

static uint64_t queue_entry(const struct field *field, const struct tile *tile) {
    return heap_entry(tile->key, (uint32_t)tile_chunk(field, tile));
}

static void rebuild_queue(struct field *field) {
    field->queue.count = 0;
    for (int i = 0; i < field->tiles.count; i++)
        if (field->tiles.items[i]->key < FLOW_FAR)
            heap_rise(&field->queue, field->queue.count++, queue_entry(field, field->tiles.items[i]));
}

// The heap keeps the entries of keys that have since changed, and is rebuilt when they fill it.
static void push_tile(struct field *field, const struct tile *tile) {
    if (field->queue.count == field->queue.capacity)
        rebuild_queue(field);
    else
        heap_rise(&field->queue, field->queue.count++, queue_entry(field, tile));
}

// The first queued tile whose entry comes after `last`, or null.
static struct tile *pop_tile(struct field *field, uint64_t *last) {
    while (field->queue.count > 0) {
        uint64_t entry = heap_pop(&field->queue);
        int chunk = (int)heap_item(entry), wide = field->terrain->chunks_wide;
        struct tile *tile = field_tile(field, chunk % wide, chunk / wide);
        if (entry == queue_entry(field, tile) && entry != *last) {
            *last = entry;
            return tile;
        }
    }
    return NULL;
}

static void wake_neighbours(struct field *field, const struct outcome *outcome) {
    field_dequeue(field, outcome->tile);
    field->digest = hash_number(field->digest, outcome->digest);
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        struct tile *other =
            outcome->keys[side] < FLOW_FAR ? field_tile_beside(field, outcome->tile, side) : NULL;
        if (!other)
            continue;
        other->reset = other->reset || outcome->raised[side];
        if (field_enqueue(field, other, outcome->keys[side]))
            push_tile(field, other);
    }
    field->cut = field->cut || outcome->tile->risen > CUT_RISE;
}

struct batch {
    const struct flow *flow;
    struct field *field;
    struct outcome outcomes[BATCH_TILES];
    int count;
};

static bool goes_before_its_neighbours(const struct field *field, const struct tile *tile) {
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        const struct tile *other = field_tile_beside(field, tile, side);
        if (other && queue_entry(field, other) < queue_entry(field, tile))
            return false;
    }
    return true;
}

// Takes tiles from the front of the queue, no two of them side by side.
static void fill_batch(struct batch *batch, int most) {
    struct field *field = batch->field;
    struct tile *passed[BATCH_TILES];
    int passed_count = 0;
    uint64_t last = UINT64_MAX;
    for (batch->count = 0; batch->count + passed_count < most;) {
        struct tile *tile = pop_tile(field, &last);
        if (!tile)
            break;
        if (batch->count == 0 ||
            (tile->key < batch->outcomes[0].tile->key + LOOKAHEAD && goes_before_its_neighbours(field, tile)))
            batch->outcomes[batch->count++] = (struct outcome){.tile = tile};
        else
            passed[passed_count++] = tile;
    }
    for (int i = 0; i < passed_count; i++)
        push_tile(field, passed[i]);
}

static void solve_in_batch(void *context, int index) {
    struct batch *batch = context;
    solve_tile(batch->flow, batch->field, &batch->outcomes[index]);
}

bool solver_run(const struct flow *flow, struct field *field, const struct parallel *parallel, int allowance,
                int *spent) {
    if (!array_reserve(field->terrain->memory, &field->queue, 2 * field->tiles.count))
        return false;
    if (field->queued == 0 && field->dirty && !field->cut)
        solver_begin_repair(field);
    rebuild_queue(field);
    struct batch batch;
    batch.flow = flow;
    batch.field = field;
    bool solved = true;
    while (solved && field->queued > 0 && !field->cut && *spent < allowance) {
        fill_batch(&batch, parallel ? min_int(BATCH_TILES, allowance - *spent) : 1);
        parallel_for(flow->graph->parallel, batch.count, solve_in_batch, &batch);
        for (int i = 0; i < batch.count; i++) {
            if (batch.outcomes[i].solved)
                wake_neighbours(field, &batch.outcomes[i]);
            solved = solved && batch.outcomes[i].solved;
        }
        *spent += batch.count;
    }
    return solved;
}

static float least_value(const struct tile *tile) {
    float columns[CHUNK_SIDE], least = FLOW_FAR;
    memcpy(columns, tile->values, sizeof columns);
    for (int cell = CHUNK_SIDE; cell < CHUNK_CELLS; cell += CHUNK_SIDE)
        for (int x = 0; x < CHUNK_SIDE; x++)
            columns[x] = min_float(columns[x], tile->values[cell + x]);
    for (int x = 0; x < CHUNK_SIDE; x++)
        least = min_float(least, columns[x]);
    return least;
}

// The least value on one side of a tile that is lower than the value across from it.
static float least_outflow(const struct tile *from, enum side side, const struct tile *to) {
    float least = FLOW_FAR;
    for (int i = 0; i < CHUNK_SIDE && !from->blank; i++) {
        float value = from->values[cell_on_side(side, i)];
        if (value < to->values[cell_on_side(facing_side(side), i)])
            least = min_float(least, value);
    }
    return least;
}

void solver_offer(struct field *field, struct tile *tile) {
    float key = tile->blank ? FLOW_FAR : least_value(tile);
    if (tile->near_goal)
        key = min_float(key,
                        gap_between_areas(field->targets, field_chunk_area(field, tile->column, tile->row)));
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        const struct tile *other = field_tile_beside(field, tile, side);
        if (other)
            key = min_float(key, least_outflow(other, facing_side(side), tile));
    }
    field_enqueue(field, tile, key);
}

void solver_begin_repair(struct field *field) {
    field_start_deferred_repairs(field, false);
    for (int i = 0; i < field->tiles.count; i++) {
        struct tile *tile = field->tiles.items[i];
        if (tile->dirty) {
            tile->dirty = false;
            tile->reset = true;
            solver_offer(field, tile);
        }
    }
    field->dirty = false;
}

void solver_detach(struct field *field, const struct tile *leaving) {
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        struct tile *other = field_tile_beside(field, leaving, side);
        if (!other || !other->in_corridor || other->blank)
            continue;
        // A repair that the leaving tile was waiting for would have been handed on.
        float key = leaving->reset ? min_float(leaving->key, least_outflow(leaving, side, other))
                                   : least_outflow(leaving, side, other);
        other->reset = other->reset || key < FLOW_FAR;
        field_enqueue(field, other, key);
    }
}

// Gives whether it cleared any.
static bool clear_from(struct tile *tile, float threshold) {
    int cleared = 0, kept = 0;
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        float value = tile->values[cell];
        cleared += value >= threshold && value < FLOW_FAR;
        kept += value < threshold;
        tile->values[cell] = value < threshold ? value : FLOW_FAR;
    }
    tile->blank = kept == 0;
    tile->planes = cleared > 0 ? (struct node_set){{0}} : tile->planes;
    return cleared > 0;
}

void solver_clear_stale(struct field *field) {
    float threshold = FLOW_FAR;
    for (int i = 0; i < field->tiles.count; i++)
        if (field->tiles.items[i]->reset)
            threshold = min_float(threshold, field->tiles.items[i]->key);
    for (int i = 0; i < field->tiles.count && threshold < FLOW_FAR; i++) {
        struct tile *tile = field->tiles.items[i];
        tile->dirty = (!tile->blank && clear_from(tile, threshold)) || tile->key < FLOW_FAR;
        tile->reset = false;
        field_dequeue(field, tile);
    }
    solver_begin_repair(field);
}
