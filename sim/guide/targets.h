// Getting within range of a unit or a building. Those who come spread round it on a ring, each
// taking the free spot nearest to where it is. Reads only positions, so it is safe in guidance.
#ifndef THRONG_GUIDE_TARGETS_H
#define THRONG_GUIDE_TARGETS_H

#include "tables/view.h"

// All that lies within `radius` of `core`.
struct target {
    throng_area core;
    float radius;
    bool walking; // and not just jostled
};

uint64_t target_tag(const struct order *order);

// False if the order's target is gone.
bool target_find(const struct view *view, const struct order *order, struct target *target);

// Cells between the target's edge and a body's.
float target_gap(const struct target *target, throng_vec2 position, float radius);

// The point of the ring nearest to a body, whoever stands there.
throng_vec2 target_ring_point(const struct target *target, throng_vec2 position, float radius, float range);

// Where a route to the order's target should lead from a body's region. The target must exist.
throng_vec2 target_access(const struct view *view, const struct order *order, int row, int region);

// Where a body that is near the ring should head: to a free spot, or round the others towards one.
// False if there is no room.
bool target_choose_spot(const struct crowd *crowd, const struct target *target, int row, float range,
                        throng_vec2 *aim);

#endif
