// Where units go who are sent to a point where they cannot stand.
#ifndef THRONG_JOURNEY_GOALS_H
#define THRONG_JOURNEY_GOALS_H

#include "terrain/region_index.h"

// The nearest place of a region. For a goal inside a wall it is the side that faces `from` instead, unless
// the other is much closer to the goal: a click on a wall is seldom meant as a walk round it.
throng_vec2 goal_access(struct region_index *index, const struct terrain *terrain, float radius, int region,
                        throng_vec2 goal, throng_vec2 from);

#endif
