// The planners that search the cells, or for a wide unit the lattice of its size class: A*, Theta*, and the
// descent of Dijkstra's or an Eikonal field. A step goes to one of eight neighbours, and never across a
// corner. A node's `via` is true while Theta* takes its line from its parent on trust.
#include "planners/search.h"

#include "flow/trace.h"
#include "planners/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

enum {
    STRAIGHT_MOVES = 4,
    MOVES = 8,
};

// The straight ones first. Each diagonal lies between the straight one of its rank and the next.
static const int MOVE_BY[MOVES][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static const float DIAGONAL = 1.41421356f;

struct lattice {
    const struct request *request;
    const struct terrain *terrain;
    struct astar *astar;
    int size_class;
    int first, last; // the keys of the nodes beside the start and the goal
};

struct step {
    int key;
    throng_vec2 at;
    float cost;
};

static throng_vec2 place_of(const struct lattice *lattice, int key) {
    return node_position(lattice->size_class, key % lattice->terrain->width, key / lattice->terrain->width);
}

static int key_near(const struct lattice *lattice, throng_vec2 point) {
    int x = 0, y = 0;
    node_near(lattice->terrain, lattice->size_class, point, &x, &y); // the regions have found one already
    return y * lattice->terrain->width + x;
}

static struct lattice begin_on_lattice(const struct request *request) {
    struct lattice lattice = {
        request, request->terrain, &request->search->astar, size_class_of(request->radius), 0, 0};
    lattice.first = key_near(&lattice, request->from);
    lattice.last = key_near(&lattice, request->to);
    astar_begin(lattice.astar, request->terrain->width * request->terrain->height);
    return lattice;
}

// The node is the target's own, so the search may end there.
static void offer_goal(struct astar *astar, int index) {
    struct astar_node goal = {.key = GOAL_KEY, .parent = index, .at = astar->nodes.items[index].at};
    astar_offer(astar, goal, 0.0f);
}

static struct astar_node after_step(const struct astar_node *node, int index, struct step step) {
    return (struct astar_node){
        .key = step.key, .parent = index, .at = step.at, .cost = node->cost + step.cost};
}

static int list_steps(const struct lattice *lattice, int key, struct step steps[MOVES]) {
    const struct terrain *terrain = lattice->terrain;
    int size_class = lattice->size_class, x = key % terrain->width, y = key / terrain->width, count = 0;
    int middle = size_class / 2;
    bool open[MOVES];
    for (int i = 0; i < MOVES; i++) {
        int next_x = x + MOVE_BY[i][0], next_y = y + MOVE_BY[i][1], next = next_y * terrain->width + next_x;
        bool straight = i < STRAIGHT_MOVES;
        open[i] = (straight || (open[i % STRAIGHT_MOVES] && open[(i + 1) % STRAIGHT_MOVES])) &&
                  terrain_has_node(terrain, size_class, next_x, next_y);
        if (!open[i])
            continue;
        float toll = (float)(*terrain_costs(terrain, x + middle, y + middle) +
                             *terrain_costs(terrain, next_x + middle, next_y + middle)) /
                     (2.0f * COST_UNIT);
        steps[count++] = (struct step){next, node_position(size_class, next_x, next_y),
                                       (straight ? 1.0f : DIAGONAL) * (1.0f + toll)};
    }
    return count;
}

static float octile_distance(throng_vec2 a, throng_vec2 b) {
    float across = fabsf(a.x - b.x), down = fabsf(a.y - b.y);
    return max_float(across, down) + (DIAGONAL - 1.0f) * min_float(across, down);
}

// Spreads from one key until it reaches another. With a `guidance` of 1 that is A*, and with 0 Dijkstra.
static enum plan_outcome spread(const struct lattice *lattice, int from, int to, float guidance) {
    struct astar *astar = lattice->astar;
    throng_vec2 target = place_of(lattice, to);
    astar_offer_root(astar, from, false, place_of(lattice, from));
    for (int index; (index = astar_next(astar)) != NO_NODE;) {
        struct astar_node node = astar->nodes.items[index];
        struct step steps[MOVES];
        if (node.key == to)
            offer_goal(astar, index);
        for (int i = 0, count = list_steps(lattice, node.key, steps); i < count; i++)
            astar_offer(astar, after_step(&node, index, steps[i]),
                        guidance * octile_distance(steps[i].at, target));
    }
    return finish_astar(lattice->request->search);
}

static bool is_short_cut(const struct request *request, throng_vec2 from, throng_vec2 to) {
    return terrain_sees(request->terrain, from, to, request->radius) &&
           !terrain_crosses_cost(request->terrain, from, to);
}

// Joins the chain to ends that lie off the lattice. The nearest node is left out where the end sees the next.
static enum plan_outcome follow_chain(const struct request *request) {
    struct path_search *search = request->search;
    if (!raw_path_from_chain(request))
        return PLAN_OUT_OF_MEMORY;
    const throng_vec2 *raw = search->raw.items;
    int first = 1, last = search->raw.count - 2;
    if (is_short_cut(request, raw[0], raw[2]))
        first++;
    if (first < last && is_short_cut(request, raw[last - 1], request->to))
        last--;
    search->path.count = 0;
    bool joined = path_extend(search, request->from) && path_extend_clear(request, raw[first]);
    for (int i = first + 1; joined && i <= last; i++)
        joined = path_extend(search, raw[i]);
    return joined && path_extend_clear(request, request->to) ? PLAN_FOUND : PLAN_OUT_OF_MEMORY;
}

enum plan_outcome plan_by_grid(const struct request *request) {
    struct lattice lattice = begin_on_lattice(request);
    enum plan_outcome outcome = spread(&lattice, lattice.first, lattice.last, 1.0f);
    return outcome == PLAN_FOUND ? follow_chain(request) : outcome;
}

// The closed neighbour of a node with the least cost, counting `step_share` of the step to it.
static int best_neighbour(const struct lattice *lattice, int index, float step_share, float *least) {
    const struct astar_node *nodes = lattice->astar->nodes.items;
    struct step steps[MOVES];
    int best = NO_NODE;
    for (int i = 0, count = list_steps(lattice, nodes[index].key, steps); i < count; i++) {
        int other = astar_find(lattice->astar, steps[i].key);
        if (other == NO_NODE || !nodes[other].closed)
            continue;
        float cost = nodes[other].cost + step_share * steps[i].cost;
        if (best == NO_NODE || cost < *least) {
            best = other;
            *least = cost;
        }
    }
    return best;
}

// Steps always to the lowest neighbour, as a unit on such a field does. That favours the diagonals.
static bool descend(const struct lattice *lattice) {
    struct astar *astar = lattice->astar;
    astar->chain.count = 0;
    for (int at = astar_find(astar, lattice->first); at != NO_NODE;) {
        if (!array_push(astar->memory, &astar->chain, at))
            return false;
        float lowest = 0.0f;
        int next = best_neighbour(lattice, at, 0.0f, &lowest);
        at = next != NO_NODE && lowest < astar->nodes.items[at].cost ? next : astar->nodes.items[at].parent;
    }
    return true;
}

enum plan_outcome plan_by_dijkstra(const struct request *request) {
    struct lattice lattice = begin_on_lattice(request);
    enum plan_outcome outcome = spread(&lattice, lattice.last, lattice.first, 0.0f);
    if (outcome != PLAN_FOUND)
        return outcome;
    return descend(&lattice) ? follow_chain(request) : PLAN_OUT_OF_MEMORY;
}

// Theta*, lazily: a node is offered the straight line from its parent's parent on trust, and that line
// is checked only if the node is expanded. A line over costly ground counts as blocked.
static void check_short_cut(const struct lattice *lattice, int index) {
    struct astar_node *node = &lattice->astar->nodes.items[index];
    bool on_trust = node->via;
    if (on_trust && !is_short_cut(lattice->request, lattice->astar->nodes.items[node->parent].at, node->at))
        node->parent = best_neighbour(lattice, index, 1.0f, &node->cost);
}

static void expand_theta(const struct lattice *lattice, int index) {
    struct astar *astar = lattice->astar;
    struct astar_node node = astar->nodes.items[index];
    struct astar_node before = astar->nodes.items[node.parent == NO_NODE ? index : node.parent];
    throng_vec2 target = place_of(lattice, lattice->last);
    struct step steps[MOVES];
    if (node.key == lattice->last)
        offer_goal(astar, index);
    for (int i = 0, count = list_steps(lattice, node.key, steps); i < count; i++) {
        struct astar_node next = after_step(&node, index, steps[i]);
        bool is_free = steps[i].cost == 1.0f || steps[i].cost == DIAGONAL;
        if (is_free && node.parent != NO_NODE) {
            next.parent = node.parent;
            next.via = true;
            next.cost = before.cost + vec_distance(before.at, next.at);
        }
        astar_offer(astar, next, vec_distance(next.at, target));
    }
}

enum plan_outcome plan_by_theta(const struct request *request) {
    struct lattice lattice = begin_on_lattice(request);
    astar_offer_root(lattice.astar, lattice.first, false, place_of(&lattice, lattice.first));
    for (int index; (index = astar_next(lattice.astar)) != NO_NODE;) {
        check_short_cut(&lattice, index);
        expand_theta(&lattice, index);
    }
    enum plan_outcome outcome = finish_astar(request->search);
    return outcome == PLAN_FOUND ? follow_chain(request) : outcome;
}

// The trace may graze a corner on its way between the lattice and an end that lies off it.
enum plan_outcome plan_by_flow(const struct request *request) {
    struct path_search *search = request->search;
    throng_route route = {request->from, request->to, request->radius};
    bool traced = flow_trace(request->planners->graph, route, &search->raw, &search->expanded) &&
                  path_extend(search, request->from);
    for (int i = 1; traced && i < search->raw.count; i++)
        traced = path_extend_clear(request, search->raw.items[i]);
    return traced ? PLAN_FOUND : PLAN_OUT_OF_MEMORY;
}
