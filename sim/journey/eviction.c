#include "journey/eviction.h"

#include "crowd/heaps.h"
#include "crowd/levels.h"
#include "journey/phases.h"
#include "journey/rehousing.h"
#include "terrain/sight.h"

static bool has_lost_floor(const struct crowd *crowd, int row) {
    return !terrain_has_floor(crowd->terrain, body_level(crowd, row), body_position(crowd, row));
}

static bool is_buried(const struct crowd *crowd, int row) {
    return !body_is(crowd, row, BODY_FLYING | BODY_GONE) && !body_is_hidden(crowd, row) &&
           (has_lost_floor(crowd, row) ||
            !terrain_disc_fits(body_terrain(crowd, row), body_position(crowd, row), body_radius(crowd, row)));
}

struct roll {
    struct layout *layout;
    struct crowd *crowd;
    struct evictees evictees;
};

static void begin_roll(struct roll *roll) {
    roll->evictees.count = 0;
    roll->layout->failed = false;
}

static void add_to_roll(struct roll *roll, int row) {
    struct layout *layout = roll->layout;
    const struct crowd *crowd = roll->crowd;
    layout->failed |=
        roll->evictees.count == 0 && !marks_wipe(&layout->leaving, layout->memory, crowd->count);
    if (layout->failed || mark_at(&layout->leaving, row))
        return;
    marks_set(&layout->leaving, row, 1);
    struct evictee evictee = {
        body_unit(crowd, row), {body_position(crowd, row), body_level(crowd, row)}, .state = EVICTEE_WAITING};
    layout->failed = !array_push(layout->memory, &roll->evictees, evictee);
}

static bool add_if_buried(void *context, int row) {
    struct roll *roll = context;
    levels_settle(roll->crowd, row);
    if (is_buried(roll->crowd, row))
        add_to_roll(roll, row);
    return !roll->layout->failed;
}

// It settles all whom it looks at on their levels. False when out of memory, like those that follow.
static bool list_buried(struct roll *roll, const struct edit_log *log) {
    begin_roll(roll);
    for (const struct edit *edit = log->edits.items; edit < array_end(&log->edits); edit++)
        if (edit->first_cell >= 0)
            crowd_visit_sorted(roll->crowd, area_of_rect(edit->rect), ALL_LEVELS, add_if_buried, roll);
    for (int row = roll->crowd->sorted_count; row < roll->crowd->count; row++)
        add_if_buried(roll, row);
    return !roll->layout->failed;
}

static bool list_heaped(struct roll *roll) {
    const struct heap *heaped = &roll->layout->spot_order;
    begin_roll(roll);
    if (!heaps_find(roll->layout, roll->crowd))
        return false;
    for (int i = 0; i < heaped->count; i++)
        add_to_roll(roll, (int)heap_item(heaped->items[i]));
    return !roll->layout->failed;
}

static void evict(struct journeys *journeys, int index, struct place place) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    bool fell = place.level < body_level(view->crowd, row_of(view->crowd, index));
    crowd_teleport(journeys->crowd, index, place.point, place_on_floor(view->terrain, place).level);
    levels_settle(journeys->crowd, row_of(view->crowd, index));
    events_add(journeys->events, event_about(view, index, fell ? THRONG_EVENT_FELL : THRONG_EVENT_EVICTED));
    note_if_holding(journeys->overlay, view->crowd, index);
    if (unit->order == NONE)
        phase_give_up_place(journeys, index);
    if (unit->path != NONE)
        paths_renew(journeys->paths, unit->path);
    course_leave_leg(course_to_edit(journeys->courses, index), LEG_STRAIGHT);
    prompt_unit(journeys->crowd, index);
}

static bool evict_all(struct journeys *journeys, const struct evictees *evictees) {
    int new_rows = 0;
    for (const struct evictee *evictee = evictees->items; evictee < array_end(evictees); evictee++)
        new_rows += row_of(journeys->crowd, evictee->unit) < journeys->crowd->sorted_count;
    if (!crowd_reserve(journeys->crowd, new_rows, 0) ||
        !events_reserve(journeys->events, journeys->memory, evictees->count))
        return false;
    for (const struct evictee *evictee = evictees->items; evictee < array_end(evictees); evictee++)
        if (evictee->state == EVICTEE_MOVING)
            evict(journeys, evictee->unit, evictee->place);
    return true;
}

static bool clear_walls(struct journeys *journeys, struct roll *roll, const struct edit_log *log) {
    return list_buried(roll, log) && (roll->evictees.count == 0 ||
                                      (rehouse_buried(roll->layout, &journeys->view, log, &roll->evictees) &&
                                       evict_all(journeys, &roll->evictees)));
}

static bool clear_heaps(struct journeys *journeys, struct roll *roll) {
    return list_heaped(roll) &&
           (roll->evictees.count == 0 || (rehouse_heaped(roll->layout, &journeys->view, &roll->evictees) &&
                                          evict_all(journeys, &roll->evictees)));
}

bool evict_buried(struct journeys *journeys, const struct edit_log *log) {
    struct roll roll = {journeys->layout, .crowd = journeys->crowd};
    bool well = clear_walls(journeys, &roll, log) && clear_heaps(journeys, &roll);
    array_free(journeys->memory, &roll.evictees);
    return well;
}
