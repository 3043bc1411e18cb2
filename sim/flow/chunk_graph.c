// A table for each size class points to the parts that have been built. Threads that race to build a
// part build the same bytes, and the loser frees its copy. Chunks far from walls and costs share one.
// A derived terrain's graph builds only the parts that are not its parent's or, with none, the base's.
#include "flow/chunk_graph.h"

#include "base/lock.h"
#include "terrain/regions.h"

#include "terrain/derived.h"
#include <string.h>

enum part {
    PART_WEIGHTS,
    PART_WAYS,
    PART_COUNT
};

enum {
    PAGE_CHUNKS = 8
};

// A search reads one part of many chunks, so those share a cache line.
struct graph_page {
    void *_Atomic parts[MAX_WIDTH_CLASS + 1][PART_COUNT][PAGE_CHUNKS];
};

struct graph_cache {
    struct lock lock;
    struct graph_page *_Atomic *_Atomic tables[MAX_SIZE_CLASS + 1]; // of pages, each null until it is needed
    void *open[PART_COUNT];                                         // the base's
    const struct chunk_graph *parent;
    struct chunk_graph *_Atomic next; // of the other footings', from the base on
};

static void *build_weights(const struct terrain *terrain, struct agent_profile profile, int chunk) {
    struct packed_weights *packed = memory_allocate_dirty(terrain->memory, 1, sizeof *packed);
    if (packed)
        weigh_and_pack(terrain, profile, chunk, packed);
    return packed;
}

static void *build_ways(const struct terrain *terrain, struct agent_profile profile, int chunk,
                        throng_simd simd) {
    struct chunk_ways portals;
    ways_find_portals(&portals, terrain, profile.size_class, chunk, NULL);
    struct chunk_ways *ways = memory_allocate_dirty(terrain->memory, 1, ways_size(&portals));
    if (!ways)
        return NULL;
    float weights[CHUNK_CELLS];
    weigh_chunk(terrain, profile, chunk, weights);
    *ways = portals;
    ways_measure(ways, weights, simd);
    return ways;
}

static void *build_part(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                        enum part part) {
    return part == PART_WEIGHTS ? build_weights(graph->terrain, profile, chunk)
                                : build_ways(graph->terrain, profile, chunk, graph->simd);
}

// They are those of the middle chunk of an open map.
static bool build_open_parts(struct chunk_graph *graph) {
    enum {
        MIDDLE = 4
    };
    struct terrain *plain = terrain_create(graph->terrain->memory, WINDOW_SIDE, WINDOW_SIDE, NULL);
    if (plain && terrain_refresh(plain)) {
        graph->cache->open[PART_WEIGHTS] = build_weights(plain, (struct agent_profile){1, 0}, MIDDLE);
        graph->cache->open[PART_WAYS] = build_ways(plain, (struct agent_profile){1, 0}, MIDDLE, graph->simd);
    }
    terrain_destroy(plain);
    return graph->cache->open[PART_WEIGHTS] && graph->cache->open[PART_WAYS];
}

static struct chunk_graph *create_blank(const struct terrain *terrain, const struct parallel *parallel,
                                        throng_simd simd) {
    struct chunk_graph *graph = memory_allocate(terrain->memory, 1, sizeof *graph);
    struct graph_cache *cache = graph ? memory_allocate(terrain->memory, 1, sizeof *cache) : NULL;
    if (!cache) {
        memory_free(terrain->memory, graph);
        return NULL;
    }
    *graph = (struct chunk_graph){terrain, parallel, simd, cache};
    return graph;
}

struct chunk_graph *chunk_graph_create(const struct terrain *terrain, const struct parallel *parallel,
                                       throng_simd simd) {
    struct chunk_graph *graph = create_blank(terrain, parallel, simd);
    if (!graph || build_open_parts(graph))
        return graph;
    chunk_graph_destroy(graph);
    return NULL;
}

static const struct chunk_graph *find_or_add(const struct chunk_graph *base, const struct terrain *terrain,
                                             const struct chunk_graph *parent) {
    const struct chunk_graph *graph = base;
    lock_acquire(&base->cache->lock);
    while (graph->terrain != terrain && graph->cache->next)
        graph = graph->cache->next;
    struct chunk_graph *added =
        graph->terrain == terrain ? NULL : create_blank(terrain, base->parallel, base->simd);
    if (added) {
        memcpy((void *)added->cache->open, (void *)base->cache->open, sizeof base->cache->open);
        added->cache->parent = parent;
        graph->cache->next = added;
    }
    lock_release(&base->cache->lock);
    return graph->terrain == terrain ? graph : added;
}

const struct chunk_graph *chunk_graph_for(const struct chunk_graph *base, struct footing footing) {
    if (is_same_footing(base->terrain->footing, footing))
        return base;
    const struct terrain *terrain = terrain_derive(base->terrain, footing);
    const struct chunk_graph *parent =
        terrain && terrain->parent ? find_or_add(base, terrain->parent, base) : base;
    return terrain && parent ? find_or_add(base, terrain, parent) : NULL;
}

static struct graph_page *_Atomic *table_of(const struct chunk_graph *graph, int size_class) {
    return atomic_load_explicit(&graph->cache->tables[size_class], memory_order_acquire);
}

static int page_count(const struct chunk_graph *graph) {
    return (terrain_chunk_count(graph->terrain) + PAGE_CHUNKS - 1) / PAGE_CHUNKS;
}

// Where a chunk's part is kept, or null if its page was never needed.
static void *_Atomic *entry_of(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                               enum part part) {
    struct graph_page *page =
        atomic_load_explicit(&table_of(graph, profile.size_class)[chunk / PAGE_CHUNKS], memory_order_acquire);
    return page ? &page->parts[profile.width_class][part][chunk % PAGE_CHUNKS] : NULL;
}

static void release_part(const struct chunk_graph *graph, void *built, enum part part) {
    if (built != graph->cache->open[part])
        memory_free(graph->terrain->memory, built);
}

static void forget_chunks(struct chunk_graph *graph, struct agent_profile profile, struct span span) {
    for (int y = span.top; y <= span.bottom; y++) {
        for (int x = span.left; x <= span.right; x++) {
            for (enum part part = 0; part < PART_COUNT; part++) {
                void *_Atomic *entry = entry_of(graph, profile, y * graph->terrain->chunks_wide + x, part);
                if (entry && atomic_load(entry))
                    release_part(graph, atomic_exchange(entry, NULL), part);
            }
        }
    }
}

void chunk_graph_invalidate(struct chunk_graph *graph, throng_rect rect) {
    for (; graph; graph = graph->cache->next)
        for (struct agent_profile profile = {1, 0}; profile.size_class <= MAX_SIZE_CLASS;
             profile.size_class++)
            for (profile.width_class = 0;
                 table_of(graph, profile.size_class) && profile.width_class <= MAX_WIDTH_CLASS;
                 profile.width_class++)
                forget_chunks(graph, profile,
                              terrain_chunks_near(graph->terrain, rect, profile_reach(profile)));
}

static void destroy_one(struct chunk_graph *graph) {
    struct memory *memory = graph->terrain->memory;
    for (int size_class = 1; size_class <= MAX_SIZE_CLASS; size_class++) {
        for (int page = 0; table_of(graph, size_class) && page < page_count(graph); page++)
            memory_free(memory, table_of(graph, size_class)[page]);
        memory_free(memory, (void *)table_of(graph, size_class));
    }
    memory_free(memory, graph->cache);
    memory_free(memory, graph);
}

void chunk_graph_destroy(struct chunk_graph *graph) {
    if (!graph)
        return;
    chunk_graph_invalidate(graph, whole_map(graph->terrain));
    for (enum part part = 0; part < PART_COUNT; part++)
        memory_free(graph->terrain->memory, graph->cache->open[part]);
    for (struct chunk_graph *next; graph; graph = next) {
        next = graph->cache->next;
        destroy_one(graph);
    }
}

static bool prepare_table(const struct chunk_graph *graph, int size_class) {
    if (!table_of(graph, size_class)) {
        lock_acquire(&graph->cache->lock);
        if (!table_of(graph, size_class))
            atomic_store(&graph->cache->tables[size_class],
                         (struct graph_page * _Atomic *)memory_allocate(
                             graph->terrain->memory, (size_t)page_count(graph), sizeof(struct graph_page *)));
        lock_release(&graph->cache->lock);
    }
    return table_of(graph, size_class) != NULL;
}

bool chunk_graph_prepare(const struct chunk_graph *graph, int size_class) {
    const struct terrain *terrain = graph->terrain;
    for (; graph; graph = graph->cache->parent)
        if (!prepare_table(graph, size_class))
            return false;
    return regions_prepare(terrain, size_class);
}

static bool is_as_in_parent(const struct terrain *terrain, struct agent_profile profile, int chunk) {
    struct span span =
        terrain_chunks_near(terrain, terrain_chunk_rect(terrain, chunk), profile_reach(profile));
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++)
            if (terrain_differs_from_parent(terrain, y * terrain->chunks_wide + x))
                return false;
    return true;
}

// Null when out of memory.
static void *_Atomic *reserve_entry(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                                    enum part part) {
    void *_Atomic *entry = entry_of(graph, profile, chunk, part);
    if (entry)
        return entry;
    struct graph_page *none = NULL, *page = memory_allocate(graph->terrain->memory, 1, sizeof *page);
    if (!atomic_compare_exchange_strong(&table_of(graph, profile.size_class)[chunk / PAGE_CHUNKS], &none,
                                        page))
        memory_free(graph->terrain->memory, page);
    return entry_of(graph, profile, chunk, part);
}

static const struct chunk_graph *keeper_of(const struct chunk_graph *graph, struct agent_profile profile,
                                           int chunk) {
    while (graph->cache->parent && is_as_in_parent(graph->terrain, profile, chunk))
        graph = graph->cache->parent;
    return graph;
}

static const void *get_part(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                            enum part part) {
    graph = keeper_of(graph, profile, chunk);
    void *_Atomic *entry = reserve_entry(graph, profile, chunk, part);
    void *found = entry ? atomic_load_explicit(entry, memory_order_acquire) : NULL;
    if (found || !entry)
        return found;
    bool open = terrain_contents_near(graph->terrain, terrain_chunk_rect(graph->terrain, chunk),
                                      profile_reach(profile)) == 0;
    void *built = open ? graph->cache->open[part] : build_part(graph, profile, chunk, part);
    if (atomic_compare_exchange_strong(entry, &found, built))
        return built;
    release_part(graph, built, part);
    return found;
}

bool chunk_graph_weigh(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                       float weights[CHUNK_CELLS]) {
    const struct packed_weights *packed = get_part(graph, profile, chunk, PART_WEIGHTS);
    if (packed)
        unpack_weights(packed, weights);
    return packed != NULL;
}

void chunk_graph_weigh_once(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                            float weights[CHUNK_CELLS]) {
    void *_Atomic *entry = entry_of(keeper_of(graph, profile, chunk), profile, chunk, PART_WEIGHTS);
    const struct packed_weights *kept = entry ? atomic_load_explicit(entry, memory_order_acquire) : NULL;
    struct packed_weights own;
    if (!kept)
        weigh_and_pack(graph->terrain, profile, chunk, &own);
    unpack_weights(kept ? kept : &own, weights);
}

const struct chunk_ways *chunk_graph_ways(const struct chunk_graph *graph, struct agent_profile profile,
                                          int chunk) {
    return get_part(graph, profile, chunk, PART_WAYS);
}

void chunk_graph_fetch_ways(const struct chunk_graph *graph, struct agent_profile profile, int chunk) {
    enum {
        USUAL_BYTES = 448 // from the portals on, if there are eight
    };
    void *_Atomic *entry = entry_of(graph, profile, chunk, PART_WAYS);
    const struct chunk_ways *ways = entry ? atomic_load_explicit(entry, memory_order_relaxed) : NULL;
    for (uintptr_t offset = 0; ways && offset < USUAL_BYTES; offset += 64)
        __builtin_prefetch((const char *)ways + offsetof(struct chunk_ways, portals) + offset);
}

static bool is_fresh(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                     enum part part) {
    void *_Atomic *entry = entry_of(graph, profile, chunk, part);
    const void *kept = entry ? atomic_load(entry) : NULL;
    if (!kept)
        return true;
    void *fresh = build_part(graph, profile, chunk, part);
    bool same = fresh && (part == PART_WEIGHTS ? memcmp(fresh, kept, sizeof(struct packed_weights)) == 0
                                               : ways_size(fresh) == ways_size(kept) &&
                                                     memcmp(fresh, kept, ways_size(kept)) == 0);
    memory_free(graph->terrain->memory, fresh);
    return same;
}

static bool all_are_fresh(const struct chunk_graph *graph) {
    for (struct agent_profile profile = {1, 0}; profile.size_class <= MAX_SIZE_CLASS; profile.size_class++)
        for (profile.width_class = 0;
             table_of(graph, profile.size_class) && profile.width_class <= MAX_WIDTH_CLASS;
             profile.width_class++)
            for (int chunk = 0; chunk < terrain_chunk_count(graph->terrain); chunk++)
                if (!is_fresh(graph, profile, chunk, PART_WEIGHTS) ||
                    !is_fresh(graph, profile, chunk, PART_WAYS))
                    return false;
    return true;
}

bool chunk_graph_validate(const struct chunk_graph *graph) {
    while (graph && all_are_fresh(graph))
        graph = graph->cache->next;
    return !graph;
}
