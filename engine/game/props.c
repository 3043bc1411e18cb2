#include "engine/game/props.h"

#include "engine/scenario/write.h"

#include <stdio.h>

enum {
    SIDE_COUNT = 4
};

struct prop {
    throng_rect cell;
    int level;
    char name[sizeof "prop -2147483648"];
};

struct props {
    const struct game_state *state;
    struct prop items[SIDE_COUNT];
    int count, last_suffix;
};

static bool has_floor(const throng_world *world, throng_rect cells, int level) {
    for (int i = 0; i < cells.width * cells.height; i++) {
        throng_cell cell = throng_get_cell(world, cells.x + i % cells.width, cells.y + i / cells.width);
        if (level > 0 ? cell.decks >> level & 1 : cell.cost != THRONG_BLOCKED)
            return true;
    }
    return false;
}

static void require_floor(struct props *props, throng_rect cells, int level) {
    if (has_floor(props->state->world, cells, level))
        return;
    struct prop *prop = &props->items[props->count++];
    *prop = (struct prop){.cell = {cells.x, cells.y, 1, 1}, .level = level};
    do
        snprintf(prop->name, sizeof prop->name, "prop %d", ++props->last_suffix);
    while (structure_called(&props->state->roster.structures, prop->name).generation != 0);
}

static void prop_link(struct props *props, const throng_link_def *link) {
    require_floor(props, (throng_rect){(int32_t)link->from.x, (int32_t)link->from.y, 1, 1}, link->from_level);
    require_floor(props, (throng_rect){(int32_t)link->to.x, (int32_t)link->to.y, 1, 1}, link->to_level);
}

static void prop_deck(struct props *props, const throng_deck_def *deck) {
    throng_rect rect = deck->rect;
    const throng_rect beyond[SIDE_COUNT] = {{rect.x - 1, rect.y, 1, rect.height},
                                            {rect.x + rect.width, rect.y, 1, rect.height},
                                            {rect.x, rect.y - 1, rect.width, 1},
                                            {rect.x, rect.y + rect.height, rect.width, 1}};
    for (int side = 0; side < SIDE_COUNT; side++)
        if (deck->ends >> side & 1)
            require_floor(props, beyond[side], deck->level - 1);
}

// On the map it is a gap in a wall, and above it a deck.
static json_t *json_of_prop(const struct prop *prop, bool laid, struct ground_names *names) {
    struct action action = {.name = prop->name};
    if (prop->level == 0) {
        action.command = throng_default_command(THRONG_COMMAND_SET_COST);
        action.command.paint = (throng_paint_def){.rect = prop->cell, .value = laid ? 0 : THRONG_BLOCKED};
    } else if (laid) {
        action.command = throng_default_command(THRONG_COMMAND_ADD_DECK);
        action.command.add_deck.rect = prop->cell;
        action.command.add_deck.level = prop->level;
    } else {
        action.command = throng_default_command(THRONG_COMMAND_DEMOLISH);
    }
    return json_of_action(&action, 0, names);
}

void raise_with_props(const struct game_state *state, const struct action *action, json_t *commands,
                      struct ground_names *names) {
    struct props props = {.state = state};
    if (action->command.kind == THRONG_COMMAND_ADD_LINK)
        prop_link(&props, &action->command.add_link);
    else if (action->command.kind == THRONG_COMMAND_ADD_DECK)
        prop_deck(&props, &action->command.add_deck);
    for (int i = 0; i < props.count; i++)
        json_array_append_new(commands, json_of_prop(&props.items[i], true, names));
    json_array_append_new(commands, json_of_action(action, 0, names));
    for (int i = 0; i < props.count; i++)
        json_array_append_new(commands, json_of_prop(&props.items[i], false, names));
}
