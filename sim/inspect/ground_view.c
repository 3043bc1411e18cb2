#include "inspect/ground_view.h"

#include "terrain/derived.h"
#include "terrain/regions.h"
#include "world/parts.h"

_Static_assert((int)VIEW_CHUNK_SIDE == CHUNK_SIDE && (int)VIEW_CLEARANCE_STEPS == CLEARANCE_STEPS &&
                   (int)VIEW_MAX_CLEARANCE == MAX_CLEARANCE,
               "the view's measures are the terrain's");

bool inspect_ground(const throng_world *world, struct ground_view *view) {
    const struct ground *ground = world_ground(world);
    if (!ground_refresh(ground))
        return false;
    const struct terrain *terrain = ground->terrain;
    const struct features *features = terrain->features;
    *view = (struct ground_view){
        .width = terrain->width,
        .height = terrain->height,
        .ground = terrain->ground,
        .slowdown = terrain->slowed_chunks > 0 ? terrain->slowdown : NULL,
        .clearance = terrain->clearance,
        .surfaces = features->surfaced_chunks > 0 ? features->surfaces : NULL,
        .walls = terrain_of_fire(terrain) != terrain ? terrain_of_fire(terrain) : NULL,
        .level_count = max_int(features->level_count, 1),
        .gated = features->gated_teams != 0,
        .costly = terrain->costly_chunks > 0,
        .digest = terrain_digest(terrain),
    };
    return true;
}

const struct terrain *inspect_terrain(const throng_world *world, throng_walker walker) {
    const struct ground *ground = world_ground(world);
    if (walker_problem(walker) || !terrain_has_class(ground->terrain, walker.movement_class) ||
        !ground_refresh(ground))
        return NULL;
    return terrain_derive(
        ground->terrain, footing_for(ground->terrain, walker.movement_class, walker.team, walker.from_level));
}

int inspect_cost(const struct terrain *terrain, int x, int y) {
    return *terrain_costs(terrain, x, y);
}

int inspect_clearance(const struct terrain *terrain, int x, int y) {
    return *terrain_clearances(terrain, x, y);
}

int inspect_size_class(float radius) {
    return size_class_of(radius);
}

bool inspect_prepare_regions(const struct terrain *terrain, int size_class) {
    return regions_prepare(terrain, size_class);
}

int inspect_region(const struct terrain *terrain, int size_class, int x, int y) {
    int left = x - (size_class - 1) / 2, top = y - (size_class - 1) / 2;
    return terrain_has_node(terrain, size_class, left, top) ? region_of_node(terrain, size_class, left, top)
                                                            : NO_REGION;
}
