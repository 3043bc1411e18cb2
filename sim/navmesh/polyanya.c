// A* over views. A root is the start or a corner that a taut path bends round; a view is the wedge of
// rays from a root that enter a polygon. Expanding a view clips it by each portal of the polygon, and makes a
// root of each portal end that a ray just grazes. All tests of direction are exact, in integers.
//
// A disc takes the same search, but pays for its arcs and may cross no gap narrower than itself.
#include "navmesh/polyanya.h"

#include "base/heap.h"
#include "navmesh/gaps.h"
#include "navmesh/parts.h"
#include "navmesh/tuning.h"

enum {
    GOAL_NOTCH = -2, // as a polygon: the notch that holds the goal
    AT_GOAL = -3,    // as a polygon: the view's root is the goal itself
    LEFT = -1,
    RIGHT = 1,
    ROOTS_FOR_A_BUCKET = 16, // before all are emptied
};

struct root {
    struct fine_point at;
    int parent, vertex;
    int earlier;          // the root before it in its bucket, or NO_INDEX
    int16_t side;         // on which the path has it; 0 for the start and the goal
    bool bettered;        // by a later one at its vertex
    double cost;          // in fine steps, as all lengths here
    struct place heading; // on arrival, of length 1
};

// An edge that is zero does not bound the view.
struct view {
    struct fine_point left, right;
    int root, polygon;
};

// The latest search, if it paused. Its views and roots are still in the store.
struct pause {
    const struct navmesh *mesh; // or null
    uint64_t revision;
    throng_vec2 from, to;
    float radius;
    int limit, expanded;
};

struct polyanya {
    struct memory *memory;
    int next_limit; // on the nodes of the next search, or 0
    struct pause pause;
    struct heap open;
    ARRAY(struct root) roots;
    ARRAY(struct view) views;
    // Roots are numbered on from one search to the next, so that the buckets seldom need emptying.
    struct int_list buckets; // the number of the latest root in each
    int first_number, last_number;
    struct funnel funnel;
    struct point_list candidate;
};

struct search {
    struct polyanya *store;
    const struct navmesh *mesh;
    const struct mesh_portal *portals;
    struct spot start, goal;
    int goal_polygon;              // the polygon that holds the goal or its notch
    struct mesh_portal goal_mouth; // its `polygon` is GOAL_NOTCH if the goal is in a notch
    double diameter;               // in cells
    double arc_radius;             // what a radian of turning costs
    int expanded;
    bool out_of_memory;
};

struct polyanya *polyanya_create(struct memory *memory) {
    struct polyanya *store = memory_allocate(memory, 1, sizeof *store);
    if (store)
        store->memory = store->funnel.memory = memory;
    return store;
}

void polyanya_destroy(struct polyanya *store) {
    if (!store)
        return;
    array_free(store->memory, &store->open);
    array_free(store->memory, &store->roots);
    array_free(store->memory, &store->views);
    array_free(store->memory, &store->buckets);
    array_free(store->memory, &store->candidate);
    funnel_free(&store->funnel);
    memory_free(store->memory, store);
}

void polyanya_pause_next_at(struct polyanya *store, int nodes) {
    store->next_limit = nodes;
}

void polyanya_shed(struct polyanya *store) {
    store->pause.mesh = NULL;
    array_shed(store->memory, &store->open, MOST_VIEWS_KEPT);
    array_shed(store->memory, &store->roots, MOST_VIEWS_KEPT);
    array_shed(store->memory, &store->views, MOST_VIEWS_KEPT);
}

static inline struct fine_point fine_sub(struct fine_point a, struct fine_point b) {
    return (struct fine_point){a.x - b.x, a.y - b.y};
}

static inline int64_t fine_cross(struct fine_point a, struct fine_point b) {
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline struct place place_of_fine(struct fine_point point) {
    return (struct place){point.x, point.y};
}

static inline struct place in_cells(struct fine_point point) {
    return (struct place){(double)point.x / FINE_STEPS, (double)point.y / FINE_STEPS};
}

static inline double place_length(struct place vector) {
    return sqrt(place_dot(vector, vector));
}

// Whether `b` points the same way as `a`, or less than half a turn to its right. True if either is zero.
static inline bool in_order(struct fine_point a, struct fine_point b) {
    int64_t turn = fine_cross(a, b);
    return turn != 0 ? turn > 0 : (int64_t)a.x * b.x + (int64_t)a.y * b.y >= 0;
}

static void push_view(struct search *search, struct view view, double estimate) {
    struct polyanya *store = search->store;
    if (!array_push(store->memory, &store->views, view) ||
        !heap_push(store->memory, &store->open,
                   heap_entry((float)estimate, (uint32_t)store->views.count - 1)))
        search->out_of_memory = true;
}

// Roots

// What a disc's path has over a point's: the arc at the parent, and the slant between opposite pegs.
static double disc_surplus(const struct search *search, const struct root *parent, const struct root *root,
                           double length) {
    double sine = fabs(place_cross(parent->heading, root->heading));
    double angle = 3.0 * sine / (2.0 + place_dot(parent->heading, root->heading));
    double aside = (root->side - parent->side) * search->arc_radius;
    return search->arc_radius * angle + aside * aside / (2.0 * length);
}

static inline struct root root_from(const struct search *search, int parent, struct fine_point at, int vertex,
                                    int side) {
    const struct root *from = &search->store->roots.items[parent];
    struct place leg = place_of_fine(fine_sub(at, from->at));
    double length = place_length(leg);
    struct root root = {at, parent, vertex, NO_INDEX, (int16_t)side, false, from->cost + length, {0.0, 0.0}};
    if (search->arc_radius > 0.0 && length > 0.0) {
        root.heading = (struct place){leg.x / length, leg.y / length};
        root.cost += disc_surplus(search, from, &root, length);
    }
    return root;
}

static bool leg_is_too_narrow(const struct search *search, const struct root *root) {
    return !fits_every_gap(search->diameter) &&
           crosses_narrow_gap(&search->mesh->outline.cells,
                              in_cells(search->store->roots.items[root->parent].at), in_cells(root->at),
                              search->diameter);
}

// `view` is all that the new root adds: the shadow that it casts from its parent.
static void push_root(struct search *search, struct root root, struct view view) {
    struct polyanya *store = search->store;
    view.root = store->roots.count;
    if (array_push(store->memory, &store->roots, root))
        push_view(search, view, root.cost + place_length(place_of_fine(fine_sub(search->goal.at, root.at))));
    else
        search->out_of_memory = true;
}

// Whether a ray passes a corner with the blocked cell on `side`, and with space behind it to turn into.
static inline bool grazes(struct fine_point ray, unsigned pattern, int side) {
    int x = blocked_side_x(pattern), y = blocked_side_y(pattern);
    int wall_x = x + side * y, wall_y = y - side * x; // the face that leads away
    return pattern != 0 && side * (ray.x * wall_y - ray.y * wall_x) > 0 &&
           ray.x * wall_x + ray.y * wall_y >= 0;
}

// Most ways to a corner are plainly worse than the one at hand, and this says so without a root or a
// division.
static inline bool is_clearly_longer(const struct root *from, struct fine_point at, double best_cost) {
    struct place leg = place_of_fine(fine_sub(at, from->at));
    double spare = best_cost - from->cost + 1.0; // the fine step more allows for rounding
    return spare * fabs(spare) < place_dot(leg, leg);
}

static inline int bucket_of(int vertex) {
    return vertex & (MOST_BUCKETS - 1);
}

// Roots are found by their vertices. The start, which is root 0, has none.
static inline int latest_in_bucket(const struct polyanya *store, int vertex) {
    int root = store->buckets.items[bucket_of(vertex)] - store->first_number;
    return root > 0 ? root : NO_INDEX;
}

// Each is better than those before it. NO_INDEX if the search has not been there.
static inline int best_root_at(const struct polyanya *store, int vertex) {
    int root = latest_in_bucket(store, vertex);
    while (root != NO_INDEX && store->roots.items[root].vertex != vertex)
        root = store->roots.items[root].earlier;
    return root;
}

static void bend_at_post(struct search *search, int parent, const struct mesh_portal *portal, int side) {
    struct polyanya *store = search->store;
    struct grid_point post = side == RIGHT ? portal->right : portal->left;
    int vertex = side == RIGHT ? portal->right_vertex : portal->left_vertex;
    struct root *roots = store->roots.items;
    int best = best_root_at(store, vertex);
    if (best != NO_INDEX && is_clearly_longer(&roots[parent], fine_of(post), roots[best].cost))
        return;
    struct root root = root_from(search, parent, fine_of(post), vertex, side);
    if (best != NO_INDEX && roots[best].cost <= root.cost)
        return;
    struct corner corner = {post.x, post.y, side == RIGHT ? portal->right_pattern : portal->left_pattern};
    if (!fits_every_gap(search->diameter) &&
        (!corner_has_clearance(&search->mesh->outline.cells, corner, search->diameter) ||
         leg_is_too_narrow(search, &root)))
        return;
    if (best != NO_INDEX)
        roots[best].bettered = true;
    root.earlier = latest_in_bucket(store, vertex);
    struct view shadow = {.polygon = portal->polygon};
    *(side == RIGHT ? &shadow.left : &shadow.right) = fine_sub(root.at, roots[parent].at);
    int number = store->first_number + store->roots.count;
    push_root(search, root, shadow);
    if (!search->out_of_memory)
        store->buckets.items[bucket_of(vertex)] = store->last_number = number;
}

static bool reach_goal(struct search *search, struct view view) {
    struct fine_point ray = fine_sub(search->goal.at, search->store->roots.items[view.root].at);
    if (!in_order(view.left, ray) || !in_order(ray, view.right))
        return false;
    struct root root = root_from(search, view.root, search->goal.at, NO_INDEX, 0);
    if (leg_is_too_narrow(search, &root))
        return false;
    push_root(search, root, (struct view){.polygon = AT_GOAL});
    return true;
}

// Views

// A view with the portal that it looks through.
struct successor {
    struct view view;
    struct fine_point left_post, right_post; // from the root
};

// The least length from the root, through the visible part of the portal, to the goal.
static double length_through(const struct successor *successor, struct place goal) {
    struct place post = place_of_fine(successor->left_post);
    struct place along = place_of_fine(fine_sub(successor->right_post, successor->left_post));
    double short_of_portal = place_cross(along, place_sub(goal, post));
    if (short_of_portal > 0.0) { // the path must come back, so the goal's mirror image is as far
        double share = 2.0 * short_of_portal / place_dot(along, along);
        goal = (struct place){goal.x + share * along.y, goal.y - share * along.x};
    }
    struct place left = place_of_fine(successor->view.left), right = place_of_fine(successor->view.right);
    bool left_of_view = place_cross(left, goal) < 0.0, right_of_view = place_cross(goal, right) < 0.0;
    if (!left_of_view && !right_of_view)
        return place_length(goal);
    struct place ray = left_of_view ? left : right;
    double share = place_cross(post, along) / place_cross(ray, along);
    struct place end = {ray.x * share, ray.y * share};
    return place_length(end) + place_length(place_sub(goal, end));
}

static void push_successor(struct search *search, const struct successor *successor) {
    const struct root *root = &search->store->roots.items[successor->view.root];
    push_view(search, successor->view,
              root->cost + length_through(successor, place_of_fine(fine_sub(search->goal.at, root->at))));
}

// The expansion of one view. If it leaves a single view, that is expanded next and never queued.
struct expansion {
    struct view view;
    struct fine_point origin;
    int side; // of the root
    struct successor held;
    int successor_count;
    int next_polygon; // round the root's corner, or NO_INDEX
};

static inline bool leads_nowhere(const struct search *search, const struct mesh_portal *portal) {
    if (portal->polygon < 0)
        return portal->polygon == NO_INDEX;
    double x = portal->right.x - portal->left.x, y = portal->right.y - portal->left.y;
    return (search->portals[portal->polygon].last && portal->polygon != search->goal_polygon) ||
           x * x + y * y < search->diameter * search->diameter;
}

// The tests of direction cannot be foreseen, so what follows them is fetched first.
__attribute__((always_inline)) static inline void fetch_beyond(const struct search *search,
                                                               const struct mesh_portal *portal) {
    __builtin_prefetch(&search->portals[max_int(portal->polygon, 0)]);
    __builtin_prefetch(&search->store->buckets.items[bucket_of(portal->left_vertex)]);
    __builtin_prefetch(&search->store->buckets.items[bucket_of(portal->right_vertex)]);
}

static inline void look_through(struct search *search, struct expansion *expansion,
                                const struct mesh_portal *portal) {
    const struct view *view = &expansion->view;
    fetch_beyond(search, portal);
    struct fine_point left = fine_sub(fine_of(portal->left), expansion->origin);
    struct fine_point right = fine_sub(fine_of(portal->right), expansion->origin);
    int64_t width = fine_cross(left, right);
    if (width < 0 || !in_order(view->left, right) || !in_order(left, view->right) ||
        leads_nowhere(search, portal))
        return;
    bool sees_left = in_order(view->left, left), sees_right = in_order(right, view->right);
    if (sees_left && grazes(left, portal->left_pattern, LEFT))
        bend_at_post(search, view->root, portal, LEFT);
    if (sees_right && grazes(right, portal->right_pattern, RIGHT))
        bend_at_post(search, view->root, portal, RIGHT);
    if (width == 0) {
        struct fine_point hinge = expansion->side == RIGHT ? right : left;
        if (hinge.x == 0 && hinge.y == 0)
            expansion->next_polygon = portal->polygon;
        return;
    }
    struct view narrowed = {sees_left ? left : view->left, sees_right ? right : view->right, view->root,
                            portal->polygon};
    if (fine_cross(narrowed.left, narrowed.right) <= 0)
        return;
    if (expansion->successor_count++ > 0)
        push_successor(search, &expansion->held);
    expansion->held = (struct successor){narrowed, left, right};
}

static void look_round_polygon(struct search *search, struct expansion *expansion) {
    int polygon = expansion->view.polygon;
    bool in_notch = search->goal_mouth.polygon == GOAL_NOTCH;
    search->expanded++;
    if (polygon == (in_notch ? GOAL_NOTCH : search->goal_polygon) && reach_goal(search, expansion->view))
        return;
    if (polygon == GOAL_NOTCH)
        return;
    const struct mesh_portal *portal = &search->portals[polygon];
    for (bool more = true, mouth_next = in_notch && polygon == search->goal_polygon; more;) {
        look_through(search, expansion, portal);
        more = !portal->last || mouth_next;
        portal = portal->last ? &search->goal_mouth : portal + 1;
        mouth_next = mouth_next && portal != &search->goal_mouth;
    }
}

static void expand(struct search *search, struct view view) {
    const struct root *root = &search->store->roots.items[view.root];
    struct expansion expansion = {.view = view, .origin = root->at, .side = root->side};
    for (;;) {
        expansion.next_polygon = NO_INDEX;
        look_round_polygon(search, &expansion);
        if (expansion.next_polygon != NO_INDEX) {
            expansion.view.polygon = expansion.next_polygon;
        } else if (expansion.successor_count == 1) {
            expansion.view = expansion.held.view;
            expansion.successor_count = 0;
        } else {
            break;
        }
    }
    if (expansion.successor_count > 0)
        push_successor(search, &expansion.held);
}

// The search

static bool clear_store(struct polyanya *store, int vertex_limit) {
    store->open.count = store->roots.count = store->views.count = 0;
    int count = min_int(vertex_limit, MOST_BUCKETS);
    if (store->last_number > ROOTS_FOR_A_BUCKET * count)
        store->buckets.count = store->last_number = 0;
    store->first_number = store->last_number;
    if (!array_reserve(store->memory, &store->buckets, count))
        return false;
    while (store->buckets.count < count)
        array_append(&store->buckets, 0);
    return true;
}

// A start in a notch sees the polygon only through the notch's mouth.
static void leave_start(struct search *search) {
    const struct triangulation *mesh = &search->mesh->triangulation;
    int mouth = notch_mouth(mesh, search->start.triangle);
    struct expansion expansion = {.view.polygon = polygon_at(mesh, first_edge_of(search->start.triangle)),
                                  .origin = search->start.at};
    if (search->start.triangle == search->goal.triangle && reach_goal(search, expansion.view))
        return;
    if (mouth == NO_INDEX) {
        expand(search, expansion.view);
        return;
    }
    struct mesh_portal portal = portal_of_side(mesh, mouth);
    struct fine_point left = fine_sub(fine_of(portal.left), expansion.origin);
    struct fine_point right = fine_sub(fine_of(portal.right), expansion.origin);
    portal.polygon = expansion.view.polygon;
    if (grazes(left, portal.left_pattern, LEFT))
        bend_at_post(search, 0, &portal, LEFT);
    if (grazes(right, portal.right_pattern, RIGHT))
        bend_at_post(search, 0, &portal, RIGHT);
    expand(search, (struct view){left, right, 0, portal.polygon});
}

// What a view needs arrives while the heap is mended, and the next view while this one is expanded.
static struct view pop_view(struct search *search) {
    struct polyanya *store = search->store;
    struct view view = store->views.items[heap_item(store->open.items[0])];
    __builtin_prefetch(&store->roots.items[view.root]);
    __builtin_prefetch(&search->portals[max_int(view.polygon, 0)]);
    heap_pop(&store->open);
    __builtin_prefetch(&store->views.items[heap_item(store->open.items[0])]);
    return view;
}

// Goes on to the next arrival at the goal, within limits on its cost and on the nodes expanded.
// Gives its root, or NO_INDEX.
static int next_arrival(struct search *search, float most_cost, int most_expanded) {
    struct polyanya *store = search->store;
    while (!search->out_of_memory && store->open.count > 0 && search->expanded < most_expanded &&
           heap_priority(store->open.items[0]) < most_cost) {
        struct view view = pop_view(search);
        if (view.polygon == AT_GOAL)
            return view.root;
        if (!store->roots.items[view.root].bettered)
            expand(search, view);
    }
    return NO_INDEX;
}

static void set_out(struct search *search) {
    struct polyanya *store = search->store;
    struct root start = {.at = search->start.at, .parent = NO_INDEX, .vertex = NO_INDEX};
    search->out_of_memory = !clear_store(store, navmesh_vertex_limit(search->mesh)) ||
                            !array_push(store->memory, &store->roots, start);
    if (!search->out_of_memory)
        leave_start(search);
}

static bool can_resume(const struct pause *pause, const struct pause *asked) {
    return pause->mesh == asked->mesh && pause->revision == asked->revision && pause->limit <= asked->limit &&
           vec_equal(pause->from, asked->from) && vec_equal(pause->to, asked->to) &&
           pause->radius == asked->radius;
}

// Leaves the store's `pause` set if it stops at the limit.
static int first_arrival(struct search *search, struct pause asked) {
    struct polyanya *store = search->store;
    if (can_resume(&store->pause, &asked))
        search->expanded = store->pause.expanded;
    else
        set_out(search);
    int arrival = next_arrival(search, INFINITY, asked.limit);
    asked.expanded = search->expanded;
    bool paused = arrival == NO_INDEX && !search->out_of_memory && store->open.count > 0;
    store->pause = paused ? asked : (struct pause){0};
    return arrival;
}

static bool list_pegs(struct polyanya *store, int goal_root, throng_vec2 from, throng_vec2 to) {
    const struct root *roots = store->roots.items;
    int count = 0;
    for (int root = goal_root; root != NO_INDEX; root = roots[root].parent)
        count++;
    if (!array_reserve(store->memory, &store->funnel.pegs, count))
        return false;
    store->funnel.pegs.count = count;
    for (int root = goal_root; root != NO_INDEX; root = roots[root].parent) {
        struct place corner = in_cells(roots[root].at);
        throng_vec2 at = root == goal_root ? to : root == 0 ? from : vec((float)corner.x, (float)corner.y);
        store->funnel.pegs.items[--count] = (struct peg){at, roots[root].side};
    }
    return true;
}

static float cost_of_path(const struct point_list *path) {
    float length = 0.0f;
    for (int i = 1; i < path->count; i++)
        length += vec_distance(path->items[i - 1], path->items[i]);
    return length * (float)FINE_STEPS;
}

// A disc's costs leave out the corners that push it aside between roots, which can mislead on a short
// path through clutter. So arrivals that promise less than the path at hand are tried too.
static bool write_best_path(struct search *search, int arrival, throng_vec2 from, throng_vec2 to,
                            float radius, struct point_list *path) {
    struct polyanya *store = search->store;
    int most_expanded = search->expanded + (radius > 0.0f ? REFINING_NODES : 0);
    for (float best = INFINITY; arrival != NO_INDEX; arrival = next_arrival(search, best, most_expanded)) {
        if (!list_pegs(store, arrival, from, to) ||
            !funnel_wrap_pegs(&store->funnel, search->mesh, radius, &store->candidate) ||
            !array_reserve(store->memory, path, store->candidate.count))
            return false;
        if (cost_of_path(&store->candidate) >= best)
            continue;
        best = cost_of_path(&store->candidate);
        path->count = store->candidate.count;
        memcpy(path->items, store->candidate.items, (size_t)path->count * sizeof *path->items);
    }
    return !search->out_of_memory;
}

static void aim_at_goal(struct search *search) {
    const struct triangulation *mesh = &search->mesh->triangulation;
    int mouth = notch_mouth(mesh, search->goal.triangle);
    search->goal_polygon = polygon_at(mesh, first_edge_of(search->goal.triangle));
    if (mouth != NO_INDEX) {
        search->goal_mouth = portal_of_side(mesh, twin_edge(mesh, mouth));
        search->goal_mouth.polygon = GOAL_NOTCH;
        search->goal_mouth.last = true;
    }
}

enum mesh_answer polyanya_find(struct polyanya *store, const struct navmesh *mesh, throng_vec2 from,
                               throng_vec2 to, float radius, struct point_list *path, int *expanded) {
    struct search search = {.store = store,
                            .mesh = mesh,
                            .portals = mesh->polygons.portals.items,
                            .diameter = 2.0 * radius,
                            .arc_radius = (double)radius * FINE_STEPS};
    struct pause asked = {mesh,   mesh->revision,
                          from,   to,
                          radius, .limit = store->next_limit > 0 ? store->next_limit : INT32_MAX};
    *expanded = store->next_limit = 0;
    if (!navmesh_find_spot(mesh, from, &search.start) || !navmesh_find_spot(mesh, to, &search.goal))
        return MESH_NO_WAY;
    aim_at_goal(&search);
    int arrival = first_arrival(&search, asked);
    if (store->pause.mesh) {
        *expanded = search.expanded;
        return MESH_PAUSED;
    }
    // Keeping one arrival at each corner surely loses no way only when costs are a point's lengths.
    if (arrival == NO_INDEX && !search.out_of_memory && search.arc_radius > 0.0) {
        search.arc_radius = 0.0;
        set_out(&search);
        arrival = next_arrival(&search, INFINITY, INT32_MAX);
    }
    bool written = write_best_path(&search, arrival, from, to, radius, path);
    *expanded = search.expanded;
    return !written ? MESH_OUT_OF_MEMORY : arrival == NO_INDEX ? MESH_NO_WAY : MESH_FOUND;
}
