#include "engine/run/compare_worlds.h"

#include "engine/scenario/write.h"
#include "engine/support/numbers.h"

#include <string.h>

// Compares two objects that have the same keys, and frees them.
static json_t *first_differing_key(json_t *a, json_t *b) {
    json_t *difference = NULL;
    for (void *at = json_object_iter(a); at && !difference; at = json_object_iter_next(a, at)) {
        const char *key = json_object_iter_key(at);
        if (!json_equal(json_object_iter_value(at), json_object_get(b, key)))
            difference = json_pack("{ss sO sO?}", "field", key, "a", json_object_iter_value(at), "b",
                                   json_object_get(b, key));
    }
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

static json_t *rules_of(const throng_world *world) {
    throng_world_info info = throng_get_world_info(world);
    json_t *rules = json_of_properties(SETTING_PROPERTIES, &info.settings, UINT32_MAX);
    json_object_update_new(rules,
                           json_pack("{si sI}", "tick_rate", info.tick_rate, "seed", (json_int_t)info.seed));
    return rules;
}

// Zeroed first, so that two can be compared as bytes.
static bool read_unit(const struct game *game, int number, throng_unit_state *unit) {
    const struct roster *roster = game_roster(game);
    memset(unit, 0, sizeof *unit);
    return number < roster->units.count &&
           throng_get_unit(game_world(game), roster->units.items[number].id, unit) == THRONG_OK;
}

static json_t *fields_of(const struct game *game, const throng_unit_state *unit, bool exists) {
    json_t *fields =
        json_pack("{sb so so so}", "exists", exists, "position", json_of_point(unit->position), "velocity",
                  json_of_point(unit->velocity), "facing", json_of_point(unit->facing));
    json_object_update_new(fields, json_of_properties(UNIT_PROPERTIES, &unit->def, UINT32_MAX));
    json_object_update_new(fields, json_pack("{so sI si so so ss si sI}", "goal", json_of_point(unit->goal),
                                             "order", (json_int_t)unit->order.number, "queued_orders",
                                             unit->queued_orders, "remaining", json_of_float(unit->remaining),
                                             "speed_scale", json_of_float(unit->speed_scale), "activity",
                                             ACTIVITY_NAMES[unit->activity], "blocker",
                                             roster_number_of(game_roster(game), unit->blocker), "user_data",
                                             (json_int_t)unit->user_data));
    return fields;
}

static json_t *compare_unit(const struct game *a, const struct game *b, int number) {
    throng_unit_state first, second;
    bool in_a = read_unit(a, number, &first), in_b = read_unit(b, number, &second);
    if (memcmp((const char *)&first, (const char *)&second, sizeof first) == 0)
        return NULL;
    json_t *difference = first_differing_key(fields_of(a, &first, in_a), fields_of(b, &second, in_b));
    if (!difference)
        return NULL;
    return located(difference, json_pack("{si ss}", "unit", number, "group",
                                         game_group_of(in_a ? a : b, (uint32_t)number)));
}

static json_t *compare_units(const struct game *a, const struct game *b) {
    json_t *difference = NULL;
    for (int number = 0;
         !difference && (number < game_roster(a)->units.count || number < game_roster(b)->units.count);
         number++)
        difference = compare_unit(a, b, number);
    return difference;
}

static json_t *json_of_cell(throng_cell cell) {
    return json_pack("{si si sb}", "cost", cell.cost, "slowdown", cell.slowdown, "blocked", cell.blocked);
}

static json_t *compare_ground(const throng_world *a, const throng_world *b) {
    throng_world_info info = throng_get_world_info(a);
    for (int y = 0; y < info.height; y++) {
        for (int x = 0; x < info.width; x++) {
            throng_cell first = throng_get_cell(a, x, y), second = throng_get_cell(b, x, y);
            if (first.cost != second.cost || first.slowdown != second.slowdown ||
                first.blocked != second.blocked)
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
    return difference ? difference : compare_ground(first, second);
}
