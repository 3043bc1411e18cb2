// Turning a scenario's actions into commands, by looking up their names, when their time comes.
#include "engine/game/parts.h"
#include "engine/scenario/vocabulary.h"

#include <stdarg.h>
#include <stdio.h>

static bool PRINTF_LIKE(4, 5)
    fail_cue(const struct game *game, struct cue cue, struct input_error *error, const char *format, ...) {
    char rest[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    return input_fail(error, game->name, 0, "commands[%d]%s (at tick %d)",
                      game->scenario.actions.items[cue.action].index, rest, cue.tick);
}

// Removed units keep their places only where each unit has a goal of its own.
static void find_units(struct game *game, const struct selection *selection, bool with_removed) {
    roster_select(&game->roster, selection, &game->numbers);
    game->ids.count = 0;
    for (int i = 0; i < game->numbers.count; i++) {
        int number = game->numbers.items[i];
        const struct roster_unit *unit = &game->roster.units.items[number];
        if (unit->removed && !with_removed)
            continue;
        if (!selection->only_arrived ||
            roster_outcome(&game->roster, game->world, number) == THRONG_END_ARRIVED)
            list_push(&game->ids, unit->id);
    }
}

// False if it is gone.
static bool find_target(struct game *game, const struct action *action, throng_order_def *order) {
    if (order->kind != THRONG_ORDER_FOLLOW && order->kind != THRONG_ORDER_APPROACH)
        return true;
    if (action->name) {
        order->target_building = roster_building_called(&game->roster, action->name);
        return order->target_building.generation != 0;
    }
    find_units(game, &action->target, false);
    if (game->ids.count > 0)
        order->target_unit = game->ids.items[0];
    return game->ids.count > 0;
}

// False if the units or the building that it is about are gone, so that there is nothing to do.
static bool make_command(struct game *game, const struct action *action, throng_command *command) {
    *command = action->command;
    bool is_order = command->kind == THRONG_COMMAND_ORDER;
    if (command->kind == THRONG_COMMAND_DEMOLISH) {
        command->building = roster_building_called(&game->roster, action->name);
    } else if (command->kind == THRONG_COMMAND_SET_SETTINGS) {
        command->settings = throng_get_world_info(game->world).settings;
        settings_merge(&command->settings, &action->command.settings, action->settings_given);
    } else if (is_order && !find_target(game, action, &command->order)) {
        return false;
    }
    if (!verb_names_units(verb_of(command)))
        return true;
    find_units(game, &action->units, is_order && command->order.kind == THRONG_ORDER_MOVE_EACH);
    command->units = game->ids.items;
    command->unit_count = game->ids.count;
    return command->unit_count > 0;
}

static bool check_standing_room(const struct game *game, struct cue cue, const throng_spawn_def *spawn,
                                struct input_error *error) {
    for (int i = 0; spawn->points && !spawn->unit.flying && i < spawn->count; i++) {
        throng_vec2 point = spawn->points[i];
        if (throng_get_cell(game->world, (int32_t)point.x, (int32_t)point.y).cost == THRONG_BLOCKED)
            return fail_cue(game, cue, error,
                            ".at[%d]: [%g, %g] is in a wall; move it, or add \"evict\": true to start on the "
                            "nearest free ground",
                            i, (double)point.x, (double)point.y);
    }
    return true;
}

static bool apply_cue(struct game *game, struct cue cue, struct input_error *error) {
    const struct action *action = &game->scenario.actions.items[cue.action];
    throng_command command;
    if (!make_command(game, action, &command))
        return true;
    bool spawns = command.kind == THRONG_COMMAND_SPAWN;
    if (spawns && !action->evict && !check_standing_room(game, cue, &command.spawn, error))
        return false;
    throng_receipt receipt;
    const char *name = spawns || command.kind == THRONG_COMMAND_BUILD ? action->name : "";
    throng_result result = game_carry_out(game, name, &command, &receipt);
    if (result == THRONG_OK || result == THRONG_STALE_ID || result == THRONG_WOULD_CUT_OFF)
        return true;
    if (result == THRONG_NO_ROOM && spawns)
        return fail_cue(game, cue, error, ".area: %d units do not fit on its free ground; %d would",
                        command.spawn.count, receipt.unit_count);
    return fail_cue(game, cue, error, ": %s",
                    receipt.problem ? receipt.problem : throng_result_message(result));
}

bool cues_apply(struct game *game, int64_t tick, struct input_error *error) {
    const struct scenario *scenario = &game->scenario;
    while (game->next_cue < scenario->cues.count && scenario->cues.items[game->next_cue].tick <= tick)
        if (!apply_cue(game, scenario->cues.items[game->next_cue++], error))
            return false;
    return true;
}

static void remove_everyone(struct game *game) {
    int count = throng_get_world_info(game->world).unit_count;
    list_reserve(&game->ids, count);
    throng_read_units(game->world, &(throng_unit_arrays){.capacity = count, .ids = game->ids.items});
    throng_command command = throng_default_command(THRONG_COMMAND_REMOVE);
    command.units = game->ids.items;
    command.unit_count = count;
    game_carry_out(game, "", &command, &(throng_receipt){0});
}

// Whether units would forbid a building cannot be told without a run, so such a one is left unbuilt.
bool game_rehearse(struct game *game, struct input_error *error) {
    const struct scenario *scenario = &game->scenario;
    for (int64_t tick = game_tick(game); game->next_cue < scenario->cues.count; game->next_cue++) {
        struct cue cue = scenario->cues.items[game->next_cue];
        const throng_command *command = &scenario->actions.items[cue.action].command;
        if (cue.tick > tick)
            remove_everyone(game);
        tick = cue.tick;
        bool uncertain = command->kind == THRONG_COMMAND_BUILD && command->build.keep_units_connected;
        if (!uncertain && !apply_cue(game, cue, error))
            return false;
    }
    return true;
}
