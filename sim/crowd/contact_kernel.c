// Contacts: how far each body must be pushed to get out of its neighbours. Every body reads the same
// positions and sums its own push, so the order of bodies plays no part.
#include "crowd/lanes.h"
#include "crowd/tuning.h"

struct self {
    struct wide_vec position;
    wide_float radius;
    int row;
};

struct pushes {
    struct wide_vec soft, hard; // by those who give ground too, and by those who do not
    wide_float contacts;
    wide_mask touching, cornered;
};

// Bodies on one spot part in a direction made of their units' numbers, opposite for the two.
WIDE_INLINE struct wide_vec parting(const struct bodies *bodies, int own_row, int row) {
    wide_int own = wide_load_int(bodies->unit + own_row) & 0x7fff,
             other = wide_load_int(bodies->unit + row) & 0x7fff;
    wide_int x = (other * 40503 & 1023) - (own * 40503 & 1023),
             y = (other * 25173 >> 3 & 1023) - (own * 25173 >> 3 & 1023);
    return (struct wide_vec){(wide_to_float(x) + (row > own_row ? 0.5f : -0.5f)) * 1e-7f,
                             wide_to_float(y) * 1e-7f};
}

// Idle, and not moved by anything so far in this tick.
WIDE_INLINE wide_mask standing(const struct bodies *bodies, int row, wide_int flags) {
    struct wide_vec step = wide_vec_sub(wide_vec_load(bodies->x, bodies->y, row),
                                        wide_vec_load(bodies->last_x, bodies->last_y, row));
    return ~wide_has_bits(flags, BODY_ORDERED) & ~wide_above(wide_dot(step, step), 0.0f);
}

WIDE_INLINE wide_mask rooted(const struct bodies *bodies, int row, wide_int flags) {
    return wide_has_bits(flags, BODY_HOLDING) | ~wide_above(wide_load(bodies->stride + row), 0.0f);
}

WIDE_INLINE void add_push(const struct bodies *bodies, const throng_settings *settings,
                          const struct self *self, int row, struct wide_vec offset, wide_float radii,
                          wide_mask overlapping, struct pushes *pushes) {
    wide_mask coincident = overlapping & wide_below(wide_dot(offset, offset), 1e-16f);
    if (wide_any(coincident))
        offset = wide_vec_select(coincident, parting(bodies, self->row, row), offset);
    wide_float distance_squared = wide_dot(offset, offset), inverse = wide_inverse_root(distance_squared);
    wide_float depth = radii - distance_squared * inverse;
    wide_int own_flags = wide_load_int(bodies->flags + self->row), flags = wide_load_int(bodies->flags + row);
    wide_mask both_idle = ~wide_has_bits(own_flags | flags, BODY_ORDERED | BODY_WAY);
    wide_mask put_up_with = wide_has_bits(own_flags, BODY_WEDGED) |
                            (wide_has_bits(flags, BODY_WEDGED) & wide_less(depth, radii * RIVALS_OVERLAP));
    overlapping &= ~both_idle | (wide_less(radii * RESTING_OVERLAP, depth) & ~put_up_with);

    depth = wide_add_if(both_idle, depth, radii * (-OVERLAP_LEFT * RESTING_OVERLAP));
    struct wide_vec out = wide_vec_scale(offset, -depth * inverse);
    out = wide_vec_add_if(both_idle, out, wide_vec_scale(wide_vec_right(out), wide_splat(SKEW)));

    wide_mask stays = rooted(bodies, self->row, own_flags), other_stays = rooted(bodies, row, flags);
    // Of two that are rooted on one spot, the newcomer gives way, or both do.
    wide_mask stacked = overlapping & wide_has_bits(own_flags & flags, BODY_HOLDING) &
                        wide_less(radii * ROOTED_OVERLAP, depth) &
                        ~wide_has_bits(flags & ~own_flags, BODY_GUIDED) &
                        wide_above(wide_load(bodies->stride + self->row), 0.0f);
    wide_mask rivals = overlapping & unyielding(settings, own_flags, flags);
    if (wide_any(rivals)) {
        wide_mask own_stands = standing(bodies, self->row, own_flags),
                  other_stands = standing(bodies, row, flags);
        // Of two that stand, one that has only just stopped is the intruder.
        wide_mask own_new = wide_has_bits(own_flags & ~flags, BODY_GUIDED),
                  other_new = wide_has_bits(flags & ~own_flags, BODY_GUIDED);
        wide_mask grazing = wide_less(depth, radii * RIVALS_OVERLAP);
        stays |= rivals & own_stands & (~other_stands | other_new | (grazing & ~own_new));
        other_stays |= rivals & other_stands & (~own_stands | own_new);
    }
    overlapping &= ~stays | stacked;
    wide_float mass = wide_load(bodies->mass + row),
               share = mass / (mass + wide_load(bodies->mass + self->row));
    pushes->soft = wide_vec_add_if(overlapping & ~other_stays, pushes->soft, wide_vec_scale(out, share));
    pushes->hard = wide_vec_add_if(overlapping & other_stays, pushes->hard, out);
    pushes->cornered |= overlapping & other_stays & wide_less(radii * RESTING_OVERLAP, depth);
    pushes->contacts = wide_add_if(overlapping, pushes->contacts, wide_splat(1.0f));
}

WIDE_INLINE void meet(const struct bodies *bodies, const throng_settings *settings, const struct self *self,
                      int row, wide_mask candidates, struct pushes *pushes) {
    struct wide_vec offset = wide_vec_sub(wide_vec_load(bodies->x, bodies->y, row), self->position);
    wide_float distance_squared = wide_dot(offset, offset),
               radii = self->radius + wide_load(bodies->radius + row);
    pushes->touching |=
        candidates & wide_less(distance_squared, (radii + TOUCHING_GAP) * (radii + TOUCHING_GAP));
    wide_mask overlapping = candidates & wide_less(distance_squared, radii * radii);
    if (wide_any(overlapping))
        add_push(bodies, settings, self, row, offset, radii, overlapping, pushes);
}

// Friends cannot press a body into one that will not move, so no crowd squeezes through a line.
WIDE_INLINE struct wide_vec total_push(const struct bodies *bodies, const struct self *self,
                                       const struct pushes *pushes) {
    struct wide_vec zero = {wide_splat(0.0f), wide_splat(0.0f)};
    wide_float relaxation =
        CONTACT_RELAXATION * FULL_CONTACTS / wide_at_least(pushes->contacts, FULL_CONTACTS);
    struct wide_vec push = wide_vec_scale(
        wide_vec_add(wide_vec_select(pushes->cornered, zero, pushes->soft), pushes->hard), relaxation);
    wide_float least = self->radius * LEAST_SHOVE;
    wide_mask idle = ~wide_has_bits(wide_load_int(bodies->flags + self->row), BODY_ORDERED);
    return wide_vec_select(idle & wide_less(wide_dot(push, push), least * least), zero, push);
}

void WIDE_NAME(find_push_block)(struct crowd *crowd, const throng_settings *settings, struct block *block) {
    const struct bodies *bodies = &crowd->bodies;
    const struct window *windows = block_windows(crowd, block);
    bool worth_a_look = block->touching;
    block->touching = block->pushed = false;
    for (int row = block->row, end = row + block->count; worth_a_look && row < end; row += WIDE_LANES) {
        struct self self = {wide_vec_load(bodies->x, bodies->y, row), wide_load(bodies->radius + row), row};
        struct pushes pushes = {0};
        // Nothing moves a rooted body once it has settled.
        wide_int flags = wide_load_int(bodies->flags + row);
        wide_mask movable =
            wide_first_lanes(end - row) & wide_has_bits(flags ^ BODY_HOLDING, BODY_HOLDING | BODY_GUIDED);
        for (const struct window *window = windows;
             wide_any(movable) && window < windows + block->window_count; window++) {
            struct key_range range = window_keys(window, wide_load_int(bodies->key + row), movable);
            for (int other = row + window->first; other <= row + window->last; other++)
                if (other != row)
                    meet(bodies, settings, &self, other,
                         present(crowd, keys_within(range, bodies->key + other), row, other), &pushes);
        }
        wide_vec_store(crowd->spare.scratch_push_x, crowd->spare.scratch_push_y, row,
                       total_push(bodies, &self, &pushes), end - row);
        block->touching |= wide_any(pushes.touching);
        block->pushed |= wide_any(wide_above(pushes.contacts, 0.0f));
    }
}
