#include "engine/run/expectations.h"

#include "engine/run/quality.h"
#include "engine/scenario/vocabulary.h"

#include <inttypes.h>

static bool contains(throng_area area, throng_vec2 point) {
    return point.x >= area.x && point.x <= area.x + area.width && point.y >= area.y &&
           point.y <= area.y + area.height;
}

static bool is_about_place(const struct expectation *wish) {
    return wish->has_inside || wish->within >= 0.0f || wish->level != NOT_GIVEN;
}

// All but "ended" are about a unit that is in the world.
static bool needs_living_unit(const struct expectation *wish) {
    return wish->ended == NOT_GIVEN || wish->activity != NOT_GIVEN || wish->resting != NOT_GIVEN ||
           is_about_place(wish) || wish->max_overlap >= 0.0f;
}

static const char *how_it_went(const struct game *game, int number) {
    return game_roster(game)->units.items[number].fallen ? "has fallen" : "was removed";
}

// For a unit that meets all else, but is crossing a link and so has no place. Over a span of ticks it is
// counted in whichever way is in its favour.
static const char BETWEEN_PLACES[] = "is crossing a link";

// The first condition that a unit does not meet, or null.
static const char *unmet_condition(const struct expectation *wish, const struct game *game, int number) {
    const throng_world *world = game_world(game);
    if (wish->ended != NOT_GIVEN && roster_outcome(game_roster(game), world, number) != wish->ended)
        return "fails \"ended\"";
    throng_unit_id id = game_roster(game)->units.items[number].id;
    throng_unit_state unit;
    if (throng_get_unit(world, id, &unit) != THRONG_OK)
        return needs_living_unit(wish) ? how_it_went(game, number) : NULL;
    if (wish->activity != NOT_GIVEN && (int)unit.activity != wish->activity)
        return "fails \"activity\"";
    if (wish->resting != NOT_GIVEN && is_at_rest(&unit) != wish->resting)
        return "fails \"resting\"";
    if (unit.activity == THRONG_ACTIVITY_CROSSING && is_about_place(wish))
        return BETWEEN_PLACES;
    if (wish->level != NOT_GIVEN && unit.level != wish->level)
        return "fails \"level\"";
    if (wish->has_inside && !contains(wish->inside, unit.position))
        return "fails \"inside\"";
    if (wish->within >= 0.0f && distance_between(unit.position, wish->near) > wish->within)
        return "fails \"near\"";
    if (wish->max_overlap >= 0.0f && deepest_overlap(world, id, &unit) > wish->max_overlap)
        return "fails \"max_overlap\"";
    return NULL;
}

static bool is_excused(const struct expectation *wish, const char *unmet) {
    return unmet == BETWEEN_PLACES && wish->since < wish->tick;
}

// Names the first unit that meets the conditions, or the first that does not.
static void give_example(const struct expectation *wish, const struct game *game, struct number_list numbers,
                         bool meeting, struct input_error *why) {
    for (int i = 0; i < numbers.count; i++) {
        const char *unmet = unmet_condition(wish, game, numbers.items[i]);
        if ((unmet == NULL) != meeting || is_excused(wish, unmet))
            continue;
        input_explain(why, "; unit %d", numbers.items[i]);
        throng_unit_state unit;
        if (throng_get_unit(game_world(game), game_roster(game)->units.items[numbers.items[i]].id, &unit) ==
            THRONG_OK)
            input_explain(why, ", %s at [%.2f, %.2f],", ACTIVITY_NAMES[unit.activity],
                          (double)unit.position.x, (double)unit.position.y);
        input_explain(why, " %s", unmet ? unmet : "does");
        return;
    }
}

static bool check_units(const struct expectation *wish, const struct game *game, struct input_error *why) {
    struct number_list numbers = roster_select(game_roster(game), &wish->units);
    int meeting = 0, excused = 0, needed = wish->at_least;
    for (int i = 0; i < numbers.count; i++) {
        const char *unmet = unmet_condition(wish, game, numbers.items[i]);
        meeting += unmet == NULL;
        excused += is_excused(wish, unmet);
    }
    if (needed == NOT_GIVEN && wish->at_most == NOT_GIVEN)
        needed = numbers.count > 0 ? numbers.count : 1;
    bool too_many = wish->at_most != NOT_GIVEN && meeting > wish->at_most,
         met = !too_many && meeting + excused >= needed;
    if (!met) {
        input_explain(why, "%d of %d units meet it, and at %s %d should", meeting, numbers.count,
                      too_many ? "most" : "least", too_many ? wish->at_most : needed);
        give_example(wish, game, numbers, too_many, why);
    }
    free(numbers.items);
    return met;
}

static bool check_building(const struct expectation *wish, const struct game *game, struct input_error *why) {
    bool stands = structure_called(&game_roster(game)->structures, wish->building).generation != 0;
    input_explain(why, "the building \"%s\" %s", wish->building, stands ? "stands" : "does not stand");
    return stands == wish->standing;
}

void expectations_check(struct verdicts *verdicts, const struct game *game) {
    const struct scenario *scenario = game_scenario(game);
    struct game_info info = game_info(game);
    list_reserve(&verdicts->failures, scenario->expectations.count);
    for (int i = 0; i < scenario->expectations.count; i++) {
        const struct expectation *wish = &scenario->expectations.items[i];
        if (info.tick < wish->since || info.tick > wish->tick || verdicts->failures.items[i])
            continue;
        struct input_error why = {0};
        input_fail(&why, NULL, 0, "expect[%d] failed at tick %" PRId64 ": ", i, info.tick);
        if (wish->building ? check_building(wish, game, &why) : check_units(wish, game, &why)) {
            verdicts->met += info.tick == wish->tick;
        } else {
            verdicts->failures.items[i] = copy_text(why.message);
            verdicts->failed++;
        }
    }
}

void verdicts_free(struct verdicts *verdicts) {
    for (int i = 0; i < verdicts->failures.capacity; i++)
        free(verdicts->failures.items[i]);
    free(verdicts->failures.items);
}
