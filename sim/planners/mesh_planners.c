// The planners that search the navigation mesh. All but Polyanya run A* on fixed points of it to choose
// a corridor, and then pull the path taut with the funnel. A node's `via` is the side that it came in by.
#include "planners/search.h"

#include "terrain/sight.h"

enum {
    NO_SIDE = -1
};

static const float ALWAYS_FITS = 0.5f; // the radius that passes between any two corners of the cells

// A request, with its ends located on the mesh.
struct mesh_query {
    const struct request *request;
    const struct navmesh *mesh;
    struct astar *astar;
    int first, last; // the triangles of the start and the goal
    float width;     // that the unit needs, or 0 if any gap will do
};

// A step out of a triangle through one of its sides.
struct crossing {
    int from; // a node
    int into; // a triangle
    struct navmesh_triangle triangle;
    int entry; // the side of that
    struct gate gate;
};

static enum plan_outcome outcome_of(enum mesh_answer answer) {
    return answer == MESH_FOUND ? PLAN_FOUND : answer == MESH_NO_WAY ? PLAN_NO_WAY : PLAN_OUT_OF_MEMORY;
}

enum plan_outcome plan_by_polyanya(const struct request *request) {
    struct path_search *search = request->search;
    int expanded = 0;
    enum mesh_answer answer = polyanya_find(search->polyanya, request->planners->mesh, request->from,
                                            request->to, request->radius, &search->path, &expanded);
    search->expanded += expanded;
    return answer == MESH_PAUSED ? PLAN_PAUSED : outcome_of(answer);
}

// Keys are three to a triangle, for its sides or its corners.
static int key_of(int number, int part) {
    return 3 * number + part;
}

static int triangle_of_key(int key) {
    return key / 3;
}

static struct navmesh_triangle triangle_at(const struct mesh_query *query, int number) {
    struct navmesh_triangle triangle = {.polygon = NAVMESH_NONE};
    navmesh_triangle(query->mesh, number, &triangle);
    return triangle;
}

static int side_towards(const struct navmesh_triangle *triangle, int neighbour) {
    return triangle->neighbours[0] == neighbour ? 0 : triangle->neighbours[1] == neighbour ? 1 : 2;
}

static struct gate way_out(const struct navmesh_triangle *triangle, int side) {
    return (struct gate){triangle->corners[side], triangle->corners[(side + 1) % 3]};
}

static throng_vec2 middle_of(struct gate gate) {
    return vec_scale(vec_add(gate.left, gate.right), 0.5f);
}

static float distance_to_gate(throng_vec2 point, struct gate gate) {
    return vec_distance(point, nearest_on_segment(point, gate.left, gate.right));
}

// False if an end lies on no triangle.
static bool begin_query(struct mesh_query *query, const struct request *request) {
    const struct navmesh *mesh = request->planners->mesh;
    *query = (struct mesh_query){
        .request = request,
        .mesh = mesh,
        .astar = &request->search->astar,
        .first = navmesh_locate(mesh, request->from),
        .last = navmesh_locate(mesh, request->to),
        .width = request->radius > ALWAYS_FITS ? 2.0f * (request->radius - WALL_TOLERANCE) : 0.0f,
    };
    astar_begin(query->astar, key_of(navmesh_triangle_limit(mesh), 0));
    return query->first != NAVMESH_NONE && query->last != NAVMESH_NONE;
}

static void offer_walk(const struct mesh_query *query, int parent, int key, int via, throng_vec2 at) {
    struct astar_node node = {.key = key, .parent = parent, .via = via, .at = at};
    astar_offer_walk(query->astar, node, query->request->to);
}

// Whether a wall lies within the unit's width of `corner`, squarely beyond one side of a triangle.
static bool wall_beyond(const struct mesh_query *query, int number, int side, throng_vec2 corner) {
    struct navmesh_triangle triangle = triangle_at(query, number);
    struct gate gate = way_out(&triangle, side);
    throng_vec2 along = vec_sub(gate.right, gate.left);
    if (vec_dot(vec_sub(corner, gate.left), along) <= 0.0f ||
        vec_dot(vec_sub(corner, gate.right), along) >= 0.0f ||
        vec_cross(along, vec_sub(corner, gate.left)) <= 0.0f ||
        distance_to_gate(corner, gate) >= query->width)
        return false;
    int next = triangle.neighbours[side];
    if (next == NAVMESH_NONE)
        return true;
    struct navmesh_triangle beyond = triangle_at(query, next);
    int entry = side_towards(&beyond, number);
    return wall_beyond(query, next, (entry + 1) % 3, corner) ||
           wall_beyond(query, next, (entry + 2) % 3, corner);
}

static bool is_wide_enough(const struct mesh_query *query, struct gate gate) {
    return vec_distance(gate.left, gate.right) >= query->width;
}

// Whether the unit gets through a triangle, round the corner that its entry and its exit share.
static bool can_cross(const struct mesh_query *query, int number, const struct navmesh_triangle *triangle,
                      int entry, int exit) {
    if (exit == entry || triangle->neighbours[exit] == NAVMESH_NONE ||
        !is_wide_enough(query, way_out(triangle, exit)))
        return false;
    if (query->width == 0.0f || entry == NO_SIDE)
        return true;
    int far_side = 3 - entry - exit;
    return !wall_beyond(query, number, far_side, triangle->corners[(far_side + 2) % 3]);
}

// Adds a gate to the corridor, or takes the last one back if this returns through it.
static bool pass_gate(struct path_search *search, struct gate gate) {
    struct gate_list *gates = &search->gates;
    if (gates->count == 0 || !vec_equal(gates->items[gates->count - 1].left, gate.right) ||
        !vec_equal(gates->items[gates->count - 1].right, gate.left))
        return array_push(search->memory, gates, gate);
    gates->count--;
    return true;
}

typedef struct gate gate_finder(const struct mesh_query *query, const struct astar_node *node);

static struct gate triangle_gate(const struct mesh_query *query, const struct astar_node *node) {
    struct navmesh_triangle triangle = triangle_at(query, triangle_of_key(node->key));
    struct gate back = way_out(&triangle, node->via);
    return (struct gate){back.right, back.left};
}

// A point may stand a tolerance deep in a wall, where it can lie on the wrong side of its first gate.
static float onto_face(float coordinate) {
    float face = (float)floor_to_int(coordinate + 0.5f);
    return fabsf(coordinate - face) <= 2.0f * WALL_TOLERANCE ? face : coordinate;
}

static throng_vec2 out_of_walls(const struct terrain *terrain, throng_vec2 point) {
    bool in_wall = terrain_blocked(terrain, (int)point.x, (int)point.y);
    return in_wall ? vec(onto_face(point.x), onto_face(point.y)) : point;
}

static enum plan_outcome pull_taut(const struct request *request) {
    struct path_search *search = request->search;
    enum mesh_answer answer =
        funnel_pull(&search->funnel, request->planners->mesh, out_of_walls(request->terrain, request->from),
                    out_of_walls(request->terrain, request->to), search->gates.items, search->gates.count,
                    request->radius, &search->path);
    if (answer == MESH_FOUND) {
        search->path.items[0] = request->from;
        search->path.items[search->path.count - 1] = request->to;
    }
    return outcome_of(answer);
}

static enum plan_outcome pull_through_corridor(const struct mesh_query *query, gate_finder *gate_of) {
    const struct request *request = query->request;
    struct path_search *search = request->search;
    enum plan_outcome outcome = finish_astar(search);
    if (outcome != PLAN_FOUND)
        return outcome;
    for (int i = 0; i < query->astar->chain.count; i++) {
        const struct astar_node *node = &query->astar->nodes.items[query->astar->chain.items[i]];
        if (node->via != NO_SIDE && !pass_gate(search, gate_of(query, node)))
            return PLAN_OUT_OF_MEMORY;
    }
    if (!raw_path_from_chain(request) || !reduce_to_gateways(request))
        return PLAN_OUT_OF_MEMORY;
    return pull_taut(request);
}

// How a planner prices a crossing, and the last walk to the goal.
struct pricing {
    void (*offer_crossing)(const struct mesh_query *query, const struct crossing *crossing);
    void (*offer_goal)(const struct mesh_query *query, int from);
};

static void expand_triangle(const struct mesh_query *query, struct pricing pricing, int index) {
    int number = triangle_of_key(query->astar->nodes.items[index].key),
        entry = query->astar->nodes.items[index].via;
    if (number == query->last) {
        pricing.offer_goal(query, index);
        return;
    }
    struct navmesh_triangle triangle = triangle_at(query, number);
    for (int side = 0; side < 3; side++) {
        if (triangle.neighbours[side] == query->first || !can_cross(query, number, &triangle, entry, side))
            continue;
        struct crossing crossing = {index, triangle.neighbours[side], .gate = way_out(&triangle, side)};
        crossing.triangle = triangle_at(query, crossing.into);
        crossing.entry = side_towards(&crossing.triangle, number);
        pricing.offer_crossing(query, &crossing);
    }
}

static enum plan_outcome search_triangles(const struct request *request, struct pricing pricing) {
    struct mesh_query query;
    if (!begin_query(&query, request))
        return PLAN_NO_WAY;
    astar_offer_root(query.astar, key_of(query.first, 0), NO_SIDE, request->from);
    for (int index; (index = astar_next(query.astar)) != NO_NODE;)
        expand_triangle(&query, pricing, index);
    return pull_through_corridor(&query, triangle_gate);
}

static void offer_walk_to_goal(const struct mesh_query *query, int from) {
    offer_walk(query, from, GOAL_KEY, NO_SIDE, query->request->to);
}

static void offer_centroid(const struct mesh_query *query, const struct crossing *crossing) {
    const throng_vec2 *corners = crossing->triangle.corners;
    throng_vec2 centroid = vec_scale(vec_add(vec_add(corners[0], corners[1]), corners[2]), 1.0f / 3.0f);
    offer_walk(query, crossing->from, key_of(crossing->into, 0), crossing->entry,
               crossing->into == query->last ? query->request->to : centroid);
}

enum plan_outcome plan_by_centroids(const struct request *request) {
    return search_triangles(request, (struct pricing){offer_centroid, offer_walk_to_goal});
}

static void offer_midpoint(const struct mesh_query *query, const struct crossing *crossing) {
    offer_walk(query, crossing->from, key_of(crossing->into, crossing->entry), crossing->entry,
               middle_of(crossing->gate));
}

enum plan_outcome plan_by_midpoints(const struct request *request) {
    return search_triangles(request, (struct pricing){offer_midpoint, offer_walk_to_goal});
}

// Positive if `point` lies to the right of the ray from the funnel's corner through `edge`.
static float beside(const struct funnel_state *state, throng_vec2 edge, throng_vec2 point) {
    return vec_cross(vec_sub(edge, state->corner), vec_sub(point, state->corner));
}

static struct funnel_state bend_at(const struct funnel_state *state, throng_vec2 corner, struct gate gate) {
    return (struct funnel_state){corner, state->walked + vec_distance(state->corner, corner), gate};
}

// Narrows the window to a gate. A gate wholly out of sight forces a bend at that edge of the window.
static struct funnel_state look_through(const struct mesh_query *query, int from, struct gate gate) {
    if (query->astar->nodes.items[from].parent == NO_NODE)
        return (struct funnel_state){query->request->from, 0.0f, gate};
    struct funnel_state state = query->request->search->funnel_states.items[from];
    if (beside(&state, state.window.left, gate.right) < 0.0f)
        return bend_at(&state, state.window.left, gate);
    if (beside(&state, state.window.right, gate.left) > 0.0f)
        return bend_at(&state, state.window.right, gate);
    if (beside(&state, state.window.left, gate.left) >= 0.0f)
        state.window.left = gate.left;
    if (beside(&state, state.window.right, gate.right) <= 0.0f)
        state.window.right = gate.right;
    return state;
}

// The chord of the unit circle between two gates that share a corner: a lower bound on their angle.
static float chord_between(struct gate a, struct gate b) {
    throng_vec2 none = vec(0.0f, 0.0f);
    return vec_distance(vec_unit_or(vec_sub(a.right, a.left), none),
                        vec_unit_or(vec_sub(b.right, b.left), none));
}

// Triangulation A* takes the largest of three lower bounds on the walk to a gate: the straight distance,
// the arc round the corner from the gate before, and how much nearer the goal it is than that one. The
// first is measured by way of the bends that the corridor forces, as a bound from the start itself
// cannot tell a winding corridor from a direct one.
static void offer_bounded(const struct mesh_query *query, const struct crossing *crossing) {
    const struct request *request = query->request;
    struct astar_node parent = query->astar->nodes.items[crossing->from];
    struct gate gate = crossing->gate;
    struct gate before =
        parent.via == NO_SIDE ? (struct gate){parent.at, parent.at} : triangle_gate(query, &parent);
    struct funnel_state state = look_through(query, crossing->from, gate);
    throng_vec2 nearest = nearest_on_segment(state.corner, gate.left, gate.right);
    float estimate = distance_to_gate(request->to, gate);
    float by_distance = state.walked + vec_distance(state.corner, nearest);
    float by_arc =
        parent.cost + (parent.via == NO_SIDE ? 0.0f : request->radius * chord_between(before, gate));
    float by_progress = parent.cost + distance_to_gate(request->to, before) - estimate;
    struct astar_node node = {
        .key = key_of(crossing->into, crossing->entry),
        .parent = crossing->from,
        .via = crossing->entry,
        .at = nearest,
        .cost = max_float(by_distance, max_float(by_arc, by_progress)),
    };
    struct path_search *search = request->search;
    search->astar.out_of_memory |=
        !array_reserve(search->memory, &search->funnel_states, search->astar.nodes.count + 1);
    int index = astar_offer(query->astar, node, estimate);
    if (index != NO_NODE)
        search->funnel_states.items[index] = state;
}

static void offer_bounded_goal(const struct mesh_query *query, int from) {
    throng_vec2 goal = query->request->to;
    struct funnel_state state = look_through(query, from, (struct gate){goal, goal});
    float cost = state.walked + vec_distance(state.corner, goal);
    astar_offer(query->astar, (struct astar_node){GOAL_KEY, from, NO_SIDE, goal, cost, false}, 0.0f);
}

enum plan_outcome plan_by_ta(const struct request *request) {
    return search_triangles(request, (struct pricing){offer_bounded, offer_bounded_goal});
}

// A node is a vertex as the corner of one triangle. The path turns about it from triangle to triangle at
// no cost, which leaves a corridor, and cannot slip between two walls that touch there.
static void expand_corner(const struct mesh_query *query, int index) {
    int key = query->astar->nodes.items[index].key, number = triangle_of_key(key), corner = key % 3;
    struct navmesh_triangle triangle = triangle_at(query, number);
    if (number == query->last)
        offer_walk_to_goal(query, index);
    for (int turn = 1; turn <= 2; turn++) {
        int other = (corner + turn) % 3, side = turn == 1 ? corner : other, next = triangle.neighbours[side];
        offer_walk(query, index, key_of(number, other), NO_SIDE, triangle.corners[other]);
        if (!can_cross(query, number, &triangle, NO_SIDE, side))
            continue;
        struct navmesh_triangle beyond = triangle_at(query, next);
        int entry = side_towards(&beyond, number);
        offer_walk(query, index, key_of(next, turn == 1 ? (entry + 1) % 3 : entry), entry,
                   triangle.corners[corner]);
    }
}

enum plan_outcome plan_by_vertices(const struct request *request) {
    struct mesh_query query;
    if (!begin_query(&query, request))
        return PLAN_NO_WAY;
    struct navmesh_triangle first = triangle_at(&query, query.first);
    for (int i = 0; i < 3; i++) {
        throng_vec2 at = first.corners[i];
        struct astar_node node = {.key = key_of(query.first, i), .parent = NO_NODE, .via = NO_SIDE, .at = at};
        node.cost = vec_distance(request->from, at);
        astar_offer(query.astar, node, vec_distance(at, request->to));
    }
    for (int index; (index = astar_next(query.astar)) != NO_NODE;)
        expand_corner(&query, index);
    return pull_through_corridor(&query, triangle_gate);
}

static struct gate polygon_gate(const struct mesh_query *query, const struct astar_node *node) {
    struct navmesh_side side = navmesh_side(query->mesh, node->via);
    return (struct gate){side.from, side.to};
}

// A polygon's node lies in the middle of the side that the search came in by.
static void expand_polygon(const struct mesh_query *query, int index) {
    int first = navmesh_first_side(query->mesh, query->astar->nodes.items[index].key), at = first;
    do {
        struct navmesh_side side = navmesh_side(query->mesh, at);
        struct gate gate = {side.from, side.to};
        if (side.neighbour != NAVMESH_NONE && is_wide_enough(query, gate))
            offer_walk(query, index, side.neighbour, at, middle_of(gate));
        at = side.next;
    } while (at != first);
}

enum plan_outcome plan_by_polygons(const struct request *request) {
    struct mesh_query query;
    if (!begin_query(&query, request))
        return PLAN_NO_WAY;
    int last = triangle_at(&query, query.last).polygon;
    astar_offer_root(query.astar, triangle_at(&query, query.first).polygon, NO_SIDE, request->from);
    for (int index; (index = astar_next(query.astar)) != NO_NODE;) {
        if (query.astar->nodes.items[index].key == last)
            offer_walk_to_goal(&query, index);
        else
            expand_polygon(&query, index);
    }
    return pull_through_corridor(&query, polygon_gate);
}
