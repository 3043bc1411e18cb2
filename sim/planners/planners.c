// Answers a query: the regions say whether there is a path, and the chosen planner finds it.
#include "planners/search.h"

#include "planners/tuning.h"
#include "terrain/derived.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

static const struct {
    const char *name;
    path_planner *plan;
} PLANNERS[THRONG_PLANNER_COUNT] = {
    [THRONG_PLANNER_AUTO] = {"auto", plan_by_polyanya},
    [THRONG_PLANNER_POLYANYA] = {"polyanya", plan_by_polyanya},
    [THRONG_PLANNER_TA] = {"ta", plan_by_ta},
    [THRONG_PLANNER_CENTROID] = {"centroid", plan_by_centroids},
    [THRONG_PLANNER_MIDPOINT] = {"midpoint", plan_by_midpoints},
    [THRONG_PLANNER_VERTEX] = {"vertex", plan_by_vertices},
    [THRONG_PLANNER_POLYGONS] = {"polygons", plan_by_polygons},
    [THRONG_PLANNER_VISIBILITY] = {"visibility", plan_by_visibility},
    [THRONG_PLANNER_NETWORK] = {"network", plan_by_network},
    [THRONG_PLANNER_GRID] = {"grid", plan_by_grid},
    [THRONG_PLANNER_THETA] = {"theta", plan_by_theta},
    [THRONG_PLANNER_FLOW] = {"flow", plan_by_flow},
    [THRONG_PLANNER_DIJKSTRA] = {"dijkstra", plan_by_dijkstra},
};

const char *throng_planner_name(throng_planner planner) {
    return (unsigned)planner < THRONG_PLANNER_COUNT ? PLANNERS[planner].name : NULL;
}

struct path_search *path_search_create(struct memory *memory) {
    struct path_search *search = memory_allocate(memory, 1, sizeof *search);
    if (!search)
        return NULL;
    search->memory = search->astar.memory = search->funnel.memory = memory;
    search->polyanya = polyanya_create(memory);
    if (search->polyanya)
        return search;
    memory_free(memory, search);
    return NULL;
}

void path_search_destroy(struct path_search *search) {
    if (!search)
        return;
    struct memory *memory = search->memory;
    astar_free(&search->astar);
    funnel_free(&search->funnel);
    polyanya_destroy(search->polyanya);
    for (int i = 0; i < CACHED_GRAPHS; i++)
        waypoint_graph_free(&search->graphs[i], memory);
    array_free(memory, &search->funnel_states);
    array_free(memory, &search->spare);
    array_free(memory, &search->path);
    array_free(memory, &search->raw);
    array_free(memory, &search->gates);
    array_free(memory, &search->gateways);
    memory_free(memory, search);
}

void path_search_shed(struct path_search *search, const struct terrain *terrain) {
    for (int i = 0; i < CACHED_GRAPHS; i++)
        if (search->graphs[i].key != 0 && search->graphs[i].cells != terrain_digest(terrain))
            waypoint_graph_free(&search->graphs[i], search->memory);
    astar_shed(&search->astar);
    polyanya_shed(search->polyanya);
}

static void forget_route(struct path_search *search) {
    search->path.count = search->raw.count = search->gates.count = search->gateways.count = 0;
}

static bool needs_mesh(path_planner *planner) {
    for (int i = THRONG_PLANNER_AUTO; i <= THRONG_PLANNER_POLYGONS; i++)
        if (PLANNERS[i].plan == planner)
            return true;
    return false;
}

static bool is_clear(const struct request *request) {
    const struct point_list *path = &request->search->path;
    for (int i = 1; i < path->count; i++)
        if (!terrain_sees(request->terrain, path->items[i - 1], path->items[i], request->radius))
            return false;
    return true;
}

// Teams with gates share one mesh, in which every gate is open. A path on it is the answer unless it passes
// one that is shut to this team.
static enum plan_outcome plan_on_mesh(const struct request *request, const struct planners *base,
                                      path_planner *planner) {
    struct footing footing = request->terrain->footing;
    footing.gates = footing.gates == GATES_SHUT ? GATES_SHUT : GATES_OPEN;
    struct planners shared = *request->planners;
    struct request on_shared = *request;
    if (!(shared.mesh = navmesh_for(base->mesh, footing)))
        return PLAN_OUT_OF_MEMORY;
    on_shared.terrain = shared.terrain = terrain_for(base->terrain, footing);
    on_shared.planners = &shared;
    enum plan_outcome outcome = planner(&on_shared);
    return outcome == PLAN_FOUND && footing.gates == GATES_OPEN && !is_clear(request) ? PLAN_NO_WAY : outcome;
}

// A graph of fixed points may lead a wide unit into a gap that it does not fit. Polyanya then answers, then a
// field if there are gates, and behind them stands the lattice, on which the regions are defined.
static enum plan_outcome plan(const struct request *request, const struct planners *base,
                              throng_planner planner) {
    path_planner *const in_turn[] = {PLANNERS[planner].plan, plan_by_polyanya,
                                     request->terrain->parent ? plan_by_flow : NULL, plan_by_grid};
    enum plan_outcome outcome = PLAN_NO_WAY;
    for (int i = 0; i < COUNT_OF(in_turn) && outcome == PLAN_NO_WAY; i++) {
        if (!in_turn[i] || (i > 0 && in_turn[i] == in_turn[0]))
            continue;
        forget_route(request->search);
        request->search->fell_back = i > 0;
        outcome = needs_mesh(in_turn[i]) ? plan_on_mesh(request, base, in_turn[i]) : in_turn[i](request);
    }
    return outcome;
}

static bool finish_path(const struct request *request, bool spline) {
    struct path_search *search = request->search;
    return (search->path.count >= 2 || array_push(search->memory, &search->path, request->to)) &&
           (!spline || smooth_with_spline(request));
}

static float length_of(const struct point_list *points) {
    double length = 0.0;
    for (int i = 1; i < points->count; i++)
        length += (double)vec_distance(points->items[i - 1], points->items[i]);
    return (float)length;
}

throng_result planners_find(const struct planners *planners, struct path_search *search,
                            const throng_path_query *query, throng_path *path) {
    struct planners own = *planners;
    throng_walker walker = query->walker;
    own.graph = chunk_graph_for(planners->graph, footing_for(planners->terrain, walker.movement_class,
                                                             walker.team, walker.from_level));
    own.terrain = own.graph ? own.graph->terrain : NULL;
    struct request request = {&own, own.terrain, search, query->from, query->to, query->radius};
    forget_route(search);
    astar_begin(&search->astar, 0);
    search->expanded = 0;
    search->used_graph = search->fell_back = search->paused = false;
    *path = (throng_path){.status = THRONG_PATH_CUT_OFF};
    if (search->astar.out_of_memory || !own.terrain ||
        !regions_prepare(own.terrain, size_class_of(query->radius)))
        return THRONG_OUT_OF_MEMORY;
    throng_path_status status =
        regions_judge_route(own.terrain, (throng_route){query->from, query->to, query->radius});
    if (status != THRONG_PATH_FOUND) {
        path->status = status;
        return THRONG_OK;
    }
    enum plan_outcome outcome = plan(&request, planners, query->planner);
    path->nodes_expanded = search->expanded;
    search->paused = outcome == PLAN_PAUSED;
    if (outcome == PLAN_OUT_OF_MEMORY || (outcome == PLAN_FOUND && !finish_path(&request, query->spline)))
        return THRONG_OUT_OF_MEMORY;
    if (outcome == PLAN_FOUND)
        *path = (throng_path){THRONG_PATH_FOUND, search->path.count, search->path.items,
                              length_of(&search->path), .nodes_expanded = search->expanded};
    return outcome == PLAN_OVER_LIMIT ? THRONG_OVER_LIMIT : THRONG_OK;
}

throng_result planners_find_within(const struct planners *planners, struct path_search *search,
                                   const throng_path_query *query, int nodes, throng_path *path,
                                   bool *paused) {
    polyanya_pause_next_at(search->polyanya, query->planner == THRONG_PLANNER_POLYANYA ? nodes : 0);
    throng_result result = planners_find(planners, search, query, path);
    polyanya_pause_next_at(search->polyanya, 0);
    *paused = search->paused;
    return result;
}
