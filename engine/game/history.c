#include "engine/game/history.h"

#include "engine/game/describe.h"
#include "engine/scenario/write.h"
#include "engine/scenario/write_ground.h"

struct history history_begin(const struct game_state *state, const char *description) {
    struct history history = {.first_tick = state_tick(state), .names = state->roster.ground};
    history.root = describe_world(state, description, &history.names);
    return history;
}

struct history history_copy(const struct history *history) {
    struct history copy = *history;
    copy.root = history->root ? allocated(json_deep_copy(history->root)) : NULL;
    return copy;
}

void history_free(struct history *history) {
    json_decref(history->root);
    *history = (struct history){0};
}

static bool is_whole_group(const struct roster *roster, const struct number_list *numbers,
                           bool with_removed) {
    const struct roster_group *group = &roster->groups.items[roster->units.items[numbers->items[0]].group];
    int matched = 0;
    for (int i = 0; i < group->members.count; i++) {
        int member = group->members.items[i];
        if (roster->units.items[member].removed && !with_removed)
            continue;
        if (matched == numbers->count || numbers->items[matched++] != member)
            return false;
    }
    return matched == numbers->count;
}

// Stale ids are dropped, with their goals if each unit has its own. False if nobody is left.
static bool name_units(const struct roster *roster, struct action *action, struct pool *pool) {
    throng_command *command = &action->command;
    bool each = command_has_goal_for_each(command);
    struct number_list numbers = {.items = pool_allocate(pool, command->unit_count, sizeof(int))};
    throng_vec2 *goals = pool_allocate(pool, each ? command->unit_count : 0, sizeof *goals);
    for (int i = 0; i < command->unit_count; i++) {
        int number = roster_number_of(roster, command->units[i]);
        if (number != NOT_GIVEN && each)
            goals[numbers.count] = command->order.points[i];
        if (number != NOT_GIVEN)
            numbers.items[numbers.count++] = number;
    }
    if (each) {
        command->order.points = goals;
        command->order.point_count = numbers.count;
    }
    action->units = (struct selection){.numbers = numbers.items, .number_count = numbers.count};
    if (numbers.count > 0 && is_whole_group(roster, &numbers, each)) {
        action->units =
            (struct selection){.groups = pool_allocate(pool, 1, sizeof(char *)), .group_count = 1};
        action->units.groups[0] = roster->groups.items[roster->units.items[numbers.items[0]].group].name;
    }
    return numbers.count > 0;
}

// Empty if it is gone.
static struct selection name_unit(const struct roster *roster, throng_unit_id id, struct pool *pool) {
    int *number = pool_allocate(pool, 1, sizeof *number);
    *number = roster_number_of(roster, id);
    return (struct selection){.numbers = number, .number_count = *number != NOT_GIVEN};
}

// False if it is gone.
static bool name_target(const struct roster *roster, struct action *action, struct pool *pool) {
    const throng_order_def *order = &action->command.order;
    if (!order_has_target(order->kind))
        return true;
    if (order->target_unit.generation == 0) {
        action->name = roster_name_of_building(roster, order->target_building);
        return action->name != NULL;
    }
    action->target = name_unit(roster, order->target_unit, pool);
    return action->target.number_count > 0;
}

static bool name_ids(const struct roster *roster, struct action *action, struct pool *pool) {
    const throng_command *command = &action->command;
    struct structure_id removed = structure_removed(command);
    if (removed.generation != 0) {
        action->command.kind = THRONG_COMMAND_DEMOLISH;
        action->name = name_of_structure(&roster->structures, removed);
        return action->name != NULL;
    }
    if (command->kind == THRONG_COMMAND_SET_GATE) {
        action->name = roster_name_of_building(roster, command->gate.building);
        return action->name != NULL;
    }
    if (command->kind == THRONG_COMMAND_ORDER && !name_target(roster, action, pool))
        return false;
    if (command->kind == THRONG_COMMAND_SET_TARGET)
        action->target = name_unit(roster, command->target, pool);
    return !throng_command_names_units(command->kind) || name_units(roster, action, pool);
}

static bool spawns_in_a_wall(const throng_world *world, const throng_command *command) {
    if (command->kind != THRONG_COMMAND_SPAWN || !command->spawn.points)
        return false;
    for (int i = 0; i < command->spawn.count; i++) {
        throng_vec2 point = command->spawn.points[i];
        if (throng_get_cell(world, (int32_t)point.x, (int32_t)point.y).cost == THRONG_BLOCKED)
            return true;
    }
    return false;
}

void history_note(struct history *history, const struct game_state *state, struct command_notes notes,
                  const throng_command *command) {
    struct pool pool = {0};
    struct action action = {.command = *command,
                            .name = command->kind == THRONG_COMMAND_ORDER ? NULL : notes.name,
                            .stats = notes.stats,
                            .evict = spawns_in_a_wall(state->world, command),
                            .settings_given = UINT32_MAX};
    if (name_ids(&state->roster, &action, &pool))
        json_array_append_new(
            json_object_get(history->root, "commands"),
            json_of_action(&action, state_tick(state) - history->first_tick, &history->names));
    pool_free(&pool);
}

// A building that a scenario names may have been refused, or demolished by a player.
static bool still_makes_sense(const struct action *action, json_t *standing) {
    switch (action->command.kind) {
    case THRONG_COMMAND_BUILD:
    case THRONG_COMMAND_ADD_LINK:
    case THRONG_COMMAND_ADD_DECK:
        return json_object_set_new(standing, action->name, json_true()) == 0;
    case THRONG_COMMAND_DEMOLISH:
        return json_object_del(standing, action->name) == 0;
    case THRONG_COMMAND_SET_GATE:
    case THRONG_COMMAND_ORDER:
        return !action->name || json_object_get(standing, action->name);
    default:
        return true;
    }
}

void history_add_cues(struct history *history, const struct roster *roster, const struct scenario *scenario,
                      int first_cue) {
    json_t *commands = json_object_get(history->root, "commands");
    json_t *standing = allocated(json_copy(roster->structures.by_name));
    for (int i = first_cue; i < scenario->cues.count; i++) {
        struct cue cue = scenario->cues.items[i];
        const struct action *action = &scenario->actions.items[cue.action];
        if (!still_makes_sense(action, standing))
            continue;
        json_t *entry = json_of_action(action, cue.tick - history->first_tick, &history->names);
        if (action->units.newest)
            json_object_set_new(json_array_get(commands, json_array_size(commands) - 1), "order", entry);
        else
            json_array_append_new(commands, entry);
    }
    json_decref(standing);
}

void history_add_numbering(struct history *history) {
    json_t *numbering = json_of_numbering(&history->names);
    if (numbering)
        json_object_set_new(history->root, "numbering", numbering);
}
