// What the coarse search makes for. An estimate towards all its starts at once would be no guide at all
// between armies that stand far apart, so it takes one cluster of them after another.
#ifndef THRONG_FLOW_AIMS_H
#define THRONG_FLOW_AIMS_H

#include "flow/visits.h"

// Turns to the next cluster if all starts of this one have their routes, and sorts the open portals for it.
void aims_review(struct search *search);

// What a route through a reached portal is taken to cost, all the way to the aim.
static inline float aims_estimate(const struct search *search, int portal, float cost) {
    throng_vec2 place = search_portal_position(search, portal);
    float weight = 1.0f + HEURISTIC_WEIGHT_PER_WIDTH * (float)search->field->key.width_class;
    return cost + weight * vec_distance(place, nearest_in_area(place, search->aim));
}

// Round the nodes of a chunk that are in a set.
throng_area area_of_nodes(const struct field *field, int column, int row, const struct node_set *nodes);

#endif
