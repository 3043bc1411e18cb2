// Getting within range of a unit or a building, and staying there.
#ifndef THRONG_GUIDE_CHASING_H
#define THRONG_GUIDE_CHASING_H

#include "guide/agent.h"

struct intent to_target(const struct agent *agent);

#endif
