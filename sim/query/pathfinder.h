// The insides of a pathfinder, for the queries and for the view of their searches.
#ifndef THRONG_QUERY_PATHFINDER_H
#define THRONG_QUERY_PATHFINDER_H

#include "planners/whole_paths.h"

struct throng_pathfinder {
    const throng_world *world;
    struct path_search *search;
    struct whole_path whole;
};

static inline bool is_path_query(const struct terrain *terrain, const throng_path_query *query) {
    return is_zeroed(query->reserved, sizeof query->reserved) && point_valid(query->from) &&
           point_valid(query->to) && in_range(query->radius, 0.0f, THRONG_MAX_RADIUS) &&
           throng_planner_name(query->planner) && in_range(query->speed, 0.0f, THRONG_MAX_SPEED) &&
           !walker_problem(query->walker) && terrain_has_class(terrain, query->walker.movement_class);
}

#endif
