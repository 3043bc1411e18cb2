// The flow itself, and what its files ask of each other.
#ifndef THRONG_FLOW_INSIDES_H
#define THRONG_FLOW_INSIDES_H

#include "flow/blockers.h"
#include "flow/field.h"
#include "flow/searches.h"
#include "flow/tuning.h"

enum {
    CLOCK_MASK = (1 << 30) - 1,
};

struct flow {
    struct tile_pool pool;
    ARRAY(struct field *) fields;
    const struct chunk_graph *graph;
    struct blockers blockers;
    uint64_t blockers_digest;
    struct coarse_searches coarse;
    int clock; // counts flow_solve calls, and wraps
    int debt;  // work done beyond the budget, to be taken from the next

    struct blockers spare_blockers;
    struct coarse_searches spare_coarse;
    struct search *searches[MAX_TURNS];
    struct heap queues[MAX_TURNS]; // of tiles
    struct heap waiting;           // fields, by how soon they get a turn
    uint64_t chunk_solves;
};

static inline int ticks_since(const struct flow *flow, const struct field *field) {
    return (flow->clock - field->since) & CLOCK_MASK;
}

// Appends a closed field. False when out of memory.
bool flow_add_field(struct flow *flow);

// Closes the fields that nobody holds, oldest first, until they keep no more than so many chunks.
void flow_trim_cache(struct flow *flow, int cache_chunks);

// Queues a tile if a goal, a neighbour or its own values give it something to start from.
void solver_offer(struct field *field, struct tile *tile);

// Queues the dirty tiles, and those deferred that a unit is now near.
void solver_begin_repair(struct field *field);

// Queues the tiles that stay in the corridor and take values from one that leaves it.
void solver_detach(struct field *field, const struct tile *leaving);

// Clears every value that the queued repairs could raise, and queues the tiles at the edge of the rest.
void solver_clear_stale(struct field *field);

// Solves tiles until none is queued, the field is cut or `*spent` reaches `allowance`. `queue` is scratch.
// With `parallel`, which is null inside a task, it solves many at once. False when out of memory.
bool solver_run(const struct flow *flow, struct field *field, struct heap *queue,
                const struct parallel *parallel, int allowance, int *spent);

#endif
