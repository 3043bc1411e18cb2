#include "flow/field.h"

#include "base/hash.h"
#include "flow/goals.h"
#include "flow/tuning.h"

enum {
    REPAIR_SIDE = 2 * REPAIR_REACH + 1,
};

static void clear_values(float *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = FLOW_FAR;
}

void tile_pool_init(struct tile_pool *pool, struct memory *memory) {
    pool->memory = memory;
    pool->tiles.size = sizeof(struct tile);
    pool->interiors.size = sizeof(struct interior);
    pool->pages.size = sizeof(struct page);
    clear_values(pool->blank.values, CHUNK_CELLS);
}

void tile_pool_free(struct tile_pool *pool) {
    blocks_free(&pool->tiles, pool->memory);
    blocks_free(&pool->interiors, pool->memory);
    blocks_free(&pool->pages, pool->memory);
}

bool tile_pool_reserve(struct tile_pool *pool, struct block_counts counts) {
    return blocks_reserve(&pool->tiles, pool->memory, counts.tiles) &&
           blocks_reserve(&pool->interiors, pool->memory, counts.interiors) &&
           blocks_reserve(&pool->pages, pool->memory, counts.pages);
}

int field_page_count(const struct field *field) {
    return field->pages_wide * ((field->terrain->chunks_high + PAGE_ROWS - 1) / PAGE_ROWS);
}

struct field *field_create(const struct terrain *terrain, struct tile_pool *pool) {
    struct field *field = memory_allocate(terrain->memory, 1, sizeof *field);
    if (!field)
        return NULL;
    field->terrain = terrain;
    field->pool = pool;
    field->pages_wide = (terrain->chunks_wide + PAGE_COLUMNS - 1) / PAGE_COLUMNS;
    field->pages = memory_allocate(terrain->memory, (size_t)field_page_count(field), sizeof *field->pages);
    if (field->pages)
        return field;
    field_destroy(field);
    return NULL;
}

void field_destroy(struct field *field) {
    struct memory *memory = field->terrain->memory;
    array_free(memory, &field->goals);
    array_free(memory, &field->tiles);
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

static void release_tile(struct field *field, struct tile *tile) {
    field_hollow_tile(field, tile);
    blocks_give_back(&field->pool->tiles, tile);
}

void field_close(struct field *field) {
    for (int i = 0; i < field->tiles.count; i++)
        release_tile(field, field->tiles.items[i]);
    for (int i = 0; i < field_page_count(field); i++) {
        if (field->pages[i])
            blocks_give_back(&field->pool->pages, field->pages[i]);
        field->pages[i] = NULL;
    }
    field->goals.count = field->tiles.count = 0;
    *field = (struct field){.pages = field->pages,
                            .pages_wide = field->pages_wide,
                            .terrain = field->terrain,
                            .goals = field->goals,
                            .tiles = field->tiles,
                            .pool = field->pool,
                            .copy = field->copy,
                            .changed = true};
}

void field_clear_tile(struct field *field, struct tile *tile) {
    field_hollow_tile(field, tile);
    for (enum side side = 0; side <= SIDE_BOTTOM; side++)
        clear_values(tile->borders[side], CHUNK_SIDE);
    tile->blank = true;
}

bool field_fill_tile(struct field *field, struct tile *tile, const struct interior *interior) {
    if (!tile->interior && !(tile->interior = blocks_take(&field->pool->interiors, field->pool->memory)))
        return false;
    *tile->interior = *interior;
    tile->copy = NULL;
    field->changed = true;
    return true;
}

void field_hollow_tile(struct field *field, struct tile *tile) {
    if (tile->interior)
        blocks_give_back(&field->pool->interiors, tile->interior);
    tile->interior = NULL;
    tile->copy = NULL;
    field->changed = true;
}

void tile_forget_asked(struct tile *tile) {
    if (!tile->interior || node_set_is_empty(&tile->interior->asked))
        return;
    tile->interior->asked = (struct node_set){{0}};
    tile->copy = NULL;
}

// Null when out of memory.
static struct tile **page_entry(struct field *field, int column, int row) {
    struct page **page = &field->pages[row / PAGE_ROWS * field->pages_wide + column / PAGE_COLUMNS];
    if (!*page) {
        *page = blocks_take(&field->pool->pages, field->pool->memory);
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
    struct tile *tile = *entry = blocks_take(&field->pool->tiles, field->pool->memory);
    if (!tile)
        return NULL;
    *tile = (struct tile){.key = FLOW_FAR,
                          .column = (uint8_t)column,
                          .row = (uint8_t)row,
                          .near_goal = goals_touch_chunk(field, column, row)};
    field_clear_tile(field, tile);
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
        release_tile(field, tile);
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
            tile_forget_asked(field->tiles.items[i]);
}
