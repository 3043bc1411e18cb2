// Laying coarse routes: marking the visits to the chunks that a corridor needs.
#ifndef THRONG_FLOW_ROUTES_H
#define THRONG_FLOW_ROUTES_H

#include "flow/visits.h"

// Marks the chunks along the way from a start to the goal, through a portal or, with NO_PORTAL, directly.
void routes_lay(struct search *search, throng_vec2 start, int portal);

// Marks the chunks of the starts, and a ring round those and the routes.
void routes_mark_ring(struct search *search);

#endif
