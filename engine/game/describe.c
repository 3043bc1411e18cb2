#include "engine/game/describe.h"

#include "engine/scenario/write.h"

#include <string.h>

// One byte for each cell, which is cleared as rectangles are taken from it.
struct layer {
    uint8_t *values;
    int width, height, next;
};

static struct layer read_layer(const throng_world *world, bool slowdowns) {
    throng_world_info info = throng_get_world_info(world);
    struct layer layer = {allocate((size_t)info.width * (size_t)info.height, 1), info.width, info.height, 0};
    for (int i = 0; i < info.width * info.height; i++) {
        throng_cell cell = throng_get_cell(world, i % info.width, i / info.width);
        layer.values[i] = slowdowns ? cell.slowdown : cell.cost;
    }
    return layer;
}

static int run_length(const uint8_t *values, uint8_t value, int most) {
    int length = 0;
    while (length < most && values[length] == value)
        length++;
    return length;
}

// Takes the next run of one value, and as many rows below it as match. False when only zeros are left.
static bool take_patch(struct layer *layer, throng_paint_def *patch) {
    int cell_count = layer->width * layer->height;
    layer->next += run_length(layer->values + layer->next, 0, cell_count - layer->next);
    if (layer->next == cell_count)
        return false;
    uint8_t *row = layer->values + layer->next, value = *row;
    throng_rect rect = {.x = layer->next % layer->width, .y = layer->next / layer->width};
    rect.width = run_length(row, value, layer->width - rect.x);
    while (rect.y + rect.height < layer->height &&
           run_length(row + rect.height * layer->width, value, rect.width) == rect.width)
        memset(row + rect.height++ * layer->width, 0, (size_t)rect.width);
    *patch = (throng_paint_def){.rect = rect, .value = value};
    return true;
}

static json_t *describe_map(const throng_world *world) {
    struct layer layer = read_layer(world, false);
    json_t *walls = json_array(), *costs = json_array();
    for (throng_paint_def patch; take_patch(&layer, &patch);) {
        json_t *rect = json_of_rect(patch.rect);
        if (patch.value == THRONG_BLOCKED)
            json_array_append_new(walls, rect);
        else
            json_array_append_new(costs, json_pack("{sosi}", "rect", rect, "cost", patch.value));
    }
    free(layer.values);
    return json_pack("{sisisoso}", "width", layer.width, "height", layer.height, "walls", walls, "costs",
                     costs);
}

static void describe_slowdowns(const throng_world *world, json_t *commands) {
    struct layer layer = read_layer(world, true);
    struct action action = {.command = throng_default_command(THRONG_COMMAND_SET_SLOWDOWN)};
    while (take_patch(&layer, &action.command.paint))
        json_array_append_new(commands, json_of_action(&action, 0));
    free(layer.values);
}

static void describe_alliances(const throng_world *world, json_t *commands) {
    struct action action = {.command = throng_default_command(THRONG_COMMAND_SET_ALLIANCE)};
    throng_alliance_def *pair = &action.command.alliance;
    for (pair->team = 0; pair->team < THRONG_MAX_TEAMS; pair->team++)
        for (pair->other_team = pair->team + 1; pair->other_team < THRONG_MAX_TEAMS; pair->other_team++)
            if (throng_are_allied(world, pair->team, pair->other_team))
                json_array_append_new(commands, json_of_action(&action, 0));
}

static struct combat_stats stats_left(struct combatant combatant) {
    combatant.stats.health = health_left(combatant);
    return combatant.stats;
}

static void describe_buildings(const struct game_state *state, json_t *commands) {
    for (int i = 0; i < state->roster.buildings.capacity; i++) {
        const struct roster_building *building = &state->roster.buildings.items[i];
        struct action action = {.command = throng_default_command(THRONG_COMMAND_BUILD),
                                .name = building->name,
                                .stats = stats_left(combatant_of_building(&state->combatants, building->id))};
        if (building->name &&
            throng_get_building(state->world, building->id, &action.command.build.rect) == THRONG_OK)
            json_array_append_new(commands, json_of_action(&action, 0));
    }
}

// What a scenario can say of a unit.
struct portrait {
    int group;
    bool removed, hidden;
    throng_unit_def def;
    struct combat_stats stats;
    throng_vec2 position;
};

static struct portrait portrait_of(const struct game_state *state, int number) {
    const struct roster_unit *unit = &state->roster.units.items[number];
    throng_unit_state now;
    if (unit->removed || throng_get_unit(state->world, unit->id, &now) != THRONG_OK)
        return (struct portrait){.group = unit->group, .removed = true, .def = throng_default_unit_def()};
    return (struct portrait){.group = unit->group,
                             .hidden = now.activity == THRONG_ACTIVITY_HIDDEN,
                             .def = now.def,
                             .stats = stats_left(combatant_of_unit(&state->combatants, unit->id)),
                             .position = now.position};
}

static bool same_def(throng_unit_def a, throng_unit_def b) {
    return a.radius == b.radius && a.speed == b.speed && a.mass == b.mass &&
           a.acceleration == b.acceleration && a.turn_rate == b.turn_rate && a.team == b.team &&
           a.flying == b.flying && a.ghost == b.ghost && a.range == b.range && a.min_range == b.min_range &&
           a.sight == b.sight && a.needs_sight == b.needs_sight && a.hits == b.hits &&
           a.flocking.separation == b.flocking.separation && a.flocking.alignment == b.flocking.alignment &&
           a.flocking.cohesion == b.flocking.cohesion;
}

static bool are_alike(const struct portrait *a, const struct portrait *b) {
    return a->group == b->group && a->removed == b->removed && a->hidden == b->hidden &&
           same_def(a->def, b->def) && stats_equal(a->stats, b->stats);
}

// Spawns the units from `first` that are alike, and gives how many. Those that are gone are spawned and
// removed again, so that the rest keep their numbers.
static int describe_alike(const struct game_state *state, int first, json_t *commands) {
    struct portrait leader = portrait_of(state, first);
    LIST(throng_vec2) points = {0};
    struct number_list numbers = {0};
    for (int number = first; number < state->roster.units.count; number++) {
        struct portrait unit = portrait_of(state, number);
        if (number > first && !are_alike(&unit, &leader))
            break;
        list_push(&points, unit.position);
        list_push(&numbers, number);
    }
    struct action spawn = {.command = throng_default_command(THRONG_COMMAND_SPAWN),
                           .name = state->roster.groups.items[leader.group].name,
                           .stats = leader.stats,
                           .evict = true};
    spawn.command.spawn.unit = leader.def;
    spawn.command.spawn.points = points.items;
    spawn.command.spawn.count = points.count;
    json_array_append_new(commands, json_of_action(&spawn, 0));
    struct action departure = {
        .command = throng_default_command(leader.removed ? THRONG_COMMAND_REMOVE : THRONG_COMMAND_HIDE),
        .units = {.numbers = numbers.items, .number_count = numbers.count}};
    if (leader.removed || leader.hidden)
        json_array_append_new(commands, json_of_action(&departure, 0));
    free(points.items);
    free(numbers.items);
    return points.count;
}

json_t *describe_world(const struct game_state *state, const char *description) {
    const throng_world *world = state->world;
    json_t *commands = json_array();
    describe_slowdowns(world, commands);
    describe_alliances(world, commands);
    describe_buildings(state, commands);
    for (int number = 0; number < state->roster.units.count;)
        number += describe_alike(state, number, commands);
    throng_world_info info = throng_get_world_info(world);
    return allocated(json_pack("{si ss sI si si so so so}", "version", SCENARIO_VERSION, "description",
                               description, "seed", (json_int_t)info.seed, "tick_rate", info.tick_rate,
                               "ticks", 0, "settings",
                               json_of_properties(SETTING_PROPERTIES, &info.settings, UINT32_MAX), "map",
                               describe_map(world), "commands", commands));
}
