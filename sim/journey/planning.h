// A tick's planning: solving fields and finding paths, each within its budget of work.
#ifndef THRONG_JOURNEY_PLANNING_H
#define THRONG_JOURNEY_PLANNING_H

#include "journey/journeys.h"

// Paths are found in batches of up to this many, whatever the threads, so the budget runs out alike on all.
enum {
    SEARCH_BATCH = 8
};

// Working memory, made on first use. It is no part of the state.
struct searches {
    struct path_search *all[SEARCH_BATCH];
    int paths[SEARCH_BATCH]; // the one that each last worked on, and may have paused in
    uint64_t count;          // run so far
};

void searches_destroy(struct searches *searches);

// False when out of memory; what is left stays to do.
bool plan_routes(struct journeys *journeys, const struct planners *planners, const struct parallel *parallel,
                 struct searches *searches);

// Lets the units on a breadcrumb network drop crumbs for the step that they just took. False when out of
// memory.
bool lay_breadcrumbs(const struct view *view, struct planners *planners, struct paths *paths);

#endif
