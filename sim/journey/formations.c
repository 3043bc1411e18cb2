#include "journey/formations.h"

#include "journey/ranks.h"
#include "journey/tuning.h"

static throng_vec2 centre_points(throng_vec2 *points, int count) {
    double x = 0.0, y = 0.0;
    for (int i = 0; i < count; i++) {
        x += (double)points[i].x;
        y += (double)points[i].y;
    }
    throng_vec2 centre = vec((float)(x / count), (float)(y / count));
    for (int i = 0; i < count; i++)
        points[i] = vec_limit(vec_sub(points[i], centre), 2.0f * THRONG_MAX_MAP_SIDE);
    return centre;
}

// Returns by how much they must shrink further to fit the gathering.
static float shrink_to_march(throng_vec2 *points, int count, float radius) {
    double sum = 0.0;
    for (int i = 0; i < count; i++)
        sum += (double)vec_dot(points[i], points[i]);
    // A disc's points lie at a root mean square of its radius over the root of 2.
    float spread = sqrtf(2.0f * (float)(sum / count)), zone = slots_open_radius(radius, count);
    float march = min_float(spread, MARCH_LOOSENESS * zone);
    for (int i = 0; i < count && spread > march; i++)
        points[i] = vec_scale(points[i], march / spread);
    return march > zone ? zone / march : 1.0f;
}

struct group_shape formation_offsets(const struct view *view, const struct order *order, throng_vec2 *points,
                                     float radius, uint64_t *scratch) {
    int count = order->members.count;
    throng_vec2 centre = centre_points(points, count);
    if (order->formation == THRONG_FORMATION_NONE)
        return (struct group_shape){centre, shrink_to_march(points, count, radius)};
    if (order_has_ranks(order)) {
        for (int i = 0; i < count; i++)
            scratch[i] = (uint64_t)i;
        throng_vec2 travel = vec_unit_or(vec_sub(order_stage(order, 0)->point, centre), vec(1.0f, 0.0f));
        ranks_form(view, &(struct ranking){order, travel, INFINITY, points, scratch, count});
    }
    return (struct group_shape){centre, 1.0f};
}
