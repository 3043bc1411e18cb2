// Guiding a unit that has no order: it stands, or goes back to the place that it was shoved from.
#ifndef THRONG_GUIDE_IDLING_H
#define THRONG_GUIDE_IDLING_H

#include "guide/agent.h"

enum request guide_idler(struct agent *agent, bool made_way);

// For one that is rooted, or waits for room at a fight. It too may have to stop trembling.
void guide_stander(struct agent *agent, bool made_way);

#endif
