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

// How clear a spot must be, as a share of two radii. With no free one left, a unit wedges itself into a
// tight one, which closes the gaps that the first comers left.
static const float FREE_SPOT = 0.98f, TIGHT_SPOT = 0.7f;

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

struct spot_search {
    const struct crowd *crowd;
    const struct target *target;
    int row;
    float range;
    float clearance; // the share of their radii by which a spot must be clear of those on the ring
    throng_vec2 spot;
    bool taken;
};

// Those who stand outside the ring are still looking for a spot themselves.
static bool check_spot(void *context, int row) {
    struct spot_search *search = context;
    const float *radii = search->crowd->bodies.radius;
    throng_vec2 position = body_position(search->crowd, row);
    search->taken = row != search->row &&
                    vec_distance_squared(position, search->spot) <
                        square(search->clearance * (radii[row] + radii[search->row])) &&
                    target_gap(search->target, position, radii[row]) <=
                        search->range + RANGE_TOLERANCE + 0.2f * radii[row];
    return !search->taken;
}

// Walks round outside those on the ring, and turns in only abreast of the spot.
static throng_vec2 way_round(const struct target *target, throng_vec2 position, float radius, float range,
                             float side) {
    float lane = range + 2.0f * radius + 2.0f * RANGE_MARGIN;
    return along_ring(target, target_ring_point(target, position, radius, lane), radius, lane,
                      side * 3.0f * radius);
}

static bool search_ring(struct spot_search *search, throng_vec2 *aim) {
    const struct crowd *crowd = search->crowd;
    throng_vec2 position = body_position(crowd, search->row);
    float radius = crowd->bodies.radius[search->row];
    bool flying = body_is(crowd, search->row, BODY_FLYING), walled[] = {false, false};
    throng_vec2 nearest = target_ring_point(search->target, position, radius, search->range),
                spots[] = {nearest, nearest};
    float half_way = search->target->core.width + search->target->core.height +
                     PI * (search->target->radius + radius + search->range);
    int most_steps = (int)min_float(half_way / (SPOT_STEP * radius), MOST_SPOTS);
    for (int i = 1; i <= 2 * most_steps + 1; i++) {
        int way = i % 2, steps = i / 2;
        float side = way ? 1.0f : -1.0f;
        if (steps > 0)
            spots[way] =
                along_ring(search->target, spots[way], radius, search->range, side * SPOT_STEP * radius);
        walled[way] = walled[way] || !(flying || terrain_disc_fits(crowd->terrain, spots[way], radius));
        search->spot = spots[way];
        search->taken = walled[way];
        if (!walled[way])
            crowd_visit(crowd, area_round(search->spot, radius), flying, check_spot, search);
        if (search->taken)
            continue;
        *aim = (float)steps * SPOT_STEP <= 1.0f
                   ? search->spot
                   : way_round(search->target, position, radius, search->range, side);
        return true;
    }
    return false;
}

bool target_choose_spot(const struct state *state, const struct target *target, int row, float range,
                        throng_vec2 *aim) {
    struct spot_search search = {&state->crowd, target, row, range, .clearance = FREE_SPOT};
    if (search_ring(&search, aim))
        return true;
    search.clearance = TIGHT_SPOT;
    return search_ring(&search, aim);
}
