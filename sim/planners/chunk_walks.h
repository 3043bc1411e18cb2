// The cost of walking from one node to each of the others, without leaving their chunk.
#ifndef THRONG_PLANNERS_CHUNK_WALKS_H
#define THRONG_PLANNERS_CHUNK_WALKS_H

#include "flow/chunk_graph.h"

// FLOW_FAR where there is no way. False when out of memory.
bool chunk_walks_measure(const struct chunk_graph *graph, struct agent_profile profile, int chunk, int from,
                         float walks[CHUNK_CELLS]);

#endif
