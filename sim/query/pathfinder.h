// The insides of a pathfinder, for the queries and for the view of their searches.
#ifndef THRONG_QUERY_PATHFINDER_H
#define THRONG_QUERY_PATHFINDER_H

#include "planners/whole_paths.h"

struct throng_pathfinder {
    const throng_world *world;
    struct path_search *search;
    struct whole_path whole;
};

// Null, or a static sentence that names the field and its range.
const char *path_query_problem(const struct terrain *terrain, const throng_path_query *query);

#endif
