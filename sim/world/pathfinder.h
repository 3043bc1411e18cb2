// The insides of a pathfinder, for the queries and for the view of their searches.
#ifndef THRONG_WORLD_PATHFINDER_H
#define THRONG_WORLD_PATHFINDER_H

#include "planners/planners.h"

struct throng_pathfinder {
    const throng_world *world;
    struct path_search *search;
};

#endif
