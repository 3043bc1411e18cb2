#include "combat/targeting.h"

#include "combat/ranks.h"
#include "combat/tuning.h"
#include "guide/tuning.h"
#include "terrain/sight.h"

// What a unit's order lets it do about targets.
enum stance {
    STANCE_IGNORE,
    STANCE_GUARD, // take one that is in range
    STANCE_HUNT,  // go for any in sight
    STANCE_CHASE, // go for its order's
};

struct looker {
    const struct view *view;
    const struct enemy_grid *grid;
    const struct unit *unit;
    const throng_unit_def *type;
    struct engagement *engagement;
    enum stance stance;
    int row;
    throng_vec2 position;
    float interest;        // cells of gap within which a target matters to it
    uint32_t front_period; // ticks
};

static enum stance stance_of(const struct view *view, const struct unit *unit) {
    const struct order *order = unit->order == NONE ? NULL : order_of(view, unit);
    if (unit_is_off_map(unit) || unit->phase == PHASE_DRIVEN)
        return STANCE_IGNORE;
    if (order && order_has_target(order))
        return order->kind == THRONG_ORDER_FOLLOW ? STANCE_IGNORE : STANCE_CHASE;
    if (type_of(view, unit)->range == 0.0f || (order && !order_lets_fight(order)))
        return STANCE_IGNORE;
    return order && order->kind != THRONG_ORDER_HOLD ? STANCE_HUNT : STANCE_GUARD;
}

static bool is_engaged(const struct unit *unit) {
    return unit->phase == PHASE_ENGAGING || unit->phase == PHASE_WAITING;
}

static float sight_of(const throng_unit_def *type) {
    return type->sight == 0.0f ? type->range + USUAL_SIGHT : max_float(type->sight, type->range);
}

// Whether walls let a unit walk straight to where it has a target in reach.
static bool has_clear_run(const struct view *view, int row, const struct target *target, struct reach reach) {
    throng_vec2 position = body_position(view->crowd, row);
    float radius = body_radius(view->crowd, row);
    throng_vec2 point = target_near_point(target, reach, position, radius);
    return (body_is(view->crowd, row, BODY_FLYING) ||
            terrain_sees(terrain_towards(view->crowd, row, target), position, point, CLEAR_SHARE * radius)) &&
           (!reach.needs_sight || target_in_reach(view->terrain, target, reach, point, radius));
}

static bool is_in_reach(const struct looker *looker, const struct target *target) {
    return target_in_reach(looker->view->terrain, target, reach_for(looker->view, looker->unit, target),
                           looker->position, looker->type->radius);
}

static float gap_to(const struct looker *looker, const struct target *target) {
    return target_gap(target, looker->position, looker->type->radius);
}

static bool find_hittable(const struct looker *looker, struct target_id id, struct target *target) {
    return is_target(id) && target_find(looker->view, id, target) && !target->hidden &&
           can_hit(looker->type, target->flying) &&
           !is_out_of_height(height_of(looker->view->crowd, looker->row), target->height,
                             looker->type->range);
}

static bool is_enemy(const struct looker *looker, const struct target *target) {
    const struct view *view = looker->view;
    if (target->row == NOBODY)
        return false;
    int team = unit_at(view->units, body_unit(view->crowd, target->row))->team;
    return enemies_of(view->teams, looker->unit->team) >> team & 1;
}

static bool takes_named(const struct looker *looker, struct target *target) {
    return find_hittable(looker, looker->engagement->named, target) && is_enemy(looker, target) &&
           (looker->stance == STANCE_HUNT ? gap_to(looker, target) <= looker->interest
                                          : is_in_reach(looker, target));
}

static bool keeps_target(const struct looker *looker, struct target *target) {
    return looker->unit->phase == PHASE_FIGHTING &&
           find_hittable(looker, looker->engagement->target, target) && is_enemy(looker, target) &&
           is_in_reach(looker, target);
}

static uint32_t period_of_front(const struct looker *looker, const struct look *look) {
    return looker->front_period << (!look->chosen_for_it && looker->type->range >= SHOOTING_RANGE);
}

// All who could share a front are due on one tick. So are their enemies of the same kind: a team that was
// always the first to react would win two fights in three.
static int ticks_until_front(const struct looker *looker, const struct look *look) {
    uint64_t kind = look->chosen_for_it ? look->target.index : (uint32_t)looker->type->range;
    return (int)((scramble(kind) - looker->view->clock.tick) & (period_of_front(looker, look) - 1));
}

// The next look is due before anyone could have come within `threshold`.
static int ticks_until(const struct looker *looker, float gap, float threshold, float other_stride) {
    float closing =
        (looker->unit->phase == PHASE_WAITING ? 0.0f : body_stride(looker->view->crowd, looker->row)) +
        other_stride;
    float most = (float)looker->front_period;
    return (int)(gap - threshold >= closing * most
                     ? most
                     : max_float((gap - threshold) / max_float(closing, 1e-6f), 1.0f));
}

static struct target_id target_in_row(const struct view *view, int row, struct target *target) {
    struct target_id id =
        target_id_of(units_id(view->units, body_unit(view->crowd, row)), (throng_building_id){0, 0});
    target_find(view, id, target);
    return id;
}

// The nearest enemy that is in reach, or failing that the nearest. `*gap` is that of the nearest, even if it
// is too far to matter.
static struct target_id pick_enemy(const struct looker *looker, struct target *target, float *gap) {
    bool has_one = is_engaged(looker->unit) && find_hittable(looker, looker->engagement->target, target);
    struct enemy_query query = {looker->position,
                                looker->type->radius,
                                enemies_of(looker->view->teams, looker->unit->team),
                                looker->type,
                                .gap = looker->interest + LOOK_BEYOND,
                                height_of(looker->view->crowd, looker->row)};
    if (has_one)
        query.gap = min_float(query.gap, max_float(gap_to(looker, target), 0.0f) + RANGE_TOLERANCE);
    int row = enemy_grid_nearest(looker->grid, &query);
    *gap = query.gap;
    if (row == NOBODY || *gap > looker->interest)
        return (struct target_id){0, 0};
    struct target_id id = target_in_row(looker->view, row, target);
    if (*gap > looker->type->range || is_in_reach(looker, target))
        return id;
    query.terrain = looker->view->terrain;
    query.gap = looker->type->range + RANGE_TOLERANCE;
    row = enemy_grid_nearest(looker->grid, &query);
    return row == NOBODY ? id : target_in_row(looker->view, row, target);
}

static enum verdict judge_in_reach(const struct looker *looker, const struct target *target,
                                   struct look *look) {
    if (makes_room(looker->view, looker->row, target, looker->engagement)) {
        bool sidesteps = looker->engagement->bend_count > 0;
        look->wait = sidesteps ? 1 : ticks_until(looker, ADVANCING_STEP, 0.0f, 0.0f);
        return sidesteps ? VERDICT_ENGAGE : VERDICT_NOTHING;
    }
    look->facing = vec_sub(target_nearest(target, looker->position), looker->position);
    if (!reach_for(looker->view, looker->unit, target).strikes)
        return VERDICT_ARRIVE;
    return looker->unit->phase == PHASE_FIGHTING && is_same_target(look->target, looker->engagement->target)
               ? VERDICT_NOTHING
               : VERDICT_FIGHT;
}

static enum verdict judge_out_of_reach(const struct looker *looker, const struct target *target,
                                       struct look *look) {
    const struct view *view = looker->view;
    const struct unit *unit = looker->unit;
    struct reach reach = reach_for(view, unit, target);
    int until_front = ticks_until_front(looker, look);
    if (until_front > 0)
        look->wait = min_int(look->wait, until_front);
    if (unit->phase == PHASE_FIGHTING ||
        (!is_engaged(unit) && has_clear_run(view, looker->row, target, reach)))
        return VERDICT_ENGAGE;
    if (unit->phase == PHASE_WAITING && !reach.strikes &&
        seconds_since(view->clock, looker->engagement->progress_tick) > MAKING_DO_SECONDS)
        return VERDICT_MAKE_DO;
    if (unit->phase == PHASE_WAITING && looker->engagement->wedged_by > 0) {
        int other = row_of(view->crowd, looker->engagement->wedged_by - 1);
        return other != NOBODY && body_is(view->crowd, other, BODY_HOLDING) &&
                       body_is_solid(view->crowd, other) && !target_moves(target)
                   ? VERDICT_NOTHING
                   : VERDICT_ENGAGE;
    }
    look->clear_run = until_front == 0 && has_clear_run(view, looker->row, target, reach);
    return until_front == 0 ? VERDICT_SEEK : VERDICT_NOTHING;
}

static void without_target(const struct looker *looker, struct look *look) {
    look->target = (struct target_id){0, 0};
    if (looker->unit->phase == PHASE_FIGHTING || is_engaged(looker->unit))
        look->verdict = VERDICT_DISENGAGE;
    else
        *looker->engagement = (struct engagement){.named = looker->engagement->named};
}

static void with_target(const struct looker *looker, const struct target *target, struct look *look) {
    bool in_reach = is_in_reach(looker, target);
    if (!in_reach && looker->stance == STANCE_GUARD) {
        without_target(looker, look);
        return;
    }
    look->verdict =
        in_reach ? judge_in_reach(looker, target, look) : judge_out_of_reach(looker, target, look);
    // One that fights keeps its target until the event of leaving it has been raised.
    if (looker->unit->phase != PHASE_FIGHTING)
        looker->engagement->target = look->target;
}

static void look_at_order(const struct looker *looker, struct look *look) {
    const struct order *order = order_of(looker->view, looker->unit);
    struct target target;
    if (!order_target_find(looker->view, order, &target)) {
        *look = (struct look){look->unit, VERDICT_TARGET_LOST, .wait = 1};
        return;
    }
    struct reach reach = reach_for(looker->view, looker->unit, &target);
    float gap = gap_to(looker, &target), most = reach.most;
    look->target = order_target(order);
    look->chosen_for_it = true;
    look->wait = ticks_until(looker, gap, most,
                             target.row == NOBODY ? 0.0f : body_stride(looker->view->crowd, target.row));
    // A way round walls may lead well away from the target.
    bool near = gap - most <= ENGAGING_DISTANCE + (is_engaged(looker->unit) ? WALLED_MARGIN : 0.0f) &&
                !target.hidden && !is_out_of_height(reach.from, target.height, most);
    if (near)
        with_target(looker, &target, look);
    else
        without_target(looker, look);
}

// One that is still a way off looks for a nearer enemy only when its front is solved. If that leads it round
// others, and far, the enemy hardly matters and every other time is enough.
static bool keeps_going(const struct looker *looker, const struct look *look, struct target *target,
                        float *gap) {
    const struct engagement *engagement = looker->engagement;
    bool led_round =
        engagement->bend_count > 0 && engagement->distance > FAR_ROUND &&
        (looker->view->clock.tick / period_of_front(looker, look) + (uint32_t)look->unit) % 2 == 0;
    return is_engaged(looker->unit) && (led_round || ticks_until_front(looker, look) > 0) &&
           find_hittable(looker, engagement->target, target) &&
           (*gap = gap_to(looker, target)) > looker->type->range + CONTACT_DISTANCE &&
           (!led_round || *gap <= looker->interest);
}

static void look_for_enemy(const struct looker *looker, struct look *look) {
    struct target target;
    float gap = 0.0f;
    look->chosen_for_it = takes_named(looker, &target);
    if (look->chosen_for_it)
        look->target = looker->engagement->named;
    else if (keeps_target(looker, &target) || keeps_going(looker, look, &target, &gap))
        look->target = looker->engagement->target;
    else
        look->target = pick_enemy(looker, &target, &gap);
    look->wait = ticks_until(looker, gap, looker->type->range,
                             is_engaged(looker->unit) && !look->chosen_for_it && is_target(look->target) &&
                                     !target_moves(&target)
                                 ? 0.0f
                                 : looker->grid->fastest_stride);
    if (is_target(look->target))
        with_target(looker, &target, look);
    else
        without_target(looker, look);
}

struct friend_search {
    const struct view *view;
    int row;
    bool found;
};

static bool check_held_friend(void *context, int row) {
    struct friend_search *search = context;
    const struct view *view = search->view;
    if (!body_is(view->crowd, row, BODY_STALLED) ||
        body_blocker(view->crowd, row) != body_unit(view->crowd, search->row))
        return true;
    int index = body_unit(view->crowd, row);
    const struct unit *unit = unit_at(view->units, index);
    bool at_work = unit->order != NONE && order_of(view, unit)->kind == THRONG_ORDER_APPROACH;
    search->found = unit_is_under_way(unit) && course_at(view->courses, index)->stalls >=
                                                   (at_work ? DISLODGING_STALLS_AT_WORK : DISLODGING_STALLS);
    return !search->found;
}

// It stays posted while its target stays where it was, and no friend needs to get by.
static bool leaves_post(const struct looker *looker) {
    struct target target;
    if (!target_find(looker->view, looker->engagement->target, &target) ||
        gap_to(looker, &target) > looker->engagement->distance + FOLLOW_SLACK)
        return true;
    struct friend_search search = {looker->view, looker->row, false};
    crowd_visit(looker->view->crowd, area_round(looker->position, looker->type->radius + 1.0f),
                body_levels(looker->view->crowd, looker->row), check_held_friend, &search);
    return search.found;
}

// A fighter leaves its post for an enemy too.
static void look_from_post(const struct looker *looker, struct look *look) {
    struct target target;
    float gap;
    bool threatened = looker->stance == STANCE_GUARD && is_target(pick_enemy(looker, &target, &gap)) &&
                      is_in_reach(looker, &target);
    look->verdict = threatened || leaves_post(looker) ? VERDICT_DISENGAGE : VERDICT_NOTHING;
    look->wait = (int)looker->front_period;
}

int fights_on(const struct view *view, int row, throng_vec2 *facing) {
    const struct crowd *crowd = view->crowd;
    if (!body_is(crowd, row, BODY_HOLDING))
        return NONE;
    const struct unit *unit = unit_at(view->units, body_unit(crowd, row));
    const struct engagement *engagement = engagement_at(view->engagements, body_unit(crowd, row));
    const throng_unit_def *type = type_of(view, unit);
    int target = units_find(view->units, target_as_unit(engagement->target));
    if (unit->phase != PHASE_FIGHTING || target == NONE || is_target(engagement->named) || type->needs_sight)
        return NONE;
    int other = row_of(crowd, target);
    *facing = vec_sub(body_position(crowd, other), body_position(crowd, row));
    float gap = vec_length(*facing) - body_radius(crowd, other) - type->radius;
    bool fights = gap <= type->range && (type->min_range == 0.0f || gap >= type->min_range) &&
                  body_side(crowd, other) != body_side(crowd, row) && !body_is_hidden(crowd, other) &&
                  can_hit(type, body_is(crowd, other, BODY_FLYING)) &&
                  !is_out_of_height(height_of(crowd, row), height_of(crowd, other), type->range);
    return fights ? target : NONE;
}

// One on its way round may walk away at first, and one in a queue may be far from the fight.
static float hunting_interest(const struct view *view, const struct unit *unit,
                              const struct engagement *engagement) {
    const throng_unit_def *type = type_of(view, unit);
    if (engagement->access == ACCESS_CROWDED)
        return min_float(max_float(sight_of(type), engagement->distance + type->range) + QUEUE_SLACK,
                         THRONG_MAX_SIGHT);
    float slack = engagement->access == ACCESS_ROUND ? WALLED_MARGIN : SIGHT_SLACK;
    return sight_of(type) + (is_engaged(unit) ? slack : 0.0f);
}

void take_look(const struct view *view, const struct enemy_grid *grid, int row, struct engagement *engagement,
               struct look *look) {
    const struct unit *unit = unit_at(view->units, look->unit);
    const throng_unit_def *type = type_of(view, unit);
    struct looker looker = {view,        grid,
                            unit,        type,
                            engagement,  stance_of(view, unit),
                            row,         body_position(view->crowd, row),
                            type->range, period_of(view->clock, FRONT_SECONDS)};
    if (looker.stance == STANCE_HUNT && unit_is_under_way(unit))
        join_queue(view, row, engagement);
    if (looker.stance == STANCE_HUNT)
        looker.interest = hunting_interest(view, unit, engagement);
    if (unit->phase == PHASE_POSTED)
        look_from_post(&looker, look);
    else if (looker.stance == STANCE_IGNORE)
        without_target(&looker, look);
    else if (looker.stance == STANCE_CHASE)
        look_at_order(&looker, look);
    else
        look_for_enemy(&looker, look);
}
