// Places waypoints, and measures the corridors between them.
#include "planners/waypoint_graph.h"

#include "base/hash.h"
#include "planners/tuning.h"
#include "terrain/sight.h"

#include <float.h>

// A waypoint this far off a corner along both axes leaves the unit its clearance and still fits every gap
// that the unit does.
static float offset_for(const struct network *network, float radius) {
    return network ? 0.5f * (float)size_class_of(radius) : radius;
}

uint64_t waypoint_graph_key(const struct terrain *terrain, const struct network *network, float radius) {
    uint64_t key = hash_point(terrain_digest(terrain), vec((float)terrain->width, (float)terrain->height));
    key = hash_point(key, vec(offset_for(network, radius), 0.0f));
    return hash_number(key, network ? network->digest : 0) | 1;
}

struct placing {
    struct waypoint_graph *graph;
    struct memory *memory;
    const struct terrain *terrain;
    int limit;
    throng_result result;
};

static void place(struct placing *placing, throng_vec2 at, float slant) {
    struct waypoint waypoint = {at, slant, 0, NOT_LINKED};
    if (placing->result == THRONG_OK && placing->graph->waypoints.count == placing->limit)
        placing->result = THRONG_OVER_LIMIT;
    if (placing->result == THRONG_OK && !array_push(placing->memory, &placing->graph->waypoints, waypoint))
        placing->result = THRONG_OUT_OF_MEMORY;
}

// A path can bend only where just one of the four cells round a point is blocked.
static void place_at_corner(struct placing *placing, int x, int y) {
    const struct terrain *terrain = placing->terrain;
    int left = terrain_blocked(terrain, x - 1, y - 1) + terrain_blocked(terrain, x - 1, y);
    if (left + terrain_blocked(terrain, x, y - 1) + terrain_blocked(terrain, x, y) != 1)
        return;
    bool top = terrain_blocked(terrain, x - 1, y - 1) || terrain_blocked(terrain, x, y - 1);
    throng_vec2 outwards = vec(left ? 1.0f : -1.0f, top ? 1.0f : -1.0f);
    throng_vec2 at = vec_add_scaled(vec((float)x, (float)y), outwards, placing->graph->offset);
    if (terrain_disc_fits(terrain, at, placing->graph->offset))
        place(placing, at, outwards.x * outwards.y);
}

static void place_at_corners(struct placing *placing) {
    for (int y = 1; y < placing->terrain->height && placing->result == THRONG_OK; y++)
        for (int x = 1; x < placing->terrain->width; x++)
            place_at_corner(placing, x, y);
}

// The flood puts a node in each block that it can enter, as near the middle as the unit can stand.
static void place_in_block(struct placing *placing, int size_class, int left, int top, int side) {
    throng_vec2 middle = node_position(size_class, left + side / 2, top + side / 2), best = middle;
    float least = FLT_MAX;
    for (int y = top; y < top + side; y++)
        for (int x = left; x < left + side; x++) {
            throng_vec2 at = node_position(size_class, x, y);
            if (terrain_has_node(placing->terrain, size_class, x, y) &&
                vec_distance_squared(at, middle) < least) {
                least = vec_distance_squared(at, middle);
                best = at;
            }
        }
    if (least < FLT_MAX)
        place(placing, best, 0.0f);
}

static void place_by_flood(struct placing *placing, int size_class, float spacing) {
    int side = ceil_to_int(spacing);
    placing->limit = MAX_FLOOD_NODES;
    placing->graph->reach = FLOOD_REACH * (float)side;
    placing->graph->in_rows = true;
    for (int top = 0; top < placing->terrain->height && placing->result == THRONG_OK; top += side)
        for (int left = 0; left < placing->terrain->width; left += side)
            place_in_block(placing, size_class, left, top, side);
}

// A node that touches a wall is left out: where two walls meet at a corner, it would join both sides.
static void place_as_listed(struct placing *placing, const struct network *network) {
    if (network->placement == THRONG_NETWORK_BREADCRUMBS)
        placing->graph->reach = CRUMB_REACH * network->spacing;
    for (int i = 0; i < network->nodes.count; i++)
        if (terrain_clearance(placing->terrain, network->nodes.items[i], 1.0f) > WALL_TOLERANCE)
            place(placing, network->nodes.items[i], 0.0f);
}

throng_result waypoint_graph_place(struct waypoint_graph *graph, struct memory *memory,
                                   const struct terrain *terrain, const struct network *network,
                                   float radius) {
    graph->waypoints.count = graph->edges.count = 0;
    graph->offset = offset_for(network, radius);
    graph->reach = 2.0f * THRONG_MAX_MAP_SIDE;
    graph->for_any_radius = network != NULL;
    graph->in_rows = false;
    graph->cells = terrain_digest(terrain);
    struct placing placing = {graph, memory, terrain, MAX_CORNERS, THRONG_OK};
    if (!network || network->placement == THRONG_NETWORK_VISIBILITY)
        place_at_corners(&placing);
    else if (network->placement == THRONG_NETWORK_FLOOD)
        place_by_flood(&placing, size_class_of(radius), network->spacing);
    else
        place_as_listed(&placing, network);
    graph->key = placing.result == THRONG_OK ? waypoint_graph_key(terrain, network, radius) : 0;
    return placing.result;
}

// In doubles, since a float cannot hold WALL_TOLERANCE along a line across the largest map. A corner
// beyond either end does not count.
static float gap_to_corner(throng_vec2 from, throng_vec2 to, float length, int x, int y) {
    double across = (double)to.x - (double)from.x, down = (double)to.y - (double)from.y;
    double right = x - (double)from.x, below = y - (double)from.y, along = right * across + below * down;
    if (along <= 0.0 || along >= across * across + down * down)
        return FLT_MAX;
    return (float)fabs(right * down - below * across) / length;
}

// The lesser of `least` and the gap from a line to the blocked corners within that of one stretch of it.
static float narrow_along(const struct terrain *terrain, throng_vec2 from, throng_vec2 to, throng_vec2 middle,
                          float least) {
    float length = vec_distance(from, to), reach = least + 0.5f * WIDTH_STRETCH;
    if (terrain_least_clearance(terrain, middle) >= reach)
        return least;
    for (int y = floor_to_int(middle.y - reach); (float)y <= middle.y + reach; y++)
        for (int x = floor_to_int(middle.x - reach); (float)x <= middle.x + reach; x++)
            for (int corner = 0; corner < 4 && terrain_blocked(terrain, x, y); corner++)
                least = min_float(least, gap_to_corner(from, to, length, x + corner % 2, y + corner / 2));
    return least;
}

// A line that crosses no wall is nearest to one at an end of its own or at a corner of the wall.
static float corridor_width(const struct terrain *terrain, throng_vec2 from, throng_vec2 to) {
    float least = terrain_clearance(terrain, to, terrain_clearance(terrain, from, THRONG_MAX_RADIUS));
    int stretches = ceil_to_int(vec_distance(from, to) / WIDTH_STRETCH);
    for (int i = 0; i < stretches; i++) {
        throng_vec2 middle = vec_between(from, to, ((float)i + 0.5f) / (float)stretches);
        least = narrow_along(terrain, from, to, middle, least);
    }
    return 2.0f * least;
}

static bool are_joined(const struct waypoint_graph *graph, const struct terrain *terrain,
                       const struct waypoint *a, const struct waypoint *b) {
    return a != b && waypoint_is_tangent(a, b->at) && waypoint_is_tangent(b, a->at) &&
           vec_distance_squared(a->at, b->at) <= square(graph->reach) &&
           terrain_sees(terrain, a->at, b->at, graph->for_any_radius ? 0.0f : graph->offset);
}

// The last waypoint from `index`, in the direction of `step`, that may be within reach of it.
static int furthest_candidate(const struct waypoint_graph *graph, int index, int step) {
    const struct waypoint *all = graph->waypoints.items;
    int last = step < 0 ? 0 : graph->waypoints.count - 1, at = graph->in_rows ? index : last;
    while (at != last && fabsf(all[at].at.y - all[index].at.y) <= 2.0f * graph->reach)
        at += step;
    return at;
}

bool waypoint_graph_link(struct waypoint_graph *graph, struct memory *memory, const struct terrain *terrain,
                         int waypoint) {
    struct waypoint *all = graph->waypoints.items, *from = &all[waypoint];
    if (from->edge_count != NOT_LINKED)
        return true;
    from->first_edge = graph->edges.count;
    int first = furthest_candidate(graph, waypoint, -1), last = furthest_candidate(graph, waypoint, 1);
    for (int to = first; to <= last; to++) {
        if (!are_joined(graph, terrain, from, &all[to]))
            continue;
        float width =
            graph->for_any_radius ? corridor_width(terrain, from->at, all[to].at) : 2.0f * graph->offset;
        if (!array_push(memory, &graph->edges, (struct waypoint_edge){to, width})) {
            graph->edges.count = from->first_edge;
            return false;
        }
    }
    from->edge_count = graph->edges.count - from->first_edge;
    return true;
}

bool waypoint_graph_link_all(struct waypoint_graph *graph, struct memory *memory,
                             const struct terrain *terrain) {
    for (int i = 0; i < graph->waypoints.count; i++)
        if (!waypoint_graph_link(graph, memory, terrain, i))
            return false;
    return true;
}

void waypoint_graph_free(struct waypoint_graph *graph, struct memory *memory) {
    array_free(memory, &graph->waypoints);
    array_free(memory, &graph->edges);
    graph->key = 0;
}
