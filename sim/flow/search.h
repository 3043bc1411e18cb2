// The coarse search: one A* over portals, backwards from a field's goals to all its fresh starts. It
// treats blockers as walls; for the starts that this leaves without a way, it runs again without them.
//
// A portal is named by the visit to the chunk on its right or below it, times VISIT_PORTALS, plus its
// index there.
#ifndef THRONG_FLOW_SEARCH_H
#define THRONG_FLOW_SEARCH_H

#include "flow/insides.h"

enum {
    VISIT_PORTALS = 2 * SIDE_PORTALS,
    NO_PORTAL = -1,
};

// How a chunk belongs to the corridor that is being laid.
enum corridor_mark {
    MARK_NONE,
    MARK_RING,
    MARK_ROUTE
};

struct portal_state {
    float cost; // to the goal
    int parent; // the next portal on the way there
};

// What the search knows of one chunk.
struct visit {
    const struct chunk_ways *shared_ways; // null until read, and if it has its own
    int own_ways;                         // where in the arena they are, or -1
    int column, row;
    uint16_t closed, from_inside, anchored; // a bit for each of `portals`
    uint8_t places[VISIT_PORTALS];          // each portal's place along its side
    bool is_start, is_wanted, is_seeded;
    enum corridor_mark mark;
    struct portal_state portals[VISIT_PORTALS];
    struct node_set wanted; // asked nodes that have no route yet
    throng_vec2 aim;
    float rest;
};

// A point of a coarse route.
struct route_point {
    throng_vec2 place;
    float cost; // to the goal
    int portal;
};

// The working memory of one thread's searches.
struct search {
    const struct flow *flow;
    struct field *field;
    const struct flow_work *work;
    bool heeds_blockers, out_of_memory;
    int effort;       // in portals expanded
    int wanted_count; // visits that the search has yet to reach
    throng_area starts;

    int *visit_of_chunk; // one more than the index, or 0
    ARRAY(struct visit) visits;
    ARRAY(float) arena;
    struct heap open;
    struct int_list goal_regions;
    ARRAY(struct route_point) route;
};

// Null when out of memory.
struct search *search_create(const struct terrain *terrain);
void search_destroy(struct search *search, struct memory *memory);

// Calls corridor_lay_route for each start that has a way. False when out of memory.
bool search_run(struct search *search, const struct flow *flow, struct field *field,
                const struct flow_work *work);

// The index of the visit to a chunk on the map, or -1 when out of memory. It may move all visits.
int search_visit(struct search *search, int column, int row);

throng_vec2 search_portal_position(const struct search *search, int portal);

// What traffic multiplies the cost of a walk through a chunk by. `heading` has length 1.
float search_traffic_factor(const struct search *search, int chunk, throng_vec2 heading);

// Marks the chunks along the way from a start to the goal, through a portal or, with NO_PORTAL, directly.
void corridor_lay_route(struct search *search, throng_vec2 start, int portal);

#endif
