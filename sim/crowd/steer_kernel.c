// Steering: from a body's heading and its neighbours to the velocity that it wants. The three Boids
// rules bend its course, and giving way takes off whatever would run it into somebody.
#include "crowd/search.h"
#include "crowd/tuning.h"

struct self {
    struct wide_vec position, heading;
    wide_float radius, pace, stride, remaining;
    wide_float look;    // the gap within which it heeds others
    wide_float closing; // the share of a gap that it may close in a tick
    wide_int flags, priority;
    wide_mask plain; // it simply follows its route
};

// A meeting, measured. That is done in a loop of its own, or the rest would wait on its roots and divisions.
struct sighting {
    struct wide_vec direction;
    wide_float gap;
    wide_mask in_step; // near, a group-mate, and both simply follow their route
};

struct neighbour {
    int row; // of the first lane's
    wide_mask near, mate, ordered, immovable;
    wide_int flags, priority;
    struct wide_vec offset, direction; // from self
    struct wide_vec heading, step;
    wide_float gap, radii, remaining, stride;
};

struct sums {
    struct wide_vec velocity; // the route's, less what giving way has taken off so far
    wide_float separation, oncoming;
    wide_float cohesion, mates; // like separation, cohesion acts sideways: positive is right
    struct wide_vec steps;      // of its mates
    wide_float worst_excess, worst_allowed;
    struct wide_vec worst_direction;
    wide_float crush; // its least gap to someone whom it gives way to, if below zero
    wide_int blocker; // the row of that meeting
    wide_int asker;   // a row
    wide_float asker_gap;
    wide_mask met_strangers;
};

WIDE_INLINE wide_mask is_plain(wide_int flags) {
    return wide_equal_int(flags & (BODY_ORDERED | BODY_PLACING | BODY_WAY | BODY_DRIVEN | BODY_HOLDING),
                          wide_splat_int(BODY_ORDERED));
}

WIDE_INLINE struct self load_self(const struct crowd *crowd, int row) {
    const struct bodies *bodies = &crowd->bodies;
    struct self self = {
        .position = wide_vec_load(bodies->x, bodies->y, row),
        .heading = wide_vec_load(bodies->heading_x, bodies->heading_y, row),
        .radius = wide_load(bodies->radius + row),
        .pace = wide_load(bodies->pace + row),
        .stride = wide_load(bodies->stride + row),
        .remaining = wide_load(bodies->remaining + row),
        .flags = wide_load_int(bodies->flags + row),
        .priority = wide_load_int(bodies->priority + row),
    };
    self.plain = is_plain(self.flags);
    self.look = wide_at_least(self.stride * LOOK_STRIDES, LOOK_DISTANCE);
    float gentle = min_float(1.0f / (CLOSING_SECONDS * (float)crowd->tick_rate), 1.0f);
    self.closing = wide_at_least(self.stride / self.look, gentle);
    return self;
}

WIDE_INLINE struct sighting sight(const struct bodies *bodies, const struct self *self,
                                  struct meeting meeting) {
    int row = meeting.row;
    struct wide_vec offset = wide_vec_sub(wide_vec_load(bodies->x, bodies->y, row), self->position);
    wide_float distance = wide_sqrt(wide_at_least(wide_dot(offset, offset), 1e-12f));
    return (struct sighting){
        wide_vec_scale(offset, 1.0f / distance), distance - self->radius - wide_load(bodies->radius + row),
        wide_mask_of_bits(meeting.lanes) & self->plain & is_plain(wide_load_int(bodies->flags + row)) &
            wide_equal_int(self->priority, wide_load_int(bodies->priority + row))};
}

// The compiler drops whatever a caller does not use.
WIDE_INLINE struct neighbour load_neighbour(const struct bodies *bodies, const struct self *self, int row,
                                            const struct sighting *sighting, wide_mask near) {
    struct wide_vec position = wide_vec_load(bodies->x, bodies->y, row);
    wide_int priority = wide_load_int(bodies->priority + row);
    return (struct neighbour){
        .row = row,
        .near = near,
        .mate = wide_equal_int(self->priority, priority),
        .flags = wide_load_int(bodies->flags + row),
        .priority = priority,
        .offset = wide_vec_sub(position, self->position),
        .direction = sighting->direction,
        .step = wide_vec_sub(position, wide_vec_load(bodies->last_x, bodies->last_y, row)),
        .gap = sighting->gap,
        .radii = self->radius + wide_load(bodies->radius + row),
        .remaining = wide_load(bodies->remaining + row),
    };
}

WIDE_INLINE void load_stranger(const struct bodies *bodies, const throng_settings *settings,
                               const struct self *self, struct neighbour *other) {
    other->heading = wide_vec_load(bodies->heading_x, bodies->heading_y, other->row);
    other->stride = wide_load(bodies->stride + other->row);
    other->ordered = wide_has_bits(other->flags, BODY_ORDERED | BODY_WAY);
    other->immovable = wide_has_bits(other->flags, BODY_HOLDING) |
                       (unyielding(settings, self->flags, other->flags) & ~other->ordered);
}

WIDE_INLINE void add_boids(const struct self *self, const struct neighbour *other, wide_mask shunned,
                           wide_float shyness, wide_mask flock, struct sums *sums) {
    wide_float side = wide_cross(self->heading, other->direction);
    wide_float closeness = wide_clamp(1.0f - other->gap * (1.0f / SEPARATION_GAP), 0.0f, 1.0f),
               nudge = side * closeness;
    sums->separation -= wide_keep(shunned, nudge * shyness);
    sums->steps = wide_vec_add_if(flock, sums->steps, other->step);
    sums->cohesion = wide_add_if(flock, sums->cohesion, side - nudge);
    sums->mates = wide_add_if(flock, sums->mates, wide_splat(1.0f));
}

// How fast it may close on a neighbour that moves off at `receding`.
WIDE_INLINE wide_float closing_speed(const struct self *self, const struct neighbour *other,
                                     wide_float receding) {
    return wide_at_least(receding, 0.0f) + wide_at_least(other->gap, 0.0f) * self->closing;
}

WIDE_INLINE void give_way(const struct neighbour *other, wide_mask heeded, wide_float allowed,
                          struct sums *sums) {
    sums->crush = wide_min(wide_keep(heeded, other->gap), sums->crush);
    wide_float excess =
        wide_keep(heeded, wide_at_least(wide_dot(sums->velocity, other->direction) - allowed, 0.0f));
    sums->velocity =
        wide_vec_sub(sums->velocity, wide_vec_keep(heeded, wide_vec_scale(other->direction, excess)));
    wide_mask worst = wide_less(sums->worst_excess, excess);
    sums->worst_excess = wide_max(excess, sums->worst_excess);
    sums->worst_allowed = wide_select(worst, allowed, sums->worst_allowed);
    sums->worst_direction = wide_vec_select(worst, other->direction, sums->worst_direction);
    sums->blocker = wide_select_int(worst, wide_splat_int(other->row), sums->blocker);
}

// Of two who go the same way only the one behind gives way, or both would stop. Among group-mates
// the route says who that is, which leaves no ring of units each waiting for the next.
WIDE_INLINE void march_with(const struct self *self, const struct neighbour *other, struct sums *sums) {
    wide_mask near = other->near;
    add_boids(self, other, near, wide_splat(1.0f), near, sums);
    give_way(other, near & wide_less(other->remaining, self->remaining),
             closing_speed(self, other, wide_dot(other->step, other->direction)), sums);
}

WIDE_INLINE void steer_round(const struct self *self, const struct neighbour *other, struct sums *sums) {
    wide_float agreement = wide_dot(self->heading, other->heading);
    wide_mask alongside = wide_above(agreement, ALONGSIDE_COSINE);
    wide_mask faster = other->ordered & wide_less(self->stride * OVERTAKING_RATIO, other->stride);
    wide_mask slower = alongside & wide_less(other->stride * OVERTAKING_RATIO, self->stride);
    // Shying away from a crossing stream would only send it along with that stream.
    add_boids(self, other, other->near & (alongside | ~other->ordered),
              wide_select(faster, wide_splat(PULLING_OVER), wide_splat(1.0f)),
              other->near & other->mate & other->ordered, sums);

    wide_mask in_front =
        wide_above(wide_dot(other->direction, wide_vec_add(self->heading, other->heading)), 0.0f);
    wide_mask polite =
        ~wide_has_bits(self->flags, BODY_DRIVEN) & (in_front | wide_below(agreement, 0.0f) | ~other->ordered);
    // One that is being pushed backwards must not be followed, or a stream would carry it off.
    wide_mask going = ~other->ordered | wide_above(wide_dot(other->heading, other->step), 0.0f);
    wide_float allowed =
        closing_speed(self, other, wide_keep(going, wide_dot(other->step, other->direction)));
    allowed += wide_keep(~other->immovable & (slower | ~other->ordered), self->stride * LEANING);
    give_way(other, other->near & (polite | other->immovable), allowed, sums);
}

WIDE_INLINE void keep_right(const struct self *self, const struct neighbour *other, struct sums *sums) {
    wide_float against = wide_select(other->ordered, -wide_dot(self->heading, other->heading),
                                     wide_splat(STANDING_AS_ONCOMING));
    wide_float ahead = wide_dot(self->heading, other->direction);
    // Someone who is well to the right already is passed on the left.
    wide_float side = wide_select(
        wide_less(other->radii * PASS_LEFT_OFFSET, wide_cross(self->heading, other->offset)), -ahead, ahead);
    // Group-mates cross all the time as they take their places, and only those who are stuck need sides.
    wide_mask apart = ~other->mate | wide_has_bits(self->flags & other->flags, BODY_STALLED);
    wide_mask oncoming = other->near & (other->immovable | (other->ordered & apart)) &
                         wide_above(against, 0.0f) & wide_above(ahead, AHEAD_COSINE);
    sums->oncoming = wide_add_if(oncoming, sums->oncoming, side * against);
}

// An idle body makes way for a friend that comes at it, but not for one who is edging into a place beside
// it, nor for a group-mate: those swap slots instead. A resting crowd leaves another crowd to go round it,
// or the two would churn. One with orders makes way face to face with an older order that insists.
WIDE_INLINE void heed_request(const throng_settings *settings, const struct self *self,
                              const struct neighbour *other, struct sums *sums) {
    wide_mask passed_on = wide_has_bits(other->flags, BODY_WAY & ~(1 << BODY_WAY_SHIFT));
    wide_mask asks = passed_on | (other->ordered & ~wide_has_bits(other->flags, BODY_WAY));
    wide_mask in_line =
        wide_less(wide_abs(wide_cross(other->heading, other->offset)), other->radii * IN_LINE_OFFSET) &
        wide_below(wide_dot(other->heading, other->direction), -APPROACH_COSINE);
    wide_mask close =
        wide_less(other->gap, wide_select(passed_on, wide_splat(PASSING_ON_GAP), wide_splat(ASKING_GAP)));
    wide_mask pressing = wide_has_bits(other->flags, BODY_STALLED | BODY_INSISTS) | passed_on;
    wide_mask has_orders = wide_has_bits(self->flags, BODY_ORDERED),
              yielding = wide_has_bits(self->flags, BODY_WAY);
    wide_mask edging_in = wide_has_bits(other->flags, BODY_PLACING) & ~pressing &
                          wide_less(other->remaining, other->radii * EDGING_DISTANCE);
    wide_mask goes_round =
        wide_has_bits(self->flags & other->flags, BODY_IN_CROWD) & ~wide_has_bits(other->flags, BODY_INSISTS);
    wide_mask idle_yields = ~has_orders & ((~other->mate & ~edging_in & ~goes_round) | passed_on) &
                            ~unyielding(settings, self->flags, other->flags);
    wide_mask loses = wide_less_int(other->priority, self->priority) &
                      wide_below(wide_dot(self->heading, other->heading), 0.0f) &
                      (passed_on | wide_has_bits(other->flags, BODY_INSISTS));
    wide_mask ordered_yields =
        has_orders & (loses | (yielding & other->mate)) &
        ~wide_has_bits(self->flags ^ other->flags, settings->pushing == THRONG_PUSH_EVERYONE ? 0 : BODY_TEAM);
    wide_mask asked = other->near & asks & in_line & close & (idle_yields | ordered_yields) &
                      wide_less(other->gap, sums->asker_gap);
    sums->asker = wide_select_int(asked, wide_lane_numbers() + other->row, sums->asker);
    sums->asker_gap = wide_select(asked, other->gap, sums->asker_gap);
}

// A batch of a search, with the meetings in which some lane is not in step.
struct batch {
    struct sighting sightings[BATCH_MEETINGS];
    uint8_t strange[BATCH_MEETINGS];
    int strange_count;
};

WIDE_INLINE void sight_batch(const struct bodies *bodies, const struct self *self,
                             const struct search *search, struct batch *batch) {
    int strange_count = 0;
    for (int i = 0, count = search->count; i < count; i++) {
        struct sighting sighting = batch->sightings[i] = sight(bodies, self, search->found[i]);
        batch->strange[strange_count] = (uint8_t)i;
        strange_count += search->found[i].lanes != wide_mask_bits(sighting.in_step);
    }
    batch->strange_count = strange_count;
}

WIDE_INLINE void meet_mates(const struct bodies *bodies, const struct self *self, const struct search *search,
                            const struct batch *batch, struct sums *sums) {
    for (int i = 0; i < search->count; i++) {
        const struct sighting *sighting = &batch->sightings[i];
        struct neighbour other =
            load_neighbour(bodies, self, search->found[i].row, sighting, sighting->in_step);
        march_with(self, &other, sums);
    }
}

WIDE_INLINE void meet_strangers(const struct bodies *bodies, const throng_settings *settings,
                                const struct self *self, const struct search *search,
                                const struct batch *batch, struct sums *sums) {
    for (const uint8_t *i = batch->strange; i < batch->strange + batch->strange_count; i++) {
        const struct sighting *sighting = &batch->sightings[*i];
        struct neighbour other =
            load_neighbour(bodies, self, search->found[*i].row, sighting,
                           wide_mask_of_bits(search->found[*i].lanes) & ~sighting->in_step);
        sums->met_strangers |= other.near;
        load_stranger(bodies, settings, self, &other);
        steer_round(self, &other, sums);
        keep_right(self, &other, sums);
        // With orders, it is asked only by one that makes way or insists, or while it makes way itself.
        if (wide_any(other.near & other.ordered &
                     (wide_has_bits(other.flags, BODY_WAY | BODY_INSISTS) |
                      wide_has_bits(self->flags ^ BODY_ORDERED, BODY_ORDERED | BODY_WAY))))
            heed_request(settings, self, &other, sums);
    }
}

// Group-mates come first, so that giving way to the others has the last word.
WIDE_INLINE struct sums sum_neighbours(const struct crowd *crowd, const throng_settings *settings,
                                       const struct self *self, struct search *search) {
    struct sums sums = {
        .velocity = wide_vec_scale(self->heading, self->pace),
        .asker = wide_splat_int(NOBODY),
        .asker_gap = wide_splat(ASKING_GAP),
    };
    struct batch batch;
    bool strangers = false;
    search_first(crowd, search);
    do {
        sight_batch(&crowd->bodies, self, search, &batch);
        meet_mates(&crowd->bodies, self, search, &batch, &sums);
        strangers |= batch.strange_count > 0;
    } while (search_next(crowd, search));
    if (!strangers)
        return sums;
    search_first(crowd, search);
    do {
        if (!search->whole)
            sight_batch(&crowd->bodies, self, search, &batch);
        meet_strangers(&crowd->bodies, settings, self, search, &batch, &sums);
    } while (search_next(crowd, search));
    return sums;
}

// A rooted body has nothing to steer.
WIDE_INLINE void look_round(struct search *search, struct sources *sources, const struct self *self, int row,
                            wide_mask lanes) {
    search_begin(search, sources, row, lanes & ~wide_has_bits(self->flags, BODY_HOLDING),
                 self->radius + self->look);
}

// How far each rule moves the target to the right, in cells a tick.
struct swerves {
    wide_float separation, alignment, cohesion, keeping_right;
};

struct gains {
    wide_float separation, alignment, cohesion;
};

// The vector form of flocking_weight, for the lowest byte.
WIDE_INLINE wide_float weight_of(wide_int own, float usual) {
    return wide_select(wide_has_bits(own, 0xff), wide_to_float((own & 0xff) - 1) / WEIGHT_STEPS,
                       wide_splat(usual));
}

WIDE_INLINE struct gains load_gains(const struct crowd *crowd, const throng_settings *settings, int row) {
    if (!crowd_uses(crowd, COLUMN_FLOCKING))
        return (struct gains){wide_splat(SEPARATION_GAIN * settings->separation),
                              wide_splat(min_float(ALIGNMENT_GAIN * settings->alignment, MOST_ALIGNMENT)),
                              wide_splat(COHESION_GAIN * settings->cohesion)};
    wide_int own = wide_load_int(crowd->bodies.flocking + row);
    return (struct gains){
        SEPARATION_GAIN * weight_of(own, settings->separation),
        wide_min(ALIGNMENT_GAIN * weight_of(own >> 8, settings->alignment), wide_splat(MOST_ALIGNMENT)),
        COHESION_GAIN * weight_of(own >> 16, settings->cohesion)};
}

WIDE_INLINE struct swerves weigh(struct gains gains, const struct self *self, const struct sums *sums) {
    wide_mask flocks = ~wide_has_bits(self->flags, BODY_DRIVEN | BODY_PLACING | BODY_WAY);
    wide_float speed = wide_keep(flocks, wide_at_least(wide_dot(sums->velocity, self->heading), 0.0f));
    wide_float share = wide_keep(flocks, 1.0f / wide_at_least(sums->mates, 1.0f));
    return (struct swerves){
        .separation = wide_clamp(sums->separation, -1.0f, 1.0f) * (speed + wide_keep(flocks, self->pace)) *
                      0.5f * gains.separation,
        .alignment = wide_cross(self->heading, sums->steps) * share * gains.alignment,
        .cohesion = sums->cohesion * share * speed * gains.cohesion,
        .keeping_right = wide_keep(~wide_has_bits(self->flags, BODY_DRIVEN),
                                   wide_clamp(sums->oncoming, -1.0f, 1.0f) * self->pace * KEEP_RIGHT_GAIN),
    };
}

WIDE_INLINE struct wide_vec target_of(const struct self *self, const struct sums *sums,
                                      struct swerves swerves) {
    // Sliding off one neighbour after another must not add up to walking backwards.
    wide_float forward = wide_at_least(wide_dot(sums->velocity, self->heading), 0.0f);
    wide_float sideways = wide_cross(self->heading, sums->velocity) + swerves.separation + swerves.alignment +
                          swerves.cohesion + swerves.keeping_right;
    struct wide_vec target = wide_vec_add(wide_vec_scale(self->heading, forward),
                                          wide_vec_scale(wide_vec_right(self->heading), sideways));
    // Nor may swerving, or sliding off the others, run it into the one most in its way after all.
    wide_float excess = wide_at_least(wide_dot(target, sums->worst_direction) - sums->worst_allowed, 0.0f);

    target = wide_vec_sub(target, wide_vec_scale(sums->worst_direction, excess));
    wide_float ease =
        wide_clamp((CRUSH_STOP + sums->crush * 0.5f / self->radius) * (1.0f / (CRUSH_STOP - CRUSH_START)),
                   CRUSH_CRAWL, 1.0f);
    return wide_vec_scale(wide_vec_limit(target, self->pace), ease);
}

WIDE_INLINE wide_int blocking_units(const struct bodies *bodies, const struct sums *sums) {
    wide_mask blocked = wide_above(sums->worst_excess, 0.0f);
    wide_int nobody = wide_splat_int(NOBODY),
             rows = wide_keep_int(blocked, sums->blocker + wide_lane_numbers());
    return wide_any(blocked) ? wide_select_int(blocked, wide_gather(bodies->unit, rows, 4), nobody) : nobody;
}

// Runs of strips take turns, so that the bodies of a vector keep the same time, and each tick has half of the
// work.
WIDE_INLINE wide_mask may_go_steady(const struct pass *pass, int row, const struct self *self,
                                    const struct sums *sums) {
    const struct crowd *crowd = pass->crowd;
    bool its_turn = crowd->tick_rate >= STEADY_TICK_RATE &&
                    (pass->tick + (uint32_t)strip_of_key(crowd->bodies.key[row]) / STEADY_STRIPS) % 2 == 0;
    return wide_mask_of_bits(its_turn ? ~0u : 0) & self->plain & ~wide_has_bits(self->flags, BODY_HANDLED) &
           ~sums->met_strangers & wide_above(sums->mates, 0.0f) &
           wide_less(self->stride * STEADY_STRIDES, self->look);
}

WIDE_INLINE void steer_vector(const struct pass *pass, int row, int count, wide_mask steady) {
    struct crowd *crowd = pass->crowd;
    const struct bodies *bodies = &crowd->bodies;
    struct self self = load_self(crowd, row);
    struct search search;
    look_round(&search, pass->sources, &self, row, wide_first_lanes(count) & ~steady);
    struct sums sums = sum_neighbours(crowd, pass->settings, &self, &search);
    struct wide_vec target =
        target_of(&self, &sums, weigh(load_gains(crowd, pass->settings, row), &self, &sums));
    wide_vec_store(
        crowd->spare.scratch_target_x, crowd->spare.scratch_target_y, row,
        wide_vec_select(steady, wide_vec_load(bodies->velocity_x, bodies->velocity_y, row), target), count);
    wide_store_first(
        bodies->blocker + row,
        wide_select_int(steady, wide_load_first(bodies->blocker + row, count), blocking_units(bodies, &sums)),
        count);

    wide_mask free =
        ~wide_has_bits(self.flags, BODY_HOLDING | BODY_DRIVEN | BODY_GONE) & wide_above(self.stride, 0.0f);
    wide_mask asked = free & wide_less_int(wide_splat_int(NOBODY), sums.asker);
    wide_int unasked = wide_select_int(may_go_steady(pass, row, &self, &sums), wide_splat_int(GOES_STEADY),
                                       wide_splat_int(NOBODY));
    wide_store_first(crowd->spare.scratch_asker + row, wide_select_int(asked, sums.asker, unasked), count);
    for (unsigned lanes = wide_mask_bits(asked); lanes;) {
        int own = row + next_lane(&lanes);
        way_plan(crowd, own, crowd->spare.scratch_asker[own]);
    }
}

WIDE_INLINE void hold_course(struct crowd *crowd, int row, int count) {
    wide_vec_store(crowd->spare.scratch_target_x, crowd->spare.scratch_target_y, row,
                   wide_vec_load(crowd->bodies.velocity_x, crowd->bodies.velocity_y, row), count);
    wide_store_first(crowd->spare.scratch_asker + row, wide_splat_int(NOBODY), count);
}

WIDE_INLINE void fetch_ahead(const struct crowd *crowd, int row, int frontier) {
    const struct bodies *bodies = &crowd->bodies, *spare = &crowd->spare;
    const void *theirs[] = {bodies->key,       bodies->x,         bodies->y,         bodies->radius,
                            bodies->flags,     bodies->priority,  bodies->last_x,    bodies->last_y,
                            bodies->remaining, bodies->heading_x, bodies->heading_y, bodies->stride};
    const void *own[] = {bodies->pace,        bodies->blocker,         bodies->velocity_x,
                         bodies->velocity_y,  spare->scratch_target_x, spare->scratch_target_y,
                         spare->scratch_asker};
    fetch_columns(theirs, COUNT_OF(theirs), frontier);
    fetch_columns(own, COUNT_OF(own), row);
}

void WIDE_NAME(steer_block)(const struct pass *pass, struct block *block) {
    fetch_ahead(pass->crowd, block->row, search_frontier(pass->sources));
    for (int row = block->row, end = row + block->count; row < end; row += WIDE_LANES) {
        wide_int flags = wide_load_int(pass->crowd->bodies.flags + row);
        wide_mask steady = wide_has_bits(flags, BODY_STEADY) & is_plain(flags);
        if (wide_any(wide_first_lanes(end - row) & ~steady))
            steer_vector(pass, row, end - row, steady);
        else
            hold_course(pass->crowd, row, end - row);
    }
}

#if WIDE_LANES == 1
struct steering_terms WIDE_NAME(explain_row)(const struct crowd *crowd, const throng_settings *settings,
                                             int row) {
    struct sources sources = {0};
    if (row < crowd->sorted_count)
        strips_list_sources(crowd, strip_of_key(crowd->bodies.key[row]), LOOK_DISTANCE, &sources);
    struct self self = load_self(crowd, row);
    struct search search;
    look_round(&search, &sources, &self, row, wide_first_lanes(1));
    struct sums sums = sum_neighbours(crowd, settings, &self, &search);
    struct swerves swerves = weigh(load_gains(crowd, settings, row), &self, &sums);
    struct wide_vec target = target_of(&self, &sums, swerves);
    throng_vec2 heading = body_heading(crowd, row), right = vec_right(heading);
    struct steering_terms terms = {
        .route = vec_scale(heading, self.pace),
        .separation = vec_scale(right, swerves.separation),
        .alignment = vec_scale(right, swerves.alignment),
        .cohesion = vec_scale(right, swerves.cohesion),
        .target = vec(target.x, target.y),
    };
    throng_vec2 boids = vec_add(terms.separation, vec_add(terms.alignment, terms.cohesion));
    terms.giving_way = vec_sub(terms.target, vec_add(terms.route, boids));
    return terms;
}
#endif
