// A path by way of any links and decks: an itinerary, and a planner's path for each of its legs.
#ifndef THRONG_PLANNERS_WHOLE_PATHS_H
#define THRONG_PLANNERS_WHOLE_PATHS_H

#include "planners/itinerary.h"
#include "planners/planners.h"

// All zero is ready.
struct whole_path {
    struct itinerary itinerary;
    struct point_list points;
    ARRAY(throng_path_step) steps;
};

void whole_path_destroy(struct whole_path *whole, struct memory *memory);

// As throng_find_path, for a valid query on refreshed ground.
throng_result whole_path_find(struct whole_path *whole, const struct planners *planners,
                              struct path_search *search, const throng_path_query *query, throng_path *path);

static inline struct walker walker_of_query(const struct terrain *base, const throng_path_query *query) {
    return (struct walker){base, footing_for(base, query->walker.movement_class, query->walker.team, 0),
                           query->radius};
}

#endif
