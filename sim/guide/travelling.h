// Guiding a unit that has an order: its intent, bent by the traffic ahead, and how well it is getting on.
#ifndef THRONG_GUIDE_TRAVELLING_H
#define THRONG_GUIDE_TRAVELLING_H

#include "guide/agent.h"

enum request guide_traveller(struct agent *agent);

#endif
