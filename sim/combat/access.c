#include "combat/access.h"

#include "combat/front_search.h"
#include "combat/ranks.h"
#include "combat/tuning.h"
#include "journey/phases.h"

// With a free place to go to, any change at the front is worth another try. With none, only the enemy's
// falling back. While nothing changes the least distance only falls, so no unit tries for ever.
static void note_progress(struct engagement *engagement, enum access access, float distance, uint32_t digest,
                          uint32_t now) {
    bool afresh = digest != engagement->front_digest &&
                  (access != ACCESS_CROWDED || engagement->access != ACCESS_CROWDED ||
                   distance > engagement->least_distance + FRONT_RECEDED);
    if (afresh || distance < engagement->least_distance - FRONT_PROGRESS) {
        engagement->least_distance = distance;
        engagement->progress_tick = now;
    }
    if (afresh)
        engagement->wedgings = 0;
    engagement->access = (uint8_t)access;
    engagement->distance = distance;
    engagement->front_digest = digest;
}

// Gives whether a goal can be reached.
static bool take_route(const struct access_job *job, int index, enum access access, uint32_t digest) {
    const struct view *view = job->view;
    struct engagement *engagement = engagement_to_edit(job->engagements, index);
    int row = row_of(view->crowd, index);
    float covered = body_stride(view->crowd, row) * (float)period_of(view->clock, FRONT_SECONDS);
    struct front_route route;
    if (!front_trace(job->front, body_position(view->crowd, row),
                     max_int(CELLS_TO_BEND, (int)min_float(covered, WIDEST_FRONT)), &route))
        return false;
    for (int i = 0; i < ENGAGEMENT_BENDS; i++)
        engagement->bends[i] = route.bends[i];
    engagement->bend_count = (uint8_t)route.bend_count;
    note_progress(engagement, access, route.distance, digest, clock_now(view->clock));
    return true;
}

// A route that is as good as straight is left for the target itself, which may be moving. Gives false if it
// takes a second look, at the walls alone, to tell whether units or walls keep it out.
static bool read_front(const struct access_job *job, struct seeker seeker) {
    struct engagement *engagement = engagement_to_edit(job->engagements, seeker.unit);
    bool routed = take_route(job, seeker.unit, ACCESS_ROUND, job->front->digest);
    if (!seeker.clear_run)
        return routed;
    throng_vec2 position = position_of(job->view->crowd, seeker.unit), near = seeker.near;
    float distance = vec_distance(position, near);
    if (!routed) {
        engagement->bend_count = 0;
        note_progress(engagement, ACCESS_CROWDED, distance, job->front->digest, clock_now(job->view->clock));
    } else if (distance < FURTHEST_GOAL && engagement->distance < STRAIGHT_ENOUGH * distance + 0.5f &&
               terrain_has_point(job->view->terrain, near) &&
               bitmap_is_clear(&job->front->blocked, position, near)) {
        engagement->bend_count = 0;
        engagement->access = ACCESS_DIRECT;
    }
    return true;
}

// For the first so many of the job's list.
static void solve_for(const struct access_job *job, int count, bool walls_only) {
    for (int i = 0; i < count; i++)
        job->points[i] = position_of(job->view->crowd, seeker_at(job->seekers, job->list[i]).unit);
    front_survey(job->front, job->view, job->grid, walls_only);
    front_solve(job->front, job->points, count);
}

void access_find(const struct access_job *job) {
    int count = 0, undecided = 0;
    for (int i = job->group->first; i != NONE; i = seeker_at(job->seekers, i).next)
        job->list[count++] = i;
    solve_for(job, count, false);
    for (int i = 0; i < count; i++)
        if (!read_front(job, seeker_at(job->seekers, job->list[i])))
            job->list[undecided++] = job->list[i];
    uint32_t digest = job->front->digest;
    if (undecided > 0)
        solve_for(job, undecided, true);
    for (int i = 0; i < undecided; i++) {
        int index = seeker_at(job->seekers, job->list[i]).unit;
        if (!take_route(job, index, ACCESS_CROWDED, digest))
            engagement_to_edit(job->engagements, index)->access = ACCESS_WALLED;
    }
}

static bool presses_on_rooted(const struct view *view, int index) {
    int row = row_of(view->crowd, index), blocker = crowd_blocker_row(view->crowd, row);
    return course_at(view->courses, index)->stalls > 0 && is_held_up(view->crowd, row, HELD_UP_SHARE) &&
           blocker != NOBODY && body_is(view->crowd, blocker, BODY_HOLDING);
}

void access_act(struct journeys *journeys, int index) {
    struct engagement *engagement = engagement_to_edit(journeys->engagements, index);
    enum phase phase = unit_at(journeys->units, index)->phase;
    float patience = engagement->access == ACCESS_CROWDED ? CLOSING_UP_SECONDS : TRYING_SECONDS;
    bool presses = phase == PHASE_ENGAGING && engagement->access != ACCESS_CROWDED &&
                   presses_on_rooted(&journeys->view, index);
    engagement->wedgings = presses ? (uint8_t)(engagement->wedgings + 1) : 0;
    if (engagement->access == ACCESS_WALLED) {
        if (phase == PHASE_ENGAGING || phase == PHASE_WAITING)
            phase_resume(journeys, index);
    } else if (engagement->wedgings >= WEDGING_SOLVES) {
        engagement->wedged_by = 1 + body_blocker(journeys->crowd, row_of(journeys->crowd, index));
        phase_wait(journeys, index);
    } else if (seconds_since(journeys->view.clock, engagement->progress_tick) > patience) {
        if (phase != PHASE_WAITING)
            phase_wait(journeys, index);
    } else {
        phase_engage(journeys, index, engagement->target);
    }
}
