#include "guide/targets.h"

#include "base/hash.h"
#include "crowd/levels.h"
#include "guide/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

bool order_target_find(const struct view *view, const struct order *order, struct target *target) {
    return target_find(view, order_target(order), target) &&
           (!target->hidden || order->kind == THRONG_ORDER_FOLLOW ||
            unit_at(view->units, (int)order->target_unit.index)->phase == PHASE_CROSSING);
}

uint64_t target_tag(const struct order *order) {
    struct target_id id = order_target(order);
    return hash_point(scramble((uint64_t)id.index << 32 | id.generation), vec(order->range, 0.0f));
}

bool target_in_reach(const struct terrain *terrain, const struct target *target, struct reach reach,
                     throng_vec2 position, float radius) {
    float gap = target_gap(target, position, radius);
    if (gap > reach.most || (reach.least > 0.0f && gap < reach.least) ||
        is_out_of_height(reach.from, target->height, reach.most))
        return false;
    if (!reach.needs_sight)
        return true;
    // A building is seen at its wall, just short of which the line ends.
    throng_vec2 nearest = target_nearest(target, position);
    if (target->row == NOBODY)
        nearest = vec_add(nearest, vec_limit(vec_sub(position, nearest), RANGE_TOLERANCE));
    // A flyer counts as on the other's level.
    return terrain_has_line_of_fire(
        terrain->base, (struct place){position, reach.from.flying ? target->height.level : reach.from.level},
        (struct place){nearest, target->height.flying ? reach.from.level : target->height.level});
}

static throng_vec2 outwards(const struct target *target, throng_vec2 point) {
    return vec_unit_or(vec_sub(point, target_nearest(target, point)), vec(1.0f, 0.0f));
}

static throng_vec2 point_at_gap(const struct target *target, throng_vec2 position, float radius, float gap) {
    return vec_add_scaled(target_nearest(target, position), outwards(target, position),
                          target->radius + radius + gap);
}

throng_vec2 target_near_point(const struct target *target, struct reach reach, throng_vec2 position,
                              float radius) {
    float margin = min_float(RANGE_MARGIN, 0.5f * (reach.most - reach.least));
    float gap = clamp_float(target_gap(target, position, radius), reach.least + margin, reach.most - margin);
    return point_at_gap(target, position, radius, gap);
}

// The time to the meeting is the root of a quadratic. A target that cannot be caught is led by as far as any.
throng_vec2 target_lead(const struct target *target, throng_vec2 point, throng_vec2 position, float stride,
                        int tick_rate) {
    if (!target_moves(target))
        return point;
    throng_vec2 offset = vec_sub(point, position);
    float receding = vec_dot(offset, target->step), squared = vec_dot(offset, offset);
    float root = square(receding) + (square(stride) - vec_dot(target->step, target->step)) * squared;
    float closing = root > 0.0f ? sqrtf(root) - receding : 0.0f,
          most = LONGEST_LEAD_SECONDS * (float)tick_rate;
    return vec_add_scaled(point, target->step, closing * most > squared ? squared / closing : most);
}

throng_vec2 target_access(const struct view *view, int index, const struct terrain *terrain, int region) {
    const struct unit *unit = unit_at(view->units, index);
    struct target target = {0};
    order_target_find(view, order_of(view, unit), &target);
    if (target.row != NOBODY)
        return vec(target.core.x, target.core.y);
    // The near side of a building may be walled in while another is open.
    float radius = type_of(view, unit)->radius;
    float gap = clamp_float(reach_for(view, unit, &target).most - RANGE_MARGIN, 0.2f * RANGE_TOLERANCE, 1.0f);
    throng_vec2 nearest = point_at_gap(&target, position_of(view->crowd, index), radius, gap),
                spots[] = {nearest, nearest};
    int steps = 4 * (int)(target.core.width + target.core.height + 4.0f * (radius + gap));
    for (int i = 0; i < steps && region != NO_REGION; i++) {
        throng_vec2 *spot = &spots[i % 2];
        if (terrain_disc_fits(terrain, *spot, radius) &&
            region_at(terrain, size_class_of(radius), *spot) == region)
            return *spot;
        *spot = point_at_gap(&target,
                             vec_add_scaled(*spot, vec_right(outwards(&target, *spot)), i % 2 ? 0.5f : -0.5f),
                             radius, gap);
    }
    return nearest;
}

bool target_has_left(const struct target *target, const struct destination *destination, throng_vec2 position,
                     float radius) {
    return target->row != NOBODY &&
           ((!destination->key.flying && target->height.level != destination->key.goal_level) ||
            vec_distance(destination->asked, vec(target->core.x, target->core.y)) >
                1.0f + RETARGET_SHARE * target_gap(target, position, radius));
}

const struct terrain *terrain_towards(const struct crowd *crowd, int row, const struct target *target) {
    if (!crowd_uses(crowd, COLUMN_FOOTING))
        return crowd->terrain;
    struct footing footing = body_footing(crowd, row);
    bool climbs = target->height.level == footing.level + 1 &&
                  walker_levels(crowd, row) >> target->height.level &&
                  target->height.level < crowd->terrain->features->level_count;
    return climbs ? terrain_for(crowd->terrain, on_level(footing, target->height.level))
                  : body_terrain(crowd, row);
}
