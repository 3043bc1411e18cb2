// Where each unit of a group stands relative to the group's centre: in ranks, or as it stood.
#ifndef THRONG_WORLD_FORMATIONS_H
#define THRONG_WORLD_FORMATIONS_H

#include "world/state.h"

// Turns `points`, where each unit will set out from, into offsets. Without a formation a scattered
// group is drawn together. `scratch` has room for `count` entries. Returns the group's centre.
throng_vec2 formation_offsets(struct order *order, throng_vec2 *points, int count, float radius,
                              uint64_t *scratch);

// Finds where the centre of each formation has got to.
void formations_follow(struct state *state);

#endif
