// Where a sample of the units has lately been. All zero is no trails.
#ifndef THRONG_RENDER_SCENE_TRAILS_H
#define THRONG_RENDER_SCENE_TRAILS_H

#include "render/paint/painter.h"
#include "render/paint/sequence.h"
#include "render/scene/unit_batch.h"

enum {
    TRAIL_POINTS = 32
};

struct trail {
    throng_unit_id unit;
    int count;                        // of points ever added
    throng_vec2 points[TRAIL_POINTS]; // a ring
};

struct trails {
    SEQUENCE(struct trail) list; // the trail of the unit with index i * stride is item i
    uint32_t stride;
    int64_t tick; // at which they were last followed
};

// Call it after each step. A jump in time starts them afresh. It overwrites `scratch`.
void trails_follow(struct trails *trails, const throng_world *world, struct unit_batch *scratch);

void trails_draw(const struct trails *trails, const throng_world *world, float blend, struct painter *painter,
                 const struct camera *camera);
void trails_free(struct trails *trails);

#endif
