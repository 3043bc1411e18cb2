// The planners that search a graph of waypoints. On the visibility graph the ends join every corner in
// sight. On a path network a unit moves locally to the nearest node in sight, remotely along the edges
// that are wide enough, and locally again to the goal; then the string is pulled.
#include "planners/search.h"

#include "planners/tuning.h"
#include "terrain/sight.h"

throng_result use_waypoint_graph(struct path_search *search, const struct planners *planners,
                                 throng_planner planner, float radius) {
    const struct network *network = planner == THRONG_PLANNER_NETWORK ? &planners->network : NULL;
    uint64_t key = waypoint_graph_key(planners->terrain, network, radius);
    int index = 0;
    while (index + 1 < CACHED_GRAPHS && search->graphs[index].key != key)
        index++;
    struct waypoint_graph graph = search->graphs[index];
    memmove(&search->graphs[1], &search->graphs[0], (size_t)index * sizeof graph);
    search->graphs[0] = graph;
    throng_result result = THRONG_OK;
    if (graph.key != key)
        result =
            waypoint_graph_place(graph_in_use(search), search->memory, planners->terrain, network, radius);
    search->used_graph = result == THRONG_OK;
    return result;
}

// One end of a search: a waypoint, or with NO_NODE any point.
struct terminal {
    throng_vec2 at;
    int waypoint;
};

static bool joins_terminal(const struct request *request, struct terminal end, int index) {
    if (end.waypoint != NO_NODE)
        return index == end.waypoint;
    const struct waypoint_graph *graph = graph_in_use(request->search);
    const struct waypoint *waypoint = &graph->waypoints.items[index];
    return (waypoint_is_tangent(waypoint, end.at) ||
            vec_distance_squared(waypoint->at, end.at) <= square(CORNER_REACH * graph->offset)) &&
           terrain_sees(request->terrain, waypoint->at, end.at, request->radius);
}

static void offer_walk(struct astar *astar, int parent, int key, throng_vec2 at, throng_vec2 target) {
    astar_offer_walk(astar, (struct astar_node){.key = key, .parent = parent, .at = at}, target);
}

static void expand_start(const struct request *request, int index, struct terminal start,
                         struct terminal end) {
    const struct waypoint_graph *graph = graph_in_use(request->search);
    struct astar *astar = &request->search->astar;
    if (end.waypoint == NO_NODE && terrain_sees(request->terrain, start.at, end.at, request->radius)) {
        offer_walk(astar, index, GOAL_KEY, end.at, end.at);
        return;
    }
    for (int i = 0; i < graph->waypoints.count; i++)
        if (joins_terminal(request, start, i))
            offer_walk(astar, index, i, graph->waypoints.items[i].at, end.at);
}

static void expand_waypoint(const struct request *request, int index, struct terminal end) {
    struct path_search *search = request->search;
    struct waypoint_graph *graph = graph_in_use(search);
    int key = search->astar.nodes.items[index].key;
    if (joins_terminal(request, end, key)) {
        offer_walk(&search->astar, index, GOAL_KEY, end.at, end.at);
        return;
    }
    search->astar.out_of_memory |= !waypoint_graph_link(graph, search->memory, request->terrain, key);
    const struct waypoint *waypoint = &graph->waypoints.items[key];
    for (int i = 0; i < waypoint->edge_count; i++) {
        struct waypoint_edge edge = graph->edges.items[waypoint->first_edge + i];
        if (edge.width >= 2.0f * request->radius - WALL_TOLERANCE)
            offer_walk(&search->astar, index, edge.to, graph->waypoints.items[edge.to].at, end.at);
    }
}

// Leaves in `raw` the way from the request's start to its goal, by way of both terminals.
static enum plan_outcome search_between(const struct request *request, struct terminal start,
                                        struct terminal end) {
    struct path_search *search = request->search;
    struct astar *astar = &search->astar;
    int start_key = graph_in_use(search)->waypoints.count;
    astar_begin(astar, start_key + 1);
    astar_offer_root(astar, start_key, 0, start.at);
    for (int index; (index = astar_next(astar)) != NO_NODE;) {
        if (astar->nodes.items[index].key == start_key)
            expand_start(request, index, start, end);
        else
            expand_waypoint(request, index, end);
    }
    enum plan_outcome outcome = finish_astar(search);
    if (outcome == PLAN_FOUND &&
        !(array_push(search->memory, &astar->chain, astar->goal) && raw_path_from_chain(request)))
        return PLAN_OUT_OF_MEMORY;
    return outcome;
}

// `search_graph` leaves its way in `raw`.
static enum plan_outcome plan_on_graph(const struct request *request, throng_planner planner,
                                       path_planner *search_graph) {
    throng_result result = use_waypoint_graph(request->search, request->planners, planner, request->radius);
    if (result != THRONG_OK)
        return result == THRONG_OVER_LIMIT ? PLAN_OVER_LIMIT : PLAN_OUT_OF_MEMORY;
    enum plan_outcome outcome = search_graph(request);
    return outcome == PLAN_FOUND && !pull_string(request) ? PLAN_OUT_OF_MEMORY : outcome;
}

static enum plan_outcome search_directly(const struct request *request) {
    return search_between(request, (struct terminal){request->from, NO_NODE},
                          (struct terminal){request->to, NO_NODE});
}

enum plan_outcome plan_by_visibility(const struct request *request) {
    return plan_on_graph(request, THRONG_PLANNER_VISIBILITY, search_directly);
}

static enum plan_outcome nearest_in_sight(const struct request *request, throng_vec2 point,
                                          struct terminal *nearest) {
    struct path_search *search = request->search;
    const struct waypoint *waypoints = graph_in_use(search)->waypoints.items;
    struct heap *queue = &search->astar.open;
    queue->count = 0;
    for (int i = 0; i < graph_in_use(search)->waypoints.count; i++)
        if (!heap_push(search->memory, queue,
                       heap_entry(vec_distance_squared(point, waypoints[i].at), (uint32_t)i)))
            return PLAN_OUT_OF_MEMORY;
    while (queue->count > 0) {
        int index = (int)heap_item(heap_pop(queue));
        if (!terrain_sees(request->terrain, point, waypoints[index].at, request->radius))
            continue;
        // A corner's own edges are only its tangents, but a unit may leave or reach it any way.
        *nearest = (struct terminal){waypoints[index].at, waypoints[index].slant == 0.0f ? index : NO_NODE};
        return PLAN_FOUND;
    }
    return PLAN_NO_WAY;
}

static enum plan_outcome search_network(const struct request *request) {
    if (terrain_sees(request->terrain, request->from, request->to, request->radius))
        return search_directly(request);
    struct terminal entry, exit;
    enum plan_outcome outcome = nearest_in_sight(request, request->from, &entry);
    if (outcome == PLAN_FOUND)
        outcome = nearest_in_sight(request, request->to, &exit);
    return outcome == PLAN_FOUND ? search_between(request, entry, exit) : outcome;
}

enum plan_outcome plan_by_network(const struct request *request) {
    throng_network_placement placement = request->planners->network.placement;
    bool is_users_own = placement == THRONG_NETWORK_BY_HAND || placement == THRONG_NETWORK_BREADCRUMBS;
    enum plan_outcome outcome = plan_on_graph(request, THRONG_PLANNER_NETWORK, search_network);
    return outcome == PLAN_NO_WAY && is_users_own ? PLAN_CUT_OFF : outcome;
}
