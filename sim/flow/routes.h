// Laying coarse routes: marking the visits to the chunks that a corridor needs.
#ifndef THRONG_FLOW_ROUTES_H
#define THRONG_FLOW_ROUTES_H

#include "flow/visits.h"

// Asks for the way from a start to the goal, through a portal or, with NO_PORTAL, directly.
void routes_ask(struct search *search, throng_vec2 start, int portal);

// Marks the chunks along a stretch of some route that was asked for.
void routes_lay_next(struct search *search);

// Marks the chunks of the starts, and a ring round those and the routes.
void routes_mark_ring(struct search *search);

#endif
