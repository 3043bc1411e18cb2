#include "combat/ranks.h"

#include "combat/tuning.h"

bool is_held_up(const struct crowd *crowd, int row, float share) {
    return vec_distance_squared(body_position(crowd, row), body_previous(crowd, row)) <=
           square(share * body_pace(crowd, row));
}

struct ranks {
    const struct view *view;
    const struct target *target;
    const struct unit *unit;
    int row;
    throng_vec2 position, forwards;
    float radius;
    bool followed, melee_ahead;
    float least_gap;     // to a friend who is rooted beside it
    throng_vec2 to_rank; // the way to that friend, square to its line of fire
};

static bool is_friend(const struct ranks *ranks, int row) {
    const struct crowd *crowd = ranks->view->crowd;
    return row != ranks->row && body_side(crowd, row) == body_side(crowd, ranks->row) &&
           body_is_solid(crowd, row);
}

static bool is_coming_up(const struct ranks *ranks, const struct unit *other) {
    return other->phase == PHASE_ENGAGING || (unit_is_under_way(other) && other->order == ranks->unit->order);
}

static bool check_file(void *context, int row) {
    struct ranks *ranks = context;
    const struct view *view = ranks->view;
    throng_vec2 offset = vec_sub(body_position(view->crowd, row), ranks->position);
    float squared = vec_dot(offset, offset), ahead = vec_dot(offset, ranks->forwards);
    float radii = ranks->radius + body_radius(view->crowd, row);
    bool in_file = square(ahead) > square(IN_FILE_COSINE) * squared;
    bool in_front = (ahead > 0.0f) & (squared <= square(radii + MELEE_LANE)) &
                    (int)body_is(view->crowd, row, BODY_HOLDING);
    bool behind = (ahead <= 0.0f) & (squared <= square(radii + BEHIND_GAP)) & !ranks->followed;
    if (!(in_file & (in_front | behind)) || !is_friend(ranks, row))
        return true;
    const struct unit *other = unit_at(view->units, body_unit(view->crowd, row));
    bool shoots = reach_for(view, other, ranks->target).most >= SHOOTING_RANGE;
    if (ahead > 0.0f)
        ranks->melee_ahead = !shoots && other->phase == PHASE_FIGHTING;
    else
        ranks->followed |= shoots && is_coming_up(ranks, other);
    return !ranks->melee_ahead;
}

// A shooter who is walking freely goes on while a friend is at its back, so that a block stops when its last
// rank is in range. It leaves a lane behind those who fight hand to hand.
static bool advances(struct ranks *ranks, struct reach reach) {
    const struct crowd *crowd = ranks->view->crowd;
    float deepest =
        max_float(reach.most - DEEPEST_ADVANCE, reach.least + RANGE_LEFT_FREE * (reach.most - reach.least));
    if (is_held_up(crowd, ranks->row, HALTED_SHARE) ||
        target_gap(ranks->target, ranks->position, ranks->radius) <= deepest)
        return false;
    crowd_visit(crowd, area_round(ranks->position, ranks->radius + MELEE_LANE),
                body_levels(crowd, ranks->row), check_file, ranks);
    return ranks->followed && !ranks->melee_ahead;
}

static bool check_rank(void *context, int row) {
    struct ranks *ranks = context;
    const struct crowd *crowd = ranks->view->crowd;
    throng_vec2 offset = vec_sub(body_position(crowd, row), ranks->position);
    float distance = vec_length(offset), gap = distance - ranks->radius - body_radius(crowd, row);
    float aside = vec_cross(ranks->forwards, offset);
    if (gap > max_float(CLOSING_RADII * ranks->radius, BEHIND_GAP) || !is_friend(ranks, row))
        return true;
    if (!body_is(crowd, row, BODY_HOLDING)) {
        ranks->followed =
            ranks->followed || is_coming_up(ranks, unit_at(ranks->view->units, body_unit(crowd, row)));
    } else if (gap < ranks->least_gap && fabsf(aside) > IN_FILE_COSINE * distance) {
        ranks->least_gap = gap;
        ranks->to_rank = vec_scale(vec_right(ranks->forwards), aside < 0.0f ? -1.0f : 1.0f);
    }
    return true;
}

// Hand to hand, it steps up to its neighbour, since gaps left at random waste a fifth of the ground in range.
static bool closes_ranks(struct ranks *ranks, struct engagement *engagement) {
    const struct crowd *crowd = ranks->view->crowd;
    if (target_moves(ranks->target) || body_is(crowd, ranks->row, BODY_HANDLED) ||
        body_stood_still(crowd, ranks->row) ||
        engagement->sidesteps >= min_int((int)(SIDESTEP_SECONDS * (float)ranks->view->clock.rate), UINT8_MAX))
        return false;
    float widest = CLOSING_RADII * ranks->radius;
    ranks->least_gap = widest;
    crowd_visit(crowd, area_round(ranks->position, widest + ranks->radius), body_levels(crowd, ranks->row),
                check_rank, ranks);
    if (!ranks->followed || ranks->least_gap == widest || ranks->least_gap < SNUG_RADII * ranks->radius)
        return false;
    engagement->sidesteps++;
    engagement->bends[0] = vec_add_scaled(ranks->position, ranks->to_rank, ranks->least_gap + ranks->radius);
    engagement->bends[0] =
        vec_add_scaled(engagement->bends[0], ranks->forwards, SIDESTEP_LEAN * ranks->radius);
    return true;
}

struct queue_search {
    const struct view *view;
    int row, ahead;
};

static bool check_queue(void *context, int row) {
    struct queue_search *search = context;
    const struct crowd *crowd = search->view->crowd;
    enum phase phase = unit_at(search->view->units, body_unit(crowd, row))->phase;
    if (phase == PHASE_WAITING && body_side(crowd, row) == body_side(crowd, search->row))
        search->ahead = row;
    return search->ahead == NOBODY;
}

void join_queue(const struct view *view, int row, struct engagement *engagement) {
    const struct crowd *crowd = view->crowd;
    struct queue_search search = {view, row, NOBODY};
    if (body_is(crowd, row, BODY_STALLED))
        crowd_visit(crowd, area_round(body_position(crowd, row), body_radius(crowd, row) + BEHIND_GAP),
                    body_levels(crowd, row), check_queue, &search);
    if (search.ahead == NOBODY)
        return;
    engagement->access = ACCESS_CROWDED;
    engagement->distance = engagement_at(view->engagements, body_unit(crowd, search.ahead))->distance;
}

bool makes_room(const struct view *view, int row, const struct target *target,
                struct engagement *engagement) {
    const struct unit *unit = unit_at(view->units, body_unit(view->crowd, row));
    if (unit->phase != PHASE_ENGAGING || !body_is_solid(view->crowd, row))
        return false;
    throng_vec2 position = body_position(view->crowd, row);
    struct ranks ranks = {view,
                          target,
                          unit,
                          row,
                          position,
                          vec_unit_or(vec_sub(target_nearest(target, position), position), vec(1.0f, 0.0f)),
                          .radius = body_radius(view->crowd, row)};
    struct reach reach = reach_for(view, unit, target);
    bool shoots = reach.most >= SHOOTING_RANGE;
    engagement->bend_count = !shoots;
    return shoots ? advances(&ranks, reach) : closes_ranks(&ranks, engagement);
}
