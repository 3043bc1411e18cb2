#include "render/scene/unit_batch.h"

#include <stdlib.h>

void unit_batch_free(struct unit_batch *batch) {
    const throng_unit_arrays *store = &batch->store;
    void *arrays[] = {store->ids,   store->positions, store->previous, store->facings,
                      store->radii, store->teams,     store->flying,   store->activities};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        free(arrays[i]);
    *batch = (struct unit_batch){0};
}

static void reserve(struct unit_batch *batch, int count) {
    if (count <= batch->store.capacity)
        return;
    unit_batch_free(batch);
    size_t capacity = (size_t)count + (size_t)count / 4;
    throng_unit_arrays *store = &batch->store;
    bool whole = (store->ids = malloc(capacity * sizeof *store->ids)) &&
                 (store->positions = malloc(capacity * sizeof *store->positions)) &&
                 (store->previous = malloc(capacity * sizeof *store->previous)) &&
                 (store->facings = malloc(capacity * sizeof *store->facings)) &&
                 (store->radii = malloc(capacity * sizeof *store->radii)) &&
                 (store->flying = malloc(capacity * sizeof *store->flying)) &&
                 (store->teams = malloc(capacity)) && (store->activities = malloc(capacity));
    store->capacity = whole ? (int32_t)capacity : 0;
}

void unit_batch_read(struct unit_batch *batch, const throng_world *world, unsigned details, float blend) {
    reserve(batch, throng_get_world_info(world).unit_count);
    throng_unit_arrays *arrays = &batch->arrays;
    *arrays = batch->store;
    if (!(details & DETAIL_IDS))
        arrays->ids = NULL;
    if (!(details & DETAIL_LOOKS)) {
        arrays->facings = NULL;
        arrays->flying = NULL;
        arrays->activities = NULL;
    }
    if (blend >= 1.0f)
        arrays->previous = NULL;
    batch->count = arrays->capacity > 0 ? throng_read_units(world, arrays) : 0;
    for (int i = 0; arrays->previous && i < batch->count; i++)
        arrays->positions[i] = between(arrays->previous[i], arrays->positions[i], blend);
}
