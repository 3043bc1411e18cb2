// The one A*. A planner offers nodes under keys of its own, and expands those that astar_next hands
// back. Memory follows the work done, not the size of the graph. Ties fall to the latest discovery,
// never to a key, so a search does not depend on how its graph happens to be numbered.
#ifndef THRONG_PLANNERS_ASTAR_H
#define THRONG_PLANNERS_ASTAR_H

#include "base/heap.h"

enum {
    NO_NODE = -1,
    GOAL_KEY = -1,
};

struct astar_node {
    int key;
    int parent; // a node, or NO_NODE
    int via;    // the planner's note of how it got here
    throng_vec2 at;
    float cost;
    bool closed;
};

// All zero but `memory` is ready.
struct astar {
    struct memory *memory;
    ARRAY(struct astar_node) nodes; // in the order of discovery; an offer may move them
    struct heap open;
    struct int_list directory; // for each run of keys, its page plus 1, or 0
    struct int_list pages;     // for each key of those runs, its node plus 1, or 0
    struct int_list chain;     // after astar_trace: the nodes from the start up to the goal, without it
    int goal;                  // the node of GOAL_KEY once that is closed, or NO_NODE
    int expanded;
    bool out_of_memory; // it sticks, and ends the search
};

void astar_free(struct astar *astar);

// Frees the memory if a great search has swollen it.
void astar_shed(struct astar *astar);

// Starts a search over GOAL_KEY and the keys below `key_count`.
void astar_begin(struct astar *astar, int key_count);

// The node of a key, or NO_NODE if it was never offered.
int astar_find(const struct astar *astar, int key);

// Takes a way to a node unless that is closed or has as cheap a way. `estimate` is of the cost from
// there on. Gives the node if it did, or else NO_NODE.
int astar_offer(struct astar *astar, struct astar_node node, float estimate);

// Offers a node from which the search sets out.
void astar_offer_root(struct astar *astar, int key, int via, throng_vec2 at);

// Offers `node` at the cost of a straight walk from its parent, with the straight line to `target` as its
// estimate.
void astar_offer_walk(struct astar *astar, struct astar_node node, throng_vec2 target);

// Closes and gives the most promising node, or NO_NODE when the search is over.
int astar_next(struct astar *astar);

// Fills `chain`. False if the goal was not reached, or when out of memory.
bool astar_trace(struct astar *astar);

#endif
