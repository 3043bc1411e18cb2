// "Would this building cut a route?", answered on private copies of the regions with the building in them.
#include "terrain/cuts.h"

#include "terrain/ledger.h"
#include "terrain/regions.h"

// For one footing and size class.
struct trial {
    struct walker walker;
    int size_class;
    const struct shape *shape;
    struct passage_list passages;
    struct region_map *after[THRONG_MAX_LEVELS]; // null where no region can change
    struct heap zones;
    bool failed;
};

// The nodes whose squares would touch a rectangle.
static struct span nodes_over(const struct trial *trial, throng_rect rect) {
    return (struct span){rect.x - trial->size_class + 1, rect.y - trial->size_class + 1,
                         rect.x + rect.width - 1, rect.y + rect.height - 1};
}

// A building shows on level 1 where that is an apron.
static bool covers(const struct trial *trial, int level, throng_rect cells) {
    for (int i = 0; i < shape_part_count(trial->shape); i++) {
        throng_rect part = rect_overlap(*shape_part(trial->shape, i), cells);
        for (int cell = 0; !rect_is_empty(part) && level <= 1 && cell < part.width * part.height; cell++)
            if (level == 0 || terrain_marks(trial->walker.base, level, part.x + cell % part.width,
                                            part.y + cell / part.width) &
                                  MARK_APRON)
                return true;
    }
    return false;
}

static bool is_lost(const struct trial *trial, int level, int x, int y) {
    return span_has(nodes_over(trial, trial->shape->bounds), x, y) &&
           covers(trial, level, (throng_rect){x, y, trial->size_class, trial->size_class});
}

// Whether the nodes all round the lost ones are there, so that every walk can go round.
static bool is_ringed(const struct trial *trial) {
    struct span lost = nodes_over(trial, trial->shape->bounds);
    for (int y = lost.top - 1; y <= lost.bottom + 1; y++) {
        int stride = y < lost.top || y > lost.bottom ? 1 : lost.right - lost.left + 2;
        for (int x = lost.left - 1; x <= lost.right + 1; x += stride)
            if (!terrain_has_node(walker_terrain(&trial->walker, 0), trial->size_class, x, y))
                return false;
    }
    return !trial->shape->polygon;
}

static bool remove_lost_nodes(struct trial *trial, int level, int chunk) {
    throng_rect cells = terrain_chunk_rect(trial->walker.base, chunk);
    struct node_set nodes = trial->after[level]->chunks[chunk].nodes;
    for (int cell = node_set_next(&nodes, 0); cell < CHUNK_CELLS; cell = node_set_next(&nodes, cell + 1))
        if (is_lost(trial, level, cells.x + cell % CHUNK_SIDE, cells.y + cell / CHUNK_SIDE))
            node_set_remove(&nodes, cell);
    return region_map_change(trial->after[level], chunk, &nodes);
}

static bool try_on_level(struct trial *trial, int level) {
    const struct terrain *terrain = walker_terrain(&trial->walker, level);
    if (level == 0 ? is_ringed(trial) : !covers(trial, level, trial->shape->bounds))
        return true;
    const struct region_map *before = regions_of_class(terrain, trial->size_class);
    trial->after[level] =
        before->parent ? region_map_create(terrain, trial->size_class) : region_map_copy(before);
    struct span chunks = terrain_chunks_near(terrain, trial->shape->bounds, trial->size_class - 1);
    for (int y = chunks.top; y <= chunks.bottom; y++)
        for (int x = chunks.left; x <= chunks.right; x++)
            if (!trial->after[level] || !remove_lost_nodes(trial, level, y * terrain->chunks_wide + x))
                return false;
    return true;
}

static uint32_t zone_before(const void *context, struct place place) {
    const struct trial *trial = context;
    return zone_of(place.level,
                   region_at(walker_terrain(&trial->walker, place.level), trial->size_class, place.point));
}

static uint32_t zone_after(const void *context, struct place place) {
    const struct trial *trial = context;
    const struct terrain *terrain = walker_terrain(&trial->walker, place.level);
    int x, y;
    if (!node_near(terrain, trial->size_class, place.point, &x, &y) || is_lost(trial, place.level, x, y))
        return 0;
    const struct region_map *map = trial->after[place.level];
    return zone_of(place.level,
                   region_map_at(map ? map : regions_of_class(terrain, trial->size_class), x, y));
}

static bool leads_to(struct trial *trial, zone_finder *find, struct place from, struct place to) {
    uint32_t start = find(trial, from), goal = find(trial, to);
    if (start == 0 || goal == 0 || start == goal || trial->passages.count == 0)
        return start != 0 && start == goal;
    trial->failed |=
        !passages_flood(trial->walker.base->memory, &trial->passages, find, trial, start, &trial->zones);
    return trial->failed || zones_have(&trial->zones, goal);
}

// Whether some node beside the building, in the region of a start that is under it, would be cut off.
static bool strands_a_side(struct trial *trial, const struct tried_route *route) {
    uint32_t own = zone_before(trial, route->from), cleared = 0;
    for (int i = 0; i < shape_part_count(trial->shape); i++) {
        struct span lost = nodes_over(trial, *shape_part(trial->shape, i));
        for (int y = lost.top - 1; y <= lost.bottom + 1; y++)
            for (int x = lost.left - 1; x <= lost.right + 1; x++) {
                struct place side = {node_position(trial->size_class, x, y), route->from.level};
                if (span_has(lost, x, y) ||
                    !terrain_has_node(walker_terrain(&trial->walker, side.level), trial->size_class, x, y) ||
                    zone_before(trial, side) != own || zone_after(trial, side) == 0 ||
                    zone_after(trial, side) == cleared)
                    continue;
                if (!leads_to(trial, zone_after, side, route->to))
                    return true;
                cleared = zone_after(trial, side);
            }
    }
    return false;
}

static bool is_cut(struct trial *trial, const struct tried_route *route) {
    if (max_int(route->from.level, route->to.level) >= trial->walker.base->features->level_count ||
        !leads_to(trial, zone_before, route->from, route->to))
        return false;
    if (zone_after(trial, route->from) == 0 && zone_after(trial, route->to) != 0)
        return strands_a_side(trial, route);
    return !leads_to(trial, zone_after, route->from, route->to);
}

static bool suits(const struct trial *trial, const struct tried_route *route) {
    return size_class_of(route->radius) == trial->size_class &&
           is_same_footing(on_level(route->footing, 0), trial->walker.footing);
}

// Tries the first route and all the others that are like it, and takes those out of the list.
static bool try_alike(const struct terrain *base, const struct building *building, struct tried_route *routes,
                      int *count, bool *cuts) {
    struct trial trial = {{base, on_level(routes->footing, 0), routes->radius},
                          size_class_of(routes->radius),
                          .shape = &building->shape};
    bool passes = is_open_to(building->open_to, 1 + routes->team);
    trial.failed = !terrain_prepare_levels(base, trial.walker.footing, trial.size_class) ||
                   !passages_list(&trial.walker, &trial.passages);
    for (int level = 0; level < base->features->level_count && !trial.failed && !passes; level++)
        trial.failed = !try_on_level(&trial, level);
    int left = 0;
    for (int i = 0; i < *count && !trial.failed && !*cuts; i++)
        if (suits(&trial, &routes[i]) && is_open_to(building->open_to, 1 + routes[i].team) == passes)
            *cuts = !passes && is_cut(&trial, &routes[i]);
        else
            routes[left++] = routes[i];
    *count = left;
    for (int level = 0; level < THRONG_MAX_LEVELS; level++)
        region_map_destroy(trial.after[level]);
    array_free(base->memory, &trial.passages);
    array_free(base->memory, &trial.zones);
    return !trial.failed;
}

bool building_would_cut(const struct terrain *base, const struct building *building,
                        struct tried_route *routes, int count, bool *cuts) {
    bool well = true;
    for (*cuts = false; well && count > 0 && !*cuts;)
        well = try_alike(base, building, routes, &count, cuts);
    return well;
}
