// Carrying out commands whose ranges have been checked. Each reserves all that it needs before it
// changes anything, so one that fails has changed nothing.
#ifndef THRONG_WORLD_APPLY_H
#define THRONG_WORLD_APPLY_H

#include "world/world.h"

// The live units that a command names, in its order and without repeats, with their places in its list.
struct selection {
    const struct selected *items;
    int count;
};

throng_result apply_spawn(throng_world *world, const throng_spawn_def *def, throng_receipt *receipt);
throng_result apply_order(struct state *state, struct selection selection, const throng_order_def *def,
                          throng_receipt *receipt);

// Removing, teleporting and the other commands that take units in hand.
throng_result apply_control(struct state *state, struct selection selection, const throng_command *command,
                            throng_receipt *receipt);

// Building, demolishing and painting.
throng_result apply_edit(struct state *state, const throng_command *command, throng_receipt *receipt);

static inline throng_result refuse(throng_receipt *receipt, throng_result result, const char *problem) {
    receipt->problem = problem;
    return result;
}

#endif
