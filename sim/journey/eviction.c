#include "journey/eviction.h"

#include "crowd/placing.h"
#include "journey/assignments.h"
#include "journey/phases.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

struct old_ground {
    const struct terrain *terrain;
    const struct edit_log *log;
};

static bool was_open(const void *context, int x, int y) {
    const struct old_ground *old = context;
    return !terrain_blocked(old->terrain, x, y) || edit_log_was_open(old->log, x, y);
}

static bool is_buried(const struct crowd *crowd, int row) {
    return !body_is(crowd, row, BODY_FLYING | BODY_GONE) && !body_is_hidden(crowd, row) &&
           !terrain_disc_fits(crowd->terrain, body_position(crowd, row), body_radius(crowd, row));
}

// One who is wholly under a building should not come out in a pocket from which its goal is cut off.
static int wanted_region(const struct view *view, const struct unit *unit, throng_vec2 position) {
    if (!unit_is_under_way(unit) || !terrain_blocked(view->terrain, (int)position.x, (int)position.y))
        return NO_REGION;
    const struct destination *destination = destination_of(view, unit);
    return region_at(view->terrain, size_class_of(destination->radius), destination->point);
}

static bool evict(struct journeys *journeys, const struct edit_log *log, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    if (!crowd_reserve(journeys->crowd, 1, 0, 0) || !events_reserve(journeys->events, journeys->memory, 1))
        return false;
    throng_vec2 place;
    struct eviction eviction = {row_of(view->crowd, index), was_open,
                                &(struct old_ground){view->terrain, log},
                                wanted_region(view, unit, position_of(view->crowd, index))};
    if (!placing_evict(journeys->layout, view->crowd, &eviction, &place))
        return !journeys->layout->failed;
    crowd_teleport(journeys->crowd, index, place);
    events_add(journeys->events, event_about(view, index, THRONG_EVENT_EVICTED));
    note_if_holding(journeys->overlay, view->crowd, index);
    if (unit->order == NONE)
        phase_give_up_place(journeys, index);
    if (unit->path != NONE)
        paths_renew(journeys->paths, unit->path);
    course_leave_leg(course_to_edit(journeys->courses, index), LEG_STRAIGHT);
    prompt_unit(journeys->crowd, index);
    return true;
}

struct burials {
    struct layout *layout;
    const struct crowd *crowd;
};

static void note_if_buried(struct burials *burials, int row) {
    struct layout *layout = burials->layout;
    layout->failed |= is_buried(burials->crowd, row) &&
                      !array_push(layout->memory, &layout->buried, body_unit(burials->crowd, row));
}

static bool visit_sorted(void *context, int row) {
    struct burials *burials = context;
    if (row < burials->crowd->sorted_count)
        note_if_buried(burials, row);
    return !burials->layout->failed;
}

// Leaves them in the layout's `buried`. False when out of memory.
static bool list_buried(struct layout *layout, const struct crowd *crowd, const struct edit_log *log) {
    struct burials burials = {layout, crowd};
    layout->failed = false;
    layout->buried.count = 0;
    for (const struct edit *edit = log->edits.items; edit < array_end(&log->edits); edit++)
        if (edit->first_cell >= 0)
            crowd_visit(crowd, area_of_rect(edit->rect), false, visit_sorted, &burials);
    for (int row = crowd->sorted_count; row < crowd->count; row++)
        note_if_buried(&burials, row);
    return !layout->failed;
}

bool evict_buried(struct journeys *journeys, const struct edit_log *log) {
    const struct int_list *buried = &journeys->layout->buried;
    bool well = list_buried(journeys->layout, journeys->crowd, log);
    for (int i = 0; well && i < buried->count; i++)
        well = !is_buried(journeys->crowd, row_of(journeys->crowd, buried->items[i])) ||
               evict(journeys, log, buried->items[i]);
    return well;
}
