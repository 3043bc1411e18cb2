#include "guide/flocking.h"

#include "crowd/levels.h"
#include "guide/tuning.h"

struct flock {
    const struct agent *agent;
    float sight, shyness; // cells between centres: within which it heeds mates, and keeps off them
    throng_vec2 away, steps, offsets; // summed over those mates
    float gap;                        // to the nearest
    int count;
};

static bool add_mate(void *context, int row) {
    struct flock *flock = context;
    const struct agent *agent = flock->agent;
    const struct crowd *crowd = agent->view->crowd;
    throng_vec2 offset = vec_sub(body_position(crowd, row), agent->position);
    float distance = vec_length(offset);
    if (distance >= flock->sight || distance == 0.0f ||
        unit_at(agent->view->units, body_unit(crowd, row))->order != agent->unit->order)
        return true;
    if (distance < flock->shyness)
        flock->away = vec_add_scaled(flock->away, offset, 1.0f / flock->shyness - 1.0f / distance);
    flock->steps = vec_add(flock->steps, vec_sub(body_position(crowd, row), body_previous(crowd, row)));
    flock->offsets = vec_add(flock->offsets, offset);
    flock->gap = min_float(flock->gap, distance - agent->radius - body_radius(crowd, row));
    flock->count++;
    return true;
}

static float excess(uint8_t own, float usual) {
    return max_float(flocking_weight(own, usual) - 1.0f, 0.0f);
}

// The rules fade out near walls and near the goal, so that a flock gets through and arrives as a crowd does.
// They end for one that has got no nearer for long.
static float freedom(const struct agent *agent, const struct intent *intent) {
    if (seconds_since(agent->view->clock, agent->course->progress_tick) > WHEELING_SECONDS)
        return 0.0f;
    float to_goal = intent->remaining - zone_radius(agent->destination);
    return clamp_float(min_float(to_goal / FLOCK_FADING, agent->clearance / OPEN_GROUND), 0.0f, 1.0f);
}

void flock(const struct agent *agent, struct intent *intent) {
    const throng_settings *settings = agent->view->settings;
    throng_flocking own = type_of(agent->view, agent->unit)->flocking;
    float separation = excess(own.separation, settings->separation),
          alignment = excess(own.alignment, settings->alignment),
          cohesion = excess(own.cohesion, settings->cohesion), share = freedom(agent, intent);
    if (separation + alignment + cohesion == 0.0f || share == 0.0f || intent->direct ||
        agent->course->stalls > 0 || agent->order->formation != THRONG_FORMATION_NONE ||
        order_has_target(agent->order))
        return;
    float shyness = 2.0f * agent->radius * (1.0f + SHYNESS * sqrtf(separation));
    struct flock mates = {agent, max_float(FLOCK_SIGHT + FLOCK_SIGHT_RADII * agent->radius, shyness),
                          .shyness = shyness, .gap = INFINITY};
    crowd_visit(agent->view->crowd, area_round(agent->position, mates.sight),
                levels_of(agent->terrain, agent->flying), add_mate, &mates);
    if (mates.count == 0)
        return;
    // One that touches a mate can get no nearer, and would only hold up the rest.
    cohesion *= clamp_float(mates.gap / agent->radius, TOUCHING_COHESION, 1.0f);
    throng_vec2 pull =
        vec_add_scaled(vec_scale(mates.away, FAR_SEPARATION * min_float(separation, 1.0f)), mates.offsets,
                       FAR_COHESION * cohesion / (mates.sight * (float)mates.count));
    pull = vec_scale(vec_limit(pull, MOST_PULL), share);
    throng_vec2 heading =
        vec_unit_or(vec_add_scaled(intent->heading, vec_unit_or(mates.steps, intent->heading),
                                   share * min_float(FAR_ALIGNMENT * alignment, MOST_FAR_ALIGNMENT)),
                    intent->heading);
    intent->pace_share *= 1.0f + min_float(vec_dot(pull, heading), 0.0f);
    intent->heading = vec_unit_or(vec_add(heading, pull), heading);
    intent->brisk = true;
}
