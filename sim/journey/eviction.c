#include "journey/eviction.h"

#include "crowd/levels.h"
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

static bool has_lost_floor(const struct crowd *crowd, int row) {
    return !terrain_has_floor(crowd->terrain, body_level(crowd, row), body_position(crowd, row));
}

static bool is_buried(const struct crowd *crowd, int row) {
    return !body_is(crowd, row, BODY_FLYING | BODY_GONE) && !body_is_hidden(crowd, row) &&
           (has_lost_floor(crowd, row) ||
            !terrain_disc_fits(body_terrain(crowd, row), body_position(crowd, row), body_radius(crowd, row)));
}

// One who is wholly under a building should not come out in a pocket from which its goal is cut off.
static int wanted_region(const struct view *view, const struct unit *unit, const struct terrain *terrain,
                         throng_vec2 position) {
    if (!unit_is_under_way(unit) || terrain_of(view, destination_of(view, unit)) != terrain ||
        !terrain_blocked(terrain, (int)position.x, (int)position.y))
        return NO_REGION;
    const struct destination *destination = destination_of(view, unit);
    return region_at(terrain, size_class_of(destination->radius), destination->point);
}

// One who falls comes down through any walls. With no room on its level, it tries the one below.
static bool find_place(struct journeys *journeys, const struct edit_log *log, int index,
                       struct place *place) {
    const struct view *view = &journeys->view;
    int row = row_of(view->crowd, index), level = body_level(view->crowd, row);
    throng_vec2 position = body_position(view->crowd, row);
    journeys->layout->failed = false;
    for (*place = (struct place){position, level}; place->level >= 0 && !journeys->layout->failed;
         place->level--) {
        place->level = terrain_level_below(view->terrain, (struct place){position, place->level});
        const struct terrain *terrain =
            terrain_for(view->terrain, on_level(body_footing(view->crowd, row), place->level));
        bool falls = place->level < level;
        struct eviction eviction = {
            row,
            terrain,
            position,
            falls ? NULL : was_open,
            &(struct old_ground){terrain, log},
            falls ? NO_REGION : wanted_region(view, unit_at(view->units, index), terrain, position),
            falls};
        if (placing_evict(journeys->layout, view->crowd, &eviction, &place->point))
            return true;
    }
    *place = (struct place){position, 0};
    return level > 0 && !journeys->layout->failed;
}

static bool evict(struct journeys *journeys, const struct edit_log *log, int index) {
    const struct view *view = &journeys->view;
    const struct unit *unit = unit_at(view->units, index);
    if (!crowd_reserve(journeys->crowd, 1, 0, 0) || !events_reserve(journeys->events, journeys->memory, 1))
        return false;
    struct place place;
    if (!find_place(journeys, log, index, &place))
        return !journeys->layout->failed;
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
    return true;
}

struct burials {
    struct layout *layout;
    struct crowd *crowd;
};

static void note_if_buried(struct burials *burials, int row) {
    struct layout *layout = burials->layout;
    levels_settle(burials->crowd, row);
    layout->failed |= is_buried(burials->crowd, row) &&
                      !array_push(layout->memory, &layout->buried, body_unit(burials->crowd, row));
}

static bool visit_sorted(void *context, int row) {
    struct burials *burials = context;
    if (row < burials->crowd->sorted_count)
        note_if_buried(burials, row);
    return !burials->layout->failed;
}

// Leaves them in the layout's `buried`, and settles all whom it looks at on their levels. False when out of
// memory.
static bool list_buried(struct layout *layout, struct crowd *crowd, const struct edit_log *log) {
    struct burials burials = {layout, crowd};
    layout->failed = false;
    layout->buried.count = 0;
    for (const struct edit *edit = log->edits.items; edit < array_end(&log->edits); edit++)
        if (edit->first_cell >= 0)
            crowd_visit(crowd, area_of_rect(edit->rect), ALL_LEVELS, visit_sorted, &burials);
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
