// A game as a scenario: how it began, each command since with its ids turned back into names and numbers,
// and the commands still to come. Ticks count from where the game was opened.
#include "engine/game/describe.h"
#include "engine/game/parts.h"
#include "engine/scenario/write.h"

void history_begin(struct game *game) {
    game->history = describe_world(game->world, &game->roster, game_info(game).description);
    game->history_start = game_tick(game);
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

// False if it is gone.
static bool name_target(const struct roster *roster, struct action *action, struct pool *pool) {
    const throng_order_def *order = &action->command.order;
    if (order->kind != THRONG_ORDER_FOLLOW && order->kind != THRONG_ORDER_APPROACH)
        return true;
    if (order->target_unit.generation == 0) {
        action->name = roster_name_of_building(roster, order->target_building);
        return action->name != NULL;
    }
    action->target = (struct selection){.numbers = pool_allocate(pool, 1, sizeof(int)), .number_count = 1};
    action->target.numbers[0] = roster_number_of(roster, order->target_unit);
    return action->target.numbers[0] != NOT_GIVEN;
}

static bool name_ids(const struct roster *roster, struct action *action, struct pool *pool) {
    const throng_command *command = &action->command;
    if (command->kind == THRONG_COMMAND_DEMOLISH) {
        action->name = roster_name_of_building(roster, command->building);
        return action->name != NULL;
    }
    if (command->kind == THRONG_COMMAND_ORDER && !name_target(roster, action, pool))
        return false;
    return !verb_names_units(verb_of(command)) || name_units(roster, action, pool);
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

void history_note(struct game *game, const char *name, const throng_command *command) {
    struct pool pool = {0};
    struct action action = {.command = *command,
                            .name = command->kind == THRONG_COMMAND_ORDER ? NULL : name,
                            .evict = spawns_in_a_wall(game->world, command),
                            .settings_given = UINT32_MAX};
    if (name_ids(&game->roster, &action, &pool))
        json_array_append_new(json_object_get(game->history, "commands"),
                              json_of_action(&action, game_tick(game) - game->history_start));
    pool_free(&pool);
}

// A building that a scenario names may have been refused, or demolished by a player.
static bool still_makes_sense(const struct action *action, json_t *standing) {
    switch (action->command.kind) {
    case THRONG_COMMAND_BUILD:
        return json_object_set_new(standing, action->name, json_true()) == 0;
    case THRONG_COMMAND_DEMOLISH:
        return json_object_del(standing, action->name) == 0;
    case THRONG_COMMAND_ORDER:
        return !action->name || json_object_get(standing, action->name);
    default:
        return true;
    }
}

static void add_cues(const struct game *game, json_t *commands) {
    const struct scenario *scenario = &game->scenario;
    json_t *standing = allocated(json_copy(game->roster.building_indices));
    for (int i = game->next_cue; i < scenario->cues.count; i++) {
        struct cue cue = scenario->cues.items[i];
        const struct action *action = &scenario->actions.items[cue.action];
        if (!still_makes_sense(action, standing))
            continue;
        json_t *entry = json_of_action(action, cue.tick - game->history_start);
        if (action->units.newest)
            json_object_set_new(json_array_get(commands, json_array_size(commands) - 1), "order", entry);
        else
            json_array_append_new(commands, entry);
    }
    json_decref(standing);
}

static int count_due(struct cursor tape) {
    int count = 0;
    for (struct tape_entry entry; tape_next(&tape, &entry) && entry.kind == TAPE_COMMAND;)
        count++;
    return count;
}

// The ids on a tape mean something only once it is played, so a copy of the game plays it.
static json_t *history_to_end_of_tape(const struct game *game, struct input_error *error) {
    struct game *copy = game_copy(game, error);
    if (!copy)
        return NULL;
    copy->checking = false;
    copy->history = json_deep_copy(game->history);
    copy->history_start = game->history_start;
    if (!copy->history)
        history_begin(copy);
    bool played = true;
    for (int left = copy->recording.command_count; played && left > 0;) {
        left -= count_due(copy->tape);
        played = left > 0 ? game_step(copy, error) : game_apply_due(copy, error);
    }
    json_t *history = played ? json_incref(copy->history) : NULL;
    game_close(copy);
    return history;
}

bool game_write_scenario(const struct game *game, const char *path, struct input_error *error) {
    struct game_info info = game_info(game);
    if (!game->history && game->source != GAME_REPLAY)
        return input_fail(error, game->name, 0, "its commands were not kept, so it cannot be a scenario");
    bool on_tape = game->source == GAME_REPLAY || game->tape.at < game->tape.size;
    json_t *root = on_tape ? history_to_end_of_tape(game, error) : allocated(json_deep_copy(game->history));
    if (!root)
        return false;
    add_cues(game, json_object_get(root, "commands"));
    int64_t end = info.tick > info.last_tick ? info.tick : info.last_tick;
    json_object_set_new(root, "ticks", json_integer(end - info.first_tick));
    if (info.keep_open_count > 0)
        json_object_set_new(root, "keep_open", json_of_routes(info.keep_open, info.keep_open_count));
    bool written = scenario_write(root, path, error);
    json_decref(root);
    return written;
}
