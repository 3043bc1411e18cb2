// The way to an order's target, by sight or by route. Near it a follower keeps station, and combat takes over
// the rest.
#ifndef THRONG_GUIDE_CHASING_H
#define THRONG_GUIDE_CHASING_H

#include "guide/agent.h"

struct intent to_target(const struct agent *agent);

#endif
