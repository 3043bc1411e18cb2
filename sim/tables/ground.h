// The terrain with all that is derived from it. Edits only leave notes; whoever next needs the
// derived parts calls ground_refresh, so a tick's edits are followed once, together.
#ifndef THRONG_TABLES_GROUND_H
#define THRONG_TABLES_GROUND_H

#include "flow/flow.h"
#include "planners/planners.h"
#include "terrain/region_index.h"

struct ground {
    struct terrain *terrain;
    struct chunk_graph *graph;
    struct navmesh *mesh;
    struct region_index region_index;
    struct freshness *freshness;
};

// Takes over the terrain, even on failure, and leaves everything refreshed. False when out of memory.
bool ground_create(struct ground *ground, struct terrain *terrain, const struct parallel *parallel,
                   throng_simd simd);
void ground_destroy(struct ground *ground);

// Notes that the cells of `rect` changed.
void ground_invalidate(struct ground *ground, throng_rect rect);

// The same, if every wall is where it was.
void ground_invalidate_costs(struct ground *ground, throng_rect rect);

// Safe on many threads, since queries call it. False when out of memory.
bool ground_refresh(const struct ground *ground);

#endif
