#include "journey/replanning.h"

#include "guide/tuning.h"
#include "journey/arrival.h"
#include "journey/goals.h"
#include "journey/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

static void review_paths(struct paths *paths, const struct crowd *crowd, const struct edit *edit,
                         const struct ground_change *change) {
    for (int i = 0; i < paths_limit(paths); i++) {
        const struct path *path = path_at(paths, i);
        paths_interrupt(paths, i);
        if (path->owner == NONE || path->waiting || body_is(crowd, row_of(crowd, path->owner), BODY_FLYING) ||
            !change_concerns(change, body_footing(crowd, row_of(crowd, path->owner))))
            continue;
        int row = row_of(crowd, path->owner);
        throng_vec2 position = body_position(crowd, row);
        throng_area area = area_grow(area_of_rect(edit->rect), body_radius(crowd, row));
        if ((edit->closed && path_crosses(paths, i, position, area)) ||
            (edit->opened && path_could_gain(paths, i, position, area)))
            paths_renew(paths, i);
    }
}

// Those who rest short of a goal must not draw later comers there once the way is open.
static bool could_get_nearer(const struct terrain *terrain, const struct destination *destination) {
    float shortfall = vec_distance(destination->asked, destination->point);
    if (shortfall <= LEAST_IMPROVEMENT || destination->travellers == 0)
        return shortfall > LEAST_IMPROVEMENT;
    int region = region_at(terrain, size_class_of(destination->radius), destination->point);
    throng_vec2 nearest =
        goal_access(terrain, destination->radius, region, destination->asked, destination->point);
    return vec_distance(destination->asked, nearest) < shortfall - LEAST_IMPROVEMENT;
}

static void review_destination(struct journeys *journeys, int index, const struct edit_log *log) {
    const struct destination *destination = destination_at(journeys->destinations, index);
    const struct terrain *terrain = terrain_of(&journeys->view, destination);
    bool opened = false, touched = false;
    for (const struct edit *edit = log->edits.items; edit < array_end(&log->edits); edit++) {
        float distance =
            vec_distance(destination->point, nearest_in_area(destination->point, area_of_rect(edit->rect)));
        opened |= edit->opened;
        touched |= edit->closed && distance < destination->slots.extent + close_by(destination->radius);
    }
    if (touched)
        arrival_check_slots(journeys, index);
    if ((touched && !terrain_disc_fits(terrain, destination->point, destination->radius)) ||
        (opened && could_get_nearer(terrain, destination)))
        destinations_dissolve(journeys->destinations, index);
}

static void review_passage(struct journeys *journeys, int index) {
    const struct destination *destination = destination_at(journeys->destinations, index);
    struct walker walker = {journeys->view.terrain, destination->key.footing, destination->radius};
    if (!passage_is_open(&walker, &onward_of(journeys->destinations, index)->hops[0].passage))
        destinations_dissolve(journeys->destinations, index);
}

void replan_after_edits(struct journeys *journeys, const struct edit_log *log) {
    if (log->edits.count == 0)
        return;
    destinations_note_edit(journeys->destinations, clock_now(journeys->view.clock));
    overlay_expire_blinkers(journeys->overlay, journeys->view.clock);
    for (int i = 0; i < log->edits.count; i++) {
        struct edit edit = log->edits.items[i];
        struct ground_change change = change_of_edit(log, &edit);
        if (edit.opened || edit.closed)
            flow_derived_ground_changed(journeys->flow, &change);
        edit.opened &=
            !overlay_note_edit(journeys->overlay, journeys->view.terrain, &edit, journeys->view.clock);
        review_paths(journeys->paths, journeys->crowd, &edit, &change);
    }
    for (int i = 0; i < destinations_limit(journeys->destinations); i++) {
        const struct destination *destination = destination_at(journeys->destinations, i);
        if (destination->members == 0 || destination->key.flying || destination->dissolved)
            continue;
        if (destination->key.crosses)
            review_passage(journeys, i);
        else
            review_destination(journeys, i, log);
    }
    orders_forget_measures(journeys->orders);
}
