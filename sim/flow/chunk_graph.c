// A table for each size class points to the parts that have been built. Threads that race to build a
// part build the same bytes, and the loser frees its copy. Chunks far from walls and costs share one.
#include "flow/chunk_graph.h"

#include "base/lock.h"
#include "terrain/regions.h"

#include <string.h>

enum part {
    PART_WEIGHTS,
    PART_WAYS,
    PART_COUNT
};

struct graph_entry {
    void *_Atomic parts[PART_COUNT];
};

struct graph_cache {
    struct lock lock;
    struct graph_entry *_Atomic tables[MAX_SIZE_CLASS + 1]; // by width class, then chunk
    void *open[PART_COUNT];
};

static void *build_weights(const struct terrain *terrain, struct agent_profile profile, int chunk) {
    float *weights = memory_allocate_dirty(terrain->memory, CHUNK_CELLS, sizeof *weights);
    if (weights)
        weigh_chunk(terrain, profile, chunk, weights);
    return weights;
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

struct chunk_graph *chunk_graph_create(const struct terrain *terrain, const struct parallel *parallel,
                                       throng_simd simd) {
    struct chunk_graph *graph = memory_allocate(terrain->memory, 1, sizeof *graph);
    if (!graph)
        return NULL;
    *graph = (struct chunk_graph){terrain, parallel, simd,
                                  memory_allocate(terrain->memory, 1, sizeof *graph->cache)};
    if (graph->cache && build_open_parts(graph))
        return graph;
    chunk_graph_destroy(graph);
    return NULL;
}

static struct graph_entry *table_of(const struct chunk_graph *graph, int size_class) {
    return atomic_load_explicit(&graph->cache->tables[size_class], memory_order_acquire);
}

static struct graph_entry *entry_of(const struct chunk_graph *graph, struct agent_profile profile,
                                    int chunk) {
    return table_of(graph, profile.size_class) + profile.width_class * terrain_chunk_count(graph->terrain) +
           chunk;
}

static void release_part(const struct chunk_graph *graph, void *built, enum part part) {
    if (built != graph->cache->open[part])
        memory_free(graph->terrain->memory, built);
}

static void forget_chunks(struct chunk_graph *graph, struct agent_profile profile, struct span span) {
    for (int y = span.top; y <= span.bottom; y++) {
        for (int x = span.left; x <= span.right; x++) {
            struct graph_entry *entry = entry_of(graph, profile, y * graph->terrain->chunks_wide + x);
            for (enum part part = 0; part < PART_COUNT; part++)
                if (atomic_load(&entry->parts[part]))
                    release_part(graph, atomic_exchange(&entry->parts[part], NULL), part);
        }
    }
}

void chunk_graph_invalidate(struct chunk_graph *graph, throng_rect rect) {
    for (struct agent_profile profile = {1, 0}; profile.size_class <= MAX_SIZE_CLASS; profile.size_class++)
        for (profile.width_class = 0;
             table_of(graph, profile.size_class) && profile.width_class <= MAX_WIDTH_CLASS;
             profile.width_class++)
            forget_chunks(graph, profile, terrain_chunks_near(graph->terrain, rect, profile_reach(profile)));
}

void chunk_graph_destroy(struct chunk_graph *graph) {
    if (!graph)
        return;
    struct memory *memory = graph->terrain->memory;
    if (graph->cache) {
        chunk_graph_invalidate(graph, (throng_rect){0, 0, graph->terrain->width, graph->terrain->height});
        for (int size_class = 1; size_class <= MAX_SIZE_CLASS; size_class++)
            memory_free(memory, table_of(graph, size_class));
        for (enum part part = 0; part < PART_COUNT; part++)
            memory_free(memory, graph->cache->open[part]);
    }
    memory_free(memory, graph->cache);
    memory_free(memory, graph);
}

bool chunk_graph_prepare(const struct chunk_graph *graph, int size_class) {
    if (!table_of(graph, size_class)) {
        size_t entries = (size_t)terrain_chunk_count(graph->terrain) * (MAX_WIDTH_CLASS + 1);
        lock_acquire(&graph->cache->lock);
        if (!table_of(graph, size_class))
            atomic_store(&graph->cache->tables[size_class],
                         (struct graph_entry *)memory_allocate(graph->terrain->memory, entries,
                                                               sizeof(struct graph_entry)));
        lock_release(&graph->cache->lock);
    }
    return table_of(graph, size_class) && regions_prepare(graph->terrain, size_class);
}

static const void *get_part(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                            enum part part) {
    void *_Atomic *cached = &entry_of(graph, profile, chunk)->parts[part];
    void *found = atomic_load_explicit(cached, memory_order_acquire);
    if (found)
        return found;
    bool open = terrain_contents_near(graph->terrain, terrain_chunk_rect(graph->terrain, chunk),
                                      profile_reach(profile)) == 0;
    void *built = open ? graph->cache->open[part] : build_part(graph, profile, chunk, part);
    if (atomic_compare_exchange_strong(cached, &found, built))
        return built;
    release_part(graph, built, part);
    return found;
}

const float *chunk_graph_weights(const struct chunk_graph *graph, struct agent_profile profile, int chunk) {
    return get_part(graph, profile, chunk, PART_WEIGHTS);
}

const struct chunk_ways *chunk_graph_ways(const struct chunk_graph *graph, struct agent_profile profile,
                                          int chunk) {
    return get_part(graph, profile, chunk, PART_WAYS);
}

static bool is_fresh(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                     enum part part) {
    const void *kept = atomic_load(&entry_of(graph, profile, chunk)->parts[part]);
    if (!kept)
        return true;
    void *fresh = build_part(graph, profile, chunk, part);
    bool same = fresh && (part == PART_WEIGHTS ? memcmp(fresh, kept, CHUNK_CELLS * sizeof(float)) == 0
                                               : ways_size(fresh) == ways_size(kept) &&
                                                     memcmp(fresh, kept, ways_size(kept)) == 0);
    memory_free(graph->terrain->memory, fresh);
    return same;
}

bool chunk_graph_validate(const struct chunk_graph *graph) {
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
