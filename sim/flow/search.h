// The coarse search: one A* over portals, backwards from a field's goals to all its fresh starts. It
// treats blockers as walls; for the starts that this leaves without a way, it runs again without them.
//
// It may pause between any two portals, and goes on over whatever ground it then finds. If a change has
// spoilt a route meanwhile, its units find no values, and ask again.
#ifndef THRONG_FLOW_SEARCH_H
#define THRONG_FLOW_SEARCH_H

#include "flow/visits.h"

// Starts a turn of so much effort, for a search that is new or paused.
void search_take_turn(struct search *search, const struct flow *flow, const struct flow_work *work,
                      int64_t most_effort);

// Forgets all, and sets out from the field's goals.
void search_begin(struct search *search, struct field *field);

// Goes on after a pause.
void search_resume(struct search *search);

// Lays a route for each start that has a way. False if the turn ends first, or when out of memory.
bool search_run(struct search *search);

#endif
