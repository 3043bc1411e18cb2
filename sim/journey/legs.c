#include "journey/legs.h"

#include "guide/crossing.h"
#include "guide/targets.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

#include <string.h>

static struct walker walker_for(const struct view *view, const struct destination_def *def) {
    return (struct walker){view->terrain, def->key.footing, def->radius};
}

static bool shares_region(const struct walker *walker, throng_vec2 position, struct place place) {
    if (place.level >= walker->base->features->level_count)
        return false;
    const struct terrain *terrain = walker_terrain(walker, place.level);
    int size_class = size_class_of(walker->radius), region = region_at(terrain, size_class, position);
    return region != NO_REGION && region == region_at(terrain, size_class, place.point);
}

// Whether a destination is some leg of the way to another, on whichever level.
static bool leads_to(const struct destination *destination, const struct destination_def *def) {
    struct destination_key key = destination->key;
    key.footing.level = def->key.footing.level;
    key.crosses = false;
    return !destination->dissolved && is_same_destination_key(&key, &def->key);
}

static bool take_next_leg(const struct view *view, int index, struct destination_def *def) {
    const struct onward *old = onward_of(view->destinations, unit_at(view->units, index)->destination);
    struct walker walker = walker_for(view, def);
    struct place landing = old->hops[0].passage.to;
    throng_vec2 position = position_of(view->crowd, index);
    struct destination next = {.key.footing.level = (uint8_t)landing.level};
    if (!is_on_ground_of(view->crowd, row_of(view->crowd, index), &next) ||
        !shares_region(&walker, position, landing))
        return false;
    def->key.footing.level = (uint8_t)landing.level;
    if (old->count == 1 ? old->goes_on
                        : !passage_is_open(&walker, &old->hops[1].passage) ||
                              !shares_region(&walker, position, old->hops[1].passage.from))
        return false;
    def->onward = (struct onward){.count = old->count - 1, old->goes_on};
    memcpy(def->onward.hops, old->hops + 1, (size_t)def->onward.count * sizeof *old->hops);
    return true;
}

// As after a fight, or when it is sent to the same place again.
static bool take_same_leg(const struct view *view, int index, struct destination_def *def) {
    int old = unit_at(view->units, index)->destination;
    const struct destination *destination = destination_at(view->destinations, old);
    struct walker walker = walker_for(view, def);
    if (!is_on_ground_of(view->crowd, row_of(view->crowd, index), destination) ||
        !shares_region(&walker, position_of(view->crowd, index),
                       (struct place){destination->point, destination->key.footing.level}))
        return false;
    def->key.footing.level = destination->key.footing.level;
    def->onward = destination->key.crosses ? *onward_of(view->destinations, old) : (struct onward){0};
    return true;
}

// Its own way could be better by no more than twice the distance between them.
static const struct recent_search *find_recent(const struct journeys *journeys,
                                               const struct destination_def *def, throng_vec2 position) {
    const struct legs *legs = journeys->legs;
    struct walker walker = walker_for(&journeys->view, def);
    for (int i = legs->searches - 1; i >= max_int(legs->searches - RECENT_SEARCHES, 0); i--) {
        const struct recent_search *recent = &legs->recent[i % RECENT_SEARCHES];
        if (is_same_destination_key(&recent->key, &def->key) &&
            size_class_of(recent->radius) == size_class_of(def->radius) &&
            vec_distance(recent->from, position) <=
                SHARED_SEARCH_CELLS + SHARED_SEARCH_SHARE * recent->length &&
            shares_region(&walker, position, (struct place){recent->from, def->key.footing.level}) &&
            terrain_sees(walker_terrain(&walker, def->key.footing.level), position, recent->from, 0.0f))
            return recent;
    }
    return NULL;
}

static int list_goals(const struct view *view, int index, const struct destination_def *def,
                      struct place *goals) {
    const struct order *order = order_of(view, unit_at(view->units, index));
    throng_vec2 position = position_of(view->crowd, index);
    goals[0] = (struct place){def->asked, def->key.goal_level};
    if (def->key.kind == DESTINATION_TARGET)
        goals[0].point = target_access(view, index, view->terrain, NO_REGION);
    if (def->key.kind != DESTINATION_AREAS)
        return 1;
    struct walker walker = walker_for(view, def);
    for (int i = 0; i < order->stages.count; i++) {
        throng_area area = order_stage(order, i)->area;
        throng_vec2 middle = vec(area.x + 0.5f * area.width, area.y + 0.5f * area.height);
        goals[i] = (struct place){nearest_in_area(position, area), def->key.goal_level};
        if (!shares_region(&walker, goals[i].point, goals[i]))
            goals[i].point = middle;
    }
    return order->stages.count;
}

// Null when out of memory, or if the itinerary is unfinished.
static const struct recent_search *search(struct journeys *journeys, int index,
                                          const struct destination_def *def) {
    const struct view *view = &journeys->view;
    struct legs *legs = journeys->legs;
    struct place goals[THRONG_MAX_POINTS], from = {position_of(view->crowd, index), def->key.footing.level};
    struct itinerary_query query = {walker_for(view, def),
                                    stride_of(view, unit_at(view->units, index)) * (float)view->clock.rate,
                                    from,
                                    goals,
                                    list_goals(view, index, def, goals),
                                    flow_measured(journeys->flow),
                                    view->settings->path_budget / 2};
    if (!itinerary_find(&legs->itinerary, journeys->graph, &query))
        return NULL;
    paths_charge(journeys->paths, min_int(legs->itinerary.work, INT32_MAX / 4) + SEARCH_OVERHEAD);
    if (legs->itinerary.unfinished)
        return NULL;
    struct recent_search *recent = &legs->recent[legs->searches++ % RECENT_SEARCHES];
    int count = min_int(legs->itinerary.hops.count, ONWARD_HOPS);
    *recent = (struct recent_search){def->key,
                                     def->radius,
                                     legs->itinerary.length,
                                     from.point,
                                     {.count = count, count < legs->itinerary.hops.count}};
    for (int i = 0; i < count; i++)
        recent->onward.hops[i] = legs->itinerary.hops.items[i];
    return recent;
}

// These searches come before the tick's paths, and leave those half of the budget.
static enum leg_outcome plan_leg(struct journeys *journeys, int index, struct destination_def *def) {
    const struct recent_search *found = find_recent(journeys, def, position_of(journeys->crowd, index));
    if (!found && journeys->paths->debt > journeys->view.settings->path_budget / 2)
        return LEG_PUT_OFF;
    if (!found && !(found = search(journeys, index, def)))
        return journeys->legs->itinerary.unfinished ? LEG_PUT_OFF : LEG_OUT_OF_MEMORY;
    def->onward = found->onward;
    def->planned_tick = clock_now(journeys->view.clock);
    return LEG_CHOSEN;
}

// A unit that has to think again too often stays on the ground where it is, so that its order ends.
enum leg_outcome leg_choose(struct journeys *journeys, int index, struct destination_def *def) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    struct course *course = course_to_edit(journeys->courses, index);
    const struct destination *old = unit->destination == NONE ? NULL : destination_of(view, unit);
    bool known = old && leads_to(old, def);
    enum leg_outcome outcome = LEG_CHOSEN;
    if (known && (course->crossed ? old->key.crosses && take_next_leg(view, index, def)
                                  : take_same_leg(view, index, def)))
        def->planned_tick = old->planned_tick;
    else if ((outcome = plan_leg(journeys, index, def)) == LEG_CHOSEN && known &&
             !course_take_setback(course, SETBACK_LEG))
        def->onward.count = 0;
    def->key.crosses = def->onward.count > 0;
    return outcome;
}

bool leg_review(struct journeys *journeys, int index, struct destination_def def) {
    int own = unit_at(journeys->units, index)->destination;
    const struct destination *destination = destination_at(journeys->destinations, own);
    if (!is_due_for_review_of_way(&journeys->view, destination))
        return true;
    def.key.footing = destination->key.footing;
    enum leg_outcome outcome = plan_leg(journeys, index, &def);
    if (outcome != LEG_CHOSEN)
        return outcome == LEG_PUT_OFF;
    const struct passage *next = &def.onward.hops[0].passage;
    if (destination->key.crosses
            ? def.onward.count > 0 &&
                  is_same_way_over(&onward_of(journeys->destinations, own)->hops[0].passage, next, INFINITY)
            : def.onward.count == 0)
        destinations_confirm_way(journeys->destinations, own, &def.onward, def.planned_tick);
    else
        destinations_dissolve(journeys->destinations, own);
    return true;
}
