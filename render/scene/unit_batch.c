#include "render/scene/unit_batch.h"

#include <stdlib.h>

void unit_batch_free(struct unit_batch *batch) {
    const throng_unit_arrays *store = &batch->store;
    void *arrays[] = {store->ids,   store->positions, store->previous,   store->facings, store->radii,
                      store->teams, store->flying,    store->activities, store->levels};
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
                 (store->teams = malloc(capacity)) && (store->activities = malloc(capacity)) &&
                 (store->levels = malloc(capacity));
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
        arrays->activities = NULL;
    }
    if (!(details & (DETAIL_LOOKS | DETAIL_LEVELS)))
        arrays->flying = NULL;
    if (!(details & DETAIL_LEVELS))
        arrays->levels = NULL;
    if (blend >= 1.0f)
        arrays->previous = NULL;
    batch->count = arrays->capacity > 0 ? throng_read_units(world, arrays) : 0;
    for (int i = 0; arrays->previous && i < batch->count; i++)
        arrays->positions[i] = between(arrays->previous[i], arrays->positions[i], blend);
}

static void copy_unit(const throng_unit_arrays *to, int place, const throng_unit_arrays *from, int unit) {
    to->positions[place] = from->positions[unit];
    to->radii[place] = from->radii[unit];
    to->teams[place] = from->teams[unit];
    if (from->ids)
        to->ids[place] = from->ids[unit];
    if (from->flying)
        to->flying[place] = from->flying[unit];
    if (from->facings) {
        to->facings[place] = from->facings[unit];
        to->activities[place] = from->activities[unit];
    }
}

void unit_batch_select(struct unit_batch *batch, const struct unit_batch *all, const uint8_t *marks,
                       int mark) {
    reserve(batch, all->count);
    const throng_unit_arrays *from = &all->arrays, *store = &batch->store;
    batch->arrays = (throng_unit_arrays){.positions = store->positions,
                                         .radii = store->radii,
                                         .teams = store->teams,
                                         .ids = from->ids ? store->ids : NULL,
                                         .flying = from->flying ? store->flying : NULL,
                                         .facings = from->facings ? store->facings : NULL,
                                         .activities = from->facings ? store->activities : NULL};
    batch->count = 0;
    for (int unit = 0; store->capacity > 0 && unit < all->count; unit++)
        if (marks[unit] == mark)
            copy_unit(store, batch->count++, from, unit);
}
