// The public questions about the ground that need no search. Each checks its arguments, and brings
// what is derived from the cells up to date first, which no step can tell.
#include "base/float_mode.h"
#include "terrain/regions.h"
#include "terrain/sight.h"
#include "world/parts.h"

static const struct terrain *terrain_of(const throng_world *world) {
    return world_ground(world)->terrain;
}

static throng_result begin_query(const throng_world *world, throng_route route, const void *answer) {
    if (!world || !answer || !point_valid(route.from) || !point_valid(route.to) ||
        !in_range(route.radius, 0.0f, THRONG_MAX_RADIUS))
        return THRONG_INVALID_ARGUMENT;
    return ground_refresh(world_ground(world)) ? THRONG_OK : THRONG_OUT_OF_MEMORY;
}

static throng_result begin_region_query(const throng_world *world, throng_route route, const void *answer) {
    throng_result result = begin_query(world, route, answer);
    if (result == THRONG_OK && !regions_prepare(terrain_of(world), size_class_of(route.radius)))
        return THRONG_OUT_OF_MEMORY;
    return result;
}

throng_cell throng_get_cell(const throng_world *world, int32_t x, int32_t y) {
    if (!world || !terrain_has_cell(terrain_of(world), x, y))
        return (throng_cell){.cost = THRONG_BLOCKED, .blocked = true};
    const struct terrain *terrain = terrain_of(world);
    int cell = y * terrain->width + x;
    return (throng_cell){.cost = terrain->ground[cell],
                         .slowdown = (uint8_t)terrain_slowdown(terrain, cell),
                         .blocked = terrain_blocked(terrain, x, y)};
}

throng_result throng_get_building(const throng_world *world, throng_building_id building, throng_rect *rect) {
    if (!world || !rect)
        return THRONG_INVALID_ARGUMENT;
    return terrain_find_building(terrain_of(world), building, rect) ? THRONG_OK : THRONG_STALE_ID;
}

int32_t throng_list_buildings(const throng_world *world, throng_building_id *buildings, int32_t capacity) {
    return world ? terrain_list_buildings(terrain_of(world), buildings, buildings ? capacity : 0) : 0;
}

throng_result throng_check_reachable(const throng_world *world, throng_vec2 from, throng_vec2 to,
                                     float radius, throng_path_status *status) {
    uint64_t host_mode = float_mode_enter();
    throng_route route = {from, to, radius};
    throng_result result = begin_region_query(world, route, status);
    if (result == THRONG_OK)
        *status = regions_judge_route(terrain_of(world), route);
    float_mode_leave(host_mode);
    return result;
}

static throng_result find_nearest(const struct terrain *terrain, throng_route route, throng_vec2 *nearest) {
    int region = region_of_disc(terrain, route.from, route.radius);
    if (region == NO_REGION)
        return THRONG_NO_ROOM;
    *nearest = nearest_in_region(terrain, route.radius, region, route.to);
    return THRONG_OK;
}

throng_result throng_nearest_reachable(const throng_world *world, throng_vec2 from, throng_vec2 to,
                                       float radius, throng_vec2 *nearest) {
    uint64_t host_mode = float_mode_enter();
    throng_route route = {from, to, radius};
    throng_result result = begin_region_query(world, route, nearest);
    if (result == THRONG_OK)
        result = find_nearest(terrain_of(world), route, nearest);
    float_mode_leave(host_mode);
    return result;
}

bool throng_line_of_sight(const throng_world *world, throng_vec2 from, throng_vec2 to, float radius) {
    uint64_t host_mode = float_mode_enter();
    bool sees = false;
    if (begin_query(world, (throng_route){from, to, radius}, &sees) == THRONG_OK)
        sees = terrain_sees(terrain_of(world), from, to, radius);
    float_mode_leave(host_mode);
    return sees;
}

throng_result throng_raycast(const throng_world *world, throng_vec2 from, throng_vec2 to,
                             throng_ray_hit *hit) {
    uint64_t host_mode = float_mode_enter();
    throng_result result = begin_query(world, (throng_route){from, to, 0.0f}, hit);
    if (result == THRONG_OK)
        *hit = terrain_raycast(terrain_of(world), from, to);
    float_mode_leave(host_mode);
    return result;
}
