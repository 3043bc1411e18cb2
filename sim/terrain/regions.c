// The region maps of the size classes in use: built on first use, and kept current by every refresh.
// Also the node, and so the region, that a point belongs to.
#include "terrain/regions.h"

#include "terrain/ledger.h"
#include "terrain/sight.h"
#include "terrain/tuning.h"

#include <float.h>

static struct region_map *create_map(const struct terrain *terrain, int size_class) {
    return terrain->parent
               ? region_map_widen(terrain, size_class, regions_of_class(terrain->parent, size_class))
               : region_map_create(terrain, size_class);
}

static bool prepare(const struct terrain *terrain, int size_class) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (regions_of_class(terrain, size_class))
        return true;
    lock_acquire(&ledger->regions_lock);
    if (!regions_of_class(terrain, size_class))
        atomic_store(&ledger->regions[size_class], create_map(terrain, size_class));
    lock_release(&ledger->regions_lock);
    return regions_of_class(terrain, size_class) != NULL;
}

bool regions_prepare(const struct terrain *terrain, int size_class) {
    return (!terrain->parent || prepare(terrain->parent, size_class)) && prepare(terrain, size_class);
}

void regions_destroy(struct terrain *terrain) {
    for (int size_class = 1; size_class <= MAX_SIZE_CLASS; size_class++)
        region_map_destroy(atomic_load(&terrain->ledger->regions[size_class]));
}

// Only the base keeps track.
static bool may_have_changed(const struct terrain *terrain, int chunk, int size_class) {
    return terrain != terrain->base || terrain->ledger->chunks[chunk].changed_classes >> size_class & 1;
}

static bool deserves_rebuild(const struct terrain *terrain, int size_class) {
    const struct terrain_ledger *ledger = terrain->base->ledger;
    int changed = 0;
    for (int i = 0; i < ledger->stale.count; i++)
        changed += may_have_changed(terrain, (int)ledger->stale.items[i], size_class);
    return changed > max_int(terrain_chunk_count(terrain) / REBUILD_SHARE, FEW_CHUNKS);
}

static bool refresh_class(struct terrain *terrain, int size_class, struct region_map *map) {
    const struct terrain_ledger *ledger = terrain->base->ledger;
    map->broken = map->broken || map->parent || deserves_rebuild(terrain, size_class);
    for (int i = 0; i < ledger->stale.count && !map->broken; i++) {
        int chunk = (int)ledger->stale.items[i];
        if (may_have_changed(terrain, chunk, size_class)) {
            struct node_set nodes = nodes_of_chunk(terrain, size_class, chunk);
            region_map_change(map, chunk, &nodes);
        }
    }
    if (!map->broken)
        return true;
    struct region_map *fresh = create_map(terrain, size_class);
    if (fresh)
        region_map_destroy(atomic_exchange(&terrain->ledger->regions[size_class], fresh));
    return fresh != NULL;
}

bool regions_refresh(struct terrain *terrain) {
    bool all_current = true;
    for (int size_class = 1; size_class <= MAX_SIZE_CLASS; size_class++) {
        struct region_map *map = atomic_load(&terrain->ledger->regions[size_class]);
        if (map && !refresh_class(terrain, size_class, map))
            all_current = false;
    }
    return all_current;
}

int region_of_node(const struct terrain *terrain, int size_class, int x, int y) {
    return region_map_at(regions_of_class(terrain, size_class), x, y);
}

bool chunk_has_nodes(const struct terrain *terrain, int size_class, int chunk) {
    return region_map_chunk(regions_of_class(terrain, size_class), chunk)->piece_count > 0;
}

// Beside a corner a disc can stand almost a quarter of its width from any node.
static bool find_node_off_lattice(const struct terrain *terrain, int size_class, throng_vec2 point, int *x,
                                  int *y) {
    int reach = 1 + size_class / 2, middle_x = *x, middle_y = *y;
    float radius = terrain_clearance(terrain, point, 0.5f * (float)(size_class - 1)), least = FLT_MAX;
    for (int row = middle_y - reach; row <= middle_y + reach; row++) {
        for (int column = middle_x - reach; column <= middle_x + reach; column++) {
            throng_vec2 node = node_position(size_class, column, row);
            float squared = vec_distance_squared(point, node);
            if (squared < least && terrain_has_node(terrain, size_class, column, row) &&
                terrain_sees(terrain, point, node, radius)) {
                least = squared;
                *x = column;
                *y = row;
            }
        }
    }
    return least < FLT_MAX;
}

bool node_near(const struct terrain *terrain, int size_class, throng_vec2 point, int *x, int *y) {
    *x = nearest_node_line(size_class, point.x);
    *y = nearest_node_line(size_class, point.y);
    return terrain_has_node(terrain, size_class, *x, *y) ||
           find_node_off_lattice(terrain, size_class, point, x, y);
}

int region_at(const struct terrain *terrain, int size_class, throng_vec2 point) {
    int x, y;
    return node_near(terrain, size_class, point, &x, &y) ? region_of_node(terrain, size_class, x, y)
                                                         : NO_REGION;
}

int region_of_disc(const struct terrain *terrain, throng_vec2 centre, float radius) {
    return terrain_disc_fits(terrain, centre, radius) ? region_at(terrain, size_class_of(radius), centre)
                                                      : NO_REGION;
}

throng_path_status regions_judge_route(const struct terrain *terrain, throng_route route) {
    if (!terrain_has_point(terrain, route.from))
        return THRONG_PATH_START_OFF_MAP;
    if (!terrain_has_point(terrain, route.to))
        return THRONG_PATH_GOAL_OFF_MAP;
    if (!terrain_disc_fits(terrain, route.from, route.radius))
        return THRONG_PATH_START_BLOCKED;
    if (!terrain_disc_fits(terrain, route.to, route.radius))
        return THRONG_PATH_GOAL_BLOCKED;
    int size_class = size_class_of(route.radius), region = region_at(terrain, size_class, route.from);
    return region != NO_REGION && region == region_at(terrain, size_class, route.to) ? THRONG_PATH_FOUND
                                                                                     : THRONG_PATH_CUT_OFF;
}

// Whether nodes that share a region in one map share one in the other.
static bool refines(const struct region_map *one, const struct region_map *other) {
    const struct terrain *terrain = one->terrain;
    int *twins = memory_allocate(terrain->memory, (size_t)region_map_limit(one), sizeof *twins);
    bool agrees = twins != NULL;
    for (int cell = 0; agrees && cell < terrain->width * terrain->height; cell++) {
        int x = cell % terrain->width, y = cell / terrain->width;
        int region = region_map_at(one, x, y), twin = region_map_at(other, x, y);
        if (region != NO_REGION && twins[region] == NO_REGION)
            twins[region] = twin;
        agrees = twins[region] == twin;
    }
    memory_free(terrain->memory, twins);
    return agrees;
}

bool regions_validate(const struct terrain *terrain) {
    bool valid = true;
    for (int size_class = 1; size_class <= MAX_SIZE_CLASS && valid; size_class++) {
        const struct region_map *map = regions_of_class(terrain, size_class);
        struct region_map *fresh = map ? region_map_create(terrain, size_class) : NULL;
        valid = !map || (fresh && refines(map, fresh) && refines(fresh, map));
        region_map_destroy(fresh);
    }
    return valid;
}
