// Finds a region's nearest place to a point that may be far from it, at a cost that does not follow the
// ground between them. The index is a cache: it changes no answer, is built once searches have cost as much
// as that does, and is done without when memory runs out. It needs refreshed ground, and is not for use in
// tasks.
#ifndef THRONG_TERRAIN_REGION_INDEX_H
#define THRONG_TERRAIN_REGION_INDEX_H

#include "terrain/terrain.h"
#include "terrain/tuning.h"

// For one lattice: the chunks of each region, as a tree of boxes round the region's nodes.
struct region_trees {
    const struct terrain *terrain;
    int size_class;
    int chunks_seen; // by searches that had no trees
    ARRAY(uint64_t)
    leaves; // each packs a region over a chunk's Z-order over the chunk; sorted; empty until built
    ARRAY(struct span) boxes; // one round each leaf, and between two that of the branch which parts them
};

// All zero is ready.
struct region_index {
    struct region_trees lattices[INDEXED_LATTICES];
    int next; // to be replaced
};

void region_index_free(struct region_index *index, struct memory *memory);

// After any edit.
void region_index_forget(struct region_index *index);

// Whether some node of the region is less than `reach` from the point.
bool region_index_has_node_within(struct region_index *index, const struct terrain *terrain, float radius,
                                  int region, throng_vec2 point, float reach);

// As nearest_in_region. From more than a chunk away it gives a place beside the nearest node, which is less
// than a hundredth of a cell further.
throng_vec2 region_index_nearest(struct region_index *index, const struct terrain *terrain, float radius,
                                 int region, throng_vec2 point);

#endif
