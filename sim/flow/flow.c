// The table of fields: sharing by key, references, and the cache of fields that nobody holds.
#include "flow/flow.h"

#include "base/hash.h"
#include "flow/search.h"
#include "flow/tiles.h"
#include "flow/tuning.h"
#include "terrain/regions.h"

struct flow *flow_create(const struct chunk_graph *graph) {
    struct flow *flow = memory_allocate(graph->terrain->memory, 1, sizeof *flow);
    if (flow) {
        flow->graph = graph;
        tile_pool_init(&flow->pool, graph->terrain->memory);
    }
    return flow;
}

void flow_destroy(struct flow *flow) {
    if (!flow)
        return;
    struct memory *memory = flow->pool.memory;
    for (int index = 0; index < flow->fields.count; index++)
        field_destroy(flow->fields.items[index]);
    for (int turn = 0; turn < MAX_TURNS; turn++) {
        search_destroy(flow->searches[turn], memory);
        array_free(memory, &flow->queues[turn]);
    }
    coarse_searches_free(&flow->coarse, memory);
    coarse_searches_free(&flow->spare_coarse, memory);
    tile_pool_free(&flow->pool);
    array_free(memory, &flow->fields);
    blockers_free(&flow->blockers, memory);
    blockers_free(&flow->spare_blockers, memory);
    array_free(memory, &flow->waiting);
    memory_free(memory, flow);
}

int flow_width_class(int unit_count, float radius) {
    int width_class = 0;
    while (unit_count > FEW_UNITS && width_class < MAX_WIDTH_CLASS &&
           (float)unit_count * square(radius) >= GROUP_PACKING * square(WIDTH_CLASS_RADII[width_class]))
        width_class++;
    return width_class;
}

bool flow_add_field(struct flow *flow) {
    if (!array_reserve(flow->pool.memory, &flow->fields, flow->fields.count + 1))
        return false;
    struct field *field = field_create(flow->graph->terrain, &flow->pool);
    if (field)
        array_append(&flow->fields, field);
    return field != NULL;
}

static int find_field(const struct flow *flow, const struct field_key *key) {
    uint64_t hash = field_key_hash(key);
    for (int index = 0; index < flow->fields.count; index++) {
        const struct field *field = flow->fields.items[index];
        const struct field_key *own = &field->key;
        if (field->key_hash == hash && own->size_class == key->size_class &&
            own->width_class == key->width_class && own->team == key->team &&
            is_same_footing(own->footing, key->footing) && own->goal_count == key->goal_count &&
            memcmp(own->goals, key->goals, (size_t)key->goal_count * sizeof *key->goals) == 0)
            return index;
    }
    return NO_FIELD;
}

static int open_field(struct flow *flow, const struct field_key *key) {
    int index = 0;
    while (index < flow->fields.count && flow->fields.items[index]->live)
        index++;
    bool opened = (index < flow->fields.count || flow_add_field(flow)) &&
                  field_open(flow->fields.items[index], flow->graph, key);
    return opened ? index : NO_FIELD;
}

int flow_acquire(struct flow *flow, const struct field_key *key) {
    int index = find_field(flow, key);
    if (index == NO_FIELD)
        index = open_field(flow, key);
    if (index != NO_FIELD && flow->fields.items[index]->references++ == 0)
        flow->fields.items[index]->since = flow->clock;
    return index;
}

void flow_release(struct flow *flow, int field) {
    if (--flow->fields.items[field]->references > 0)
        return;
    flow->fields.items[field]->since = flow->clock;
    coarse_searches_drop(&flow->coarse, flow->pool.memory, field);
}

int flow_references(const struct flow *flow, int field) {
    return field >= 0 && field < flow->fields.count ? flow->fields.items[field]->references : 0;
}

void flow_trim_cache(struct flow *flow, int cache_chunks) {
    struct heap *oldest = &flow->waiting;
    int64_t cached = 0;
    oldest->count = 0;
    for (int index = 0; index < flow->fields.count; index++) {
        const struct field *field = flow->fields.items[index];
        if (field->live && field->references == 0) {
            cached += field->tiles.count + FIELD_OVERHEAD;
            heap_rise(oldest, oldest->count++,
                      (uint64_t)(CLOCK_MASK - ticks_since(flow, field)) << 32 | (uint32_t)index);
        }
    }
    while (cached > cache_chunks) {
        struct field *field = flow->fields.items[heap_item(heap_pop(oldest))];
        cached -= field->tiles.count + FIELD_OVERHEAD;
        field_close(field);
    }
}

static bool keep_interior(struct flow *flow, struct field *field, struct tile *tile,
                          const struct interior *interior) {
    if (!field_fill_tile(field, tile, interior))
        return false;
    field->digest += scramble(~(uint64_t)tile_chunk(field, tile));
    flow->debt = min_int(flow->debt + !tile->blank, CLOCK_MASK);
    flow->chunk_solves += !tile->blank;
    return true;
}

static bool keep_remembered(struct flow *flow, struct field *field, const struct flow_reader *reader) {
    for (int slot = 0; slot < READER_SLOTS; slot++) {
        struct tile *tile = (struct tile *)reader->tiles[slot];
        if (tile && !tile->interior && !keep_interior(flow, field, tile, &reader->interiors[slot]))
            return false;
    }
    return true;
}

bool flow_keep(struct flow *flow, int field, throng_vec2 point, float cells) {
    struct flow_reader reader = {0};
    for (int steps = (int)(cells / TRACE_STEP); steps >= 0; steps--) {
        struct flow_sample sample;
        enum flow_reading reading = flow_read(flow, &reader, field, point, &sample);
        if (!keep_remembered(flow, flow->fields.items[field], &reader))
            return false;
        point = vec_add_scaled(point, sample.direction, TRACE_STEP);
        if (reading == FLOW_UNCOVERED || sample.remaining < 1.0f ||
            !terrain_has_point(flow->graph->terrain, point))
            break;
    }
    return true;
}

bool flow_reserve_interiors(struct flow *flow) {
    int hollow = blocks_taken(&flow->pool.tiles) - blocks_taken(&flow->pool.interiors);
    return blocks_reserve(&flow->pool.interiors, flow->pool.memory, min_int(hollow, MOST_SPARE_INTERIORS));
}

static bool fill_if_hollow(struct flow *flow, struct field *field, struct tile *tile) {
    if (tile->interior)
        return true;
    struct interior interior;
    if (!tile->blank)
        tile_work_out(flow, field, tile, &interior);
    return keep_interior(flow, field, tile, tile->blank ? &flow->pool.blank : &interior);
}

bool flow_cover(struct flow *flow, int field, throng_vec2 point) {
    struct field *own = flow->fields.items[field];
    int x, y;
    if (!node_near(own->terrain, own->key.size_class, point, &x, &y))
        return true;
    struct tile *tile = field_ensure_tile(own, x / CHUNK_SIDE, y / CHUNK_SIDE);
    if (!tile || !fill_if_hollow(flow, own, tile))
        return false;
    if (tile->near_deferred)
        tile->reached = own->dirty = true;
    bool only_near_deferred = tile->near_deferred && !own->replanning &&
                              (tile->deferred || tile->interior->values[cell_in_chunk(x, y)] < FLOW_FAR);
    if (only_near_deferred || node_set_has(&tile->interior->asked, cell_in_chunk(x, y)))
        return true;
    node_set_add(&tile->interior->asked, cell_in_chunk(x, y));
    tile->copy = NULL;
    tile->fresh = own->fresh = true;
    own->digest += scramble((uint64_t)(y * own->terrain->width + x));
    return true;
}

bool flow_change_footing(struct flow *flow, int field, struct footing footing) {
    return field_set_footing(flow->fields.items[field], flow->graph, footing,
                             flow->fields.items[field]->key.size_class);
}

void flow_reroute(struct flow *flow, int field) {
    field_begin_replan(flow->fields.items[field], REPLAN_TICKS);
}

struct measured *flow_measured(struct flow *flow) {
    return &flow->coarse.measured;
}

int flow_field_limit(const struct flow *flow) {
    return flow->fields.count;
}

const struct field_key *flow_field_key(const struct flow *flow, int field) {
    bool live = field >= 0 && field < flow->fields.count && flow->fields.items[field]->live;
    return live ? &flow->fields.items[field]->key : NULL;
}

bool flow_view_tile(const struct flow *flow, int field, int chunk, struct flow_tile_view *view) {
    int wide = flow->graph->terrain->chunks_wide;
    const struct tile *tile = field_tile(flow->fields.items[field], chunk % wide, chunk / wide);
    if (!tile || !tile->in_corridor)
        return false;
    bool pending =
        tile->key < FLOW_FAR || tile->dirty || (tile->blank && flow->fields.items[field]->queued > 0);
    *view = (struct flow_tile_view){tile->on_route, !tile->interior, pending, tile->aim};
    return true;
}

struct flow_stats flow_get_stats(const struct flow *flow) {
    struct flow_stats stats = {.chunk_solves = flow->chunk_solves};
    for (int index = 0; index < flow->fields.count; index++) {
        stats.field_count += flow->fields.items[index]->live;
        stats.field_chunks += flow->fields.items[index]->tiles.count;
    }
    return stats;
}

static uint64_t pair(int high, int low) {
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

uint64_t flow_digest(const struct flow *flow) {
    uint64_t digest = hash_number(flow->blockers_digest, pair(flow->clock, flow->debt));
    digest = hash_number(digest, measured_digest(&flow->coarse.measured));
    for (int index = 0; index < flow->fields.count; index++) {
        const struct field *field = flow->fields.items[index];
        if (!field->live)
            continue;
        digest = hash_number(digest, field->digest);
        digest = hash_number(digest, pair(index, field->references));
        digest = hash_number(digest, pair(field->since, field->replanning ? field->replan_wait : -1));
        digest = hash_number(digest, pair(field->repair_wait, field->queued));
        digest = hash_point(digest, vec(field->possible_saving, field->longest));
    }
    return digest;
}

static bool are_valid(const struct tile *tile, const float *values, int count) {
    bool valid = true;
    for (int i = 0; i < count; i++)
        valid = valid && in_range(values[i], tile->blank ? FLOW_FAR : 0.0f, FLOW_FAR);
    return valid;
}

static bool tile_is_valid(const struct field *field, const struct tile *tile) {
    bool valid = field_tile(field, tile->column, tile->row) == tile && (field->fresh || !tile->fresh) &&
                 (field->dirty || !tile->dirty) &&
                 (!tile->interior || are_valid(tile, tile->interior->values, CHUNK_CELLS));
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        valid = valid && are_valid(tile, tile->borders[side], CHUNK_SIDE);
        for (int i = 0; tile->interior && i < CHUNK_SIDE; i++)
            valid = valid && tile->borders[side][i] == tile->interior->values[cell_on_side(side, i)];
    }
    return valid;
}

bool flow_validate(const struct flow *flow) {
    for (int index = 0; index < flow->fields.count; index++) {
        const struct field *field = flow->fields.items[index];
        int queued = 0;
        for (int i = 0; i < field->tiles.count; i++) {
            queued += field->tiles.items[i]->key < FLOW_FAR;
            if (!tile_is_valid(field, field->tiles.items[i]))
                return false;
        }
        if (paused_search(&flow->coarse, index) && (field->references == 0 || !field->fresh))
            return false;
        if (queued != field->queued || (!field->live && field->references + field->tiles.count > 0))
            return false;
    }
    return true;
}

bool flow_is_barred(const struct flow *flow, int team, int x, int y) {
    return blockers_bar_cell(&flow->blockers, flow->graph->terrain, team, x, y);
}
