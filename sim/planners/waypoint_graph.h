// Points joined by straight corridors: the visibility graph, and the path network in all its forms.
// A graph is a cache. A waypoint's edges are found when a search first needs them, so an edit costs
// only what the next searches touch.
#ifndef THRONG_PLANNERS_WAYPOINT_GRAPH_H
#define THRONG_PLANNERS_WAYPOINT_GRAPH_H

#include "planners/network.h"

enum {
    NOT_LINKED = -1,
};

struct waypoint {
    throng_vec2 at;
    float slant;                // beside a corner, the sign of the slope of its bisector; otherwise 0
    int first_edge, edge_count; // or NOT_LINKED
};

struct waypoint_edge {
    int to;
    float width; // of the free corridor round it; on a visibility graph, no more than is needed
};

struct waypoint_graph {
    uint64_t key;   // of all that it was made from, or 0
    uint64_t cells; // the digest of the terrain alone
    float offset;   // of corner waypoints from their corners, along each axis
    float reach;    // the longest edge
    bool for_any_radius;
    bool in_rows; // the waypoints are listed from the top down, to within `reach`
    ARRAY(struct waypoint) waypoints;
    ARRAY(struct waypoint_edge) edges;
};

// Equal keys mean equal graphs. `network` is null for the visibility graph.
uint64_t waypoint_graph_key(const struct terrain *terrain, const struct network *network, float radius);

// Replaces the graph with one that has its waypoints but no edges yet.
throng_result waypoint_graph_place(struct waypoint_graph *graph, struct memory *memory,
                                   const struct terrain *terrain, const struct network *network,
                                   float radius);

// These give false when out of memory.
bool waypoint_graph_link(struct waypoint_graph *graph, struct memory *memory, const struct terrain *terrain,
                         int waypoint);
bool waypoint_graph_link_all(struct waypoint_graph *graph, struct memory *memory,
                             const struct terrain *terrain);

void waypoint_graph_free(struct waypoint_graph *graph, struct memory *memory);

// Whether the line to `other` would go on past the waypoint's corner. No taut path takes any other.
static inline bool waypoint_is_tangent(const struct waypoint *waypoint, throng_vec2 other) {
    return (other.x - waypoint->at.x) * (other.y - waypoint->at.y) * waypoint->slant <= 0.0f;
}

#endif
