// Flow fields: the cost of walking to a goal, solved chunk by chunk along a corridor that coarse A*
// picks, and shared by everyone who has that goal. Fields, their corridors and the solving still to
// do are all state, and are saved.
#ifndef THRONG_FLOW_FLOW_H
#define THRONG_FLOW_FLOW_H

#include "flow/chunk_graph.h"

struct flow;
struct measured;

enum {
    NO_FIELD = -1,
    BLOCKS_ALL_TEAMS = THRONG_MAX_TEAMS,
    // Added to a team. An attackers' field heeds only the blockers that have the same number: its own
    // holders.
    ATTACKING_TEAM = 2 * THRONG_MAX_TEAMS,
    TEAM_LEVEL = 4 * THRONG_MAX_TEAMS, // added to any of those for each level
    FLOW_DEFAULT_BUDGET = 1500,        // chunk solves: about 4.5 ms of one core
    FLOW_DEFAULT_CACHE = 4096,         // chunks: some twenty routes across a large map
};

// What a field is for. Equal keys share one field. It starts from the nodes where a body would touch
// a goal, so a goal may be a building's footprint, but not a point deep inside a wall.
struct field_key {
    const throng_area *goals; // it leads to the nearest; an area of no size is a point; copied
    int goal_count;
    int size_class;
    int width_class; // from flow_width_class: a wider group keeps further from walls and shuns slits
    int team;
    struct footing footing;
};

// A cell where a unit stands that will not make way. Crossing it is very costly but not impossible.
struct flow_blocker {
    int cell; // y * width + x
    int team; // as in blocks_team
};

// An idler, named by its team, blocks the others. One that fights blocks all, and so does a holder, named by
// its team plus ATTACKING_TEAM. Attackers do not go round enemies or fights: they go for them.
static inline bool blocks_team(int blocker, int team) {
    return (blocker ^ team) < TEAM_LEVEL && (team & ATTACKING_TEAM ? blocker == team : blocker != team);
}

// The direction map's entry for one chunk.
struct flow_traffic {
    float density;    // the share of the chunk's cells that units cover, about 0 to 1
    throng_vec2 push; // that share times their mean heading: short for a jam, long for a column
};

struct flow_work {
    int budget;                         // chunk solves, with coarse searches counted in the same coin
    int cache_chunks;                   // the most to keep for fields that nobody holds
    const struct flow_traffic *traffic; // for each chunk, row by row; may be null
    float traffic_strength;             // throng_settings.traffic_avoidance
};

enum flow_reading {
    FLOW_READY,     // the sample is good
    FLOW_PENDING,   // in the corridor but not solved yet; the sample follows the coarse route
    FLOW_UNCOVERED, // outside the corridor, or with no way to the goal in it: call flow_cover
    FLOW_OUTDATED,  // the sample is good, but the field needs to know where units are: call flow_cover too
};

// When FLOW_UNCOVERED, it is the straight line to the goals.
struct flow_sample {
    throng_vec2 direction; // of length 1
    float remaining;       // the field's value: cells to the goal, weighted by every cost on the way
};

// All the values of a field in one chunk. Node (x, y) of a chunk is at index y * CHUNK_SIDE + x.
struct interior {
    _Alignas(64) float values[CHUNK_CELLS]; // FLOW_FAR for a node with no value
    struct node_set planes; // squares of four nodes where the slope is all that a sample needs
    struct node_set asked;  // the nodes that flow_cover has named since the last replan
};

enum {
    READER_SLOTS = 4 // any two by two chunks have one each
};

// Where no unit has been, a field keeps only the borders of its chunks. Whoever reads there must work out the
// interior, which is as much work as a solve, so a reader remembers the last few. It gives the same answers
// whatever it remembers, and is good until the flow or the ground changes. All zero is a new one.
struct flow_reader {
    bool met_hollow; // it has read such a chunk since the caller last cleared this
    const struct tile *tiles[READER_SLOTS];
    struct interior interiors[READER_SLOTS];
};

struct flow_stats {
    uint64_t chunk_solves;
    int field_count, field_chunks;
};

// The graph outlives the flow. Null when out of memory.
struct flow *flow_create(const struct chunk_graph *graph);
void flow_destroy(struct flow *flow);

// 0 for a few units, up to MAX_WIDTH_CLASS for an army.
int flow_width_class(int unit_count, float radius);

// Takes a reference to the field for a key, cached or new. NO_FIELD when out of memory.
int flow_acquire(struct flow *flow, const struct field_key *key);
void flow_release(struct flow *flow, int field);

// How many references a field has; 0 for any number that names none. References are saved.
int flow_references(const struct flow *flow, int field);

// Asks that the corridor reach `point`. After the first call for a chunk it is cheap, so it may be
// called for each unit. Needs a refreshed terrain. False when out of memory.
bool flow_cover(struct flow *flow, int field, throng_vec2 point);

// Picks the corridor afresh, in today's traffic, from where the next few ticks' flow_cover calls are.
void flow_reroute(struct flow *flow, int field);

// Notes that the cells of `rect` changed. `opened` says that some got cheaper or free, so a short cut
// may have appeared outside a corridor. Never fails. Call it after each edit, before the next: it
// reads the cells, but needs no refresh. It is for the fields on the base terrain.
void flow_ground_changed(struct flow *flow, throng_rect rect, bool opened);

struct ground_change {
    throng_rect rect;
    bool opened;
    bool alone;      // no other edit has been made since the last refresh
    uint64_t spared; // a bit for each team that has gates, and to which it makes no difference
    bool only_gates; // nor does it to those who have none
};

static inline bool change_concerns(const struct ground_change *change, struct footing footing) {
    return footing.gates == GATES_SHUT ? !change->only_gates : !(change->spared >> (footing.gates - 1) & 1);
}

// The same for the fields on derived terrains, after the refresh.
void flow_derived_ground_changed(struct flow *flow, const struct ground_change *change);

// Moves a field to a terrain that differs only by edits that it is yet to be told of. False when out of
// memory.
bool flow_change_footing(struct flow *flow, int field, struct footing footing);

// Replaces the blockers, given in any order, with repeats. False, with no change, when out of memory.
bool flow_set_blockers(struct flow *flow, const struct flow_blocker *blockers, int count);

// Whether a cell, on the map or off it, has a blocker for a team. Safe on many threads.
bool flow_is_barred(const struct flow *flow, int team, int x, int y);

// One tick's searching and solving, on a refreshed graph. False when out of memory: what is left
// stays to do.
bool flow_solve(struct flow *flow, const struct flow_work *work);

// Sets memory aside for the interiors that units have yet to read, up to a limit. False when out of memory.
bool flow_reserve_interiors(struct flow *flow);

// The record of the chunks that searches have paid for, which is part of the flow's state.
struct measured *flow_measured(struct flow *flow);

// Reads a field at a unit's centre, on a refreshed terrain. Safe on many threads between calls of the
// functions above, each with a reader of its own.
enum flow_reading flow_read(const struct flow *flow, struct flow_reader *reader, int field, throng_vec2 point,
                            struct flow_sample *sample);

// The value of a node, on the map or off it, or FLOW_FAR.
float flow_read_node(const struct flow *flow, struct flow_reader *reader, int field, int x, int y);

// Has a field keep the interiors that are read at a point, and for so many cells down the field from there.
// The next budget pays for them. False when out of memory.
bool flow_keep(struct flow *flow, int field, throng_vec2 point, float cells);

// Starts to load what flow_read will soon read at a point.
void flow_fetch_ahead(const struct flow *flow, int field, throng_vec2 point);

// What one chunk is to a field.
struct flow_tile_view {
    bool on_route;   // the coarse route crosses it; the rest of the corridor is a ring round those
    bool hollow;     // only its borders are kept
    bool pending;    // it waits to be solved
    throng_vec2 aim; // the next bend of the coarse route
};

// Fields are numbered below this.
int flow_field_limit(const struct flow *flow);

// Null for a number that names no field.
const struct field_key *flow_field_key(const struct flow *flow, int field);

// False outside the corridor.
bool flow_view_tile(const struct flow *flow, int field, int chunk, struct flow_tile_view *view);

// Whether a field has no searching or solving left to do. For tests.
bool flow_is_settled(const struct flow *flow, int field);

struct flow_stats flow_get_stats(const struct flow *flow);

// Of the saved state, cheap enough for every tick: it reads digests that the solver keeps.
uint64_t flow_digest(const struct flow *flow);

// When reading, `flow` is fresh from flow_create; after a fault it is fit only to be destroyed.
void flow_archive(struct flow *flow, struct archive *archive);

// For tests.
bool flow_validate(const struct flow *flow);

#endif
