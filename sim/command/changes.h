// The commands that change what units are, or take them off the map and put them back.
#ifndef THRONG_COMMAND_CHANGES_H
#define THRONG_COMMAND_CHANGES_H

#include "command/apply.h"

// Each needs refreshed ground.
throng_result apply_change(struct journeys *journeys, struct traffic *traffic,
                           const struct selection *selection, const throng_command *command,
                           throng_receipt *receipt);
throng_result apply_show(struct journeys *journeys, const struct selection *selection,
                         const throng_show_def *def, throng_receipt *receipt);

void apply_alliance(struct journeys *journeys, struct teams *teams, const throng_alliance_def *def);

#endif
