// The insides of a pathfinder, for the queries and for the view of their searches.
#ifndef THRONG_QUERY_PATHFINDER_H
#define THRONG_QUERY_PATHFINDER_H

#include "planners/planners.h"

struct throng_pathfinder {
    const throng_world *world;
    struct path_search *search;
};

#endif
