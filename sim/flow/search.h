// The coarse search: one A* over portals, backwards from a field's goals to all its fresh starts. It
// treats blockers as walls; for the starts that this leaves without a way, it runs again without them.
#ifndef THRONG_FLOW_SEARCH_H
#define THRONG_FLOW_SEARCH_H

#include "flow/visits.h"

// Calls routes_lay for each start that has a way. False when out of memory.
bool search_run(struct search *search, const struct flow *flow, struct field *field,
                const struct flow_work *work);

#endif
