// Reads a pathfinder's search.
#include "inspect/planner_view.h"

#include "base/float_mode.h"
#include "planners/search.h"
#include "query/pathfinder.h"
#include "terrain/derived.h"
#include "world/parts.h"

enum {
    MAX_COMPLETED_WAYPOINTS = 2048 // linking that many takes about a tenth of a second
};

struct viewer {
    segment_visitor *visit;
    void *context;
};

static void show(const struct viewer *viewer, throng_vec2 from, throng_vec2 to) {
    viewer->visit(viewer->context, from, to);
}

// The terrain that a graph was placed on. Edges found on any other would spoil later answers.
static const struct terrain *terrain_under(const throng_world *world, const struct waypoint_graph *graph) {
    const struct terrain *terrain = world_ground(world)->terrain;
    while (terrain && terrain_digest(terrain) != graph->cells)
        terrain = derived_after(terrain);
    return terrain;
}

static bool complete_graph(throng_pathfinder *pathfinder) {
    struct path_search *search = pathfinder->search;
    const struct terrain *terrain = terrain_under(pathfinder->world, graph_in_use(search));
    uint64_t host_mode = float_mode_enter();
    bool linked = terrain && waypoint_graph_link_all(graph_in_use(search), search->memory, terrain);
    float_mode_leave(host_mode);
    return linked;
}

static void show_graph(const struct viewer *viewer, throng_pathfinder *pathfinder) {
    const struct waypoint_graph *graph = graph_in_use(pathfinder->search);
    const struct waypoint *all = graph->waypoints.items;
    if (graph->waypoints.count <= MAX_COMPLETED_WAYPOINTS)
        complete_graph(pathfinder); // if memory runs out, what is there is shown
    for (int from = 0; from < graph->waypoints.count; from++) {
        show(viewer, all[from].at, all[from].at);
        for (int i = 0; i < all[from].edge_count; i++) {
            int to = graph->edges.items[all[from].first_edge + i].to;
            if (to > from || all[to].edge_count == NOT_LINKED)
                show(viewer, all[from].at, all[to].at);
        }
    }
}

static void show_expanded(const struct viewer *viewer, const struct astar *astar) {
    for (int i = 0; i < astar->nodes.count; i++) {
        const struct astar_node *node = &astar->nodes.items[i];
        if (node->closed && node->parent != NO_NODE)
            show(viewer, node->at, astar->nodes.items[node->parent].at);
    }
}

static void show_gates(const struct viewer *viewer, const struct gate_list *gates) {
    for (int i = 0; i < gates->count; i++)
        show(viewer, gates->items[i].left, gates->items[i].right);
}

void inspect_search(throng_pathfinder *pathfinder, enum search_line kind, segment_visitor *visit,
                    void *context) {
    const struct path_search *search = pathfinder->search;
    struct viewer viewer = {visit, context};
    if (pathfinder->whole.points.count == 0 && terrain_has_passages(world_ground(pathfinder->world)->terrain))
        return; // the query may have been refused with no search, and the lines be an earlier one's
    if (kind == SEARCH_GRAPH && search->used_graph)
        show_graph(&viewer, pathfinder);
    if (kind == SEARCH_EXPANDED)
        show_expanded(&viewer, &search->astar);
    if (kind == SEARCH_GATE || kind == SEARCH_GATEWAY)
        show_gates(&viewer, kind == SEARCH_GATE ? &search->gates : &search->gateways);
    for (int i = 1; kind == SEARCH_RAW_PATH && i < search->raw.count; i++)
        show(&viewer, search->raw.items[i - 1], search->raw.items[i]);
}

int inspect_search_legs(const throng_pathfinder *pathfinder, throng_vec2 *last_start) {
    *last_start = pathfinder->search->path.items[0];
    return pathfinder->whole.itinerary.hops.count + 1;
}

bool inspect_search_fell_back(const throng_pathfinder *pathfinder) {
    return pathfinder->search->fell_back;
}

static bool build_mesh(const struct terrain *terrain) {
    struct navmesh *mesh = navmesh_create(terrain);
    bool built = mesh && navmesh_refresh(mesh);
    navmesh_destroy(mesh);
    return built;
}

static throng_result build_waypoints(throng_pathfinder *pathfinder, throng_planner planner, float radius) {
    for (int i = 0; i < CACHED_GRAPHS; i++)
        pathfinder->search->graphs[i].key = 0;
    uint64_t host_mode = float_mode_enter();
    throng_result result =
        use_waypoint_graph(pathfinder->search, world_planners(pathfinder->world), planner, radius);
    float_mode_leave(host_mode);
    return result == THRONG_OK && !complete_graph(pathfinder) ? THRONG_OUT_OF_MEMORY : result;
}

throng_result inspect_build_planner(throng_pathfinder *pathfinder, throng_planner planner, float radius) {
    const struct ground *ground = world_ground(pathfinder->world);
    if (!ground_refresh(ground))
        return THRONG_OUT_OF_MEMORY;
    if (planner == THRONG_PLANNER_VISIBILITY || planner == THRONG_PLANNER_NETWORK)
        return build_waypoints(pathfinder, planner, radius);
    bool uses_mesh = planner <= THRONG_PLANNER_POLYGONS;
    return uses_mesh && !build_mesh(ground->terrain) ? THRONG_OUT_OF_MEMORY : THRONG_OK;
}

int inspect_corner_limit(void) {
    return MAX_CORNERS;
}

int inspect_flood_limit(void) {
    return MAX_FLOOD_NODES;
}
