// The bodies of the units, and how they move among each other. The crowd is handed a heading, a pace
// and a remaining distance for each body, and does not know where they came from.
//
// Each attribute is a column of its own, and each body a row. Rows are sorted by key: layer, then
// strip of the map, then x. Bodies added since the last step wait, unsorted, at the end. Speeds are
// in cells a tick.
#ifndef THRONG_CROWD_CROWD_H
#define THRONG_CROWD_CROWD_H

#include "base/parallel.h"
#include "terrain/derived.h"

#include <throng/commands.h>

enum {
    NOBODY = -1,
    STRIP_HEIGHT = 2,             // cells
    KEY_STEPS = 16,               // steps of a key to a cell
    KEY_X_BITS = 17,              // one more than x needs, so that no search runs over into the next strip
    SIZE_TIERS = 4,               // each has its own layer, so one huge unit does not widen everyone's search
    LAYER_COUNT = 2 * SIZE_TIERS, // walkers, then flyers
    BLOCK_ROWS = 16,              // kernels take rows by the block, whatever their vector width
    COMMON_COLUMNS = 18,          // the rest are optional
    COLUMN_COUNT = 22,
};

enum body_flag {
    BODY_TEAM = 0x3f, // its side: allies have one number
    BODY_LAYER_SHIFT = 6,
    BODY_LAYER = 7 << BODY_LAYER_SHIFT,
    BODY_FLYING = SIZE_TIERS << BODY_LAYER_SHIFT,
    BODY_GONE = 1 << 9,      // removed; the next sort drops its row
    BODY_RESTLESS = 1 << 10, // blocks with no such body in or near them are skipped
    BODY_GUIDED = 1 << 11,   // comes due for guidance when its wait runs out
    BODY_ORDERED = 1 << 12,  // has somewhere to be, so others make way for it
    BODY_HOLDING = 1 << 13,  // rooted: nobody pushes it
    BODY_DRIVEN = 1 << 14,   // the host steers it
    BODY_PLACING = 1 << 15,  // on the last stretch to a place of its own
    BODY_STALLED = 1 << 16,
    BODY_WEDGED = BODY_STALLED, // without orders: it puts up with overlapping others who have none
    BODY_HANDLED = 1 << 17,     // its `struct handling` has a say in how it moves
    BODY_TURNING = 1 << 18,
    BODY_WAIT_SHIFT = 19, // ticks until it is due
    BODY_WAIT = 15 << BODY_WAIT_SHIFT,
    BODY_WAY_SHIFT = 23, // not 0 while it makes way: how many more times the request may be passed on
    BODY_WAY = 63 << BODY_WAY_SHIFT,
    BODY_INSISTS = 1 << 29,  // long stuck, or in a passage with no room to get past it
    BODY_IN_CROWD = 1 << 30, // goes or rests with a large group, on open ground
    BODY_STEADY = INT32_MIN, // it has steered for two ticks at once, and the second is to come
    BODY_MAX_WAIT = 15,
};

// An optional column is neither read nor sorted until some body needs another value than the usual one.
enum optional_column {
    COLUMN_PRESENCE = COMMON_COLUMNS,
    COLUMN_LOOK,
    COLUMN_FLOCKING,
    COLUMN_FOOTING,
};

enum {
    USUAL_PRESENCE = 1,
    PRESENCE_SOLID = 0xff, // a bit for each level that it is on; a ghost has none
    PRESENCE_HIDDEN = 1 << 8,
};

// A set of levels has a bit for each. A body on an apron is on two.
enum {
    ALL_LEVELS = (1 << THRONG_MAX_LEVELS) - 1,
    THE_AIR = 1 << THRONG_MAX_LEVELS, // alone, for flyers
    FOOTING_ON_APRON = 1 << 24,
};

struct bodies {
    union {
        struct {
            int32_t *key, *unit, *flags;
            int32_t *priority; // equal for group-mates; the lower has the right of way
            int32_t *blocker;  // the unit most in its way, or NOBODY
            float *x, *y, *last_x, *last_y;
            float *velocity_x, *velocity_y; // what it tries to do, before contacts and walls
            float *heading_x, *heading_y;   // of length 1, also at rest
            float *pace;                    // how fast it wants to go
            float *remaining;
            float *radius, *mass;
            float *stride; // how fast it can go

            int32_t *presence; // two bodies meet only if they share a bit of it
            int32_t *look;     // ticks until it looks at its target, or 0 if it never does; or minus one more
                               // than a unit that it watches
            int32_t *flocking; // the bytes of a throng_flocking, from the lowest
            int32_t *footing;  // packed, with the level that its centre is on, and perhaps FOOTING_ON_APRON
        };
        void *columns[COLUMN_COUNT];
    };
};

// What few bodies need, kept by unit and out of the sort.
struct handling {
    float acceleration; // cells a second squared, or 0 for no limit
    float turn_rate;    // radians a second, or 0 for no limit
    throng_vec2 facing; // if it has a turn rate
    throng_vec2 knock;  // what is left of an impulse
};

struct body_def {
    float radius, mass, stride, acceleration, turn_rate;
    int side;
    bool flying, ghost;
    throng_flocking flocking;
    struct footing footing; // all zero for a flyer
};

// All of how a body moves that outlasts the rules.
struct body_motion {
    throng_vec2 position, previous, velocity, heading;
    throng_vec2 facing, knock; // as in struct handling
};

// A run of strips, which one task takes. It never parts an even strip from the next.
struct band {
    int first_strip, end_strip;
    int32_t *due; // rows that are due for guidance: scratch, which lasts until crowd_steer
    int due_count;
    int leaver_count; // bodies that moved to another strip in this step
};

struct run_bounds {
    throng_vec2 low, high;
};

struct crowd {
    struct bodies bodies;
    struct bodies spare; // where the sort writes, and scratch between sorts
    int count, sorted_count, capacity;
    ARRAY(struct run_bounds) newcomers; // derived, as in newcomers.h; its count is unused
    bool rearranged;                    // since the last looks, a body was added, put down or redefined
    uint32_t columns_in_use;            // a bit for each
    int *row_of_unit;                   // NOBODY for a unit that has no body
    struct handling *handling;          // null until a body needs it
    int unit_capacity;
    float extent[LAYER_COUNT]; // the furthest that any body of the layer has reached; 0 if it never had one

    int strips_high;      // in each layer
    int strip_count;      // up to the last layer in use
    struct strip *strips; // one more than that, to end the last
    ARRAY(struct band) bands;
    ARRAY(struct block) blocks;
    uint64_t *sort_order, *sort_arrivals;

    const struct terrain *terrain;
    const struct parallel *parallel;
    struct crowd_kernels *kernels;
    struct memory *memory;
    int tick_rate;
};

// False when out of memory; the crowd may still be destroyed.
bool crowd_create(struct crowd *crowd, const struct terrain *terrain, const struct parallel *parallel,
                  throng_simd simd, int tick_rate);
void crowd_destroy(struct crowd *crowd);

// Kernels read a little before and after the rows. They drop what they find there, but it must be plain
// numbers, and keys that end a search. Call this whenever the columns have been rewritten.
void crowd_pad_columns(struct crowd *crowd);

// Makes room for `rows` more bodies, of units below `unit_limit`. Only these two allocate. The second must
// have been called once before any body has a limit on its acceleration or turning, or is knocked.
bool crowd_reserve(struct crowd *crowd, int rows, int unit_limit);
bool crowd_reserve_handling(struct crowd *crowd);

void crowd_add(struct crowd *crowd, int unit, const struct body_def *def, throng_vec2 position,
               throng_vec2 facing);
void crowd_remove(struct crowd *crowd, int unit);

struct body_motion crowd_body_motion(const struct crowd *crowd, int row);
bool body_motion_is_sound(const struct terrain *terrain, const struct body_motion *motion);

// For a body that has just been added at the same position.
void crowd_set_motion(struct crowd *crowd, int row, const struct body_motion *motion, float pace);

// Needs room for one more row, since the body moves to the unsorted end.
void crowd_teleport(struct crowd *crowd, int unit, throng_vec2 position, int level);

// Needs room for one more row, in the layer that it will then be in. A body of a new size or footing goes to
// the unsorted end.
void crowd_redefine(struct crowd *crowd, int unit, const struct body_def *def);

// Has a body that stands face a way. True if it must be woken to turn. Safe in tasks, for their own rows.
bool body_turn_to(struct crowd *crowd, int row, throng_vec2 direction);

void crowd_set_stride(struct crowd *crowd, int row, float stride);
void crowd_knock(struct crowd *crowd, int row, throng_vec2 velocity);

void crowd_set_optional(struct crowd *crowd, enum optional_column column, int row, int32_t value);

// From now on bodies go up and down the ends of decks.
void crowd_use_levels(struct crowd *crowd);

// Changes the `gates` of its footing.
void crowd_set_gates(struct crowd *crowd, int row, int gates);

// A ghost meets nobody.
void crowd_set_presence(struct crowd *crowd, int row, bool ghost);

// Sets and clears flags, and sees that the next step attends to the body. Not for use in tasks.
void crowd_wake(struct crowd *crowd, int row, int set, int clear);

// This thread alone while the crowd is too small to pay for waking others.
const struct parallel *crowd_threads(const struct crowd *crowd);

// parallel_for_brief on those threads.
void crowd_parallel_for(const struct crowd *crowd, int count, throng_task *task, void *context);

// Sorts in the bodies that were added since the last step, so that they take part in this one.
void crowd_admit(struct crowd *crowd);

// Splits the strips into bands, leaving out stretches where all is at rest.
void crowd_plan_bands(struct crowd *crowd);

// Counts down the waits in a band, and fills its `due`.
void crowd_find_due(struct crowd *crowd, struct band *band);

// The rest of a step, in this order.
void crowd_steer(struct crowd *crowd, const throng_settings *settings, uint32_t tick);
void crowd_sort(struct crowd *crowd);
void crowd_resolve_contacts(struct crowd *crowd, const throng_settings *settings);

// The terms of a body's steering, which add up to `target`.
struct steering_terms {
    throng_vec2 route, separation, alignment, cohesion, giving_way, target;
};

struct steering_terms crowd_explain(const struct crowd *crowd, const throng_settings *settings, int row);

// Calls `visit` for each body on any of `levels` that may touch an area, until it gives false. Reads only
// keys, footings and positions, so it is safe while bodies are being guided.
typedef bool crowd_visitor(void *context, int row);
void crowd_visit(const struct crowd *crowd, throng_area area, int levels, crowd_visitor *visit,
                 void *context);

// The same, without those added or put down since the last sort, who all have to be looked at. False if
// `visit` gave false.
bool crowd_visit_sorted(const struct crowd *crowd, throng_area area, int levels, crowd_visitor *visit,
                        void *context);

uint64_t crowd_digest(const struct crowd *crowd);

// When reading, `crowd` is fresh from crowd_create.
void crowd_archive(struct crowd *crowd, struct archive *archive, int unit_limit);

// Whether rows are in order, values in range, and units and rows name each other.
bool crowd_validate(const struct crowd *crowd, int unit_limit);

static inline bool crowd_uses(const struct crowd *crowd, int column) {
    return crowd->columns_in_use >> column & 1;
}

// NOBODY for a unit that has no body.
static inline int row_of(const struct crowd *crowd, int unit) {
    return crowd->row_of_unit[unit];
}

static inline throng_vec2 body_position(const struct crowd *crowd, int row) {
    return vec(crowd->bodies.x[row], crowd->bodies.y[row]);
}
static inline throng_vec2 body_previous(const struct crowd *crowd, int row) {
    return vec(crowd->bodies.last_x[row], crowd->bodies.last_y[row]);
}
static inline throng_vec2 body_heading(const struct crowd *crowd, int row) {
    return vec(crowd->bodies.heading_x[row], crowd->bodies.heading_y[row]);
}
static inline throng_vec2 body_velocity(const struct crowd *crowd, int row) {
    return vec(crowd->bodies.velocity_x[row], crowd->bodies.velocity_y[row]);
}
static inline float body_radius(const struct crowd *crowd, int row) {
    return crowd->bodies.radius[row];
}
static inline float body_mass(const struct crowd *crowd, int row) {
    return crowd->bodies.mass[row];
}
static inline float body_stride(const struct crowd *crowd, int row) {
    return crowd->bodies.stride[row];
}
static inline float body_pace(const struct crowd *crowd, int row) {
    return crowd->bodies.pace[row];
}
static inline float body_remaining(const struct crowd *crowd, int row) {
    return crowd->bodies.remaining[row];
}
static inline int32_t body_sort_key(const struct crowd *crowd, int row) {
    return crowd->bodies.key[row];
}
static inline int body_unit(const struct crowd *crowd, int row) {
    return crowd->bodies.unit[row];
}
static inline int body_blocker(const struct crowd *crowd, int row) {
    return crowd->bodies.blocker[row];
}
static inline int body_priority(const struct crowd *crowd, int row) {
    return crowd->bodies.priority[row];
}
static inline int body_flags(const struct crowd *crowd, int row) {
    return crowd->bodies.flags[row];
}
static inline int body_presence(const struct crowd *crowd, int row) {
    return crowd_uses(crowd, COLUMN_PRESENCE) ? crowd->bodies.presence[row] : USUAL_PRESENCE;
}
static inline bool body_is_solid(const struct crowd *crowd, int row) {
    return body_presence(crowd, row) & PRESENCE_SOLID;
}
static inline bool body_is_hidden(const struct crowd *crowd, int row) {
    return body_presence(crowd, row) & PRESENCE_HIDDEN;
}
static inline bool body_is(const struct crowd *crowd, int row, int flags) {
    return (crowd->bodies.flags[row] & flags) != 0;
}
static inline struct footing body_footing(const struct crowd *crowd, int row) {
    return footing_unpack(crowd_uses(crowd, COLUMN_FOOTING) ? crowd->bodies.footing[row] : 0);
}
static inline int body_level(const struct crowd *crowd, int row) {
    return body_footing(crowd, row).level;
}

// For a flyer, level 0.
static inline int walker_levels(const struct crowd *crowd, int row) {
    bool on_apron = crowd_uses(crowd, COLUMN_FOOTING) && crowd->bodies.footing[row] & FOOTING_ON_APRON;
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a level is below 8
    return (on_apron ? 3 : 1) << body_level(crowd, row) & ALL_LEVELS;
}

// Where those are who meet it.
static inline int body_levels(const struct crowd *crowd, int row) {
    return body_is(crowd, row, BODY_FLYING) ? THE_AIR : walker_levels(crowd, row);
}

static inline int body_side(const struct crowd *crowd, int row) {
    return crowd->bodies.flags[row] & BODY_TEAM;
}
static inline bool body_stood_still(const struct crowd *crowd, int row) {
    return vec_equal(body_position(crowd, row), body_previous(crowd, row));
}

static inline void body_set_course(struct crowd *crowd, int row, throng_vec2 heading, float pace) {
    crowd->bodies.heading_x[row] = heading.x;
    crowd->bodies.heading_y[row] = heading.y;
    crowd->bodies.pace[row] = pace;
}

static inline void body_set_velocity(struct crowd *crowd, int row, throng_vec2 velocity) {
    crowd->bodies.velocity_x[row] = velocity.x;
    crowd->bodies.velocity_y[row] = velocity.y;
}

static inline void body_change_flags(struct crowd *crowd, int row, int set, int clear) {
    crowd->bodies.flags[row] = (crowd->bodies.flags[row] & ~clear) | set;
}

// All of a body that its guidance may change.
struct body_control {
    throng_vec2 heading, velocity;
    float pace, remaining;
    int priority, flags;
};

static inline struct body_control body_get_control(const struct crowd *crowd, int row) {
    return (struct body_control){body_heading(crowd, row),  body_velocity(crowd, row),
                                 body_pace(crowd, row),     body_remaining(crowd, row),
                                 body_priority(crowd, row), crowd->bodies.flags[row]};
}

// Starts to load that, with its place and size.
__attribute__((always_inline)) static inline void body_fetch_control(const struct crowd *crowd, int row) {
    const struct bodies *bodies = &crowd->bodies;
    const float *columns[] = {bodies->x,         bodies->y,         bodies->velocity_x, bodies->velocity_y,
                              bodies->heading_x, bodies->heading_y, bodies->pace,       bodies->remaining,
                              bodies->radius,    bodies->stride};
    for (int i = 0; i < COUNT_OF(columns); i++)
        __builtin_prefetch(columns[i] + row);
    __builtin_prefetch(bodies->priority + row);
    __builtin_prefetch(bodies->key + row);
}

static inline void body_set_control(struct crowd *crowd, int row, const struct body_control *control) {
    body_set_course(crowd, row, control->heading, control->pace);
    body_set_velocity(crowd, row, control->velocity);
    crowd->bodies.remaining[row] = control->remaining;
    crowd->bodies.priority[row] = control->priority;
    crowd->bodies.flags[row] = control->flags;
}

static inline void body_set_priority(struct crowd *crowd, int row, int priority) {
    crowd->bodies.priority[row] = priority;
}
static inline void body_set_remaining(struct crowd *crowd, int row, float remaining) {
    crowd->bodies.remaining[row] = remaining;
}

// Steps of a THRONG_WEIGHT to a weight of 1.
static const float WEIGHT_STEPS = 20.0f;

// A weight of a throng_flocking, given that of the settings.
static inline float flocking_weight(uint8_t own, float usual) {
    return own == 0 ? usual : (float)(own - 1) / WEIGHT_STEPS;
}

static inline bool crowd_has_looks(const struct crowd *crowd) {
    return crowd_uses(crowd, COLUMN_LOOK);
}

// These need crowd_has_looks. The first counts the wait down. One that watches a unit is due when either has
// moved.
static inline bool body_look_is_due(struct crowd *crowd, int row) {
    int32_t *look = &crowd->bodies.look[row];
    if (*look >= 0)
        return *look > 0 && --*look == 0 && !body_is(crowd, row, BODY_GONE);
    int other = row_of(crowd, -1 - *look);
    return (crowd->rearranged || other == NOBODY || !body_stood_still(crowd, other) ||
            !body_stood_still(crowd, row)) &&
           !body_is(crowd, row, BODY_GONE);
}
static inline void body_schedule_look(struct crowd *crowd, int row, int ticks) {
    crowd->bodies.look[row] = ticks;
}
static inline void body_watch(struct crowd *crowd, int row, int unit) {
    crowd->bodies.look[row] = -1 - unit;
}
static inline void crowd_end_looks(struct crowd *crowd) {
    crowd->rearranged = false;
}

// Cells a second squared, or 0 for no limit.
static inline float body_acceleration(const struct crowd *crowd, int row) {
    return body_is(crowd, row, BODY_HANDLED) ? crowd->handling[body_unit(crowd, row)].acceleration : 0.0f;
}

// The row of whoever is most in a body's way, or NOBODY.
int crowd_blocker_row(const struct crowd *crowd, int row);

// Whether the other body stands there for good, as far as this one is concerned.
bool crowd_is_barred_by(const struct crowd *crowd, throng_pushing pushing, int row, int other);

throng_vec2 body_facing(const struct crowd *crowd, int row);

#endif
