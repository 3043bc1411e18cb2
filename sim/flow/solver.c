// Block FIM: a queue of tiles, the one with the lowest new value first, each solved against the borders
// of its neighbours, which it wakes if its own borders change.
//
// An edit is repaired in place: the tiles that it touched are solved from nothing, and a rise wakes the
// tiles behind in the same way, for as far as it can be felt. Values stay finite all the while. Behind
// a real cut, tiles would raise each other for ever; a limit on the rise catches that.
#include "base/hash.h"
#include "flow/tiles.h"
#include "flow/tuning.h"

static uint64_t queue_entry(const struct field *field, const struct tile *tile) {
    return heap_entry(tile->key, (uint32_t)tile_chunk(field, tile));
}

static void rebuild_queue(const struct field *field, struct heap *queue) {
    queue->count = 0;
    for (int i = 0; i < field->tiles.count; i++)
        if (field->tiles.items[i]->key < FLOW_FAR)
            heap_rise(queue, queue->count++, queue_entry(field, field->tiles.items[i]));
}

// The heap keeps the entries of keys that have since changed, and is rebuilt when they fill it.
static void push_tile(const struct field *field, struct heap *queue, const struct tile *tile) {
    if (queue->count == queue->capacity)
        rebuild_queue(field, queue);
    else
        heap_rise(queue, queue->count++, queue_entry(field, tile));
}

// The first queued tile whose entry comes after `last`, or null.
static struct tile *pop_tile(const struct field *field, struct heap *queue, uint64_t *last) {
    while (queue->count > 0) {
        uint64_t entry = heap_pop(queue);
        int chunk = (int)heap_item(entry), wide = field->terrain->chunks_wide;
        struct tile *tile = field_tile(field, chunk % wide, chunk / wide);
        if (entry == queue_entry(field, tile) && entry != *last) {
            *last = entry;
            return tile;
        }
    }
    return NULL;
}

static void wake_neighbours(struct field *field, struct heap *queue, const struct outcome *outcome) {
    field_dequeue(field, outcome->tile);
    field->digest = hash_number(field->digest, outcome->digest);
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        struct tile *other =
            outcome->keys[side] < FLOW_FAR ? field_tile_beside(field, outcome->tile, side) : NULL;
        if (!other)
            continue;
        other->reset = other->reset || outcome->raised[side];
        if (field_enqueue(field, other, outcome->keys[side]))
            push_tile(field, queue, other);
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
static void fill_batch(struct batch *batch, struct heap *queue, int most) {
    struct field *field = batch->field;
    struct tile *passed[BATCH_TILES];
    int passed_count = 0;
    uint64_t last = UINT64_MAX;
    for (batch->count = 0; batch->count + passed_count < most;) {
        struct tile *tile = pop_tile(field, queue, &last);
        if (!tile)
            break;
        if (batch->count == 0 ||
            (tile->key < batch->outcomes[0].tile->key + LOOKAHEAD && goes_before_its_neighbours(field, tile)))
            batch->outcomes[batch->count++] = (struct outcome){.tile = tile};
        else
            passed[passed_count++] = tile;
    }
    for (int i = 0; i < passed_count; i++)
        push_tile(field, queue, passed[i]);
}

static void solve_in_batch(void *context, int index) {
    struct batch *batch = context;
    tile_solve(batch->flow, batch->field, &batch->outcomes[index]);
}

bool solver_run(const struct flow *flow, struct field *field, struct heap *queue,
                const struct parallel *parallel, int allowance, int *spent) {
    if (!array_reserve(field->terrain->memory, queue, 2 * field->tiles.count))
        return false;
    if (field->queued == 0 && field->dirty && !field->cut)
        solver_begin_repair(field);
    rebuild_queue(field, queue);
    struct batch batch;
    batch.flow = flow;
    batch.field = field;
    bool solved = true;
    while (solved && field->queued > 0 && !field->cut && *spent < allowance) {
        fill_batch(&batch, queue, parallel ? min_int(BATCH_TILES, allowance - *spent) : 1);
        parallel_for(flow->graph->parallel, batch.count, solve_in_batch, &batch);
        for (int i = 0; i < batch.count; i++) {
            if (batch.outcomes[i].solved)
                wake_neighbours(field, queue, &batch.outcomes[i]);
            solved = solved && batch.outcomes[i].solved;
        }
        *spent += batch.count;
    }
    return solved;
}

// Away from a goal, no value is lower.
static float least_on_borders(const struct tile *tile) {
    float least = FLOW_FAR;
    for (int i = 0; i < CHUNK_SIDE; i++)
        least =
            min_float(least, min_float(min_float(tile->borders[SIDE_LEFT][i], tile->borders[SIDE_RIGHT][i]),
                                       min_float(tile->borders[SIDE_TOP][i], tile->borders[SIDE_BOTTOM][i])));
    return least;
}

// The least value on one side of a tile that is lower than the value across from it.
static float least_outflow(const struct tile *from, enum side side, const struct tile *to) {
    float least = FLOW_FAR;
    for (int i = 0; i < CHUNK_SIDE && !from->blank; i++) {
        float value = from->borders[side][i];
        if (value < to->borders[facing_side(side)][i])
            least = min_float(least, value);
    }
    return least;
}

void solver_offer(struct field *field, struct tile *tile) {
    float key = tile->blank ? FLOW_FAR : least_on_borders(tile);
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

struct clearing {
    float threshold;
    int cleared, kept;
};

static void clear_values(struct clearing *clearing, float *values, int count) {
    for (int i = 0; i < count; i++) {
        clearing->cleared += values[i] >= clearing->threshold && values[i] < FLOW_FAR;
        clearing->kept += values[i] < clearing->threshold;
        values[i] = values[i] < clearing->threshold ? values[i] : FLOW_FAR;
    }
}

// Gives whether it cleared any.
static bool clear_from(struct tile *tile, float threshold) {
    struct clearing clearing = {.threshold = threshold};
    for (enum side side = 0; side <= SIDE_BOTTOM; side++)
        clear_values(&clearing, tile->borders[side], CHUNK_SIDE);
    if (tile->interior)
        clear_values(&clearing, tile->interior->values, CHUNK_CELLS);
    if (tile->interior && clearing.cleared > 0)
        tile->interior->planes = (struct node_set){{0}};
    // A goal gives a hollow tile values that its borders do not show.
    tile->blank = clearing.kept == 0 && (tile->interior || !tile->near_goal);
    return clearing.cleared > 0;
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
