// The public questions about the ground that need no search. Each checks its arguments, and brings
// what is derived from the cells up to date first, which no step can tell.
#include "base/float_mode.h"
#include "query/pathfinder.h"
#include "terrain/regions.h"
#include "terrain/sight.h"
#include "world/parts.h"

static const struct terrain *base_of(const throng_world *world) {
    return world_ground(world)->terrain;
}

static throng_result begin_query(const throng_world *world, const throng_path_query *query,
                                 const void *answer) {
    if (!world || !answer || !query || path_query_problem(base_of(world), query))
        return THRONG_INVALID_ARGUMENT;
    return ground_refresh(world_ground(world)) ? THRONG_OK : THRONG_OUT_OF_MEMORY;
}

static throng_result begin_walker_query(const throng_world *world, const throng_path_query *query,
                                        const void *answer, struct walker *walker) {
    throng_result result = begin_query(world, query, answer);
    if (result != THRONG_OK)
        return result;
    *walker = walker_of_query(base_of(world), query);
    return terrain_prepare_levels(walker->base, walker->footing, size_class_of(query->radius))
               ? THRONG_OK
               : THRONG_OUT_OF_MEMORY;
}

static struct place start_of(const throng_path_query *query) {
    return (struct place){query->from, query->walker.from_level};
}

static struct place goal_of(const throng_path_query *query) {
    return (struct place){query->to, query->walker.to_level};
}

throng_result throng_query_reachable(const throng_world *world, const throng_path_query *query,
                                     throng_path_status *status) {
    uint64_t host_mode = float_mode_enter();
    struct walker walker;
    throng_result result = begin_walker_query(world, query, status, &walker);
    if (result == THRONG_OK && !passages_judge_route(&walker, start_of(query), goal_of(query), status))
        result = THRONG_OUT_OF_MEMORY;
    float_mode_leave(host_mode);
    return result;
}

static throng_result find_nearest(const struct walker *walker, struct place from, struct place *to) {
    if (!walker_can_stand(walker, &from) ||
        region_at(walker_terrain(walker, from.level), size_class_of(walker->radius), from.point) == NO_REGION)
        return THRONG_NO_ROOM;
    struct passage_list passages = {0};
    bool well = passages_list(walker, &passages) && passages_find_nearest(walker, &passages, from, to);
    array_free(walker->base->memory, &passages);
    *to = place_on_floor(walker->base, *to);
    return well ? THRONG_OK : THRONG_OUT_OF_MEMORY;
}

throng_result throng_query_nearest(const throng_world *world, const throng_path_query *query,
                                   throng_vec2 *nearest, int32_t *level) {
    uint64_t host_mode = float_mode_enter();
    struct walker walker;
    throng_result result = begin_walker_query(world, query, nearest, &walker);
    struct place place = result == THRONG_OK ? goal_of(query) : (struct place){0};
    if (result == THRONG_OK && (result = find_nearest(&walker, start_of(query), &place)) == THRONG_OK)
        *nearest = place.point;
    if (result == THRONG_OK && level)
        *level = place.level;
    float_mode_leave(host_mode);
    return result;
}

bool throng_query_straight(const throng_world *world, const throng_path_query *query) {
    uint64_t host_mode = float_mode_enter();
    struct walker walker;
    bool straight = begin_walker_query(world, query, query, &walker) == THRONG_OK &&
                    query->walker.from_level == query->walker.to_level &&
                    terrain_has_floor(walker.base, query->walker.from_level, query->from) &&
                    terrain_has_floor(walker.base, query->walker.to_level, query->to) &&
                    terrain_sees(walker_terrain(&walker, query->walker.from_level), query->from, query->to,
                                 query->radius);
    float_mode_leave(host_mode);
    return straight;
}

throng_result throng_check_reachable(const throng_world *world, throng_vec2 from, throng_vec2 to,
                                     float radius, throng_path_status *status) {
    return throng_query_reachable(world, &(throng_path_query){from, to, .radius = radius}, status);
}

throng_result throng_nearest_reachable(const throng_world *world, throng_vec2 from, throng_vec2 to,
                                       float radius, throng_vec2 *nearest) {
    return throng_query_nearest(world, &(throng_path_query){from, to, .radius = radius}, nearest, NULL);
}

bool throng_line_of_fire(const throng_world *world, throng_vec2 from, int32_t from_level, throng_vec2 to,
                         int32_t to_level) {
    uint64_t host_mode = float_mode_enter();
    bool clear = (uint32_t)from_level < THRONG_MAX_LEVELS && (uint32_t)to_level < THRONG_MAX_LEVELS &&
                 begin_query(world, &(throng_path_query){.from = from, .to = to}, world) == THRONG_OK &&
                 terrain_has_line_of_fire(base_of(world), (struct place){from, from_level},
                                          (struct place){to, to_level});
    float_mode_leave(host_mode);
    return clear;
}

bool throng_line_of_sight(const throng_world *world, throng_vec2 from, throng_vec2 to, float radius) {
    uint64_t host_mode = float_mode_enter();
    bool sees = begin_query(world, &(throng_path_query){from, to, .radius = radius}, world) == THRONG_OK &&
                terrain_sees(terrain_of_fire(base_of(world)), from, to, radius);
    float_mode_leave(host_mode);
    return sees;
}

throng_result throng_raycast(const throng_world *world, throng_vec2 from, throng_vec2 to,
                             throng_ray_hit *hit) {
    uint64_t host_mode = float_mode_enter();
    throng_result result = begin_query(world, &(throng_path_query){.from = from, .to = to}, hit);
    if (result == THRONG_OK)
        *hit = terrain_raycast(terrain_of_fire(base_of(world)), from, to);
    float_mode_leave(host_mode);
    return result;
}
