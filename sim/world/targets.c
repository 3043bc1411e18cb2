#include "world/targets.h"

#include "base/hash.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

// Radii between the spots that are tried along the ring: finer packs it tighter.
static const float SPOT_STEP = 0.25f;

// Spots tried each way.
enum {
    MOST_SPOTS = 96
};

// Cells inside its range at which a unit aims to stand, so that it surely gets within it.
static const float RANGE_MARGIN = 0.1f;

uint64_t target_tag(const struct order *order) {
    uint64_t tag = hash_number(order->target_unit.index, order->target_unit.generation);
    tag = hash_number(tag, (uint64_t)order->target_building.index << 32 | order->target_building.generation);
    return hash_point(tag, vec(order->range, 0.0f));
}

bool target_find(const struct state *state, const struct order *order, struct target *target) {
    int index = roster_find(&state->roster, order->target_unit);
    if (index != NONE) {
        int row = row_of(state, index);
        *target = (struct target){area_round(body_position(&state->crowd, row), 0.0f),
                                  state->crowd.bodies.radius[row]};
        return true;
    }
    throng_rect rect;
    if (!terrain_find_building(state->ground.terrain, order->target_building, &rect))
        return false;
    *target = (struct target){area_of_rect(rect), 0.0f};
    return true;
}

float target_gap(const struct target *target, throng_vec2 position, float radius) {
    return vec_distance(position, nearest_in_area(position, target->core)) - target->radius - radius;
}

static throng_vec2 outwards(const struct target *target, throng_vec2 point) {
    return vec_unit_or(vec_sub(point, nearest_in_area(point, target->core)), vec(1.0f, 0.0f));
}

throng_vec2 target_ring_point(const struct target *target, throng_vec2 position, float radius, float range) {
    float gap = max_float(range - RANGE_MARGIN, 0.2f * RANGE_TOLERANCE);
    return vec_add_scaled(nearest_in_area(position, target->core), outwards(target, position),
                          target->radius + radius + gap);
}

static throng_vec2 along_ring(const struct target *target, throng_vec2 spot, float radius, float range,
                              float step) {
    return target_ring_point(target, vec_add_scaled(spot, vec_right(outwards(target, spot)), step), radius,
                             range);
}

throng_vec2 target_access(const struct state *state, const struct order *order, int row, int region) {
    struct target target = {0};
    target_find(state, order, &target);
    if (target.radius > 0.0f)
        return vec(target.core.x, target.core.y);
    // The near side of a building may be walled in while another is open.
    const struct terrain *terrain = state->ground.terrain;
    float radius = state->crowd.bodies.radius[row], range = min_float(order->range, 1.0f);
    throng_vec2 nearest = target_ring_point(&target, body_position(&state->crowd, row), radius, range),
                spots[] = {nearest, nearest};
    int steps = 4 * (int)(target.core.width + target.core.height + 4.0f * (radius + range));
    for (int i = 0; i < steps && region != NO_REGION; i++) {
        throng_vec2 *spot = &spots[i % 2];
        if (terrain_disc_fits(terrain, *spot, radius) &&
            region_at(terrain, size_class_of(radius), *spot) == region)
            return *spot;
        *spot = along_ring(&target, *spot, radius, range, i % 2 ? 0.5f : -0.5f);
    }
    return nearest;
}

struct spot_check {
    const struct crowd *crowd;
    const struct target *target;
    int row;
    float range;
    throng_vec2 spot;
    bool taken;
};

// Those who stand outside the ring are still looking for a spot themselves.
static bool check_spot(void *context, int row) {
    struct spot_check *check = context;
    const float *radii = check->crowd->bodies.radius;
    throng_vec2 position = body_position(check->crowd, row);
    check->taken =
        row != check->row &&
        vec_distance_squared(position, check->spot) < square(0.98f * (radii[row] + radii[check->row])) &&
        target_gap(check->target, position, radii[row]) <= check->range + RANGE_TOLERANCE + 0.2f * radii[row];
    return !check->taken;
}

static bool has_ground(const struct state *state, int row, throng_vec2 spot, bool flying) {
    return flying || terrain_disc_fits(state->ground.terrain, spot, state->crowd.bodies.radius[row]);
}

static bool is_vacant(const struct state *state, const struct target *target, int row, float range,
                      throng_vec2 spot, bool flying) {
    struct spot_check check = {&state->crowd, target, row, range, spot, false};
    crowd_visit(&state->crowd, area_round(spot, state->crowd.bodies.radius[row]), flying, check_spot, &check);
    return !check.taken;
}

// Walks round outside those on the ring, and turns in only abreast of the spot.
static throng_vec2 way_round(const struct target *target, throng_vec2 position, float radius, float range,
                             float side) {
    float lane = range + 2.0f * radius + 2.0f * RANGE_MARGIN;
    return along_ring(target, target_ring_point(target, position, radius, lane), radius, lane,
                      side * 3.0f * radius);
}

bool target_choose_spot(const struct state *state, const struct target *target, int row, float range,
                        throng_vec2 *aim) {
    throng_vec2 position = body_position(&state->crowd, row);
    float radius = state->crowd.bodies.radius[row];
    bool flying = body_is(&state->crowd, row, BODY_FLYING);
    throng_vec2 nearest = target_ring_point(target, position, radius, range), spots[] = {nearest, nearest};
    bool walled[] = {false, false};
    for (int i = 1; i < 2 * MOST_SPOTS; i++) {
        int way = i % 2, steps = i / 2;
        float side = way ? 1.0f : -1.0f;
        if (steps > 0)
            spots[way] = along_ring(target, spots[way], radius, range, side * SPOT_STEP * radius);
        walled[way] = walled[way] || !has_ground(state, row, spots[way], flying);
        if (walled[way] || !is_vacant(state, target, row, range, spots[way], flying))
            continue;
        *aim =
            (float)steps * SPOT_STEP <= 1.0f ? spots[way] : way_round(target, position, radius, range, side);
        return true;
    }
    return false;
}
