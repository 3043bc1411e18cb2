// Keeping a unit with the rest of its formation or patrol.
#ifndef THRONG_GUIDE_COMPANY_H
#define THRONG_GUIDE_COMPANY_H

#include "guide/agent.h"

// Bends and slows an intent that follows the unit's own route.
void keep_company(const struct agent *agent, struct intent *intent);

// Whether it goes by a point with the rest, though it is not there itself.
bool passes_in_company(const struct agent *agent, float zone);

#endif
