// Which links and decks a route takes: A* over the chunk graphs of all levels, with the passages as further
// edges. Each leg between two passages is then an ordinary path or field, on one terrain.
#ifndef THRONG_PLANNERS_ITINERARY_H
#define THRONG_PLANNERS_ITINERARY_H

#include "flow/chunk_graph.h"
#include "flow/measured.h"
#include "planners/astar.h"
#include "terrain/passages.h"

struct hop {
    struct passage passage;
    float beyond; // cells of route from its mouth to the goal, weighted by costs
};

// The answer, and the memory to find it with. All zero is ready.
struct itinerary {
    ARRAY(struct hop) hops;
    float length;
    int work;        // in nodes of a mesh search
    bool unfinished; // it stopped for its allowance, and has no answer

    struct passage_list passages;
    struct heap stops;
    struct astar astar;
};

void itinerary_destroy(struct itinerary *itinerary, struct memory *memory);

struct itinerary_query {
    struct walker walker;
    float speed;               // cells a second
    struct place from;         // on the level whose terrain the walker stands on
    const struct place *goals; // it leads to the nearest. A single one may be out of reach.
    int goal_count;

    // With a record, a search pays for the chunks that it is the first to measure, and notes them there. It
    // stops when they have cost more than both the allowance and the rest of its work, and gets further when
    // run again.
    struct measured *measured; // or null
    int allowance;             // of work
};

// Takes the base's graph, on refreshed ground. The answer, `work` too, depends only on that and the query.
// With no way to any goal there are no hops. False when out of memory.
bool itinerary_find(struct itinerary *itinerary, const struct chunk_graph *graph,
                    const struct itinerary_query *query);

#endif
