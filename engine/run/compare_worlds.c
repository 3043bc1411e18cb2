#include "engine/run/compare_worlds.h"

#include "engine/game/describe_ground.h"
#include "engine/scenario/write.h"
#include "engine/scenario/write_ground.h"
#include "engine/support/numbers.h"

#include <string.h>

static const char *first_unequal(json_t *keys, const json_t *a, const json_t *b) {
    for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at))
        if (!json_equal(json_object_get(a, json_object_iter_key(at)),
                        json_object_get(b, json_object_iter_key(at))))
            return json_object_iter_key(at);
    return NULL;
}

// Compares two objects, and frees them. A key that one lacks is null there.
static json_t *first_differing_key(json_t *a, json_t *b) {
    const char *key = first_unequal(a, a, b);
    key = key ? key : first_unequal(b, a, b);
    json_t *difference = key ? json_pack("{ss sO? sO?}", "field", key, "a", json_object_get(a, key), "b",
                                         json_object_get(b, key))
                             : NULL;
    json_decref(a);
    json_decref(b);
    return difference;
}

static json_t *located(json_t *difference, json_t *where) {
    json_object_update(where, difference);
    json_decref(difference);
    return where;
}

static json_t *outline_of(const throng_world *world) {
    throng_world_info info = throng_get_world_info(world);
    return json_pack("{sI si si}", "tick", (json_int_t)info.tick, "width", info.width, "height", info.height);
}

static json_t *alliances_of(const throng_world *world) {
    json_t *pairs = json_array();
    for (int team = 0; team < THRONG_MAX_TEAMS; team++)
        for (int other = team + 1; other < THRONG_MAX_TEAMS; other++)
            if (throng_are_allied(world, team, other))
                json_array_append_new(pairs, json_pack("[ii]", team, other));
    return pairs;
}

static json_t *rules_of(const throng_world *world) {
    throng_world_info info = throng_get_world_info(world);
    json_t *rules = json_of_properties(SETTING_PROPERTIES, &info.settings, UINT32_MAX);
    json_object_update_new(rules, json_pack("{si sI so}", "tick_rate", info.tick_rate, "seed",
                                            (json_int_t)info.seed, "alliances", alliances_of(world)));
    return rules;
}

// Both halves of a unit.
struct unit_facts {
    bool exists;
    throng_unit_state state;
    struct combatant combatant;
};

// Zeroed first, so that two states can be compared as bytes.
static void read_unit(const struct game *game, int number, struct unit_facts *unit) {
    const struct roster *roster = game_roster(game);
    memset(unit, 0, sizeof *unit);
    if (number >= roster->units.count)
        return;
    throng_unit_id id = roster->units.items[number].id;
    unit->exists = throng_get_unit(game_world(game), id, &unit->state) == THRONG_OK;
    unit->combatant = combatant_of_unit(game_combatants(game), id);
}

static bool same_combatant(struct combatant a, struct combatant b) {
    return a.health == b.health && a.last_blow == b.last_blow && stats_equal(a.stats, b.stats);
}

static json_t *combat_fields_of(const struct game *game, const struct unit_facts *unit) {
    const struct roster *roster = game_roster(game);
    return json_pack("{si ss? so sI}", "target", roster_number_of(roster, unit->state.target_unit),
                     "target_building", roster_name_of_building(roster, unit->state.target_building),
                     "health_left", json_of_float(health_left(unit->combatant)), "last_blow",
                     (json_int_t)unit->combatant.last_blow);
}

static json_t *fields_of(const struct game *game, const struct unit_facts *facts) {
    const throng_unit_state *unit = &facts->state;
    struct unit_type type = {.def = unit->def, .stats = facts->combatant.stats};
    json_t *fields =
        json_pack("{sb so so so}", "exists", facts->exists, "position", json_of_point(unit->position),
                  "velocity", json_of_point(unit->velocity), "facing", json_of_point(unit->facing));
    json_object_update_new(fields, json_of_properties(UNIT_PROPERTIES, &type, UINT32_MAX));
    json_object_update_new(fields, json_pack("{so sI si so so ss si sI}", "goal", json_of_point(unit->goal),
                                             "order", (json_int_t)unit->order.number, "queued_orders",
                                             unit->queued_orders, "remaining", json_of_float(unit->remaining),
                                             "speed_scale", json_of_float(unit->speed_scale), "activity",
                                             ACTIVITY_NAMES[unit->activity], "blocker",
                                             roster_number_of(game_roster(game), unit->blocker), "user_data",
                                             (json_int_t)unit->user_data));
    json_object_update_new(fields,
                           json_pack("{si si}", "class", unit->def.movement_class, "level", unit->level));
    json_object_update_new(fields, combat_fields_of(game, facts));
    return fields;
}

static json_t *compare_unit(const struct game *a, const struct game *b, int number) {
    struct unit_facts first, second;
    read_unit(a, number, &first);
    read_unit(b, number, &second);
    if (memcmp((const char *)&first.state, (const char *)&second.state, sizeof first.state) == 0 &&
        same_combatant(first.combatant, second.combatant))
        return NULL;
    json_t *difference = first_differing_key(fields_of(a, &first), fields_of(b, &second));
    if (!difference)
        return NULL;
    return located(difference, json_pack("{si ss}", "unit", number, "group",
                                         game_group_of(first.exists ? a : b, (uint32_t)number)));
}

static json_t *compare_units(const struct game *a, const struct game *b) {
    json_t *difference = NULL;
    for (int number = 0;
         !difference && (number < game_roster(a)->units.count || number < game_roster(b)->units.count);
         number++)
        difference = compare_unit(a, b, number);
    return difference;
}

static json_t *fields_of_building(const struct game *game, throng_building_id id) {
    struct combatant building = combatant_of_building(game_combatants(game), id);
    return json_pack("{si so so}", "team", building.stats.has_team ? building.stats.team : NOT_GIVEN,
                     "health", json_of_float(building.stats.health), "health_left",
                     json_of_float(health_left(building)));
}

// Names may differ between the games, so what is compared is written with invented ones.
static json_t *fields_of_structure(const struct game *game, struct structure_id id) {
    struct ground_names by_number = ground_names_create();
    struct action action;
    bool stands = action_to_raise(game_state(game), id, &action);
    json_t *fields = json_pack("{sb}", "standing", stands);
    if (!stands)
        return fields;
    if (id.kind == STRUCTURE_BUILDING)
        json_object_update_new(fields,
                               fields_of_building(game, (throng_building_id){id.index, id.generation}));
    json_object_update_missing_new(fields, json_of_action(&action, 0, &by_number));
    json_object_del(fields, "name");
    return fields;
}

// A building that stands in only one of the games shows in the ground.
static json_t *compare_structure(const struct game *a, const struct game *b, struct structure_id id) {
    const char *first = name_of_structure(&game_roster(a)->structures, id);
    const char *second = name_of_structure(&game_roster(b)->structures, id);
    if (id.kind == STRUCTURE_BUILDING ? !first || !second : !first && !second)
        return NULL;
    json_t *difference = first_differing_key(fields_of_structure(a, id), fields_of_structure(b, id));
    return difference
               ? located(difference, json_pack("{ss}", structure_noun(id.kind), first ? first : second))
               : NULL;
}

// Those that stand in `owner`, which is one of the two.
static json_t *compare_structures(const struct game *a, const struct game *b, const struct game *owner) {
    const struct structures *structures = &game_roster(owner)->structures;
    json_t *difference = NULL;
    for (int kind = 0; kind < STRUCTURE_KINDS; kind++)
        for (int i = 0; i < structures->of_kind[kind].capacity && !difference; i++)
            difference = compare_structure(a, b, structure_at(structures, (enum structure_kind)kind, i));
    return difference;
}

static json_t *fields_of_class(const throng_world *world, int number, struct ground_names *names) {
    throng_class_def def;
    return throng_get_class(world, number, &def) == THRONG_OK ? json_of_class(&def, names) : json_object();
}

static json_t *compare_classes(const struct game *a, const struct game *b) {
    struct ground_names names = game_roster(a)->ground;
    for (int number = 0; number < THRONG_MAX_CLASSES; number++) {
        json_t *difference = first_differing_key(fields_of_class(game_world(a), number, &names),
                                                 fields_of_class(game_world(b), number, &names));
        if (difference)
            return located(difference, json_pack("{ss}", "class", name_of_class(&names, number)));
    }
    return NULL;
}

static json_t *json_of_cell(throng_cell cell) {
    return json_pack("{si si sb si}", "cost", cell.cost, "slowdown", cell.slowdown, "blocked", cell.blocked,
                     "surface", cell.surface);
}

static json_t *compare_ground(const throng_world *a, const throng_world *b) {
    throng_world_info info = throng_get_world_info(a);
    for (int y = 0; y < info.height; y++) {
        for (int x = 0; x < info.width; x++) {
            throng_cell first = throng_get_cell(a, x, y), second = throng_get_cell(b, x, y);
            if (first.cost != second.cost || first.slowdown != second.slowdown ||
                first.blocked != second.blocked || first.surface != second.surface)
                return located(first_differing_key(json_of_cell(first), json_of_cell(second)),
                               json_pack("{s[ii]}", "cell", x, y));
        }
    }
    return NULL;
}

json_t *first_difference(const struct game *a, const struct game *b) {
    const throng_world *first = game_world(a), *second = game_world(b);
    json_t *difference = first_differing_key(outline_of(first), outline_of(second));
    if (!difference)
        difference = compare_units(a, b);
    if (!difference)
        difference = first_differing_key(rules_of(first), rules_of(second));
    if (!difference)
        difference = compare_classes(a, b);
    if (!difference)
        difference = compare_structures(a, b, a);
    if (!difference)
        difference = compare_structures(a, b, b);
    return difference ? difference : compare_ground(first, second);
}
