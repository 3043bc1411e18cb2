// A path traced down a private field, for the planner of that name.
#ifndef THRONG_FLOW_TRACE_H
#define THRONG_FLOW_TRACE_H

#include "flow/chunk_graph.h"

#include <throng/commands.h>

// Replaces `points`, which grows from the terrain's memory, with a path that keeps the route's radius
// from walls and heeds costs, and sets `*work` to the nodes solved. regions_judge_route must have
// found the route open. Safe on many threads, and inside a task. False when out of memory.
bool flow_trace(const struct chunk_graph *graph, throng_route route, struct point_list *points, int *work);

#endif
