// How much an edit can matter to routes, judged from the cells close round it.
#ifndef THRONG_FLOW_DETOUR_H
#define THRONG_FLOW_DETOUR_H

#include "flow/weights.h"

// About the most that going round a rectangle adds to a walk across it, for a square of side `width`.
// FLOW_FAR if no way round is near, as at a gate. Ground dearer than the rectangle's counts as wall.
// Needs no refresh.
float detour_round(const struct terrain *terrain, throng_rect rect, int width);

#endif
