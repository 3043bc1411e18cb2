// Having the paths and destinations that the ground's edits touched looked at again.
#ifndef THRONG_JOURNEY_REPLANNING_H
#define THRONG_JOURNEY_REPLANNING_H

#include "journey/journeys.h"
#include "tables/edit_log.h"

void replan_after_edits(struct journeys *journeys, struct edit_log *log);

#endif
