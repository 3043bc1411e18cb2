#include "engine/game/describe.h"

#include "engine/game/describe_ground.h"
#include "engine/scenario/write.h"

static void describe_alliances(const throng_world *world, json_t *commands, struct ground_names *names) {
    struct action action = {.command = throng_default_command(THRONG_COMMAND_SET_ALLIANCE)};
    throng_alliance_def *pair = &action.command.alliance;
    for (pair->team = 0; pair->team < THRONG_MAX_TEAMS; pair->team++)
        for (pair->other_team = pair->team + 1; pair->other_team < THRONG_MAX_TEAMS; pair->other_team++)
            if (throng_are_allied(world, pair->team, pair->other_team))
                json_array_append_new(commands, json_of_action(&action, 0, names));
}

// What a scenario can say of a unit.
struct portrait {
    int group, level;
    bool removed, hidden;
    bool stranded; // it could not be spawned where it is, or last was
    throng_unit_def def;
    struct combat_stats stats;
    throng_vec2 position;
};

static bool is_stranded(const throng_world *world, const struct portrait *unit) {
    throng_cell cell = throng_get_cell(world, (int32_t)unit->position.x, (int32_t)unit->position.y);
    if (unit->level > 0)
        return !(cell.decks >> unit->level & 1);
    throng_class_def def;
    return !unit->def.flying && throng_get_class(world, unit->def.movement_class, &def) == THRONG_OK &&
           def.costs[cell.surface] == THRONG_BLOCKED;
}

static struct portrait portrait_of(const struct game_state *state, int number) {
    const struct roster_unit *unit = &state->roster.units.items[number];
    struct portrait portrait = {.group = unit->group, .def = throng_default_unit_def()};
    throng_unit_state now;
    portrait.removed = unit->removed || throng_get_unit(state->world, unit->id, &now) != THRONG_OK;
    if (!portrait.removed) {
        portrait.hidden = now.activity == THRONG_ACTIVITY_HIDDEN;
        portrait.level = now.def.flying || portrait.hidden ? 0 : now.level;
        portrait.def = now.def;
        portrait.stats = stats_left(combatant_of_unit(&state->combatants, unit->id));
        portrait.position = now.position;
    }
    portrait.stranded = is_stranded(state->world, &portrait);
    return portrait;
}

static bool same_def(throng_unit_def a, throng_unit_def b) {
    return a.radius == b.radius && a.speed == b.speed && a.mass == b.mass &&
           a.acceleration == b.acceleration && a.turn_rate == b.turn_rate && a.team == b.team &&
           a.flying == b.flying && a.ghost == b.ghost && a.range == b.range && a.min_range == b.min_range &&
           a.sight == b.sight && a.needs_sight == b.needs_sight && a.hits == b.hits &&
           a.movement_class == b.movement_class && a.flocking.separation == b.flocking.separation &&
           a.flocking.alignment == b.flocking.alignment && a.flocking.cohesion == b.flocking.cohesion;
}

static bool are_alike(const struct portrait *a, const struct portrait *b) {
    return a->group == b->group && a->level == b->level && a->stranded == b->stranded &&
           a->removed == b->removed && a->hidden == b->hidden && same_def(a->def, b->def) &&
           stats_equal(a->stats, b->stats);
}

// What follows a spawn. Stranded units were spawned as flyers, who may start anywhere, and now stop being so.
static void describe_sequel(const struct portrait *units, struct number_list numbers, json_t *commands,
                            struct ground_names *names) {
    struct action action = {
        .command = throng_default_command(units->removed ? THRONG_COMMAND_REMOVE : THRONG_COMMAND_HIDE),
        .units = {.numbers = numbers.items, .number_count = numbers.count},
        .stats = units->stats};
    if (units->removed || units->hidden)
        json_array_append_new(commands, json_of_action(&action, 0, names));
    action.command = throng_default_command(THRONG_COMMAND_CHANGE);
    action.command.change.unit = units->def;
    if (units->stranded && !units->removed)
        json_array_append_new(commands, json_of_action(&action, 0, names));
}

// Spawns the units from `first` that are alike, and gives how many. Those that are gone are spawned and
// removed again, so that the rest keep their numbers.
static int describe_alike(const struct game_state *state, int first, json_t *commands,
                          struct ground_names *names) {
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
    spawn.command.spawn.unit.flying |= leader.stranded;
    spawn.command.spawn.level = leader.stranded ? 0 : leader.level;
    spawn.command.spawn.points = points.items;
    spawn.command.spawn.count = points.count;
    json_array_append_new(commands, json_of_action(&spawn, 0, names));
    describe_sequel(&leader, numbers, commands, names);
    free(points.items);
    free(numbers.items);
    return points.count;
}

json_t *describe_world(const struct game_state *state, const char *description, struct ground_names *names) {
    const throng_world *world = state->world;
    json_t *commands = json_array();
    describe_works(state, commands, names);
    describe_alliances(world, commands, names);
    for (int number = 0; number < state->roster.units.count;)
        number += describe_alike(state, number, commands, names);
    throng_world_info info = throng_get_world_info(world);
    return allocated(json_pack(
        "{si ss sI si si so so so* so}", "version", SCENARIO_VERSION, "description", description, "seed",
        (json_int_t)info.seed, "tick_rate", info.tick_rate, "ticks", 0, "settings",
        json_of_properties(SETTING_PROPERTIES, &info.settings, UINT32_MAX), "map", describe_map(world, names),
        "classes", describe_classes(world, names), "commands", commands));
}
