// Connected regions of each size class's lattice: the authority on what is reachable, for every
// planner. All of this needs a refreshed terrain, and is safe on many threads at once.
//
// A region's number may depend on the order of edits. Compare numbers; never save, hash or sort by one.
#ifndef THRONG_TERRAIN_REGIONS_H
#define THRONG_TERRAIN_REGIONS_H

#include "terrain/terrain.h"

#include <throng/commands.h>

enum {
    NO_REGION = 0
};

// Builds a size class's regions on first use, under a lock; terrain_refresh keeps them current from
// then on. The functions below need it done for their class. False when out of memory.
bool regions_prepare(const struct terrain *terrain, int size_class);

int region_of_node(const struct terrain *terrain, int size_class, int x, int y);

bool chunk_has_nodes(const struct terrain *terrain, int size_class, int chunk);

// Finds the nearest node that a body of the class can get to directly from `point`, with no wall
// between. A disc may stand a little off its lattice: beside a corner, or nearer a wall than its
// class's square can be. Needs no regions_prepare.
bool node_near(const struct terrain *terrain, int size_class, throng_vec2 point, int *x, int *y);

// The region of node_near, or NO_REGION.
int region_at(const struct terrain *terrain, int size_class, throng_vec2 point);

// The region of a disc, or NO_REGION if it does not fit there.
int region_of_disc(const struct terrain *terrain, throng_vec2 centre, float radius);

// Whether a disc can walk between two points, and if not, why.
throng_path_status regions_judge_route(const struct terrain *terrain, throng_route route);

// `point` itself if a disc of `radius` fits there and is in `region`; otherwise the nearest place of
// the region, a node or on a line or square between nodes. `point` may be off the map.
throng_vec2 nearest_in_region(const struct terrain *terrain, float radius, int region, throng_vec2 point);

// The same, but with NO_REGION, as for a flyer, the nearest place over the map.
throng_vec2 nearest_standing_place(const struct terrain *terrain, float radius, int region,
                                   throng_vec2 point);

#endif
