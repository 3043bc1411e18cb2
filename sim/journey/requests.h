// Meeting the requests that guidance leaves.
#ifndef THRONG_JOURNEY_REQUESTS_H
#define THRONG_JOURNEY_REQUESTS_H

#include "journey/journeys.h"

// False when out of memory; the units concerned will ask again.
bool meet_requests(struct journeys *journeys);

#endif
