// How a pathfinder came by its latest answer, and what its planners cost to set up. Nothing here changes
// the world or a later answer.
#ifndef THRONG_INSPECT_PLANNER_VIEW_H
#define THRONG_INSPECT_PLANNER_VIEW_H

#include "inspect/segment_visitor.h"

#include <throng/throng.h>

enum search_line {
    SEARCH_GRAPH,    // an edge of the visibility graph or the path network; a node, if its ends are equal
    SEARCH_EXPANDED, // from a node that A* expanded to its parent; Polyanya and flow have none
    SEARCH_GATE,     // an edge of the mesh that the corridor crosses, from left to right, in order
    SEARCH_GATEWAY,  // one of those that cannot be left out
    SEARCH_RAW_PATH, // a leg of the path before the funnel or string pulling, in order
};

// Visits the lines of one kind. Call it after throng_find_path, before the world changes. Of a graph
// too large to complete at once it gives the edges that searches have needed so far.
void inspect_search(throng_pathfinder *pathfinder, enum search_line kind, segment_visitor *visit,
                    void *context);

// A path by way of links and decks' ends is searched for leg by leg, and the lines and the falling back are
// those of the last. Gives how many legs a path that was found has, and where that one starts.
int inspect_search_legs(const throng_pathfinder *pathfinder, throng_vec2 *last_start);

// Whether the planner's own graph had no way wide enough, so that another planner answered.
bool inspect_search_fell_back(const throng_pathfinder *pathfinder);

// Builds whole and afresh what a planner searches, so that it can be timed: the mesh, or a graph of
// waypoints. The planners on cells have nothing to build ahead of a query.
throng_result inspect_build_planner(throng_pathfinder *pathfinder, throng_planner planner, float radius);

// The most corners that the visibility and network planners take, and the most nodes of a flood.
int inspect_corner_limit(void);
int inspect_flood_limit(void);

#endif
