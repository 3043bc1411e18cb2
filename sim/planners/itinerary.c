// A node of the search is a portal by which a chunk is entered, the far end of a passage, or the start. A
// stop is a place where a walk may end: the mouth of a passage, or a goal.
#include "planners/itinerary.h"

#include "base/sort.h"
#include "planners/chunk_walks.h"
#include "planners/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

struct search {
    struct itinerary *itinerary;
    const struct itinerary_query *query;
    const struct chunk_graph *graphs[THRONG_MAX_LEVELS];
    struct agent_profile profile;
    int chunk_count, portal_keys; // the passages' keys follow those of the portals, and the start's is last
    const struct place *goals;
    int measuring; // the part of the work that went on chunks new to the record

    // For the estimate. A shortcut is a link that is quicker than a straight walk.
    throng_vec2 shortcuts[MOST_SHORTCUTS];
    int shortcut_count;
    float least_share;   // of a straight line's length, that any way costs
    float least_by_link; // from the mouth of a shortcut to the goal
};

// Where a node is.
struct site {
    int node, level, chunk, cell;
    int portal; // or -1
    const struct chunk_ways *ways;
};

void itinerary_destroy(struct itinerary *itinerary, struct memory *memory) {
    array_free(memory, &itinerary->hops);
    array_free(memory, &itinerary->passages);
    array_free(memory, &itinerary->stops);
    astar_free(&itinerary->astar);
}

static float passage_cost(const struct search *search, const struct passage *passage) {
    const throng_link_def *link = terrain_find_link(search->query->walker.base, passage->link);
    return PASSAGE_TOLL + (link ? link->seconds * search->query->speed : 0.0f);
}

static void find_shortcuts(struct search *search) {
    const struct passage_list *list = &search->itinerary->passages;
    search->least_share = 1.0f;
    search->least_by_link = INFINITY;
    for (const struct passage *passage = list->items; passage < array_end(list); passage++) {
        float cost = passage_cost(search, passage),
              length = vec_distance(passage->from.point, passage->to.point);
        if (cost >= length)
            continue;
        search->least_share = min_float(search->least_share, cost / length);
        search->least_by_link =
            min_float(search->least_by_link, cost + vec_distance(passage->to.point, search->goals->point));
        if (search->shortcut_count++ < MOST_SHORTCUTS)
            search->shortcuts[search->shortcut_count - 1] = passage->from.point;
    }
}

// The greater of two bounds, neither of which falls by more than a step costs.
static float estimate(const struct search *search, throng_vec2 point) {
    if (search->query->goal_count > 1)
        return 0.0f;
    float straight = vec_distance(point, search->goals->point),
          to_shortcut = search->shortcut_count > MOST_SHORTCUTS ? 0.0f : INFINITY;
    for (int i = 0; i < search->shortcut_count && to_shortcut > 0.0f; i++)
        to_shortcut = min_float(to_shortcut, vec_distance(point, search->shortcuts[i]));
    return max_float(search->least_share * straight,
                     min_float(straight, to_shortcut + search->least_by_link));
}

// False if it has no node.
static bool locate(const struct search *search, struct place place, struct site *site) {
    const struct terrain *terrain = place.level < search->query->walker.base->features->level_count
                                        ? search->graphs[place.level]->terrain
                                        : NULL;
    int x, y;
    if (!terrain || !terrain_has_point(terrain, place.point) ||
        !node_near(terrain, search->profile.size_class, place.point, &x, &y))
        return false;
    *site = (struct site){
        .level = place.level, terrain_chunk_of(terrain, x, y), cell_in_chunk(x, y), .portal = -1};
    return true;
}

// Passages are numbered first, and then goals.
static struct place stop_at(const struct search *search, int stop) {
    const struct passage_list *list = &search->itinerary->passages;
    return stop < list->count ? list->items[stop].from : search->goals[stop - list->count];
}

static uint64_t chunk_key(const struct search *search, const struct site *site) {
    return (uint64_t)(site->level * search->chunk_count + site->chunk) << 40;
}

// Each packs its level and chunk over its cell over its number.
static bool index_stops(struct search *search) {
    struct heap *stops = &search->itinerary->stops;
    int count = search->itinerary->passages.count + search->query->goal_count;
    if (!array_reserve(search->query->walker.base->memory, stops, count))
        return false;
    stops->count = 0;
    struct site site;
    for (int stop = 0; stop < count; stop++)
        if (locate(search, stop_at(search, stop), &site))
            array_append(stops, chunk_key(search, &site) | (uint64_t)site.cell << 32 | (uint32_t)stop);
    sort_u64(stops->items, stops->count);
    return true;
}

static void offer(struct search *search, const struct site *site, int key, throng_vec2 at, float cost) {
    struct astar *astar = &search->itinerary->astar;
    if (cost < 0.5f * FLOW_FAR)
        astar_offer(
            astar, (struct astar_node){key, site->node, .at = at, astar->nodes.items[site->node].cost + cost},
            key == GOAL_KEY ? 0.0f : estimate(search, at));
}

// FLOW_FAR if walls are in the way.
static float straight_cost(const struct search *search, const struct terrain *terrain, throng_vec2 from,
                           throng_vec2 to) {
    if (!terrain_sees(terrain, from, to, 0.5f * (float)search->profile.size_class))
        return FLOW_FAR;
    float length = vec_distance(from, to), costs = 0.0f;
    int samples = terrain_crosses_cost(terrain, from, to) ? 1 + (int)(2.0f * length) : 0;
    for (int i = 0; i < samples; i++) {
        throng_vec2 point = vec_between(from, to, ((float)i + 0.5f) / (float)samples);
        costs += (float)*terrain_costs(terrain, (int)point.x, (int)point.y) / (float)samples;
    }
    return length * (1.0f + costs / COST_UNIT);
}

// Portals are few, so a way through them bends where no walker would. That matters most on a short leg.
static float straightened(const struct search *search, const struct site *site, throng_vec2 to, float walk) {
    const struct astar_node *nodes = search->itinerary->astar.nodes.items, *node = &nodes[site->node];
    for (int back = 0; back < STRAIGHTENED_PORTALS && node->key < search->portal_keys; back++) {
        node = &nodes[node->parent];
        float behind = nodes[site->node].cost - node->cost;
        if (vec_distance(node->at, to) - behind < walk)
            walk = min_float(walk, straight_cost(search, search->graphs[site->level]->terrain, node->at, to) -
                                       behind);
    }
    return walk;
}

static void offer_stop(struct search *search, const struct site *site, int stop, float walk) {
    const struct passage_list *list = &search->itinerary->passages;
    if (walk < FLOW_FAR)
        walk = straightened(search, site, stop_at(search, stop).point, walk);
    if (stop >= list->count)
        offer(search, site, GOAL_KEY, stop_at(search, stop).point, walk);
    else
        offer(search, site, search->portal_keys + stop, list->items[stop].to.point,
              walk + passage_cost(search, &list->items[stop]));
}

static void offer_portal(struct search *search, const struct site *site, struct portal portal, float walk) {
    const struct terrain *base = search->query->walker.base;
    throng_rect rect = terrain_chunk_rect(base, site->chunk);
    int beyond = site->level * search->chunk_count + chunk_beside(base, site->chunk, portal.side);
    offer(search, site, beyond * MAX_PORTALS + (int)facing_side(portal.side) * SIDE_PORTALS + portal.rank,
          vec_add(node_position(search->profile.size_class, rect.x, rect.y), portal_offset(portal)), walk);
}

// False when out of memory.
static bool find_site(struct search *search, int node, struct site *site) {
    const struct passage_list *list = &search->itinerary->passages;
    int key = search->itinerary->astar.nodes.items[node].key, passage = key - search->portal_keys;
    *site = (struct site){.level = key / MAX_PORTALS / search->chunk_count,
                          key / MAX_PORTALS % search->chunk_count};
    if (passage >= 0)
        locate(search, passage < list->count ? list->items[passage].to : search->query->from, site);
    site->node = node;
    site->ways = chunk_graph_ways(search->graphs[site->level], search->profile, site->chunk);
    if (site->ways && passage < 0) {
        site->portal = site->ways->first_of_side[key % MAX_PORTALS / SIDE_PORTALS] + key % SIDE_PORTALS;
        site->cell = site->ways->portals[site->portal].cell;
    }
    return site->ways != NULL;
}

// False when out of memory.
static bool expand(struct search *search, const struct site *site) {
    const struct heap *stops = &search->itinerary->stops;
    const struct chunk_ways *ways = site->ways;
    int first = sorted_find(stops->items, stops->count, chunk_key(search, site)), end = first;
    while (end < stops->count && stops->items[end] >> 40 == chunk_key(search, site) >> 40)
        end++;
    float walks[CHUNK_CELLS];
    bool measures = site->portal < 0 || end > first;
    if (measures &&
        !chunk_walks_measure(search->graphs[site->level], search->profile, site->chunk, site->cell, walks))
        return false;
    search->itinerary->work += measures ? CHUNK_WORK : PORTAL_WORK;
    for (int i = 0; i < ways->portal_count; i++)
        offer_portal(search, site, ways->portals[i],
                     site->portal < 0 ? walks[ways->portals[i].cell] + 0.5f
                                      : ways->costs[site->portal * ways->portal_count + i]);
    for (int i = first; i < end; i++)
        offer_stop(search, site, (int)heap_item(stops->items[i]),
                   walks[stops->items[i] >> 32 & 0xff] + (site->portal < 0 ? 0.0f : 0.5f));
    return true;
}

// Thresholds lie closer together than portals, so the search may step on and off an apron just to pass by
// them.
static bool undoes(const struct search *search, const struct hop *first, const struct hop *second) {
    const struct passage *there = &first->passage, *back = &second->passage;
    return !is_link(there) && !is_link(back) && back->to.level == there->from.level &&
           straight_cost(search, search->graphs[back->to.level]->terrain, there->from.point,
                         back->to.point) <= first->beyond - second->beyond + PASSAGE_TOLL;
}

static bool list_hops(const struct search *search) {
    struct itinerary *itinerary = search->itinerary;
    const struct astar *astar = &itinerary->astar;
    itinerary->length = astar->nodes.items[astar->goal].cost;
    for (int i = 1; i < astar->chain.count; i++) {
        const struct astar_node *node = &astar->nodes.items[astar->chain.items[i]];
        if (node->key < search->portal_keys)
            continue;
        const struct passage *passage = &itinerary->passages.items[node->key - search->portal_keys];
        struct hop hop = {*passage,
                          max_float(itinerary->length - node->cost, 0.0f) + passage_cost(search, passage)};
        if (itinerary->hops.count > 0 && undoes(search, array_end(&itinerary->hops) - 1, &hop))
            itinerary->hops.count--;
        else if (!array_push(astar->memory, &itinerary->hops, hop))
            return false;
    }
    return true;
}

// False when out of memory.
static bool pay_for_chunk(struct search *search, const struct site *site) {
    struct measured *measured = search->query->measured;
    const struct terrain *terrain = search->graphs[site->level]->terrain;
    if (!measured || !measured_lacks(measured, terrain, search->profile, site->chunk))
        return true;
    search->measuring += CHUNK_WORK;
    search->itinerary->work += CHUNK_WORK;
    return measured_add(measured, terrain, search->profile, site->chunk);
}

static bool has_measured_enough(const struct search *search) {
    return search->measuring > max_int(search->query->allowance, search->itinerary->work - search->measuring);
}

static bool run(struct search *search) {
    struct astar *astar = &search->itinerary->astar;
    int start = search->portal_keys + search->itinerary->passages.count;
    struct site site;
    if (!index_stops(search))
        return false;
    astar->memory = search->query->walker.base->memory;
    astar_begin(astar, start + 1);
    astar_offer_root(astar, start, 0, search->query->from.point);
    for (int node; (node = astar_next(astar)) != NO_NODE;) {
        if ((search->itinerary->unfinished = has_measured_enough(search)))
            return true;
        if (!find_site(search, node, &site) || !pay_for_chunk(search, &site) || !expand(search, &site))
            return false;
    }
    return astar_trace(astar) ? list_hops(search) : !astar->out_of_memory;
}

static bool is_straight_walk(const struct search *search) {
    const struct itinerary_query *query = search->query;
    const struct terrain *terrain = search->graphs[query->from.level]->terrain;
    throng_vec2 from = query->from.point, to = search->goals->point;
    return query->goal_count == 1 && search->goals->level == query->from.level &&
           estimate(search, from) >= vec_distance(from, to) &&
           terrain_sees(terrain, from, to, 0.5f * (float)search->profile.size_class) &&
           !terrain_crosses_cost(terrain, from, to);
}

static bool prepare(struct search *search, const struct chunk_graph *graph) {
    const struct walker *walker = &search->query->walker;
    for (int level = 0; level < walker->base->features->level_count; level++) {
        search->graphs[level] = chunk_graph_for(graph, on_level(walker->footing, level));
        if (!search->graphs[level] || !chunk_graph_prepare(search->graphs[level], search->profile.size_class))
            return false;
    }
    search->chunk_count = terrain_chunk_count(walker->base);
    search->portal_keys = walker->base->features->level_count * search->chunk_count * MAX_PORTALS;
    return passages_list(walker, &search->itinerary->passages);
}

bool itinerary_find(struct itinerary *itinerary, const struct chunk_graph *graph,
                    const struct itinerary_query *query) {
    struct place nearest = query->goals[0];
    struct search search = {itinerary, query, .profile = {size_class_of(query->walker.radius), 0},
                            .goals = query->goal_count > 1 ? query->goals : &nearest};
    struct site start;
    itinerary->hops.count = itinerary->work = 0;
    itinerary->unfinished = false;
    itinerary->length = vec_distance(query->from.point, nearest.point);
    if (!prepare(&search, graph))
        return false;
    itinerary->work = itinerary->passages.count;
    if (itinerary->passages.count == 0 || !locate(&search, query->from, &start))
        return true;
    if (query->goal_count == 1 &&
        !passages_find_nearest(&query->walker, &itinerary->passages, query->from, &nearest))
        return false;
    find_shortcuts(&search);
    return is_straight_walk(&search) || run(&search);
}
