// Sharing out a crowd that queues at one door, when another would get some of it through sooner.
#ifndef THRONG_JOURNEY_QUEUES_H
#define THRONG_JOURNEY_QUEUES_H

#include "journey/journeys.h"

// For the queue that a traveller is in. False when out of memory.
bool queue_share_out(struct journeys *journeys, int index);

#endif
