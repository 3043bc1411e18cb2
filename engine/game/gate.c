#include "engine/game/gate.h"

#include <inttypes.h>
#include <stdio.h>

static const char PLAYERS_GROUP[] = "player";

static void keep_records(struct gate *gate, const char *name, const throng_command *command) {
    stopwatch_pause(&gate->stopwatch);
    if (gate->recorder)
        recorder_note_command(gate->recorder, name, command);
    if (gate->history.root)
        history_note(&gate->history, &gate->state, name, command);
    stopwatch_resume(&gate->stopwatch);
}

throng_result gate_apply(struct gate *gate, const char *name, const throng_command *command,
                         throng_receipt *receipt) {
    throng_result result = throng_apply(gate->state.world, command, receipt);
    if (result != THRONG_OK)
        return result;
    char invented[sizeof "building 4294967295.4294967295"];
    if (name[0] == '\0' && command->kind == THRONG_COMMAND_SPAWN) {
        name = PLAYERS_GROUP;
    } else if (name[0] == '\0' && command->kind == THRONG_COMMAND_BUILD) {
        snprintf(invented, sizeof invented, "building %" PRIu32 ".%" PRIu32, receipt->building.index,
                 receipt->building.generation);
        name = invented;
    }
    if (gate->recorder || gate->history.root)
        keep_records(gate, name, command);
    roster_note_command(&gate->state.roster, name, command, receipt);
    return THRONG_OK;
}

void gate_free(struct gate *gate) {
    recorder_abandon(gate->recorder);
    history_free(&gate->history);
    roster_free(&gate->state.roster);
    throng_destroy_world(gate->state.world);
}
