#include "journey/links.h"

#include "crowd/levels.h"
#include "crowd/placing.h"
#include "journey/assignments.h"
#include "journey/phases.h"
#include "journey/tuning.h"
#include "terrain/regions.h"

struct exit_survey {
    const struct view *view;
    throng_vec2 point;
    float reach, cover; // cells, and the squared radii of the bodies that near
    bool busy;          // someone near is under orders
};

// Those who stand are landed round, and those who make for a link may be waiting for this very unit.
static bool count_leaver(void *context, int row) {
    struct exit_survey *survey = context;
    const struct view *view = survey->view;
    const struct unit *unit = unit_at(view->units, body_unit(view->crowd, row));
    bool to_link = unit->destination != NONE && destination_of(view, unit)->key.crosses &&
                   unit_is_under_way(unit) &&
                   is_link(&onward_of(view->destinations, unit->destination)->hops[0].passage);
    if (!body_is(view->crowd, row, BODY_ORDERED) || !body_is_solid(view->crowd, row) ||
        vec_distance(body_position(view->crowd, row), survey->point) >= survey->reach)
        return true;
    survey->busy = true;
    survey->cover += to_link ? 0.0f : square(body_radius(view->crowd, row));
    return true;
}

static struct exit_survey survey_exit(const struct view *view, struct place exit, float reach) {
    struct exit_survey survey = {view, exit.point, .reach = reach};
    crowd_visit(view->crowd, area_round(exit.point, reach), 1 << exit.level, count_leaver, &survey);
    return survey;
}

// How many of this radius would take the ground that is promised to those on their way there, by any link.
static int count_incoming(const struct journeys *journeys, const struct landing_party *party) {
    int size_class = size_class_of(party->radius),
        region = region_at(party->terrain, size_class, party->point);
    float cover = 0.0f;
    for (int i = 0; i < crossings_count(journeys->crossings); i++) {
        struct crossing other = crossing_at(journeys->crossings, i);
        if (other.exit.level == party->terrain->footing.level &&
            vec_distance(other.exit.point, party->point) < SHARED_EXIT_CELLS &&
            region_at(party->terrain, size_class, other.exit.point) == region)
            cover +=
                square(body_radius(journeys->crowd, row_of(journeys->crowd, other.unit)) / party->radius);
    }
    return ceil_to_int(cover);
}

// Whether the ground that can be walked to from the exit holds this unit and the `*incoming` before it.
static throng_result find_room(struct journeys *journeys, int index, struct place exit, int *incoming) {
    const struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, index);
    if (!body_is_solid(crowd, row))
        return THRONG_OK;
    struct landing_party party = {
        exit.point, .radius = body_radius(crowd, row),
        .terrain = terrain_for(crowd->terrain, on_level(body_footing(crowd, row), exit.level))};
    *incoming = count_incoming(journeys, &party);
    party.count = *incoming + 1;
    return placing_land(journeys->layout, crowd, &party, NULL, 0);
}

// The whole queue gives up once the exit has been full for too long.
static void wait_for_room(struct journeys *journeys, int index, float waited, bool busy) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    if (waited <= view->settings->patience * (busy ? PATIENCE_WITH_TRAFFIC : 1.0f))
        return;
    destinations_abandon(journeys->destinations, unit->destination, order_of(view, unit)->number);
    assignment_end(journeys, index, THRONG_END_BLOCKED);
}

static void report(struct journeys *journeys, const struct crossing *crossing, throng_event_kind kind) {
    throng_event event = event_about(&journeys->view, crossing->unit, kind);
    event.link = crossing->link;
    event.checkpoint = crossing->backwards;
    events_add(journeys->events, event);
}

static bool depart(struct journeys *journeys, int index, const struct passage *passage, float seconds) {
    struct crossing crossing = {index, 1 + (int)(seconds * (float)journeys->view.clock.rate + 0.5f),
                                passage->to, passage->link, passage->backwards};
    if (!crossings_add(journeys->crossings, journeys->memory, crossing))
        return false;
    report(journeys, &crossing, THRONG_EVENT_SET_OFF);
    phase_cross(journeys, index);
    return true;
}

bool link_set_off(struct journeys *journeys, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    const struct passage *passage = &onward_of(view->destinations, unit->destination)->hops[0].passage;
    const throng_link_def *link = terrain_find_link(view->terrain, passage->link);
    atomic_uint *progress = &stamps_to_edit(journeys->destinations)[unit->destination].progress_tick;
    float waited = seconds_since(view->clock, atomic_load(progress));
    struct exit_survey survey =
        survey_exit(view, passage->to, link->reach + EXIT_RADII * type_of(view, unit)->radius);
    if (survey.cover > CROWDED_EXIT * square(survey.reach) && waited < LONGEST_LINK_WAIT)
        return true;
    int incoming = 0;
    throng_result room = find_room(journeys, index, passage->to, &incoming);
    if (room == THRONG_OK || incoming > 0) // however long a crossing takes, it is progress
        stamp(progress, clock_now(view->clock));
    else if (room == THRONG_NO_ROOM)
        wait_for_room(journeys, index, waited, survey.busy);
    return room == THRONG_OK ? depart(journeys, index, passage, link->seconds) : room == THRONG_NO_ROOM;
}

static bool is_free(const void *terrain, int x, int y) {
    return !terrain_blocked(terrain, x, y);
}

static bool land(struct journeys *journeys, struct crossing crossing) {
    const struct crowd *crowd = journeys->crowd;
    int row = row_of(crowd, crossing.unit);
    if (!crowd_reserve(journeys->crowd, 1, 0) || !events_reserve(journeys->events, journeys->memory, 1))
        return false;
    bool flying = body_is(crowd, row, BODY_FLYING);
    struct place place = {crossing.exit.point, crossing.exit.level};
    if (flying || terrain_marks_at(crowd->terrain, place.level, place.point) == 0)
        place.level = flying ? 0 : terrain_level_below(crowd->terrain, place);
    const struct terrain *terrain =
        terrain_for(crowd->terrain, on_level(body_footing(crowd, row), place.level));
    struct eviction eviction = {row, terrain, place.point, is_free, terrain, NO_REGION, .apart = true};
    if (!flying)
        eviction.region = region_at(terrain, size_class_of(body_radius(crowd, row)), place.point);
    if (!flying && !placing_evict(journeys->layout, crowd, &eviction, &place.point) &&
        journeys->layout->failed)
        return false;
    phase_show(journeys, crossing.unit, place_on_floor(terrain, place));
    levels_settle(journeys->crowd, row_of(crowd, crossing.unit));
    report(journeys, &crossing, THRONG_EVENT_LANDED);
    return true;
}

bool links_land(struct journeys *journeys) {
    crossings_count_down(journeys->crossings);
    for (int i = 0; i < crossings_count(journeys->crossings);)
        if (crossing_at(journeys->crossings, i).ticks_left > 0)
            i++;
        else if (!land(journeys, crossing_at(journeys->crossings, i)))
            return false;
    return true;
}
