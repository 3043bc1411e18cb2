// Whether the tables fit together.
#ifndef THRONG_WORLD_VALIDATE_H
#define THRONG_WORLD_VALIDATE_H

#include "journey/journeys.h"

// Gives null, or the name of the first table that is not sound.
const char *tables_validate(const struct view *view);

// Whether the tables that a snapshot gave may be linked. `seen` is scratch, with a zero for each queued
// order.
bool lasting_can_link(const struct units *units, const struct types *types, const struct orders *orders,
                      uint8_t *seen);
bool working_can_link(const struct view *view);

// These work out the counts and owners that an archive leaves out. False if two units hold the same thing.
void link_lasting(const struct units *units, struct types *types, struct orders *orders);
bool link_working(const struct units *units, struct destinations *destinations, struct paths *paths);

// Whether the linked destinations hold the references that the fields count.
bool fields_are_sound(const struct destinations *destinations, const struct flow *flow);

// Whether each unit's class has been set, and only live units are crossing links.
bool ground_suits_units(const struct view *view);

#endif
