// Keeps the path network's definition, and lays breadcrumbs. Only nodes are state: edges follow from
// them and the ground, so a network is never wrong about a new building.
#include "planners/network.h"

#include "base/hash.h"
#include "planners/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

static const float MAX_SPACING = 256.0f; // cells

static void update_digest(struct network *network) {
    uint64_t hash = hash_point(network->placement, vec(network->spacing, (float)network->max_nodes));
    for (int i = 0; i < network->nodes.count; i++)
        hash = hash_point(hash, network->nodes.items[i]);
    network->digest = hash;
}

struct planners *planners_create(const struct terrain *terrain, const struct chunk_graph *graph,
                                 const struct navmesh *mesh) {
    struct planners *planners = memory_allocate(terrain->memory, 1, sizeof *planners);
    if (!planners)
        return NULL;
    struct network network = {.spacing = DEFAULT_SPACING, .max_nodes = DEFAULT_MAX_CRUMBS};
    *planners = (struct planners){terrain, graph, mesh, network};
    update_digest(&planners->network);
    return planners;
}

void planners_destroy(struct planners *planners) {
    if (!planners)
        return;
    struct memory *memory = planners->terrain->memory;
    array_free(memory, &planners->network.nodes);
    memory_free(memory, planners);
}

throng_result planners_set_network(struct planners *planners, const throng_network_def *def) {
    struct network *network = &planners->network;
    int count = def->placement == THRONG_NETWORK_BY_HAND ? def->node_count : 0;
    if (!array_reserve(planners->terrain->memory, &network->nodes, count))
        return THRONG_OUT_OF_MEMORY;
    network->placement = def->placement;
    network->spacing = def->spacing > 0.0f ? def->spacing : DEFAULT_SPACING;
    network->max_nodes = def->max_nodes > 0 ? def->max_nodes : DEFAULT_MAX_CRUMBS;
    network->nodes.count = 0;
    for (int i = 0; i < count; i++)
        array_append(&network->nodes, def->nodes[i]);
    update_digest(network);
    return THRONG_OK;
}

bool planners_lay_breadcrumbs(const struct planners *planners) {
    return planners->network.placement == THRONG_NETWORK_BREADCRUMBS;
}

// Makes `point` the latest crumb. A full network forgets the one that has gone longest unused.
static bool use_crumb(struct planners *planners, throng_vec2 point) {
    struct point_list *crumbs = &planners->network.nodes;
    if (!array_reserve(planners->terrain->memory, crumbs, crumbs->count + 1))
        return false;
    int kept = 0;
    for (int i = 0; i < crumbs->count; i++)
        if (!vec_equal(crumbs->items[i], point))
            crumbs->items[kept++] = crumbs->items[i];
    crumbs->count = min_int(kept, planners->network.max_nodes - 1);
    memmove(crumbs->items, crumbs->items + (kept - crumbs->count), (size_t)crumbs->count * sizeof point);
    array_append(crumbs, point);
    return true;
}

// Crumbs lie on the lattice: a unit hugs corners, and places on its own track would not see each other.
static bool snap_to_lattice(const struct terrain *terrain, float radius, throng_vec2 *point) {
    int size_class = size_class_of(radius), x, y;
    if (!node_near(terrain, size_class, *point, &x, &y))
        return false;
    *point = node_position(size_class, x, y);
    return true;
}

static bool joins(const struct planners *planners, throng_vec2 a, throng_vec2 b, float spacings,
                  float radius) {
    return vec_distance(a, b) <= spacings * planners->network.spacing &&
           terrain_sees(planners->terrain, a, b, radius);
}

// An old crumb near `place` that leads on from `anchor` to `now`, or else `place` itself.
static throng_vec2 choose_crumb(const struct planners *planners, throng_vec2 anchor, throng_vec2 place,
                                throng_vec2 now, float radius) {
    const struct point_list *crumbs = &planners->network.nodes;
    for (int i = 0; i < crumbs->count; i++) {
        throng_vec2 crumb = crumbs->items[i];
        if (joins(planners, crumb, place, CRUMB_MERGE, radius) &&
            joins(planners, crumb, anchor, CRUMB_REACH, radius) && joins(planners, crumb, now, 1.0f, radius))
            return crumb;
    }
    return place;
}

bool planners_drop_breadcrumb(struct planners *planners, throng_vec2 *anchor, throng_vec2 before,
                              throng_vec2 now, float radius) {
    const struct terrain *terrain = planners->terrain;
    if (!planners_lay_breadcrumbs(planners) || !snap_to_lattice(terrain, radius, &before) ||
        !snap_to_lattice(terrain, radius, &now) || vec_equal(before, now))
        return true;
    throng_vec2 last = *anchor;
    if (!snap_to_lattice(terrain, radius, &last))
        last = before;
    if (joins(planners, last, now, 1.0f, radius))
        return true;
    throng_vec2 crumb = choose_crumb(planners, last, before, now, radius);
    throng_vec2 behind = choose_crumb(planners, crumb, last, last, radius);
    bool dropped = use_crumb(planners, behind) && use_crumb(planners, crumb);
    update_digest(&planners->network);
    if (dropped)
        *anchor = crumb;
    return dropped;
}

uint64_t planners_digest(const struct planners *planners) {
    return planners->network.digest;
}

void planners_archive(struct planners *planners, struct archive *archive) {
    struct network *network = &planners->network;
    archive_enum(archive, &network->placement, THRONG_NETWORK_BREADCRUMBS);
    archive_float(archive, &network->spacing, 1.0f, MAX_SPACING);
    archive_int(archive, &network->max_nodes, 1, THRONG_MAX_POINTS);
    archive_points(archive, planners->terrain->memory, &network->nodes);
    if (archive->reading && archive_require(archive, network->nodes.count <= THRONG_MAX_POINTS))
        update_digest(network);
}
