// What it costs to cross each node: the ground's own cost and, for a group, more near walls, near
// costly ground and in slits. A weight of 1 is open ground.
#ifndef THRONG_FLOW_WEIGHTS_H
#define THRONG_FLOW_WEIGHTS_H

#include "terrain/pieces.h"

enum {
    MAX_WIDTH_CLASS = 3
};

// The value of a node with no way to the goal. It is finite, so that sums and squares stay numbers.
static const float FLOW_FAR = 1.0e15f;

// The weight where there is no node: any way across it is longer than FLOW_FAR.
static const float WALL_WEIGHT = 4.0e15f;

// Who walks: the size of each body, and the width of their group.
struct agent_profile {
    int size_class, width_class;
};

// Cells that the group would like between its middle and a wall.
int profile_wall_margin(struct agent_profile profile);

// The extra weight of a node that has `gap` cells between its body and an obstacle.
float profile_wall_penalty(struct agent_profile profile, float gap);

// A chunk's weights and portals depend on no cell further from it than this.
int profile_reach(struct agent_profile profile);

// The weight of a node for a lone body.
float ground_weight(const struct terrain *terrain, int size_class, int x, int y);

void weigh_chunk(const struct terrain *terrain, struct agent_profile profile, int chunk,
                 float weights[CHUNK_CELLS]);

// Weights in half the room, each within a thousandth. Those of bare ground are exact.
struct packed_weights {
    uint16_t steps[CHUNK_CELLS]; // 0 for a wall
};

void weigh_and_pack(const struct terrain *terrain, struct agent_profile profile, int chunk,
                    struct packed_weights *packed);
void unpack_weights(const struct packed_weights *restrict packed, float weights[restrict CHUNK_CELLS]);

#endif
