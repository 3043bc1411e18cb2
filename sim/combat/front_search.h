// Solving a front by Dijkstra's search from all of its goals at once, and reading a unit's way off it.
#ifndef THRONG_COMBAT_FRONT_SEARCH_H
#define THRONG_COMBAT_FRONT_SEARCH_H

#include "combat/front.h"

// Stops once the cells of all the points are settled or, with no points, when every cell is.
void front_solve(struct front *front, const throng_vec2 *points, int count);

struct front_route {
    throng_vec2 bends[ENGAGEMENT_BENDS]; // the next is the last
    int bend_count;
    float distance;
};

// Each bend lies up to `cells` further along. False if no goal can be reached.
bool front_trace(const struct front *front, throng_vec2 position, int cells, struct front_route *route);

#endif
