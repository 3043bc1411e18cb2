#include "engine/game/gate.h"

#include "engine/game/naming.h"
#include "engine/scenario/vocabulary.h"

static void keep_records(struct gate *gate, struct command_notes notes, const throng_command *command) {
    stopwatch_pause(&gate->stopwatch);
    if (gate->recorder)
        recorder_note_command(gate->recorder, notes, command);
    if (gate->history.root)
        history_note(&gate->history, &gate->state, notes, command);
    stopwatch_resume(&gate->stopwatch);
}

static void note_command(struct game_state *state, struct command_notes notes, const throng_command *command,
                         const throng_receipt *receipt) {
    roster_note_command(&state->roster, notes.name, command, receipt);
    combatants_note_command(&state->combatants, state->world, notes.stats, command, receipt);
}

throng_result gate_apply(struct gate *gate, struct command_notes notes, const throng_command *command,
                         throng_receipt *receipt) {
    throng_result result = throng_apply(gate->state.world, command, receipt);
    if (result != THRONG_OK)
        return result;
    struct invented_name invented;
    if (notes.name[0] == '\0' && command->kind == THRONG_COMMAND_SPAWN) {
        notes.name = PLAYERS_GROUP;
    } else if (notes.name[0] == '\0' && command_raises_structure(command->kind)) {
        invented = name_structure(structure_raised(command, receipt));
        notes.name = invented.text;
    }
    if (gate->recorder || gate->history.root)
        keep_records(gate, notes, command);
    note_command(&gate->state, notes, command, receipt);
    return THRONG_OK;
}

static throng_result apply_unrecorded(struct game_state *state, const throng_command *command) {
    throng_receipt receipt;
    throng_result result = throng_apply(state->world, command, &receipt);
    if (result == THRONG_OK)
        note_command(state, (struct command_notes){.name = ""}, command, &receipt);
    return result;
}

static throng_result remove_fallen(struct game_state *state, const throng_unit_id *fallen, int count) {
    throng_command removal = throng_default_command(THRONG_COMMAND_REMOVE);
    removal.units = fallen;
    removal.unit_count = count;
    throng_result result = apply_unrecorded(state, &removal);
    if (result == THRONG_OK)
        roster_note_fallen(&state->roster, fallen, count);
    return result;
}

throng_result gate_land_blows(struct gate *gate) {
    struct blows *blows = &gate->blows;
    blows_land(blows, &gate->state.combatants, gate->state.world);
    throng_result result = THRONG_OK;
    if (blows->fallen.count > 0)
        result = remove_fallen(&gate->state, blows->fallen.items, blows->fallen.count);
    for (int i = 0; i < blows->razed.count && result == THRONG_OK; i++) {
        throng_command demolition = throng_default_command(THRONG_COMMAND_DEMOLISH);
        demolition.building = blows->razed.items[i];
        result = apply_unrecorded(&gate->state, &demolition);
    }
    return result;
}

void gate_free(struct gate *gate) {
    recorder_abandon(gate->recorder);
    history_free(&gate->history);
    blows_free(&gate->blows);
    combatants_free(&gate->state.combatants);
    roster_free(&gate->state.roster);
    throng_destroy_world(gate->state.world);
}
