// A world: its state, and what the host has lent it.
#ifndef THRONG_WORLD_WORLD_H
#define THRONG_WORLD_WORLD_H

#include "combat/combat.h"
#include "command/apply.h"
#include "journey/legs.h"
#include "journey/planning.h"
#include "world/restore_points.h"

struct throng_world {
    struct state state;
    struct restore_points restore_points;

    struct memory memory;
    struct parallel parallel;
    struct thread_debt thread_debt;
    throng_simd simd;
    double (*clock)(void);
    throng_command_observer *observer;
    void *observer_context;

    struct layout layout;
    struct legs legs;
    struct searches searches;
    struct combat combat;
    struct id_list spawned;
    struct selection selection;
    uint32_t restore_count;
    double phase_seconds[THRONG_PHASE_COUNT];
};

// A world with no state yet, fit to be destroyed or restored into.
throng_result world_create_empty(const throng_host *host, throng_world **created);

// A state with only what the world lends it.
static inline struct state world_blank_state(throng_world *world) {
    return (struct state){.memory = &world->memory,
                          .parallel = &world->parallel,
                          .layout = &world->layout,
                          .legs = &world->legs};
}

#endif
