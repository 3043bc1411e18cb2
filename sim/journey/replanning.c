#include "journey/replanning.h"

#include "guide/tuning.h"
#include "journey/arrival.h"
#include "journey/goals.h"
#include "journey/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

// One who follows a path.
struct follower {
    const struct edit_log *log;
    const struct paths *paths;
    int path;
    throng_vec2 position;
    float radius;
    struct footing footing;
};

static bool bears_on_path(const void *context, const struct edit *edit) {
    const struct follower *follower = context;
    struct ground_change change = change_of_edit(follower->log, edit);
    throng_area area = area_grow(area_of_rect(edit->rect), follower->radius);
    return change_concerns(&change, follower->footing) &&
           ((edit->closed && path_crosses(follower->paths, follower->path, follower->position, area)) ||
            (edit->opened && path_could_gain(follower->paths, follower->path, follower->position, area)));
}

static void review_paths(struct paths *paths, const struct crowd *crowd, const struct edit_log *log) {
    for (int i = 0; i < paths_limit(paths); i++) {
        const struct path *path = path_at(paths, i);
        paths_interrupt(paths, i);
        if (path->owner == NONE || path->waiting)
            continue;
        int row = row_of(crowd, path->owner);
        struct follower follower = {
            log, paths, i, body_position(crowd, row), body_radius(crowd, row), body_footing(crowd, row)};
        if (!body_is(crowd, row, BODY_FLYING) && edit_log_any(log, bears_on_path, &follower))
            paths_renew(paths, i);
    }
}

// Those who rest short of a goal must not draw later comers there once the way is open.
static bool could_get_nearer(struct region_index *index, const struct terrain *terrain,
                             const struct destination *destination) {
    float shortfall = vec_distance(destination->asked, destination->point);
    if (shortfall <= LEAST_IMPROVEMENT || destination->travellers == 0)
        return shortfall > LEAST_IMPROVEMENT;
    int region = region_at(terrain, size_class_of(destination->radius), destination->point);
    // From afar a region's nearest place is hardly nearer than its nearest node, which is quicker to rule
    // out.
    if (shortfall > CHUNK_SIDE &&
        !region_index_has_node_within(index, terrain, destination->radius, region, destination->asked,
                                      shortfall - 0.5f * LEAST_IMPROVEMENT))
        return false;
    throng_vec2 nearest =
        goal_access(index, terrain, destination->radius, region, destination->asked, destination->point);
    return vec_distance(destination->asked, nearest) < shortfall - LEAST_IMPROVEMENT;
}

static bool closes_in_on(const void *context, const struct edit *edit) {
    const struct destination *destination = context;
    float distance =
        vec_distance(destination->point, nearest_in_area(destination->point, area_of_rect(edit->rect)));
    return edit->closed && distance < destination->slots.extent + close_by(destination->radius);
}

static void review_destination(struct journeys *journeys, int index, const struct edit_log *log,
                               bool opened) {
    const struct destination *destination = destination_at(journeys->destinations, index);
    const struct terrain *terrain = terrain_of(&journeys->view, destination);
    bool touched = edit_log_any(log, closes_in_on, destination);
    if (touched)
        arrival_check_slots(journeys, index);
    if ((touched && !terrain_disc_fits(terrain, destination->point, destination->radius)) ||
        (opened && could_get_nearer(journeys->region_index, terrain, destination)))
        destinations_dissolve(journeys->destinations, index);
}

static void review_passage(struct journeys *journeys, int index) {
    const struct destination *destination = destination_at(journeys->destinations, index);
    struct walker walker = {journeys->view.terrain, destination->key.footing, destination->radius};
    if (!passage_is_open(&walker, &onward_of(journeys->destinations, index)->hops[0].passage))
        destinations_dissolve(journeys->destinations, index);
}

// Tells the fields and the overlay. Gives whether any opened the ground.
static bool pass_on_edits(struct journeys *journeys, struct edit_log *log) {
    bool opened = false;
    overlay_expire_blinkers(journeys->overlay, journeys->view.clock);
    for (int i = 0; i < log->edits.count; i++) {
        const struct edit *edit = &log->edits.items[i];
        struct ground_change change = change_of_edit(log, edit);
        opened |= edit->opened;
        if (edit->opened || edit->closed)
            flow_derived_ground_changed(journeys->flow, &change);
        if (overlay_note_edit(journeys->overlay, journeys->view.terrain, edit, journeys->view.clock))
            edit_log_ignore_opening(log, i);
    }
    return opened;
}

void replan_after_edits(struct journeys *journeys, struct edit_log *log) {
    if (log->edits.count == 0)
        return;
    destinations_note_edit(journeys->destinations, clock_now(journeys->view.clock));
    bool opened = pass_on_edits(journeys, log);
    edit_log_index(log);
    review_paths(journeys->paths, journeys->crowd, log);
    for (int i = 0; i < destinations_limit(journeys->destinations); i++) {
        const struct destination *destination = destination_at(journeys->destinations, i);
        if (destination->members == 0 || destination->key.flying || destination->dissolved)
            continue;
        if (destination->key.crosses)
            review_passage(journeys, i);
        else
            review_destination(journeys, i, log, opened);
    }
    orders_forget_measures(journeys->orders);
}
