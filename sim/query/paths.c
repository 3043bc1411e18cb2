// The public face of the planners: checks a query, and asks them on refreshed ground.
#include "query/pathfinder.h"

#include "base/float_mode.h"
#include "world/parts.h"

throng_result throng_create_pathfinder(const throng_world *world, throng_pathfinder **pathfinder) {
    if (pathfinder)
        *pathfinder = NULL;
    if (!world || !pathfinder)
        return THRONG_INVALID_ARGUMENT;
    struct memory *memory = world_memory(world);
    throng_pathfinder *made = memory_allocate(memory, 1, sizeof *made);
    struct path_search *search = made ? path_search_create(memory) : NULL;
    if (!search) {
        memory_free(memory, made);
        return THRONG_OUT_OF_MEMORY;
    }
    *made = (throng_pathfinder){world, .search = search};
    *pathfinder = made;
    return THRONG_OK;
}

void throng_destroy_pathfinder(throng_pathfinder *pathfinder) {
    if (!pathfinder)
        return;
    path_search_destroy(pathfinder->search);
    whole_path_destroy(&pathfinder->whole, world_memory(pathfinder->world));
    memory_free(world_memory(pathfinder->world), pathfinder);
}

throng_path_query throng_default_path_query(void) {
    return (throng_path_query){.planner = THRONG_PLANNER_AUTO};
}

const char *path_query_problem(const struct terrain *terrain, const throng_path_query *query) {
    if (!point_valid(query->from) || !point_valid(query->to))
        return "from and to must be finite points, within 1,000,000 cells";
    if (!in_range(query->radius, 0.0f, THRONG_MAX_RADIUS))
        return "radius must be from 0 to 8 cells";
    if (!throng_planner_name(query->planner))
        return "planner must be a throng_planner";
    if (!in_range(query->speed, 0.0f, THRONG_MAX_SPEED))
        return "speed must be from 0 to 1000 cells a second";
    if (walker_problem(query->walker))
        return walker_problem(query->walker);
    if (!terrain_has_class(terrain, query->walker.movement_class))
        return "the walker's movement class has not been set; apply THRONG_COMMAND_SET_CLASS first";
    return reserved_problem(query);
}

const char *throng_query_problem(const throng_world *world, const throng_path_query *query) {
    if (!world || !query)
        return "the world or the query is null";
    uint64_t host_mode = float_mode_enter();
    const char *problem = path_query_problem(world_ground(world)->terrain, query);
    float_mode_leave(host_mode);
    return problem;
}

static throng_result find_path(throng_pathfinder *pathfinder, const throng_path_query *query,
                               throng_path *path) {
    if (path_query_problem(world_ground(pathfinder->world)->terrain, query))
        return THRONG_INVALID_ARGUMENT;
    if (!ground_refresh(world_ground(pathfinder->world)))
        return THRONG_OUT_OF_MEMORY;
    return whole_path_find(&pathfinder->whole, world_planners(pathfinder->world), pathfinder->search, query,
                           path);
}

throng_result throng_find_path(throng_pathfinder *pathfinder, const throng_path_query *query,
                               throng_path *path) {
    if (path)
        *path = (throng_path){.status = THRONG_PATH_CUT_OFF};
    if (!pathfinder || !query || !path)
        return THRONG_INVALID_ARGUMENT;
    uint64_t host_mode = float_mode_enter();
    throng_result result = find_path(pathfinder, query, path);
    float_mode_leave(host_mode);
    return result;
}
