// All that a step reads and writes, and so all that a snapshot holds. Only this folder sees it whole: the
// others are handed the tables that they need.
#ifndef THRONG_WORLD_STATE_H
#define THRONG_WORLD_STATE_H

#include "journey/journeys.h"
#include "tables/edit_log.h"
#include "tables/ground.h"

struct state {
    struct tick_clock clock;
    uint64_t seed;
    throng_settings settings;

    struct ground ground;
    struct edit_log edit_log;
    struct planners *planners;
    struct flow *flow;
    struct paths paths;

    struct teams teams;
    struct types types;
    struct units units;
    struct courses courses;
    struct engagements engagements;
    struct crowd crowd;
    struct traffic traffic;
    struct overlay overlay;

    struct orders orders;
    struct destinations destinations;
    struct crossings crossings;
    struct events events;

    // Lent by the world, and not saved.
    struct memory *memory;
    const struct parallel *parallel;
    struct layout *layout;
    struct legs *legs;
};

// Makes the empty tables, once the ground, the clock and what is lent are set. False when out of memory.
bool state_create_tables(struct state *state, throng_simd simd);

// The large tables are those that grow with the map: the flow, the traffic and the overlay.
bool state_create_small_tables(struct state *state, throng_simd simd);
void state_move_large_tables(struct state *to, struct state *from);

// Frees all but the ground, however far creation got.
void state_destroy_tables(struct state *state);

struct view state_view(const struct state *state);
struct journeys state_journeys(struct state *state);

#endif
