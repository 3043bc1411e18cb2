// Where a formation's units can stand at its goal.
#ifndef THRONG_JOURNEY_POSTS_H
#define THRONG_JOURNEY_POSTS_H

#include "journey/journeys.h"

// Adds to a plan the posts of those of an order's units at a destination who have no slot yet. Those in
// walls or beyond them are left out, so that their units get slots beside the rest. False when out of memory.
bool posts_plan(struct journeys *journeys, int order, int destination, struct slot_plan *plan);

#endif
