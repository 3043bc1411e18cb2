// Following a route: down a field, or from point to point of a path.
#ifndef THRONG_GUIDE_ROUTES_H
#define THRONG_GUIDE_ROUTES_H

#include "guide/agent.h"

// To the destination's point, or to a place that the unit cannot see.
struct intent along_route(const struct agent *agent);

// For a unit on LEG_DETOUR, which it leaves at the end.
struct intent along_detour(const struct agent *agent);

#endif
