#include "inspect/ground_view.h"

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
    *view =
        (struct ground_view){terrain->width,         terrain->height,
                             terrain->ground,        terrain->slowed_chunks > 0 ? terrain->slowdown : NULL,
                             terrain->clearance,     terrain->costly_chunks > 0,
                             terrain_digest(terrain)};
    return true;
}

int inspect_size_class(float radius) {
    return size_class_of(radius);
}

bool inspect_prepare_regions(const throng_world *world, int size_class) {
    const struct ground *ground = world_ground(world);
    return ground_refresh(ground) && regions_prepare(ground->terrain, size_class);
}

int inspect_region(const throng_world *world, int size_class, int x, int y) {
    const struct terrain *terrain = world_ground(world)->terrain;
    int left = x - (size_class - 1) / 2, top = y - (size_class - 1) / 2;
    return terrain_has_node(terrain, size_class, left, top) ? region_of_node(terrain, size_class, left, top)
                                                            : NO_REGION;
}
