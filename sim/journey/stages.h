// The end of a stage of an order: passing a point, choosing an area, arriving. Reserve the unit's events
// first.
#ifndef THRONG_JOURNEY_STAGES_H
#define THRONG_JOURNEY_STAGES_H

#include "journey/journeys.h"

void stage_pass(struct journeys *journeys, int index);
void stage_choose_area(struct journeys *journeys, int index);

// Without `in_place` it is only as near as it will get.
void stage_arrive(struct journeys *journeys, int index, bool in_place);

#endif
