// All that a step reads and writes, and so all that a snapshot holds. Each table looks after itself;
// the files that take the whole state are those that tie the tables together.
#ifndef THRONG_WORLD_STATE_H
#define THRONG_WORLD_STATE_H

#include "world/destinations.h"
#include "world/edit_log.h"
#include "world/events.h"
#include "world/ground.h"
#include "world/orders.h"
#include "world/overlay.h"
#include "world/roster.h"
#include "world/unit_paths.h"

struct state {
    uint64_t tick, seed;
    int tick_rate;
    throng_settings settings;

    struct ground ground;
    struct edit_log edit_log;
    struct planners *planners;
    struct flow *flow;
    struct unit_paths paths;

    struct roster roster;
    struct crowd crowd;
    struct traffic traffic;
    struct overlay overlay;

    struct orders orders;
    struct destinations destinations;
    struct events events;

    // Lent by the world, and not saved.
    struct memory *memory;
    const struct parallel *parallel;
    struct layout *layout;
};

// Makes the empty tables, once the ground, the tick rate and what is lent are set. False when out of memory.
bool state_create_tables(struct state *state, throng_simd simd);

// Frees all but the ground, however far creation got.
void state_destroy_tables(struct state *state);

// Gives null, or the name of the first table that is not sound.
const char *state_validate(const struct state *state);

// Works out the counts and owners that a snapshot leaves out. False if its tables do not fit together.
// `seen` is scratch, with a zero for each errand.
bool state_link(struct state *state, uint8_t *seen);

// Times are kept as the low bits of a tick: only differences are taken.
static inline uint32_t state_now(const struct state *state) {
    return (uint32_t)state->tick;
}
static inline float seconds_since(const struct state *state, uint32_t tick) {
    return (float)(state_now(state) - tick) / (float)state->tick_rate;
}

// The greatest power of two that is no more than the ticks in so many seconds, and at least 1.
static inline uint32_t period_of(const struct state *state, float seconds) {
    uint32_t period = 1;
    while ((float)(2 * period) <= seconds * (float)state->tick_rate)
        period *= 2;
    return period;
}

static inline bool is_time_for(const struct state *state, float seconds, uint32_t phase) {
    return ((state_now(state) + phase) & (period_of(state, seconds) - 1)) == 0;
}

static inline struct unit *unit_at(const struct state *state, int index) {
    return &state->roster.units.items[index];
}
static inline int row_of(const struct state *state, int index) {
    return state->crowd.row_of_unit[index];
}
static inline struct order *order_of_unit(const struct state *state, const struct unit *unit) {
    return &state->orders.all.items[unit->order];
}
static inline struct destination *destination_of(const struct state *state, const struct unit *unit) {
    return &state->destinations.all.items[unit->destination];
}

#endif
