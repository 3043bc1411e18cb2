#include "world/guidance.h"

#include "terrain/sight.h"
#include "world/courses.h"

// Cells that a unit may walk between two readings of its route, in the open and near anything.
static const float OPEN_INTERVAL = 0.85f, CLOSE_INTERVAL = 0.42f;

// Cells of room below which a unit counts as near a wall, and above which as in the open.
static const float CLOSE_ROOM = 1.0f, OPEN_GROUND = 4.0f;

// What counts as cruising: cells still to go, and the cosine of the turn since the last reading.
static const float CRUISING_DISTANCE = 24.0f, CRUISING_COSINE = 0.9995f;

// Radii to either side within which walls make a passage too narrow for two-way traffic.
static const float CRAMPED_RADII = 4.5f;

// The share of the distance to its place that a unit may cover in a tick, so that it does not overshoot.
static const float BRAKING = 0.6f;

// The share of its pace below which a unit is making no headway.
static const float LEAST_HEADWAY = 0.15f;

// The share above which it walks freely. Only then is a longer route believed: beside a line of
// enemies the field is so steep that jostling would pass for one, and then for progress.
static const float STRIDING = 0.7f;

// Cells nearer than ever before that count as progress, and further that show the route to be another.
static const float PROGRESS_STEP = 0.5f, NEW_ROUTE_STEP = 8.0f;

// Radii that an idle unit may be shoved from its place before it goes back, and how often it will.
static const float STRAY_RADII = 0.5f, CROWD_STRAY_RADII = 2.0f;
static const float GATHERING_SLACK = 1.1f; // times a gathering's radius

enum {
    MOST_RETURNS = 3,
    HOPELESS_STALLS = 3, // reviews without headway after which it gives up going back
};

// Reviews without headway after which a unit has even those with orders make way, if its own is older. In the
// open it waits longer: a jam there usually slides apart, and those who back off start a rout.
enum {
    INSISTING_STALLS = 4,
    INSISTING_STALLS_IN_THE_OPEN = 12
};

struct guidance {
    struct state *state;
    uint32_t review_period, usual_interval;
};

static struct lookout lookout_of(const struct traveller *traveller, throng_vec2 heading, float distance) {
    const struct crowd *crowd = &traveller->state->crowd;
    return (struct lookout){
        .position = traveller->position,
        .heading = heading,
        .radius = traveller->radius,
        .speed = traveller->stride * (float)crowd->tick_rate,
        .distance = distance,
        .priority = crowd->bodies.priority[traveller->row],
        .swerve = traveller->unit->swerve,
        .flying = traveller->flying,
    };
}

static void look_ahead(const struct traveller *traveller, struct course *course) {
    struct state *state = traveller->state;
    struct unit *unit = traveller->unit;
    if (traveller->reviewing) {
        float distance =
            course->direct ? course->remaining : course->remaining - zone_radius(traveller->destination);
        struct lookout lookout =
            lookout_of(traveller, course->heading, distance - close_by(traveller->radius));
        unit->swerve = (int8_t)(lookout.speed > 0.0f
                                    ? traffic_choose_swerve(&state->traffic, state->ground.terrain, &lookout)
                                    : 0);
    }
    if (unit->swerve == 0 || course->remaining < close_by(traveller->radius) + 1.0f)
        return;
    throng_vec2 heading = traffic_swerved(course->heading, unit->swerve);
    if (traveller->room > CLOSE_ROOM ||
        terrain_disc_fits(state->ground.terrain, vec_add_scaled(traveller->position, heading, 0.5f),
                          traveller->radius))
        course->heading = heading;
}

// Every task that stamps a tick writes the same value, and nothing reads it until all are done.
static void stamp(atomic_uint *tick, const struct state *state) {
    if (atomic_load_explicit(tick, memory_order_relaxed) != state_now(state))
        atomic_store_explicit(tick, state_now(state), memory_order_relaxed);
}

// Returns the share of its pace that it made along a heading since its last review.
static float measure_headway(const struct traveller *traveller, throng_vec2 heading, float pace) {
    struct unit *unit = traveller->unit;
    const struct crowd *crowd = &traveller->state->crowd;
    float expected = pace * (float)(state_now(traveller->state) - unit->review_tick);
    float gained = vec_dot(vec_sub(traveller->position, unit->mark), heading);
    bool gathering_way = body_is(crowd, traveller->row, BODY_HANDLED) &&
                         crowd->bodies.blocker[traveller->row] == NOBODY &&
                         (body_is(crowd, traveller->row, BODY_TURNING) || gained > 0.01f * expected);
    unit->stalls = gained >= LEAST_HEADWAY * expected || gathering_way
                       ? 0
                       : (uint8_t)min_int(unit->stalls + 1, UINT8_MAX);
    unit->mark = traveller->position;
    unit->review_tick = state_now(traveller->state);
    return expected > 0.0f ? gained / expected : 0.0f;
}

static void review(const struct traveller *traveller, struct course *course, float pace) {
    struct unit *unit = traveller->unit;
    bool striding = measure_headway(traveller, course->heading, pace) > STRIDING;
    const struct crowd *crowd = &traveller->state->crowd;
    float step = min_float(PROGRESS_STEP, pace * (float)crowd->tick_rate);
    bool chasing = striding && traveller->order->target_unit.generation != 0 &&
                   crowd->bodies.blocker[traveller->row] == NOBODY;
    bool turning =
        body_is(crowd, traveller->row, BODY_TURNING) && crowd->bodies.blocker[traveller->row] == NOBODY;
    if (course->remaining < unit->best_remaining - step || pace == 0.0f || chasing || turning) {
        unit->best_remaining = course->remaining;
        unit->progress_tick = state_now(traveller->state);
        // Before a barricade, those who jostle to the front are no sign that the group is getting on.
        if (striding || !is_barred(traveller->state, traveller->destination))
            stamp(&traveller->destination->progress_tick, traveller->state);
    } else if (striding && course->remaining > unit->best_remaining + NEW_ROUTE_STEP) {
        unit->best_remaining = course->remaining;
    }
    bool in_trouble = unit->stalls > 1 || seconds_since(traveller->state, unit->progress_tick) >
                                              traveller->state->settings.patience;
    // Every other time, one that keeps asking for something else in vain asks for help instead.
    if (in_trouble &&
        (course->request == REQUEST_NOTHING || (course->request <= REQUEST_SLOT && unit->stalls % 2 == 0)))
        course->request = REQUEST_HELP;
}

static float pace_for(const struct traveller *traveller, const struct course *course) {
    const struct terrain *terrain = traveller->state->ground.terrain;
    float pace = traveller->stride * course->pace_share;
    if (terrain->slowdown && !traveller->flying)
        pace *= 1.0f - 0.01f * (float)terrain->slowdown[terrain_cell_at(terrain, traveller->position)];
    return pace;
}

static float brake(const struct traveller *traveller, float pace, float distance) {
    struct crowd *crowd = &traveller->state->crowd;
    float most = BRAKING * distance;
    if (!body_is(crowd, traveller->row, BODY_HANDLED)) {
        if (most < 2.0f * pace)
            body_set_velocity(crowd, traveller->row, vec_limit(body_velocity(crowd, traveller->row), most));
        return min_float(pace, most);
    }
    float deceleration = crowd->handling[traveller->index].acceleration / square((float)crowd->tick_rate);
    return min_float(min_float(pace, 0.5f * most),
                     deceleration > 0.0f ? sqrtf(deceleration * distance) : pace);
}

// Going straight on, far from walls and unhindered, a unit reads its route half as often.
static bool is_cruising(const struct traveller *traveller, const struct course *course) {
    const struct crowd *crowd = &traveller->state->crowd;
    return traveller->room > OPEN_GROUND && traveller->unit->swerve == 0 && traveller->unit->stalls == 0 &&
           !unit_is(traveller->unit, UNIT_PLANNING) && course->pace_share == 1.0f &&
           course->remaining > CRUISING_DISTANCE && !traveller->state->ground.terrain->slowdown &&
           vec_dot(course->heading, body_heading(crowd, traveller->row)) > CRUISING_COSINE;
}

// Intervals are powers of two, and each unit has its own phase, so every tick gets an equal share.
static int wait_for(const struct guidance *guidance, const struct traveller *traveller,
                    const struct course *course) {
    float distance = traveller->room < CLOSE_ROOM ? CLOSE_INTERVAL : OPEN_INTERVAL;
    if (course->direct)
        distance = min_float(distance, 0.5f * BRAKING * course->remaining);
    uint32_t interval = course->request == REQUEST_NOTHING ? guidance->usual_interval : 1;
    if (interval > 1 && is_cruising(traveller, course)) {
        distance *= 2.0f;
        interval *= 2;
    }
    while (interval > 1 && (float)interval * traveller->stride > distance)
        interval /= 2;
    return (int)(interval - 1 - ((state_now(guidance->state) + (uint32_t)traveller->index) & (interval - 1)));
}

static void steer_by(const struct guidance *guidance, const struct traveller *traveller,
                     const struct course *course, float pace, int flags) {
    struct crowd *crowd = &traveller->state->crowd;
    flags |= (course->direct ? BODY_PLACING : 0) | wait_for(guidance, traveller, course) << BODY_WAIT_SHIFT;
    body_set_course(crowd, traveller->row, course->heading, pace);
    crowd->bodies.remaining[traveller->row] = course->remaining;
    body_change_flags(crowd, traveller->row, flags,
                      BODY_ORDERED | BODY_PLACING | BODY_STALLED | BODY_INSISTS);
}

// Whether walls to both sides leave too little room for two lanes to form.
static bool is_cramped(const struct traveller *traveller, throng_vec2 heading) {
    const struct terrain *terrain = traveller->state->ground.terrain;
    throng_vec2 aside = vec_scale(vec_right(heading), CRAMPED_RADII * traveller->radius);
    throng_vec2 left = vec_sub(traveller->position, aside), right = vec_add(traveller->position, aside);
    return traveller->room < 2.0f * traveller->radius &&
           terrain_blocked(terrain, floor_to_int(left.x), floor_to_int(left.y)) &&
           terrain_blocked(terrain, floor_to_int(right.x), floor_to_int(right.y));
}

static bool insists(const struct traveller *traveller, throng_vec2 heading) {
    int stalls = traveller->room > OPEN_GROUND ? INSISTING_STALLS_IN_THE_OPEN : INSISTING_STALLS;
    return traveller->unit->stalls >= stalls || is_cramped(traveller, heading);
}

static enum request guide_traveller(const struct guidance *guidance, struct traveller *traveller) {
    struct unit *unit = traveller->unit;
    if (!unit_is(unit, UNIT_UNDER_WAY) || traveller->destination->dissolved)
        return REQUEST_JOIN;
    traveller->stride = min_float(traveller->stride, traveller->order->pace_limit);
    unit_change(unit, 0, UNIT_PLANNING);
    struct course course = course_to_destination(traveller);
    float pace = pace_for(traveller, &course);
    if (course.direct)
        pace = brake(traveller, pace, course.remaining);
    if (traveller->reviewing)
        review(traveller, &course, pace);
    look_ahead(traveller, &course);
    steer_by(guidance, traveller, &course, pace,
             (unit_is(unit, UNIT_IN_RANGE) ? 0 : BODY_ORDERED) | (unit->stalls > 0 ? BODY_STALLED : 0) |
                 (insists(traveller, course.heading) ? BODY_INSISTS : 0));
    return course.request;
}

static bool rests_in_crowd(const struct traveller *traveller) {
    return traveller->destination->key.kind == DESTINATION_GATHER &&
           traveller->destination->members > traveller->state->settings.small_group;
}

// In a crowd nobody minds a unit that is a little out of place, and each that goes back stirs up others.
static bool has_strayed(const struct traveller *traveller) {
    const struct state *state = traveller->state;
    const struct destination *destination = traveller->destination;
    bool in_crowd = rests_in_crowd(traveller);
    if (vec_distance(traveller->position, traveller->unit->place) <=
        (in_crowd ? CROWD_STRAY_RADII : STRAY_RADII) * traveller->radius)
        return false;
    return !in_crowd || vec_distance(traveller->position, destination->point) >
                            GATHERING_SLACK * destinations_shared_radius(&state->destinations, destination);
}

// Waits for whoever shoved it to pass. Two units with one place must not take turns for ever.
static void consider_returning(const struct traveller *traveller, bool *again) {
    struct unit *unit = traveller->unit;
    struct state *state = traveller->state;
    if (!traveller->destination || !unit_is(unit, UNIT_HAS_PLACE) || unit->returns >= MOST_RETURNS ||
        traveller->stride == 0.0f || !has_strayed(traveller))
        return;
    struct lookout lookout = lookout_of(traveller, vec(1.0f, 0.0f), 0.0f);
    if (traffic_is_passing(&state->traffic, &lookout)) {
        *again = true;
        return;
    }
    unit->returns++;
    unit_set_off_home(unit, traveller->position, state_now(state));
}

static void guide_idler(const struct guidance *guidance, const struct traveller *traveller, bool made_way) {
    struct unit *unit = traveller->unit;
    struct crowd *crowd = &traveller->state->crowd;
    bool again = made_way || !body_stood_still(crowd, traveller->row);
    if (made_way) {
        unit_change(unit, 0, UNIT_RETURNING);
        unit->returns = 0;
    } else if (!unit_is(unit, UNIT_RETURNING)) {
        consider_returning(traveller, &again);
    } else if (traveller->reviewing) {
        // From where it stood then: going round someone turns the line to its place.
        measure_headway(traveller, vec_unit_or(vec_sub(unit->place, unit->mark), vec(1.0f, 0.0f)),
                        crowd->bodies.pace[traveller->row]);
    }
    if (traveller->destination && unit_is(unit, UNIT_RETURNING) && unit->stalls < HOPELESS_STALLS &&
        traveller->stride > 0.0f && !traveller_is_at(traveller, unit->place)) {
        struct course course = course_straight_to(traveller, unit->place);
        course.direct = true;
        // Someone may stand squarely in the way. Each attempt tries the other side.
        if (unit->stalls > 0 && course.remaining > 2.0f * traveller->radius)
            course.heading = traffic_swerved(course.heading, unit->returns % 2 ? MAX_SWERVE : -MAX_SWERVE);
        stamp(&traveller->destination->stirred_tick, traveller->state);
        steer_by(guidance, traveller, &course,
                 brake(traveller, pace_for(traveller, &course), course.remaining), 0);
        return;
    }
    if (traveller->destination && unit_is(unit, UNIT_RETURNING) && unit->stalls >= HOPELESS_STALLS) {
        unit->returns = rests_in_crowd(traveller) ? MOST_RETURNS : unit->returns;
        again = true;
    }
    unit_change(unit, 0, UNIT_RETURNING);
    if (crowd->bodies.pace[traveller->row] > 0.0f && !body_is(crowd, traveller->row, BODY_HANDLED))
        body_set_velocity(crowd, traveller->row, vec(0.0f, 0.0f));
    crowd->bodies.pace[traveller->row] = 0.0f;
    body_change_flags(crowd, traveller->row,
                      again ? BODY_GUIDED | (int)(2 * guidance->usual_interval - 1) << BODY_WAIT_SHIFT : 0,
                      BODY_GUIDED | BODY_PLACING);
}

static bool is_in_open_crowd(const struct traveller *traveller) {
    return traveller->destination &&
           traveller->destination->members > traveller->state->settings.small_group &&
           traveller->room > OPEN_GROUND;
}

static enum request guide_row(const struct guidance *guidance, int row) {
    struct state *state = guidance->state;
    struct crowd *crowd = &state->crowd;
    if (body_is(crowd, row, BODY_DRIVEN | BODY_HOLDING)) {
        body_change_flags(crowd, row, 0, BODY_GUIDED);
        return REQUEST_NOTHING;
    }
    int index = crowd->bodies.unit[row];
    struct unit *unit = unit_at(state, index);
    struct traveller traveller = {
        .state = state,
        .unit = unit,
        .destination = unit->destination == NONE ? NULL : destination_of(state, unit),
        .order = unit->order == NONE ? NULL : order_of_unit(state, unit),
        .index = index,
        .row = row,
        .position = body_position(crowd, row),
        .radius = crowd->bodies.radius[row],
        .stride = crowd->bodies.stride[row],
        .flying = body_is(crowd, row, BODY_FLYING),
    };
    traveller.room = traveller.flying ? INFINITY
                                      : terrain_least_clearance(state->ground.terrain, traveller.position) -
                                            traveller.radius;
    uint32_t since_review = state_now(state) - unit->review_tick, period = guidance->review_period;
    traveller.reviewing =
        2 * since_review > period && since_review > ((state_now(state) + (uint32_t)index) & (period - 1));
    bool made_way = body_is(crowd, row, BODY_WAY);
    body_change_flags(crowd, row, is_in_open_crowd(&traveller) ? BODY_IN_CROWD : 0, BODY_WAY | BODY_IN_CROWD);
    crowd->bodies.priority[row] = traveller.destination ? traveller.destination->priority : INT32_MAX;
    if (traveller.order)
        return traveller.destination ? guide_traveller(guidance, &traveller) : REQUEST_JOIN;
    guide_idler(guidance, &traveller, made_way);
    return REQUEST_NOTHING;
}

// What guidance reads lies scattered, so it is fetched early: a unit's record, and then its ground.
static void fetch_ahead(const struct state *state, const int32_t *due, int count) {
    enum {
        GROUND_AHEAD = 4,
        RECORD_AHEAD = 10
    };
    if (count <= RECORD_AHEAD)
        return;
    const struct crowd *crowd = &state->crowd;
    const struct unit *unit = unit_at(state, crowd->bodies.unit[due[RECORD_AHEAD]]);
    __builtin_prefetch(&unit->order);
    __builtin_prefetch(&unit->swerve);
    throng_vec2 position = body_position(crowd, due[GROUND_AHEAD]);
    __builtin_prefetch(&state->ground.terrain->clearance[terrain_cell_at(state->ground.terrain, position)]);
    unit = unit_at(state, crowd->bodies.unit[due[GROUND_AHEAD]]);
    if (unit->destination != NONE && destination_of(state, unit)->field != NO_FIELD)
        flow_fetch_ahead(state->flow, destination_of(state, unit)->field, position);
}

static void guide_band(void *context, int band_index) {
    const struct guidance *guidance = context;
    struct crowd *crowd = &guidance->state->crowd;
    struct band *band = &crowd->bands.items[band_index];
    crowd_find_due(crowd, band);
    int requests = 0;
    for (int i = 0; i < band->due_count; i++) {
        fetch_ahead(guidance->state, band->due + i, band->due_count - i);
        int row = band->due[i];
        enum request request = guide_row(guidance, row);
        if (request != REQUEST_NOTHING)
            band->due[requests++] = (int32_t)request << REQUEST_SHIFT | crowd->bodies.unit[row];
    }
    band->due_count = requests;
}

void guide_units(struct state *state) {
    uint32_t interval = period_of(state, 0.5f * REVIEW_SECONDS), most = (BODY_MAX_WAIT + 1) / 2;
    struct guidance guidance = {state, period_of(state, REVIEW_SECONDS), interval < most ? interval : most};
    crowd_parallel_for(&state->crowd, state->crowd.bands.count, guide_band, &guidance);
}
