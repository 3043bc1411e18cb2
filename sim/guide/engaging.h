// Guiding a unit that has left its route for a target: by the bends that its front gave it, and then straight
// at it.
#ifndef THRONG_GUIDE_ENGAGING_H
#define THRONG_GUIDE_ENGAGING_H

#include "guide/agent.h"

void guide_engager(struct agent *agent);

#endif
