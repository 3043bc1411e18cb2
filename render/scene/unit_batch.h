// Every unit of a world, read in bulk for one frame. All zero is an empty batch.
#ifndef THRONG_RENDER_SCENE_UNIT_BATCH_H
#define THRONG_RENDER_SCENE_UNIT_BATCH_H

#include <throng/throng.h>

// What to read beside positions, radii and teams. A million units are too many to read more than is seen.
enum unit_detail {
    DETAIL_IDS = 1,
    DETAIL_LOOKS = 2, // facings, flying and activities
    DETAIL_LEVELS = 4 // levels and flying
};

struct unit_batch {
    int count;
    throng_unit_arrays arrays; // null for what was not read
    throng_unit_arrays store;
};

// The positions are `blend` of the way through the last step, from 0 to 1. When out of memory the
// batch is empty.
void unit_batch_read(struct unit_batch *batch, const throng_world *world, unsigned details, float blend);

// Makes a batch of those units of another whose byte of `marks` is `mark`.
void unit_batch_select(struct unit_batch *batch, const struct unit_batch *all, const uint8_t *marks,
                       int mark);

void unit_batch_free(struct unit_batch *batch);

static inline throng_vec2 between(throng_vec2 from, throng_vec2 to, float share) {
    return (throng_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

#endif
