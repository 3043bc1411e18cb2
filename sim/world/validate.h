// Whether the tables fit together.
#ifndef THRONG_WORLD_VALIDATE_H
#define THRONG_WORLD_VALIDATE_H

#include "journey/journeys.h"

// Gives null, or the name of the first table that is not sound.
const char *tables_validate(const struct view *view);

// Works out the counts and owners that a snapshot leaves out. False if its tables do not fit together.
// `seen` is scratch, with a zero for each queued order.
bool tables_link(struct journeys *journeys, uint8_t *seen);

#endif
