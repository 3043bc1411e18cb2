// Guiding a unit that has no order: it stands, or goes back to the place that it was shoved from.
#ifndef THRONG_GUIDE_IDLING_H
#define THRONG_GUIDE_IDLING_H

#include "guide/agent.h"

enum request guide_idler(struct agent *agent, bool made_way);

// One that waits for room at a fight stands as an idler does.
void guide_waiter(struct agent *agent, bool made_way);

#endif
