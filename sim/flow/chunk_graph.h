// The coarse graph of each size class: portals between chunks, and the cost of walking from portal
// to portal. It is a cache, a pure function of the terrain, so it is never saved, and the work of
// filling it counts against no budget. Each chunk's part is built when it is first read.
#ifndef THRONG_FLOW_CHUNK_GRAPH_H
#define THRONG_FLOW_CHUNK_GRAPH_H

#include "base/parallel.h"
#include "flow/ways.h"

struct chunk_graph {
    const struct terrain *terrain;
    const struct parallel *parallel;
    throng_simd simd;
    struct graph_cache *cache;
};

// The terrain and `parallel` outlive the graph. `simd` is a resolved choice. Null when out of memory.
struct chunk_graph *chunk_graph_create(const struct terrain *terrain, const struct parallel *parallel,
                                       throng_simd simd);
void chunk_graph_destroy(struct chunk_graph *graph);

// The graph of a footing, made on first use. It belongs to that of the base terrain, and follows its edits.
// Safe on many threads, on refreshed ground. Null when out of memory.
const struct chunk_graph *chunk_graph_for(const struct chunk_graph *base, struct footing footing);

// Notes that the cells of `rect` changed. Never fails.
void chunk_graph_invalidate(struct chunk_graph *graph, throng_rect rect);

// Builds a size class on first use, under a lock. False when out of memory.
bool chunk_graph_prepare(const struct chunk_graph *graph, int size_class);

// These three need a refreshed graph and a prepared size class, and are safe on many threads. They give false
// or null when out of memory. The second builds no part, and so cannot fail. Ways last until the next edit.
bool chunk_graph_weigh(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                       float weights[CHUNK_CELLS]);
void chunk_graph_weigh_once(const struct chunk_graph *graph, struct agent_profile profile, int chunk,
                            float weights[CHUNK_CELLS]);
const struct chunk_ways *chunk_graph_ways(const struct chunk_graph *graph, struct agent_profile profile,
                                          int chunk);

// Starts to load a chunk's ways, if they have been built.
void chunk_graph_fetch_ways(const struct chunk_graph *graph, struct agent_profile profile, int chunk);

// Whether the graph equals a fresh one. For tests.
bool chunk_graph_validate(const struct chunk_graph *graph);

#endif
