// "Would this building cut a route?", answered on a private copy of the regions with the building in it.
#include "terrain/ledger.h"
#include "terrain/regions.h"

struct trial {
    const struct terrain *terrain;
    int size_class;
    struct span lost; // the nodes whose squares the building would touch
    const struct region_map *before;
    struct region_map *after; // null if no region can split
};

// Whether the nodes all round the lost ones are there, so that every walk can go round.
static bool is_ringed(const struct trial *trial) {
    struct span lost = trial->lost;
    for (int y = lost.top - 1; y <= lost.bottom + 1; y++) {
        int stride = y < lost.top || y > lost.bottom ? 1 : lost.right - lost.left + 2;
        for (int x = lost.left - 1; x <= lost.right + 1; x += stride)
            if (!terrain_has_node(trial->terrain, trial->size_class, x, y))
                return false;
    }
    return true;
}

static bool remove_lost_nodes(struct trial *trial, int chunk) {
    throng_rect cells = terrain_chunk_rect(trial->terrain, chunk);
    struct node_set nodes = trial->after->chunks[chunk].nodes;
    for (int cell = 0; cell < CHUNK_CELLS; cell++)
        if (span_has(trial->lost, cells.x + cell % CHUNK_SIDE, cells.y + cell / CHUNK_SIDE))
            node_set_remove(&nodes, cell);
    return region_map_change(trial->after, chunk, &nodes);
}

static bool begin_trial(struct trial *trial, throng_rect rect) {
    const struct terrain *terrain = trial->terrain;
    if (!regions_prepare(terrain, trial->size_class))
        return false;
    trial->before = regions_of_class(terrain, trial->size_class);
    trial->lost = (struct span){rect.x - trial->size_class + 1, rect.y - trial->size_class + 1,
                                rect.x + rect.width - 1, rect.y + rect.height - 1};
    if (is_ringed(trial))
        return true;
    trial->after = region_map_copy(trial->before);
    struct span chunks = terrain_chunks_near(terrain, rect, trial->size_class - 1);
    for (int y = chunks.top; y <= chunks.bottom; y++)
        for (int x = chunks.left; x <= chunks.right; x++)
            if (!trial->after || !remove_lost_nodes(trial, y * terrain->chunks_wide + x))
                return false;
    return true;
}

// Whether some node beside the building that is in the goal's region now would be outside it.
static bool strands_a_side(const struct trial *trial, int goal_x, int goal_y) {
    struct span lost = trial->lost;
    int before = region_map_at(trial->before, goal_x, goal_y),
        after = region_map_at(trial->after, goal_x, goal_y);
    for (int y = lost.top - 1; y <= lost.bottom + 1; y++)
        for (int x = lost.left - 1; x <= lost.right + 1; x++)
            if (!span_has(lost, x, y) && region_map_at(trial->before, x, y) == before &&
                region_map_at(trial->after, x, y) != after)
                return true;
    return false;
}

static bool is_cut(const struct trial *trial, const throng_route *route) {
    int from_x, from_y, to_x, to_y;
    if (!node_near(trial->terrain, trial->size_class, route->from, &from_x, &from_y) ||
        !node_near(trial->terrain, trial->size_class, route->to, &to_x, &to_y) ||
        region_map_at(trial->before, from_x, from_y) != region_map_at(trial->before, to_x, to_y))
        return false;
    if (span_has(trial->lost, to_x, to_y))
        return true;
    if (!trial->after)
        return false;
    if (span_has(trial->lost, from_x, from_y))
        return strands_a_side(trial, to_x, to_y);
    return region_map_at(trial->after, from_x, from_y) != region_map_at(trial->after, to_x, to_y);
}

bool regions_would_cut(const struct terrain *terrain, throng_rect rect, const throng_route *routes, int count,
                       bool *cuts) {
    struct trial trials[MAX_SIZE_CLASS + 1] = {{0}};
    bool done = true;
    *cuts = false;
    for (int i = 0; i < count && done && !*cuts; i++) {
        int size_class = size_class_of(routes[i].radius);
        struct trial *trial = &trials[size_class];
        if (!trial->terrain) {
            *trial = (struct trial){.terrain = terrain, .size_class = size_class};
            done = begin_trial(trial, rect);
        }
        *cuts = done && is_cut(trial, &routes[i]);
    }
    for (int size_class = 1; size_class <= MAX_SIZE_CLASS; size_class++)
        region_map_destroy(trials[size_class].after);
    return done;
}
