#include "guide/engaging.h"

#include "guide/targets.h"
#include "guide/tuning.h"

static bool has_passed(const struct agent *agent, throng_vec2 bend) {
    throng_vec2 offset = vec_sub(bend, agent->position);
    float distance = vec_length(offset);
    return distance < max_float(agent->stride, BEND_REACHED) ||
           (distance < agent->radius && vec_dot(offset, agent->body.heading) < 0.0f);
}

// One who has it in reach already is making room for those behind.
static throng_vec2 straight_aim(const struct agent *agent, const struct target *target, struct reach reach) {
    bool too_near = reach.least > 0.0f && target_gap(target, agent->position, agent->radius) < reach.least;
    throng_vec2 near = target_near_point(target, reach, agent->position, agent->radius);
    if (too_near)
        return near;
    throng_vec2 lead = target_lead(target, near, agent->position, agent->stride, agent->view->clock.rate);
    return vec_add(target_nearest(target, agent->position), vec_sub(lead, near));
}

// Only one who is to stop there brakes, and not for a place that is moving away.
static float pace_towards(struct agent *agent, const struct intent *intent, const struct target *target,
                          float left) {
    float pace = agent_choose_pace(agent, intent),
          acceleration = body_acceleration(agent->view->crowd, agent->row);
    if (acceleration == 0.0f)
        return pace;
    float receding = max_float(vec_dot(target->step, intent->heading), 0.0f);
    return min_float(pace, receding + sqrtf(2.0f * acceleration * (left + RANGE_MARGIN)) /
                                          (float)agent->view->clock.rate);
}

void guide_engager(struct agent *agent) {
    struct engagement *engagement = agent->engagement;
    struct target target;
    if (!target_find(agent->view, engagement->target, &target))
        return; // it walks on until combat has found it another
    struct reach reach = reach_for(agent->view, agent->unit, &target);
    while (engagement->bend_count > 0 && has_passed(agent, engagement->bends[engagement->bend_count - 1]))
        engagement->bend_count--;
    float gap = target_gap(&target, agent->position, agent->radius);
    struct intent intent =
        straight_to(agent, engagement->bend_count > 0 ? engagement->bends[engagement->bend_count - 1]
                                                      : straight_aim(agent, &target, reach));
    float left = max_float(max_float(gap - reach.most, reach.least - gap), 0.0f);
    if (engagement->bend_count > 0)
        left = max_float(left, min_float(engagement->distance, intent.remaining + left));
    float pace = pace_towards(agent, &intent, &target, left);
    bool near = (left < BRISK_DISTANCE && (target_moves(&target) || reach.most < BRISK_DISTANCE)) ||
                (engagement->bend_count > 0 && intent.remaining < BRISK_DISTANCE);
    // Friends of all ranges queue by how far they are from the enemy.
    intent.remaining = max_float(engagement->bend_count > 0 ? engagement->distance + reach.most : gap, 0.0f);
    intent.brisk = near;
    if (agent->reviewing)
        agent_measure_headway(agent, intent.heading, pace);
    agent_steer(agent, &intent, pace, agent->course->stalls > 0 ? BODY_STALLED : 0);
}
