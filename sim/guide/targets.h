// Units and buildings as things to get within range of. All of it only reads, so it is safe in any task.
#ifndef THRONG_GUIDE_TARGETS_H
#define THRONG_GUIDE_TARGETS_H

#include "guide/tuning.h"
#include "tables/view.h"
#include "terrain/buildings.h"

// Where a body is, for those who would reach it. All zero is on the map.
struct height {
    uint8_t level;
    bool on_apron, flying;
};

static inline struct height height_of(const struct crowd *crowd, int row) {
    if (!crowd_uses(crowd, COLUMN_FOOTING))
        return (struct height){0};
    int level = body_level(crowd, row);
    return (struct height){(uint8_t)level, walker_levels(crowd, row) >> level > 1,
                           body_is(crowd, row, BODY_FLYING)};
}

// Whether a weapon is too short for the levels between two bodies.
static inline bool is_out_of_height(struct height a, struct height b, float range) {
    return (a.level > b.level + b.on_apron || b.level > a.level + a.on_apron) && !a.flying && !b.flying &&
           range < CLIMBING_RANGE;
}

// All that lies within `radius` of `core`.
struct target {
    throng_area core;
    float radius;
    throng_vec2 step; // over the last tick, if it is going somewhere and was not just jostled
    int row;          // NOBODY for a building
    bool flying, hidden;
    struct height height;
    const struct footprint *polygon; // of a building that fills only some of `core`
};

// How near a unit must get to a target, in cells from edge to edge.
struct reach {
    float least, most;
    bool needs_sight;
    bool strikes; // it stays and fights, and does not just arrive
    struct height from;
};

// False if it is gone. Only a follower waits for one that is hidden, but all do for one that is crossing a
// link.
bool order_target_find(const struct view *view, const struct order *order, struct target *target);

uint64_t target_tag(const struct order *order);

bool target_in_reach(const struct terrain *terrain, const struct target *target, struct reach reach,
                     throng_vec2 position, float radius);

// The nearest point at which a body is a little within reach, whatever stands there.
throng_vec2 target_near_point(const struct target *target, struct reach reach, throng_vec2 position,
                              float radius);

// Where a body should head to meet a point that moves with the target.
throng_vec2 target_lead(const struct target *target, throng_vec2 point, throng_vec2 position, float stride,
                        int tick_rate);

// Where a route to the order's target should lead from a unit's region. The target must exist.
throng_vec2 target_access(const struct view *view, int index, const struct terrain *terrain, int region);

// Whether a route that was laid to it no longer leads near enough.
bool target_has_left(const struct target *target, const struct destination *destination, throng_vec2 position,
                     float radius);

// The terrain on which a body goes for it. From an apron, that is the deck's if the target is on the deck.
const struct terrain *terrain_towards(const struct crowd *crowd, int row, const struct target *target);

static inline bool can_hit(const throng_unit_def *type, bool flying) {
    return type->range > 0.0f && type->hits != (flying ? THRONG_HITS_WALKERS : THRONG_HITS_FLYERS);
}

static inline struct target_id order_target(const struct order *order) {
    return target_id_of(order->target_unit, order->target_building);
}

static inline throng_vec2 target_nearest(const struct target *target, throng_vec2 position) {
    return target->polygon ? footprint_nearest(target->polygon, position)
                           : nearest_in_area(position, target->core);
}

// Cells between the target's edge and a body's.
static inline float target_gap(const struct target *target, throng_vec2 position, float radius) {
    return vec_distance(position, target_nearest(target, position)) - target->radius - radius;
}

static inline bool target_moves(const struct target *target) {
    return !vec_equal(target->step, vec(0.0f, 0.0f));
}

// False if it is gone.
static inline bool target_find(const struct view *view, struct target_id id, struct target *target) {
    const struct crowd *crowd = view->crowd;
    int index = units_find(view->units, target_as_unit(id));
    if (index != NONE) {
        int row = row_of(crowd, index);
        throng_vec2 position = body_position(crowd, row), step = vec_sub(position, body_previous(crowd, row));
        bool moves = body_pace(crowd, row) > 0.0f &&
                     vec_dot(step, step) > square(WALKING_SHARE * body_pace(crowd, row));
        *target = (struct target){
            area_round(position, 0.0f),       body_radius(crowd, row),    moves ? step : vec(0.0f, 0.0f), row,
            body_is(crowd, row, BODY_FLYING), body_is_hidden(crowd, row), .height = height_of(crowd, row)};
        return true;
    }
    struct building building = {0};
    bool stands = terrain_get_building(view->terrain, target_as_building(id), &building);
    *target = (struct target){
        .core = area_of_rect(building.shape.bounds), .row = NOBODY, .polygon = building.shape.polygon};
    return stands;
}

// A weapon's, if the unit can hit the target and was not told only to get near it.
static inline struct reach reach_for(const struct view *view, const struct unit *unit,
                                     const struct target *target) {
    const throng_unit_def *type = type_of(view, unit);
    const struct order *order = unit->order == NONE ? NULL : order_of(view, unit);
    struct height from = crowd_uses(view->crowd, COLUMN_FOOTING)
                             ? height_of(view->crowd, row_of(view->crowd, unit_index(view->units, unit)))
                             : (struct height){0};
    if (order && order_has_target(order) && order->kind != THRONG_ORDER_ATTACK)
        return (struct reach){.most = order->range + RANGE_TOLERANCE, .from = from};
    if (!can_hit(type, target->flying))
        return (struct reach){.most = max_float(type->range, BYSTANDER_RANGE), .from = from};
    return (struct reach){type->min_range, type->range, type->needs_sight, true, from};
}

#endif
