// Carrying out commands whose ranges have been checked. Each reserves all that it needs before it
// changes anything, so one that fails has changed nothing.
#ifndef THRONG_COMMAND_APPLY_H
#define THRONG_COMMAND_APPLY_H

#include "command/selection.h"
#include "journey/journeys.h"
#include "tables/edit_log.h"
#include "tables/ground.h"

// The ids of the units that the last spawn made.
struct id_list {
    throng_unit_id *items;
    int count, capacity;
};

// The ground must be refreshed.
throng_result apply_spawn(struct journeys *journeys, struct traffic *traffic, struct id_list *spawned,
                          const throng_spawn_def *def, throng_receipt *receipt);
throng_result apply_order(struct journeys *journeys, const struct selection *selection,
                          const throng_order_def *def, throng_receipt *receipt);

// Removing, teleporting and the other commands that take units in hand.
throng_result apply_control(struct journeys *journeys, const struct selection *selection,
                            const throng_command *command, throng_receipt *receipt);

// Building, painting and all else that changes the ground.
throng_result apply_edit(const struct view *view, struct ground *ground, struct edit_log *log,
                         struct flow *flow, const throng_command *command, throng_receipt *receipt);

static inline throng_result refuse(throng_receipt *receipt, throng_result result, const char *problem) {
    receipt->problem = problem;
    return result;
}

static inline throng_result refuse_unknown_class(throng_receipt *receipt) {
    return refuse(receipt, THRONG_INVALID_ARGUMENT,
                  "that movement class has not been set; apply THRONG_COMMAND_SET_CLASS first");
}

#endif
