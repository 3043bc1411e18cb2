#include "tables/ground.h"

#include "base/lock.h"
#include "terrain/regions.h"

struct freshness {
    struct lock lock;
    atomic_bool fresh;
};

bool ground_create(struct ground *ground, struct terrain *terrain, const struct parallel *parallel,
                   throng_simd simd) {
    *ground = (struct ground){.terrain = terrain};
    if (terrain && terrain_refresh(terrain)) {
        ground->freshness = memory_allocate(terrain->memory, 1, sizeof *ground->freshness);
        ground->graph = chunk_graph_create(terrain, parallel, simd);
        ground->mesh = navmesh_create(terrain);
    }
    // Nearly every game has units of the first size class, and its first order should make no hitch.
    if (ground->freshness && ground->graph && ground->mesh && ground_refresh(ground) &&
        regions_prepare(terrain, 1) && chunk_graph_prepare(ground->graph, 1))
        return true;
    ground_destroy(ground);
    return false;
}

void ground_destroy(struct ground *ground) {
    if (!ground->terrain)
        return;
    region_index_free(&ground->region_index, ground->terrain->memory);
    navmesh_destroy(ground->mesh);
    chunk_graph_destroy(ground->graph);
    memory_free(ground->terrain->memory, ground->freshness);
    terrain_destroy(ground->terrain);
    *ground = (struct ground){0};
}

void ground_invalidate_costs(struct ground *ground, throng_rect rect) {
    chunk_graph_invalidate(ground->graph, rect);
    region_index_forget(&ground->region_index);
    atomic_store(&ground->freshness->fresh, false);
}

void ground_invalidate(struct ground *ground, throng_rect rect) {
    ground_invalidate_costs(ground, rect);
    navmesh_invalidate(ground->mesh, rect);
}

bool ground_refresh(const struct ground *ground) {
    struct freshness *freshness = ground->freshness;
    if (atomic_load(&freshness->fresh))
        return true;
    lock_acquire(&freshness->lock);
    bool fresh =
        atomic_load(&freshness->fresh) || (terrain_refresh(ground->terrain) && navmesh_refresh(ground->mesh));
    atomic_store(&freshness->fresh, fresh);
    lock_release(&freshness->lock);
    return fresh;
}
