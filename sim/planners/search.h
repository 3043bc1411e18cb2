// What the planners share: a search's working memory, and the form of a planner.
#ifndef THRONG_PLANNERS_SEARCH_H
#define THRONG_PLANNERS_SEARCH_H

#include "navmesh/polyanya.h"
#include "planners/astar.h"
#include "planners/tuning.h"
#include "planners/waypoint_graph.h"

struct gate_list {
    struct gate *items;
    int count, capacity;
};

// What a corridor of triangles leaves in sight of the last corner at which it forced a bend.
struct funnel_state {
    throng_vec2 corner;
    float walked; // from the start to the corner
    struct gate window;
};

struct path_search {
    struct memory *memory;
    struct astar astar;
    struct funnel funnel;
    struct polyanya *polyanya;
    struct waypoint_graph graphs[CACHED_GRAPHS]; // the latest used first
    ARRAY(struct funnel_state) funnel_states;    // for each node of Triangulation A*
    struct point_list spare;

    // Of the latest query.
    struct point_list path;
    struct point_list raw; // before the funnel, string pulling or the spline
    struct gate_list gates, gateways;
    int expanded;
    bool used_graph, paused;
    bool fell_back; // the planner found no way, and another one answered
};

// A query whose ends the regions join.
struct request {
    const struct planners *planners;
    const struct terrain *terrain;
    struct path_search *search;
    throng_vec2 from, to;
    float radius;
};

enum plan_outcome {
    PLAN_FOUND,   // the search's `path` is set
    PLAN_NO_WAY,  // on this planner's graph: another should answer
    PLAN_CUT_OFF, // on a network that the user made: that is the answer
    PLAN_PAUSED,
    PLAN_OVER_LIMIT,
    PLAN_OUT_OF_MEMORY,
};

typedef enum plan_outcome path_planner(const struct request *request);

path_planner plan_by_grid, plan_by_theta, plan_by_dijkstra, plan_by_flow;
path_planner plan_by_polyanya, plan_by_ta, plan_by_centroids, plan_by_midpoints, plan_by_vertices,
    plan_by_polygons;
path_planner plan_by_visibility, plan_by_network;

// Puts the graph of the visibility or the network planner first among the search's.
throng_result use_waypoint_graph(struct path_search *search, const struct planners *planners,
                                 throng_planner planner, float radius);

static inline struct waypoint_graph *graph_in_use(struct path_search *search) {
    return &search->graphs[0];
}

// Counts the work of the search's A*, and traces its chain.
enum plan_outcome finish_astar(struct path_search *search);

// The rest give false when out of memory.

// Sets `raw` to the start, the places of the A* chain, and the goal.
bool raw_path_from_chain(const struct request *request);

// Adds a point to `path`, unless it is already the last. One that runs straight on replaces the last.
bool path_extend(struct path_search *search, throng_vec2 point);

// Adds a point near the last one to `path`, with a way round if a corner lies between them.
bool path_extend_clear(const struct request *request, throng_vec2 point);

// Sets `path` to `raw`, without the points that the unit can see past.
bool pull_string(const struct request *request);

// Keeps of the search's gates those that a straight walk from gateway to gateway might miss.
bool reduce_to_gateways(const struct request *request);

// Replaces `path` with a curve through its points, within the gateways and clear of the walls.
bool smooth_with_spline(const struct request *request);

#endif
