// Keeping what routes know of units a moment old at most: the traffic grid, the direction map and the
// blockers.
#ifndef THRONG_JOURNEY_SURVEY_H
#define THRONG_JOURNEY_SURVEY_H

#include "tables/overlay.h"
#include "tables/view.h"

// False when out of memory.
bool survey_units(const struct view *view, struct traffic *traffic, struct overlay *overlay,
                  struct flow *flow);

// The same, for a world with no past: the direction map takes today's traffic for what has always been.
bool survey_afresh(const struct view *view, struct traffic *traffic, struct overlay *overlay,
                   struct flow *flow);

#endif
