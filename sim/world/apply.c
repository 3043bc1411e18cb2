// The one gate through which a world changes.
#include "base/float_mode.h"
#include "command/building.h"
#include "command/changes.h"
#include "command/check.h"
#include "world/world.h"

static throng_result apply_to_selection(struct state *state, const struct selection *selection,
                                        const throng_command *command, throng_receipt *receipt) {
    struct journeys journeys = state_journeys(state);
    switch (command->kind) {
    case THRONG_COMMAND_ORDER:
        // An order reads cells, and those of derived terrains follow edits only in a refresh.
        return !crowd_uses(&state->crowd, COLUMN_FOOTING) || ground_refresh(&state->ground)
                   ? apply_order(&journeys, selection, &command->order, receipt)
                   : THRONG_OUT_OF_MEMORY;
    case THRONG_COMMAND_CHANGE:
    case THRONG_COMMAND_SET_TEAM:
        return ground_refresh(&state->ground)
                   ? apply_change(&journeys, &state->traffic, selection, command, receipt)
                   : THRONG_OUT_OF_MEMORY;
    case THRONG_COMMAND_SHOW:
        return ground_refresh(&state->ground) ? apply_show(&journeys, selection, &command->show, receipt)
                                              : THRONG_OUT_OF_MEMORY;
    default:
        return apply_control(&journeys, selection, command, receipt);
    }
}

static throng_result apply_to_units(throng_world *world, const throng_command *command,
                                    throng_receipt *receipt) {
    struct selection *selection = &world->selection;
    if (!selection_fill(selection, &world->memory, &world->state.units, command))
        return THRONG_OUT_OF_MEMORY;
    if (selection->count == 0)
        return refuse(receipt, THRONG_STALE_ID, "none of the units exists");
    throng_result result = apply_to_selection(&world->state, selection, command, receipt);
    receipt->unit_count = result == THRONG_OK ? selection->count : 0;
    return result;
}

// An edit takes a new class to have no terrains yet, but one that was rolled back keeps them.
static bool revives_class(const struct terrain *terrain, const throng_command *command) {
    return command->kind == THRONG_COMMAND_SET_CLASS &&
           !terrain_has_class(terrain, command->movement_class.movement_class) &&
           terrain_class_changes_cells(terrain, &command->movement_class);
}

static throng_result apply_to_ground(throng_world *world, const struct view *view,
                                     const throng_command *command, throng_receipt *receipt) {
    struct state *state = &world->state;
    struct journal *journal = &world->restore_points.journal;
    int first_change = journal->count;
    bool revives = revives_class(view->terrain, command);
    throng_result result = THRONG_OUT_OF_MEMORY;
    if (world->restore_points.kept == 0 || journal_note_command(journal, state->ground.terrain, command))
        result = apply_edit(view, &state->ground, &state->edit_log, state->flow, command, receipt);
    if (result != THRONG_OK)
        journal_forget(journal, state->memory, first_change, journal->count);
    else if (revives)
        ground_invalidate(&state->ground, whole_map(view->terrain));
    return result;
}

static throng_result dispatch(throng_world *world, const throng_command *command, throng_receipt *receipt) {
    const char *problem = world && command ? command_problem(command) : "the world or the command is null";
    if (problem || !world || !command)
        return refuse(receipt, THRONG_INVALID_ARGUMENT, problem);
    if (throng_command_names_units(command->kind))
        return apply_to_units(world, command, receipt);
    struct state *state = &world->state;
    struct journeys journeys = state_journeys(state);
    switch (command->kind) {
    case THRONG_COMMAND_SPAWN:
        return ground_refresh(&state->ground)
                   ? apply_spawn(&journeys, &state->traffic, &world->spawned, &command->spawn, receipt)
                   : THRONG_OUT_OF_MEMORY;
    case THRONG_COMMAND_SET_NETWORK:
        return planners_set_network(state->planners, &command->network);
    case THRONG_COMMAND_SET_ALLIANCE:
        apply_alliance(&journeys, &state->teams, &command->alliance);
        return THRONG_OK;
    case THRONG_COMMAND_SET_SETTINGS:
        state->settings = command->settings;
        overlay_note_holders(&state->overlay);
        return THRONG_OK;
    default:
        return apply_to_ground(world, &journeys.view, command, receipt);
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

static throng_result try_building(const throng_world *world, const throng_building_def *def,
                                  throng_receipt *receipt) {
    uint64_t host_mode = float_mode_enter();
    throng_result result = THRONG_INVALID_ARGUMENT;
    receipt->problem = world && def ? building_def_problem(def) : "the world or the definition is null";
    if (world && def && !receipt->problem) {
        struct view view = state_view(&world->state);
        struct building building = {0};
        result = check_build(&view, &world->state.ground, def, &building, receipt);
        footprint_destroy(building.shape.polygon, view.terrain->memory);
    }
    float_mode_leave(host_mode);
    return result;
}

throng_result throng_check_build(const throng_world *world, const throng_building_def *def) {
    return try_building(world, def, &(throng_receipt){0});
}

const char *throng_build_problem(const throng_world *world, const throng_building_def *def) {
    throng_receipt receipt = {0};
    throng_result result = try_building(world, def, &receipt);
    return result == THRONG_OK || receipt.problem ? receipt.problem : throng_result_message(result);
}

void throng_observe_commands(throng_world *world, throng_command_observer *observer, void *context) {
    if (!world)
        return;
    world->observer = observer;
    world->observer_context = context;
}
