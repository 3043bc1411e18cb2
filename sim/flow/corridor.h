// From coarse routes to a corridor: the chunks that the taut routes cross, and one ring round them.
#ifndef THRONG_FLOW_CORRIDOR_H
#define THRONG_FLOW_CORRIDOR_H

#include "flow/visits.h"

// Both come after search_take_turn.

// Starts a search from the field's fresh tiles.
void corridor_begin(struct search *search, struct field *field);

// Goes on with it, and at its end widens or, after a replan, replaces the corridor. False if the turn ends
// first, or when out of memory.
bool corridor_plan(struct search *search);

#endif
