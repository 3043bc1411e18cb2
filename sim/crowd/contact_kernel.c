// Contacts: how far each body must be pushed to get out of its neighbours. Every body reads the same
// positions and sums its own push, so the order of bodies plays no part.
#include "crowd/search.h"
#include "crowd/tuning.h"

struct self {
    struct wide_vec position;
    wide_float radius, mass;
    wide_mask marching;
    int row;
};

struct pushes {
    struct wide_vec soft, hard; // by those who give ground too, and by those who do not
    wide_float contacts;
    wide_mask cornered;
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

// Any contact at all.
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

    depth -= wide_keep(both_idle, radii * (OVERLAP_LEFT * RESTING_OVERLAP));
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
    wide_float mass = wide_load(bodies->mass + row), share = mass / (mass + self->mass);
    pushes->soft = wide_vec_add_if(overlapping & ~other_stays, pushes->soft, wide_vec_scale(out, share));
    pushes->hard = wide_vec_add_if(overlapping & other_stays, pushes->hard, out);
    pushes->cornered |= overlapping & other_stays & wide_less(radii * RESTING_OVERLAP, depth);
    pushes->contacts = wide_add_if(overlapping, pushes->contacts, wide_splat(1.0f));
}

// Under way, and free to be pushed.
WIDE_INLINE wide_mask marching(const struct bodies *bodies, int row) {
    return wide_equal_int(wide_load_int(bodies->flags + row) & (BODY_ORDERED | BODY_HOLDING),
                          wide_splat_int(BODY_ORDERED)) &
           wide_above(wide_load(bodies->stride + row), 0.0f);
}

// Most contacts are between two that march, and those simply share the overlap by their masses.
WIDE_INLINE void meet(const struct bodies *bodies, const throng_settings *settings, const struct self *self,
                      struct meeting meeting, struct pushes *pushes) {
    struct wide_vec offset = wide_vec_sub(wide_vec_load(bodies->x, bodies->y, meeting.row), self->position);
    wide_float distance_squared = wide_dot(offset, offset),
               radii = self->radius + wide_load(bodies->radius + meeting.row);
    wide_mask overlapping = wide_mask_of_bits(meeting.lanes) & wide_less(distance_squared, radii * radii);
    wide_mask plain = self->marching & marching(bodies, meeting.row) & wide_above(distance_squared, 1e-16f);
    if (wide_any(overlapping & ~plain))
        add_push(bodies, settings, self, meeting.row, offset, radii, overlapping & ~plain, pushes);
    wide_float mass = wide_load(bodies->mass + meeting.row), distance = wide_sqrt(distance_squared);
    wide_float out = (distance - radii) * mass / (distance * (mass + self->mass));
    pushes->soft = wide_vec_add_if(overlapping & plain, pushes->soft, wide_vec_scale(offset, out));
    pushes->contacts = wide_add_if(overlapping & plain, pushes->contacts, wide_splat(1.0f));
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

WIDE_INLINE struct self load_self(const struct bodies *bodies, int row) {
    return (struct self){wide_vec_load(bodies->x, bodies->y, row), wide_load(bodies->radius + row),
                         wide_load(bodies->mass + row), marching(bodies, row), row};
}

WIDE_INLINE void meet_all(const struct pass *pass, const struct self *self, const struct meeting *meetings,
                          int count, struct pushes *pushes) {
    for (int i = 0; i < count; i++)
        meet(&pass->crowd->bodies, pass->settings, self, meetings[i], pushes);
}

WIDE_INLINE void store_push(struct crowd *crowd, struct block *block, const struct self *self,
                            const struct pushes *pushes) {
    wide_vec_store(crowd->spare.scratch_push_x, crowd->spare.scratch_push_y, self->row,
                   total_push(&crowd->bodies, self, pushes), block->row + block->count - self->row);
    block->pushed |= wide_any(wide_above(pushes->contacts, 0.0f));
}

// A block's contacts, as they are kept for the later passes. Whether they fit is a matter of how many pairs
// there are, and not of how many meetings, which differs from one vector width to the next.
struct contact_list {
    struct meeting *end;
    int room; // in pairs
};

WIDE_INLINE void list_contacts(struct contact_list *list, const struct search *search) {
    for (int i = 0; i < search->count; i++)
        if ((list->room -= __builtin_popcount(search->found[i].lanes)) >= 0)
            *list->end++ = search->found[i];
}

// Nothing moves a rooted body once it has settled.
WIDE_INLINE wide_mask movable(const struct bodies *bodies, int row, int count) {
    return wide_first_lanes(count) &
           wide_has_bits(wide_load_int(bodies->flags + row) ^ BODY_HOLDING, BODY_HOLDING | BODY_GUIDED);
}

WIDE_INLINE void fetch_ahead(const struct crowd *crowd, const struct block *block) {
    const struct bodies *bodies = &crowd->bodies, *spare = &crowd->spare;
    const void *theirs[] = {bodies->key,   bodies->x,    bodies->y,     bodies->radius,
                            bodies->flags, bodies->mass, bodies->stride};
    const void *own[] = {spare->scratch_push_x, spare->scratch_push_y, spare->scratch_contact_count};
    fetch_columns(theirs, COUNT_OF(theirs), block->frontier);
    fetch_columns(own, COUNT_OF(own), block->row);
}

void WIDE_NAME(find_push_block)(const struct pass *pass, struct block *block) {
    struct crowd *crowd = pass->crowd;
    block->frontier = search_frontier(pass->sources);
    fetch_ahead(crowd, block);
    struct contact_list list = {scratch_contacts(crowd, block), block->count * LISTED_CONTACTS};
    block->pushed = false;
    for (int row = block->row, end = row + block->count; row < end; row += WIDE_LANES) {
        struct search search;
        search_begin(&search, pass->sources, row, movable(&crowd->bodies, row, end - row),
                     wide_load(crowd->bodies.radius + row) + TOUCHING_GAP);
        search_first(crowd, &search);
        struct self self = load_self(&crowd->bodies, row);
        struct pushes pushes = {0};
        const struct meeting *first = list.end;
        do {
            meet_all(pass, &self, search.found, search.count, &pushes);
            list_contacts(&list, &search);
        } while (search_next(crowd, &search));
        crowd->spare.scratch_contact_count[row] = (int32_t)(list.end - first);
        store_push(crowd, block, &self, &pushes);
    }
    block->touching = list.room < block->count * LISTED_CONTACTS;
    block->listed = list.room >= 0;
}

void WIDE_NAME(find_push_again_block)(const struct pass *pass, struct block *block) {
    struct crowd *crowd = pass->crowd;
    if (!block->listed) {
        WIDE_NAME(find_push_block)(pass, block);
        return;
    }
    fetch_ahead(crowd, block);
    const struct meeting *meetings = scratch_contacts(crowd, block);
    __builtin_prefetch(meetings + block->count * LISTED_CONTACTS); // the next block's
    __builtin_prefetch(meetings + block->count * LISTED_CONTACTS + 8);
    block->pushed = false;
    for (int row = block->row, end = row + block->count; block->touching && row < end; row += WIDE_LANES) {
        struct self self = load_self(&crowd->bodies, row);
        struct pushes pushes = {0};
        meet_all(pass, &self, meetings, crowd->spare.scratch_contact_count[row], &pushes);
        meetings += crowd->spare.scratch_contact_count[row];
        store_push(crowd, block, &self, &pushes);
    }
}
