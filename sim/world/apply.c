// The one gate through which a world changes.
#include "world/apply.h"

#include "base/float_mode.h"
#include "world/command_check.h"

static bool select_units(throng_world *world, const throng_command *command) {
    struct state *state = &world->state;
    if (!array_reserve(state->memory, &world->selected, command->unit_count))
        return false;
    world->selected.count = 0;
    for (int i = 0; i < command->unit_count; i++) {
        int index = roster_find(&state->roster, command->units[i]);
        if (index == NONE || unit_is(unit_at(state, index), UNIT_SELECTED))
            continue;
        unit_change(unit_at(state, index), UNIT_SELECTED, 0);
        array_append(&world->selected, (struct selected){index, i});
    }
    for (int i = 0; i < world->selected.count; i++)
        unit_change(unit_at(state, world->selected.items[i].index), 0, UNIT_SELECTED);
    return true;
}

static throng_result apply_to_units(throng_world *world, const throng_command *command,
                                    throng_receipt *receipt) {
    if (!select_units(world, command))
        return THRONG_OUT_OF_MEMORY;
    struct selection selection = {world->selected.items, world->selected.count};
    if (selection.count == 0)
        return refuse(receipt, THRONG_STALE_ID, "none of the units exists");
    throng_result result = command->kind == THRONG_COMMAND_ORDER
                               ? apply_order(&world->state, selection, &command->order, receipt)
                               : apply_control(&world->state, selection, command, receipt);
    receipt->unit_count = result == THRONG_OK ? selection.count : 0;
    return result;
}

static throng_result dispatch(throng_world *world, const throng_command *command, throng_receipt *receipt) {
    const char *problem = world && command ? command_problem(command) : "the world or the command is null";
    if (problem || !world || !command)
        return refuse(receipt, THRONG_INVALID_ARGUMENT, problem);
    if (command_names_units(command->kind))
        return apply_to_units(world, command, receipt);
    switch (command->kind) {
    case THRONG_COMMAND_SPAWN:
        return apply_spawn(world, &command->spawn, receipt);
    case THRONG_COMMAND_SET_NETWORK:
        return planners_set_network(world->state.planners, &command->network);
    case THRONG_COMMAND_SET_SETTINGS:
        world->state.settings = command->settings;
        world->state.overlay.holders_changed = true;
        return THRONG_OK;
    default:
        return apply_edit(&world->state, command, receipt);
    }
}

throng_result throng_apply(throng_world *world, const throng_command *command, throng_receipt *receipt) {
    throng_receipt filled = {0};
    uint64_t host_mode = float_mode_enter();
    throng_result result = dispatch(world, command, &filled);
    float_mode_leave(host_mode);
    if (result != THRONG_OK && !filled.problem)
        filled.problem = throng_result_message(result);
    if (result == THRONG_OK && world && world->observer)
        world->observer(world->observer_context, command);
    if (receipt)
        *receipt = filled;
    return result;
}

void throng_observe_commands(throng_world *world, throng_command_observer *observer, void *context) {
    if (!world)
        return;
    world->observer = observer;
    world->observer_context = context;
}
