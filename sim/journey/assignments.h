// The orders that one unit has: beginning them, queueing them, and ending each with its one event.
#ifndef THRONG_JOURNEY_ASSIGNMENTS_H
#define THRONG_JOURNEY_ASSIGNMENTS_H

#include "journey/journeys.h"

// How many events ending all of a unit's orders, and its fight, would raise. Reserve them before any call
// below.
int assignment_count(const struct view *view, int index);

// Gives a unit an order in place of all that it has or, with `queued`, after them. That needs a
// queue_reserve.
void assignment_give(struct journeys *journeys, int index, int order, throng_vec2 own_point, bool queued);

// Ends the unit's order, and begins the next in its queue.
void assignment_end(struct journeys *journeys, int index, throng_end_reason reason);

// Its body goes on as it was, as after phase_finish.
void assignments_cancel_all(struct journeys *journeys, int index);

#endif
