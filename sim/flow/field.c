#include "flow/field.h"

#include "base/hash.h"
#include "flow/goals.h"
#include "flow/tuning.h"

enum {
    REPAIR_SIDE = 2 * REPAIR_REACH + 1,
};

union block {
    struct tile tile;
    struct page page;
    union block *next_free;
};

static bool add_slab(struct tile_pool *pool) {
    if (!array_reserve(pool->memory, &pool->slabs, pool->slabs.count + 1))
        return false;
    union block *slab = memory_allocate_dirty(pool->memory, SLAB_BLOCKS, sizeof *slab);
    if (!slab)
        return false;
    array_append(&pool->slabs, slab);
    for (int i = 0; i < SLAB_BLOCKS; i++)
        slab[i].next_free = i + 1 < SLAB_BLOCKS ? &slab[i + 1] : pool->free;
    pool->free = slab;
    pool->free_count += SLAB_BLOCKS;
    return true;
}

bool tile_pool_reserve(struct tile_pool *pool, int blocks) {
    while (pool->free_count < blocks)
        if (!add_slab(pool))
            return false;
    return true;
}

static void *take_block(struct tile_pool *pool) {
    lock_acquire(&pool->lock);
    union block *block = tile_pool_reserve(pool, 1) ? pool->free : NULL;
    if (block) {
        pool->free = block->next_free;
        pool->free_count--;
    }
    lock_release(&pool->lock);
    return block;
}

static void return_block(struct tile_pool *pool, void *taken) {
    union block *block = taken;
    lock_acquire(&pool->lock);
    block->next_free = pool->free;
    pool->free = block;
    pool->free_count++;
    lock_release(&pool->lock);
}

void tile_pool_free(struct tile_pool *pool) {
    for (int i = 0; i < pool->slabs.count; i++)
        memory_free(pool->memory, pool->slabs.items[i]);
    array_free(pool->memory, &pool->slabs);
}

static int page_count(const struct field *field) {
    return field->pages_wide * ((field->terrain->chunks_high + PAGE_ROWS - 1) / PAGE_ROWS);
}

int field_most_blocks(const struct field *field, int tiles) {
    return tiles + min_int(tiles, page_count(field));
}

struct field *field_create(const struct terrain *terrain, struct tile_pool *pool) {
    struct field *field = memory_allocate(terrain->memory, 1, sizeof *field);
    if (!field)
        return NULL;
    field->terrain = terrain;
    field->pool = pool;
    field->pages_wide = (terrain->chunks_wide + PAGE_COLUMNS - 1) / PAGE_COLUMNS;
    field->pages = memory_allocate(terrain->memory, (size_t)page_count(field), sizeof *field->pages);
    if (field->pages)
        return field;
    field_destroy(field);
    return NULL;
}

void field_destroy(struct field *field) {
    struct memory *memory = field->terrain->memory;
    array_free(memory, &field->goals);
    array_free(memory, &field->tiles);
    array_free(memory, &field->queue);
    memory_free(memory, field->pages);
    memory_free(memory, field);
}

uint64_t field_key_hash(const struct field_key *key) {
    uint64_t kind = (uint64_t)key->size_class << 32 | (uint64_t)key->width_class << 16 | (uint64_t)key->team;
    return hash_bytes(kind, key->goals, (size_t)key->goal_count * sizeof *key->goals);
}

bool field_set_footing(struct field *field, const struct chunk_graph *base, struct footing footing,
                       int size_class) {
    const struct chunk_graph *graph = chunk_graph_for(base, footing);
    if (!graph || !chunk_graph_prepare(graph, size_class))
        return false;
    field->graph = graph;
    field->terrain = graph->terrain;
    field->key.footing = footing;
    return true;
}

bool field_open(struct field *field, const struct chunk_graph *base, const struct field_key *key) {
    if (!array_reserve(field->terrain->memory, &field->goals, key->goal_count) ||
        !field_set_footing(field, base, key->footing, key->size_class))
        return false;
    field->targets = key->goals[0];
    for (int i = 0; i < key->goal_count; i++) {
        array_append(&field->goals, key->goals[i]);
        field->targets = area_round_both(field->targets, key->goals[i]);
    }
    field->key = *key;
    field->key.goals = field->goals.items;
    field->digest = field->key_hash = field_key_hash(key);
    field->live = true;
    return true;
}

void field_close(struct field *field) {
    for (int i = 0; i < field->tiles.count; i++)
        return_block(field->pool, field->tiles.items[i]);
    for (int i = 0; i < page_count(field); i++) {
        if (field->pages[i])
            return_block(field->pool, field->pages[i]);
        field->pages[i] = NULL;
    }
    field->goals.count = field->tiles.count = 0;
    *field = (struct field){.pages = field->pages,
                            .pages_wide = field->pages_wide,
                            .terrain = field->terrain,
                            .goals = field->goals,
                            .tiles = field->tiles,
                            .queue = field->queue,
                            .pool = field->pool,
                            .copy = field->copy,
                            .changed = true};
}

void tile_clear(struct tile *tile) {
    for (int cell = 0; cell < CHUNK_CELLS; cell++)
        tile->values[cell] = FLOW_FAR;
    tile->blank = true;
    tile->copy = NULL;
}

// Null when out of memory.
static struct tile **page_entry(struct field *field, int column, int row) {
    struct page **page = &field->pages[row / PAGE_ROWS * field->pages_wide + column / PAGE_COLUMNS];
    if (!*page) {
        *page = take_block(field->pool);
        if (!*page)
            return NULL;
        **page = (struct page){{NULL}};
    }
    return &(*page)->tiles[row % PAGE_ROWS * PAGE_COLUMNS + column % PAGE_COLUMNS];
}

struct tile *field_ensure_tile(struct field *field, int column, int row) {
    field->changed = true;
    struct tile **entry = page_entry(field, column, row);
    if (!entry || *entry)
        return entry ? *entry : NULL;
    if (!array_reserve(field->terrain->memory, &field->tiles, field->tiles.count + 1))
        return NULL;
    struct tile *tile = *entry = take_block(field->pool);
    if (!tile)
        return NULL;
    *tile = (struct tile){
        .key = FLOW_FAR, .column = column, .row = row, .near_goal = goals_touch_chunk(field, column, row)};
    tile_clear(tile);
    array_append(&field->tiles, tile);
    return tile;
}

void field_trim_to_corridor(struct field *field) {
    field->changed = true;
    int kept = 0;
    for (int i = 0; i < field->tiles.count; i++) {
        struct tile *tile = field->tiles.items[i];
        if (tile->in_corridor) {
            field->tiles.items[kept++] = tile;
            continue;
        }
        struct tile **entry = page_entry(field, tile->column, tile->row);
        if (entry)
            *entry = NULL;
        field_dequeue(field, tile);
        return_block(field->pool, tile);
    }
    field->tiles.count = kept;
}

bool field_enqueue(struct field *field, struct tile *tile, float key) {
    field->changed = true;
    if (key >= tile->key)
        return false;
    field->queued += tile->key == FLOW_FAR;
    tile->key = key;
    return true;
}

void field_dequeue(struct field *field, struct tile *tile) {
    field->changed = true;
    field->queued -= tile->key < FLOW_FAR;
    tile->key = FLOW_FAR;
    tile->copy = NULL;
}

static struct tile *tile_in_repair_reach(const struct field *field, const struct tile *tile, int index) {
    return field_tile_or_null(field, tile->column + index % REPAIR_SIDE - REPAIR_REACH,
                              tile->row + index / REPAIR_SIDE - REPAIR_REACH);
}

void field_defer_repair(struct field *field, struct tile *tile, int ticks) {
    field->changed = true;
    tile->deferred = true;
    field->repair_wait = field->repair_wait > 0 ? field->repair_wait : ticks;
    for (int i = 0; i < REPAIR_SIDE * REPAIR_SIDE; i++) {
        struct tile *near = tile_in_repair_reach(field, tile, i);
        if (near)
            near->near_deferred = true;
    }
}

// The tiles of one edit lie side by side, and are repaired together.
static void make_dirty(struct field *field, struct tile *tile, int depth) {
    if (!tile || !tile->deferred)
        return;
    tile->deferred = false;
    tile->dirty = field->dirty = true;
    for (enum side side = 0; side <= SIDE_BOTTOM && depth > 0; side++)
        make_dirty(field, field_tile_beside(field, tile, side), depth - 1);
}

void field_start_deferred_repairs(struct field *field, bool all) {
    field->changed = true;
    for (int i = 0; i < field->tiles.count; i++) {
        struct tile *tile = field->tiles.items[i];
        for (int near = 0; tile->reached && near < REPAIR_SIDE * REPAIR_SIDE; near++)
            make_dirty(field, tile_in_repair_reach(field, tile, near), SIDE_COUNT);
        tile->near_deferred = tile->near_deferred && !tile->reached;
        tile->reached = false;
    }
    bool any_left = false;
    for (int i = 0; i < field->tiles.count; i++) {
        if (all)
            make_dirty(field, field->tiles.items[i], 0);
        any_left = any_left || field->tiles.items[i]->deferred;
    }
    for (int i = 0; i < field->tiles.count && !any_left; i++)
        field->tiles.items[i]->near_deferred = false;
    field->repair_wait = any_left ? field->repair_wait : 0;
}

void field_begin_replan(struct field *field, int ticks) {
    field->replan_wait = field->replanning ? min_int(field->replan_wait, ticks) : ticks;
    if (field->replanning)
        return;
    field->replanning = field->changed = true;
    for (int i = 0; i < field->tiles.count; i++)
        if (!field->tiles.items[i]->fresh)
            field->tiles.items[i]->asked = (struct node_set){{0}};
}
