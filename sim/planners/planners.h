// Every path planner, behind one interface. The graphs that some of them need are caches, which each
// search keeps for as long as the cells stay the same. Only the path network's definition and its
// breadcrumbs are state.
#ifndef THRONG_PLANNERS_PLANNERS_H
#define THRONG_PLANNERS_PLANNERS_H

#include "flow/chunk_graph.h"
#include "navmesh/navmesh.h"

#include <throng/commands.h>

struct planners;

// The working memory of searches, for one thread. It belongs to no map, so it outlives a restore.
struct path_search;

// The arguments outlive the planners. Null when out of memory.
struct planners *planners_create(const struct terrain *terrain, const struct chunk_graph *graph,
                                 const struct navmesh *mesh);
void planners_destroy(struct planners *planners);

struct path_search *path_search_create(struct memory *memory);
void path_search_destroy(struct path_search *search);

// Gives back the memory that only a great search needs, and the graphs of cells that have since changed.
void path_search_shed(struct path_search *search, const struct terrain *terrain);

// Answers a valid query on refreshed ground, as throng_find_path does, but within the terrain of its
// `from_level`. Safe on many threads, each with its own search. The answer, `nodes_expanded` included (it is
// set whether or not a path is found), depends only on the query, the cells and the network.
throng_result planners_find(const struct planners *planners, struct path_search *search,
                            const throng_path_query *query, throng_path *path);

// As planners_find, but a Polyanya search that has no way yet after `nodes` (0 for no limit) sets `*paused`
// and only `nodes_expanded`. Asked again with more, the same `search` goes on where it left off.
throng_result planners_find_within(const struct planners *planners, struct path_search *search,
                                   const throng_path_query *query, int nodes, throng_path *path,
                                   bool *paused);

// One that fails changes nothing.
throng_result planners_set_network(struct planners *planners, const throng_network_def *def);

bool planners_lay_breadcrumbs(const struct planners *planners);

// Tells the breadcrumb network that a unit of `radius` walked from `before` to `now`, on refreshed ground.
// `*anchor` is the unit's own memory of its last crumb, at first its position. False when out of memory.
bool planners_drop_breadcrumb(struct planners *planners, throng_vec2 *anchor, throng_vec2 before,
                              throng_vec2 now, float radius);

uint64_t planners_digest(const struct planners *planners);

// When reading, `planners` is fresh from planners_create.
void planners_archive(struct planners *planners, struct archive *archive);

#endif
