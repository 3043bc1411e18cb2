// Whether the tables fit together.
#ifndef THRONG_WORLD_VALIDATE_H
#define THRONG_WORLD_VALIDATE_H

#include "journey/journeys.h"

// Gives null, or the name of the first table that is not sound.
const char *tables_validate(const struct view *view);

// These work out the counts and owners that a snapshot leaves out, and are false if its tables do not fit
// together. `seen` is scratch, with a zero for each queued order.
bool link_lasting(const struct units *units, struct types *types, struct orders *orders, uint8_t *seen);
bool link_working(struct journeys *journeys);

// Whether each unit's class has been set, and only live units are crossing links.
bool ground_suits_units(const struct view *view);

#endif
