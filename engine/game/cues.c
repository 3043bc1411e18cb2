#include "engine/game/cues.h"

#include "engine/scenario/vocabulary.h"

#include <stdarg.h>
#include <stdio.h>

static bool PRINTF_LIKE(4, 5) fail_cue(const struct cue_player *cues, struct cue cue,
                                       struct input_error *error, const char *format, ...) {
    char rest[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    return input_fail(error, cues->file, 0, "commands[%d]%s (at tick %d)",
                      cues->scenario.actions.items[cue.action].index, rest, cue.tick);
}

struct id_list {
    throng_unit_id *items;
    int count;
};

// Free its items. Removed units keep their places only where each unit has a goal of its own.
static struct id_list find_units(const struct game_state *state, const struct selection *selection,
                                 bool with_removed) {
    struct number_list numbers = roster_select(&state->roster, selection);
    struct id_list ids = {allocate((size_t)numbers.count, sizeof *ids.items), 0};
    for (int i = 0; i < numbers.count; i++) {
        int number = numbers.items[i];
        const struct roster_unit *unit = &state->roster.units.items[number];
        if (unit->removed && !with_removed)
            continue;
        if (!selection->only_arrived ||
            roster_outcome(&state->roster, state->world, number) == THRONG_END_ARRIVED)
            ids.items[ids.count++] = unit->id;
    }
    free(numbers.items);
    return ids;
}

// The first of them that is left, or zero.
static throng_unit_id find_first(const struct game_state *state, const struct selection *selection) {
    struct id_list candidates = find_units(state, selection, false);
    throng_unit_id first = candidates.count > 0 ? candidates.items[0] : (throng_unit_id){0};
    free(candidates.items);
    return first;
}

// False if it is gone.
static bool find_target(const struct game_state *state, const struct action *action,
                        throng_order_def *order) {
    if (!order_has_target(order->kind))
        return true;
    if (action->name)
        order->target_building = roster_building_called(&state->roster, action->name);
    else
        order->target_unit = find_first(state, &action->target);
    return order->target_building.generation != 0 || order->target_unit.generation != 0;
}

// False if the units or the building that it is about are gone, so that there is nothing to do.
static bool make_command(const struct game_state *state, const struct action *action, struct id_list units,
                         throng_command *command) {
    *command = action->command;
    command->units = units.items;
    command->unit_count = units.count;
    if (command->kind == THRONG_COMMAND_DEMOLISH) {
        *command = removal_of(structure_called(&state->roster.structures, action->name));
    } else if (command->kind == THRONG_COMMAND_SET_GATE) {
        command->gate.building = roster_building_called(&state->roster, action->name);
        return command->gate.building.generation != 0;
    } else if (command->kind == THRONG_COMMAND_SET_SETTINGS) {
        command->settings = throng_get_world_info(state->world).settings;
        settings_merge(&command->settings, &action->command.settings, action->settings_given);
    } else if (command->kind == THRONG_COMMAND_SET_TARGET) {
        command->target = find_first(state, &action->target);
    } else if (command->kind == THRONG_COMMAND_ORDER && !find_target(state, action, &command->order)) {
        return false;
    }
    return units.count > 0 || !throng_command_names_units(command->kind);
}

// Why a walker may not start at a point. Empty if it may, or if that is for the library to say.
static struct input_error objection_to(const struct game_state *state, const struct action *action,
                                       throng_vec2 point) {
    const throng_spawn_def *spawn = &action->command.spawn;
    const struct ground_names *names = &state->roster.ground;
    throng_cell cell = throng_get_cell(state->world, (int32_t)point.x, (int32_t)point.y);
    throng_class_def def;
    struct input_error why = {0};
    if (spawn->level > 0 && !(cell.decks >> spawn->level & 1))
        input_explain(&why, "has no deck of level %d", spawn->level);
    else if (spawn->level == 0 && cell.cost == THRONG_BLOCKED && !action->evict)
        input_explain(&why,
                      "is in a wall; move it, or add \"evict\": true to start on the nearest free ground");
    else if (spawn->level == 0 && cell.cost != THRONG_BLOCKED &&
             throng_get_class(state->world, spawn->unit.movement_class, &def) == THRONG_OK &&
             def.costs[cell.surface] == THRONG_BLOCKED)
        input_explain(&why, "is on the surface \"%s\", where the class \"%s\" cannot stand",
                      names->surfaces.names[cell.surface], names->classes.names[def.movement_class]);
    return why;
}

static bool check_spawn_points(const struct cue_player *cues, const struct game_state *state, struct cue cue,
                               const throng_spawn_def *spawn, struct input_error *error) {
    for (int i = 0; spawn->points && !spawn->unit.flying && i < spawn->count; i++) {
        throng_vec2 point = spawn->points[i];
        struct input_error why = objection_to(state, &cues->scenario.actions.items[cue.action], point);
        if (input_failed(&why))
            return fail_cue(cues, cue, error, ".at[%d]: [%g, %g] %s", i, (double)point.x, (double)point.y,
                            why.message);
    }
    return true;
}

// A condition that the scenario set was not met, which is no fault.
static bool is_refusal_to_build(throng_result result) {
    return result == THRONG_WOULD_CUT_OFF || result == THRONG_UNIT_IN_WAY || result == THRONG_BUILDING_IN_WAY;
}

static bool apply_to_units(const struct cue_player *cues, struct gate *gate, struct cue cue,
                           struct id_list units, struct input_error *error) {
    const struct action *action = &cues->scenario.actions.items[cue.action];
    throng_command command;
    if (!make_command(&gate->state, action, units, &command))
        return true;
    bool spawns = command.kind == THRONG_COMMAND_SPAWN;
    if (spawns && !check_spawn_points(cues, &gate->state, cue, &command.spawn, error))
        return false;
    throng_receipt receipt;
    const char *name = spawns || command_raises_structure(command.kind) ? action->name : "";
    throng_result result = gate_apply(gate, (struct command_notes){name, action->stats}, &command, &receipt);
    if (result == THRONG_OK || result == THRONG_STALE_ID || is_refusal_to_build(result))
        return true;
    if (result == THRONG_NO_ROOM && spawns && receipt.unit_count == 0 && receipt.problem)
        return fail_cue(cues, cue, error, ".area: %s", receipt.problem);
    if (result == THRONG_NO_ROOM && spawns && !command.spawn.points)
        return fail_cue(cues, cue, error, ".area: %d units do not fit on its free ground; %d would",
                        command.spawn.count, receipt.unit_count);
    return fail_cue(cues, cue, error, ": %s",
                    receipt.problem ? receipt.problem : throng_result_message(result));
}

static bool apply_cue(const struct cue_player *cues, struct gate *gate, struct cue cue,
                      struct input_error *error) {
    const struct action *action = &cues->scenario.actions.items[cue.action];
    struct id_list units =
        find_units(&gate->state, &action->units, command_has_goal_for_each(&action->command));
    bool applied = apply_to_units(cues, gate, cue, units, error);
    free(units.items);
    return applied;
}

bool cues_apply_due(struct cue_player *cues, struct gate *gate, struct input_error *error) {
    int64_t tick = state_tick(&gate->state);
    const struct scenario *scenario = &cues->scenario;
    while (cues->next_cue < scenario->cues.count && scenario->cues.items[cues->next_cue].tick <= tick)
        if (!apply_cue(cues, gate, scenario->cues.items[cues->next_cue++], error))
            return false;
    return true;
}

static void remove_everyone(struct gate *gate) {
    int count = throng_get_world_info(gate->state.world).unit_count;
    throng_unit_id *ids = allocate((size_t)count, sizeof *ids);
    throng_command command = throng_default_command(THRONG_COMMAND_REMOVE);
    command.units = ids;
    command.unit_count =
        throng_read_units(gate->state.world, &(throng_unit_arrays){.capacity = count, .ids = ids});
    gate_apply(gate, (struct command_notes){.name = ""}, &command, &(throng_receipt){0});
    free(ids);
}

// Whether such a building would rise cannot be told without a run, so a rehearsal leaves it out, unless it is
// faulty in any case.
static bool is_conditional_build(const throng_world *world, const throng_command *command) {
    const throng_building_def *build = &command->build;
    return command->kind == THRONG_COMMAND_BUILD &&
           (build->keep_units_connected || build->keep_open_count > 0 || build->refusals != 0) &&
           throng_check_build(world, build) != THRONG_INVALID_ARGUMENT;
}

bool cues_rehearse(struct cue_player *cues, struct gate *gate, struct input_error *error) {
    const struct scenario *scenario = &cues->scenario;
    for (int64_t tick = state_tick(&gate->state); cues->next_cue < scenario->cues.count; cues->next_cue++) {
        struct cue cue = scenario->cues.items[cues->next_cue];
        if (cue.tick > tick)
            remove_everyone(gate);
        tick = cue.tick;
        if (!is_conditional_build(gate->state.world, &scenario->actions.items[cue.action].command) &&
            !apply_cue(cues, gate, cue, error))
            return false;
    }
    return true;
}
