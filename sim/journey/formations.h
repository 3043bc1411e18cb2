// Where each unit of a group stands relative to the group's centre: in ranks, or as it stood.
#ifndef THRONG_JOURNEY_FORMATIONS_H
#define THRONG_JOURNEY_FORMATIONS_H

#include "journey/journeys.h"

struct group_shape {
    throng_vec2 centre;
    float final_scale; // as in struct order_group
};

// Turns `points`, where each unit will set out from, into offsets. Without a formation a scattered
// group is drawn together. `scratch` has room for `count` entries.
struct group_shape formation_offsets(const struct order *order, throng_vec2 *points, int count, float radius,
                                     uint64_t *scratch);

// Finds where the centre of each formation has got to.
void formations_follow(struct journeys *journeys);

#endif
