// Where each unit of a group stands relative to the group's centre: in ranks, or as it stood.
#ifndef THRONG_JOURNEY_FORMATIONS_H
#define THRONG_JOURNEY_FORMATIONS_H

#include "journey/journeys.h"

struct group_shape {
    throng_vec2 centre;
    float final_scale; // as in struct order_group
};

// Turns `points`, where each of the order's members will set out from, into offsets. Without a formation a
// scattered group is drawn together. `scratch` has room for an entry for each.
struct group_shape formation_offsets(const struct view *view, const struct order *order, throng_vec2 *points,
                                     float radius, uint64_t *scratch);

#endif
