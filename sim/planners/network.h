// The definition of the path network, with its breadcrumbs: the planners' only state.
#ifndef THRONG_PLANNERS_NETWORK_H
#define THRONG_PLANNERS_NETWORK_H

#include "planners/planners.h"

struct network {
    throng_network_placement placement;
    float spacing;
    int max_nodes;
    struct point_list nodes; // placed by hand, or breadcrumbs with the longest unused first
    uint64_t digest;
};

struct planners {
    const struct terrain *terrain;
    const struct chunk_graph *graph;
    const struct navmesh *mesh;
    struct network network;
};

#endif
