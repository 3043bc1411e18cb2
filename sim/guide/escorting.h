// Keeping near a leader who is in sight: escorts move as it means to, each on its own side of it.
#ifndef THRONG_GUIDE_ESCORTING_H
#define THRONG_GUIDE_ESCORTING_H

#include "guide/agent.h"
#include "guide/targets.h"

// The request is REQUEST_CATCH_UP while it is near enough, or as near as the other escorts let it get.
struct intent keep_station(const struct agent *agent, const struct target *leader, struct reach reach);

#endif
