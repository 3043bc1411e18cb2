// What the units of one order have in common.
#ifndef THRONG_JOURNEY_GROUPS_H
#define THRONG_JOURNEY_GROUPS_H

#include "tables/view.h"

// From its members, who must all be alive.
struct order_group group_survey(const struct view *view, int order);

// Notes that a unit's speed has changed, for the groups that match theirs to it.
void groups_note_speed(struct orders *orders, const struct unit *unit);

// Has each group that matches speeds keep to its slowest member of today.
void groups_match_speeds(const struct view *view, struct orders *orders);

// Finds the members of every order, and surveys them. False when out of memory.
bool groups_rebuild(const struct view *view, struct orders *orders, struct memory *memory);

#endif
