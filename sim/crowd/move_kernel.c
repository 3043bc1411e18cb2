// The passes that change bodies: taking a step, being pushed and coming to rest. A body
// only ever moves by `shift`, so no pass leaves one in a wall.
#include "crowd/lanes.h"
#include "crowd/tuning.h"
#include "crowd/walls.h"

WIDE_INLINE wide_mask may_meet_wall(const struct terrain *terrain, struct wide_vec position,
                                    wide_float reach) {
    wide_int x = wide_truncate(wide_clamp(position.x, 0.0f, (float)(terrain->width - 1)));
    wide_int y = wide_truncate(wide_clamp(position.y, 0.0f, (float)(terrain->height - 1)));
    wide_float clearance = wide_to_float(wide_gather(terrain->clearance, y * terrain->width + x, 1) & 0xff);
    const float half_diagonal = 0.7072f;
    return wide_less(clearance * (1.0f / (float)CLEARANCE_STEPS) - half_diagonal, reach);
}

// Where bodies have other footings, each is asked on its own.
WIDE_INLINE wide_mask may_meet_own_wall(const struct crowd *crowd, int row, wide_mask walks,
                                        wide_float reach) {
    float reaches[WIDE_LANES];
    int32_t meets[WIDE_LANES] = {0};
    wide_store(reaches, reach);
    for (unsigned lanes = wide_mask_bits(walks); lanes;) {
        int lane = next_lane(&lanes);
        meets[lane] = walls_may_matter(crowd, row + lane, reaches[lane]);
    }
    return wide_has_bits(wide_load_int(meets), 1);
}

WIDE_INLINE void shift(struct crowd *crowd, int row, int count, struct wide_vec step, wide_mask moves) {
    struct bodies *bodies = &crowd->bodies;
    const struct terrain *terrain = crowd->terrain;
    struct wide_vec from = wide_vec_load_own(bodies->x, bodies->y, row, count), to = wide_vec_add(from, step);
    wide_float reach = wide_load_own(bodies->radius, row, count) + wide_abs(step.x) + wide_abs(step.y);
    wide_mask flying = wide_has_bits(wide_load_first(bodies->flags + row, count), BODY_FLYING);
    wide_mask careful = crowd_uses(crowd, COLUMN_FOOTING)
                            ? may_meet_own_wall(crowd, row, moves & ~flying, reach)
                            : moves & ~flying & may_meet_wall(terrain, from, reach);
    to.x = wide_clamp(to.x, MAP_MARGIN, (float)terrain->width - MAP_MARGIN);
    to.y = wide_clamp(to.y, MAP_MARGIN, (float)terrain->height - MAP_MARGIN);
    wide_vec_store(bodies->x, bodies->y, row, wide_vec_select(moves & ~careful, to, from), count);
    float step_x[WIDE_LANES], step_y[WIDE_LANES];
    wide_store(step_x, step.x);
    wide_store(step_y, step.y);
    for (unsigned lanes = wide_mask_bits(careful); lanes;) {
        int lane = next_lane(&lanes);
        walls_move_body(crowd, row + lane, vec(step_x[lane], step_y[lane]));
    }
}

WIDE_INLINE wide_mask is_zero(struct wide_vec a) {
    return ~wide_above(wide_abs(a.x) + wide_abs(a.y), 0.0f);
}

WIDE_INLINE struct wide_vec take_step(struct crowd *crowd, int row, int count, wide_int flags) {
    struct bodies *bodies = &crowd->bodies;
    struct wide_vec target =
        wide_vec_load_own(crowd->spare.scratch_target_x, crowd->spare.scratch_target_y, row, count);
    struct wide_vec old = wide_vec_load_own(bodies->velocity_x, bodies->velocity_y, row, count);
    float once = min_float(RESPONSE_RATE / (float)crowd->tick_rate, 1.0f);
    wide_float response =
        wide_select(wide_has_bits(flags, BODY_STEADY), wide_splat(once * (2.0f - once)), wide_splat(once));
    struct wide_vec eased = wide_vec_add(old, wide_vec_scale(wide_vec_sub(target, old), response));
    wide_mask stands = is_zero(target) & wide_below(wide_dot(eased, eased), STANDSTILL * STANDSTILL);
    eased = wide_vec_select(stands | wide_has_bits(flags, BODY_DRIVEN), target, eased);
    wide_mask handled = wide_has_bits(flags, BODY_HANDLED);
    wide_vec_store(bodies->velocity_x, bodies->velocity_y, row, wide_vec_select(handled, old, eased), count);
    if (!wide_any(handled))
        return eased;
    float step_x[WIDE_LANES], step_y[WIDE_LANES];
    wide_store(step_x, eased.x);
    wide_store(step_y, eased.y);
    for (unsigned lanes = wide_mask_bits(handled); lanes;) {
        int lane = next_lane(&lanes), own = row + lane;
        throng_vec2 wanted = vec(crowd->spare.scratch_target_x[own], crowd->spare.scratch_target_y[own]);
        throng_vec2 step = handling_step(crowd, own, wanted, vec(step_x[lane], step_y[lane]));
        step_x[lane] = step.x;
        step_y[lane] = step.y;
    }
    return wide_vec_load(step_x, step_y, 0);
}

// The vector form of body_key.
WIDE_INLINE void update_keys(struct crowd *crowd, int row, int count, wide_int flags) {
    struct wide_vec position = wide_vec_load_own(crowd->bodies.x, crowd->bodies.y, row, count);
    wide_int layer = (flags & BODY_LAYER) >> BODY_LAYER_SHIFT;
    wide_int strip = layer * crowd->strips_high +
                     wide_truncate(wide_at_least(position.y, 0.0f) * (1.0f / (float)STRIP_HEIGHT));
    wide_int key = strip << KEY_X_BITS | wide_truncate(wide_at_least(position.x, 0.0f) * (float)KEY_STEPS);
    wide_store_first(crowd->bodies.key + row,
                     wide_select_int(wide_has_bits(flags, BODY_GONE), wide_splat_int(KEY_UNSORTED), key),
                     count);
}

void WIDE_NAME(move_block)(const struct pass *pass, struct block *block) {
    struct crowd *crowd = pass->crowd;
    struct bodies *bodies = &crowd->bodies;
    for (int row = block->row, end = row + block->count; row < end; row += WIDE_LANES) {
        int count = end - row;
        wide_mask own = wide_first_lanes(count);
        wide_int askers = wide_load_first(crowd->spare.scratch_asker + row, count);
        wide_mask asked = own & wide_less_int(wide_splat_int(NOBODY), askers);
        for (unsigned lanes = wide_mask_bits(asked); lanes;)
            way_begin(crowd, row + next_lane(&lanes));
        wide_int flags =
            (wide_load_first(bodies->flags + row, count) & ~BODY_STEADY) |
            wide_keep_int(wide_equal_int(askers, wide_splat_int(GOES_STEADY)), wide_splat_int(BODY_STEADY));
        wide_store_first(bodies->flags + row, flags, count);
        wide_vec_store(bodies->last_x, bodies->last_y, row,
                       wide_vec_load_own(bodies->x, bodies->y, row, count), count);
        struct wide_vec step = take_step(crowd, row, count, flags);
        shift(crowd, row, count, step, own & ~is_zero(step));
        update_keys(crowd, row, count, flags);
    }
}

void WIDE_NAME(push_block)(const struct pass *pass, struct block *block) {
    struct crowd *crowd = pass->crowd;
    struct bodies *bodies = &crowd->bodies;
    for (int row = block->row, end = row + block->count; block->pushed && row < end; row += WIDE_LANES) {
        int count = end - row;
        struct wide_vec push =
            wide_vec_load_own(crowd->spare.scratch_push_x, crowd->spare.scratch_push_y, row, count);
        struct wide_vec so_far = wide_vec_sub(wide_vec_load_own(bodies->x, bodies->y, row, count),
                                              wide_vec_load_own(bodies->last_x, bodies->last_y, row, count));
        wide_float longest = wide_max(wide_load_own(bodies->stride, row, count) * FASTEST_SHOVE,
                                      wide_sqrt(wide_dot(so_far, so_far)));
        struct wide_vec step = wide_vec_sub(wide_vec_limit(wide_vec_add(so_far, push), longest), so_far);
        shift(crowd, row, count, step, wide_first_lanes(count) & ~is_zero(push));
    }
}

// A standing body keeps some of the way that a shove gave it. Contacts alone would take a minute to
// spread out a heap.
WIDE_INLINE void coast(struct bodies *bodies, int row, int count, wide_int flags, struct wide_vec step) {
    wide_mask coasts = ~wide_has_bits(flags, BODY_ORDERED | BODY_HANDLED) &
                       ~wide_above(wide_load_own(bodies->pace, row, count), 0.0f);
    struct wide_vec velocity = wide_vec_load_own(bodies->velocity_x, bodies->velocity_y, row, count);
    wide_vec_store(bodies->velocity_x, bodies->velocity_y, row, wide_vec_select(coasts, step, velocity),
                   count);
}

// A body that was moved comes due for guidance, which may send it back to its post.
void WIDE_NAME(settle_block)(const struct pass *pass, struct block *block) {
    struct crowd *crowd = pass->crowd;
    struct bodies *bodies = &crowd->bodies;
    wide_int none = wide_splat_int(0);
    for (int row = block->row, end = row + block->count; row < end; row += WIDE_LANES) {
        int count = end - row;
        struct wide_vec step = wide_vec_sub(wide_vec_load_own(bodies->x, bodies->y, row, count),
                                            wide_vec_load_own(bodies->last_x, bodies->last_y, row, count));
        wide_float gained =
            wide_dot(step, wide_vec_load_own(bodies->heading_x, bodies->heading_y, row, count));
        wide_float remaining = wide_at_least(wide_load_own(bodies->remaining, row, count) - gained, 0.0f);
        wide_store_first(bodies->remaining + row, wide_bits_of(remaining), count);

        wide_int flags = wide_load_first(bodies->flags + row, count);
        wide_mask shoved = ~is_zero(step) & ~wide_has_bits(flags, BODY_GUIDED | BODY_DRIVEN);
        flags |= wide_select_int(shoved, wide_splat_int(BODY_GUIDED | BODY_WAIT), none);
        coast(bodies, row, count, flags, step);
        wide_mask restless = wide_has_bits(flags, BODY_GUIDED | BODY_DRIVEN | BODY_TURNING) |
                             ~is_zero(wide_vec_load_own(bodies->velocity_x, bodies->velocity_y, row, count));
        wide_store_first(
            bodies->flags + row,
            (flags & ~BODY_RESTLESS) | wide_select_int(restless, wide_splat_int(BODY_RESTLESS), none), count);
        if (wide_any(restless))
            crowd->strips[strip_of_key(bodies->key[row])].restless = true;
    }
}
