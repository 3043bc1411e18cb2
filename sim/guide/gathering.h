// What going to a point asks of a unit on top of its route: keeping abreast on the way, and the last stretch.
#ifndef THRONG_GUIDE_GATHERING_H
#define THRONG_GUIDE_GATHERING_H

#include "guide/agent.h"

struct intent to_gathering(const struct agent *agent);
struct intent past_point(const struct agent *agent);
struct intent to_areas(const struct agent *agent);

#endif
