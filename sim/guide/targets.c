#include "guide/targets.h"

#include "base/hash.h"
#include "guide/tuning.h"
#include "terrain/regions.h"
#include "terrain/sight.h"

uint64_t target_tag(const struct order *order) {
    uint64_t tag = hash_number(order->target_unit.index, order->target_unit.generation);
    tag = hash_number(tag, (uint64_t)order->target_building.index << 32 | order->target_building.generation);
    return hash_point(tag, vec(order->range, 0.0f));
}

bool target_find(const struct view *view, const struct order *order, struct target *target) {
    int index = units_find(view->units, order->target_unit);
    if (index != NONE) {
        int row = row_of(view->crowd, index);
        float step = vec_distance(body_position(view->crowd, row), body_previous(view->crowd, row));
        *target =
            (struct target){area_round(body_position(view->crowd, row), 0.0f), body_radius(view->crowd, row),
                            step > WALKING_SHARE * body_stride(view->crowd, row)};
        return true;
    }
    throng_rect rect;
    if (!terrain_find_building(view->terrain, order->target_building, &rect))
        return false;
    *target = (struct target){.core = area_of_rect(rect)};
    return true;
}

float target_gap(const struct target *target, throng_vec2 position, float radius) {
    return vec_distance(position, nearest_in_area(position, target->core)) - target->radius - radius;
}

static throng_vec2 outwards(const struct target *target, throng_vec2 point) {
    return vec_unit_or(vec_sub(point, nearest_in_area(point, target->core)), vec(1.0f, 0.0f));
}

static float ring_distance(const struct target *target, float radius, float range) {
    return target->radius + radius + max_float(range - RANGE_MARGIN, 0.2f * RANGE_TOLERANCE);
}

throng_vec2 target_ring_point(const struct target *target, throng_vec2 position, float radius, float range) {
    return vec_add_scaled(nearest_in_area(position, target->core), outwards(target, position),
                          ring_distance(target, radius, range));
}

static throng_vec2 along_ring(const struct target *target, throng_vec2 spot, float radius, float range,
                              float step) {
    return target_ring_point(target, vec_add_scaled(spot, vec_right(outwards(target, spot)), step), radius,
                             range);
}

throng_vec2 target_access(const struct view *view, const struct order *order, int row, int region) {
    struct target target = {0};
    target_find(view, order, &target);
    if (target.radius > 0.0f)
        return vec(target.core.x, target.core.y);
    // The near side of a building may be walled in while another is open.
    const struct terrain *terrain = view->terrain;
    float radius = body_radius(view->crowd, row), range = min_float(order->range, 1.0f);
    throng_vec2 nearest = target_ring_point(&target, body_position(view->crowd, row), radius, range),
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
    throng_vec2 spot;
    bool taken;
};

// Those who stand outside the ring are still looking for a spot themselves.
static bool check_spot(void *context, int row) {
    struct spot_search *search = context;
    float radius = body_radius(search->crowd, row);
    throng_vec2 position = body_position(search->crowd, row);
    search->taken =
        row != search->row &&
        vec_distance_squared(position, search->spot) <
            square(SPOT_CLEARANCE * (radius + body_radius(search->crowd, search->row))) &&
        target_gap(search->target, position, radius) <= search->range + RANGE_TOLERANCE + 0.2f * radius;
    return !search->taken;
}

// Walks round outside those on the ring, and turns in only abreast of the spot.
static throng_vec2 way_round(const struct target *target, throng_vec2 position, float radius, float range,
                             float side) {
    float lane = range + 2.0f * radius + 2.0f * RANGE_MARGIN;
    return along_ring(target, target_ring_point(target, position, radius, lane), radius, lane,
                      side * 3.0f * radius);
}

static throng_vec2 next_spot(const struct spot_search *search, throng_vec2 spot, float spacing) {
    for (int i = 0; i < STEPS_TO_SPOT; i++)
        spot = along_ring(search->target, spot, body_radius(search->crowd, search->row), search->range,
                          spacing / (float)STEPS_TO_SPOT);
    return spot;
}

// On a small ring everyone counts the spots from one point, or the first comers would leave gaps too
// narrow for the rest.
static throng_vec2 nearest_spot(const struct spot_search *search, int count, float spacing) {
    throng_vec2 position = body_position(search->crowd, search->row);
    float radius = body_radius(search->crowd, search->row);
    if (count > 2 * MOST_SPOTS)
        return target_ring_point(search->target, position, radius, search->range);
    throng_vec2 west = vec(search->target->core.x - 1.0f, search->target->core.y);
    throng_vec2 spot = target_ring_point(search->target, west, radius, search->range), nearest = spot;
    for (int i = 1; i < count; i++) {
        spot = next_spot(search, spot, spacing);
        nearest =
            vec_distance_squared(spot, position) < vec_distance_squared(nearest, position) ? spot : nearest;
    }
    return nearest;
}

bool target_choose_spot(const struct crowd *crowd, const struct target *target, int row, float range,
                        throng_vec2 *aim) {
    struct spot_search search = {crowd, target, row, .range = range};
    throng_vec2 position = body_position(crowd, row);
    float radius = body_radius(crowd, row);
    float length =
        2.0f * (target->core.width + target->core.height + PI * ring_distance(target, radius, range));
    int count = (int)(length / (2.0f * radius * SPOT_SPACING));
    float spacing = length / (float)count;
    throng_vec2 nearest = nearest_spot(&search, count, spacing), spots[] = {nearest, nearest};
    bool flying = body_is(crowd, row, BODY_FLYING), walled[] = {false, false};
    // The way to which it leans is tried first, so that it does not change its mind half way.
    int first_way = vec_cross(outwards(target, nearest), vec_sub(position, nearest)) > 0.0f;
    for (int i = 0; i < min_int(count, 2 * MOST_SPOTS); i++) {
        int way = i % 2 ? first_way : !first_way;
        float side = way ? 1.0f : -1.0f;
        search.spot = spots[way] = i == 0 ? nearest : next_spot(&search, spots[way], side * spacing);
        search.taken = walled[way] || !(flying || terrain_disc_fits(crowd->terrain, search.spot, radius));
        walled[way] = search.taken && i > 0;
        if (!search.taken)
            crowd_visit(crowd, area_round(search.spot, radius), flying, check_spot, &search);
        if (!search.taken) {
            *aim = i == 0 ? search.spot : way_round(target, position, radius, range, side);
            return true;
        }
    }
    return false;
}
