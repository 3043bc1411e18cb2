// The cells where units stand that will not make way, sorted by chunk, and what they do to a field.
#ifndef THRONG_FLOW_BLOCKERS_H
#define THRONG_FLOW_BLOCKERS_H

#include "flow/flow.h"

// Dearer than any detour that is worth walking, yet small enough for floats to keep a slope beyond it.
static const float BLOCKER_WEIGHT = 4096.0f;

// Each entry packs a chunk over a cell in it over a team. They are in order, with no repeats.
struct blockers {
    uint64_t *items;
    int count, capacity;
};

static inline int blocker_chunk(uint64_t entry) {
    return (int)(entry >> 16);
}

static inline int blocker_cell(uint64_t entry) {
    return (int)(entry >> 8 & 0xff);
}

static inline int blocker_team(uint64_t entry) {
    return (int)(entry & 0xff);
}

// False when out of memory.
bool blockers_assign(struct blockers *blockers, const struct terrain *terrain,
                     const struct flow_blocker *list, int count);

// Whether any of them, in a span of chunks on the map, blocks a team.
bool blockers_within(const struct blockers *blockers, const struct terrain *terrain, int team,
                     struct span chunks);

// Finds the nodes round a chunk where a body would overlap one that blocks its team. False, with
// `barred` undefined, if none is near enough to bear on the chunk.
bool blockers_bar_nodes(const struct blockers *blockers, const struct terrain *terrain,
                        const struct field_key *key, int chunk, struct node_window *barred);

// Adds the weight of the barred nodes, and of the berth that a group gives them.
void blockers_weigh(const struct node_window *barred, struct gait gait, float weights[CHUNK_CELLS]);

#endif
