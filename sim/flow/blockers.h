// The cells where units stand that will not make way, sorted by chunk, and what they do to a field.
#ifndef THRONG_FLOW_BLOCKERS_H
#define THRONG_FLOW_BLOCKERS_H

#include "flow/flow.h"

// The cells of one chunk that block the same teams.
struct blocker_patch {
    struct node_set cells;
    int team;
};

struct blockers {
    ARRAY(uint64_t) entries; // each packs a chunk over a team over a cell; in order, with no repeats
    ARRAY(struct blocker_patch) patches;
    struct int_list first_patch; // for each chunk, and one more; unused while there are no entries
};

static inline int blocker_chunk(uint64_t entry) {
    return (int)(entry >> 24);
}

static inline int blocker_team(uint64_t entry) {
    return (int)(entry >> 8 & 0xffff);
}

static inline int blocker_cell(uint64_t entry) {
    return (int)(entry & 0xff);
}

// False when out of memory.
bool blockers_assign(struct blockers *blockers, const struct terrain *terrain,
                     const struct flow_blocker *list, int count);

// Derives the patches from the entries. False when out of memory.
bool blockers_index(struct blockers *blockers, const struct terrain *terrain);

void blockers_free(struct blockers *blockers, struct memory *memory);

// Whether any of them, in a span of chunks on the map, blocks a team.
bool blockers_within(const struct blockers *blockers, const struct terrain *terrain, int team,
                     struct span chunks);

bool blockers_bar_cell(const struct blockers *blockers, const struct terrain *terrain, int team, int x,
                       int y);

// Finds the nodes round a chunk where a body would overlap one that blocks its team. False, with
// `barred` undefined, if none is within `margin` nodes of it.
bool blockers_bar_nodes(const struct blockers *blockers, const struct terrain *terrain,
                        const struct field_key *key, int chunk, int margin, struct node_window *barred);

// Adds the weight of the barred nodes, and of the margin that a group keeps from them.
void blockers_weigh(const struct node_window *barred, struct agent_profile profile,
                    float weights[CHUNK_CELLS]);

#endif
