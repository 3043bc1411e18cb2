// The numbers that shape routes and fields, and what they cost to make. The defaults of the public
// settings are in flow.h.
#ifndef THRONG_FLOW_TUNING_H
#define THRONG_FLOW_TUNING_H

#include "flow/weights.h"

// Group width

// Cells: the radius of a gathered group from which each width class starts.
static const float WIDTH_CLASS_RADII[MAX_WIDTH_CLASS] = {1.75f, 4.0f, 9.0f};

// The share of its disc that a gathered group is taken to cover.
static const float GROUP_PACKING = 0.55f;

enum {
    FEW_UNITS = 4, // so many are routed as one body, however large they are
};

// Weights

enum {
    MAX_WALL_MARGIN = 8, // cells, for the widest class
    MAX_LANES = 8,       // bodies abreast, for the widest class
    WALL_LIKE_COST = 24, // a cost byte; ground this costly is given as wide a margin as a wall
};

// For each width class. Gentle weights bend a route early, where steep ones would only shift it.
static const struct {
    int wall_margin;    // cells from an obstacle at which it stops counting
    float wall_penalty; // extra weight right beside it
    int lanes;          // a passage that fits fewer bodies abreast, a cell apart, is a slit
    float slit;         // extra weight in a passage with half of those lanes
} WIDTHS[MAX_WIDTH_CLASS + 1] = {
    {0, 0.0f, 1, 0.0f},
    {3, 0.6f, 2, 1.0f},
    {5, 1.2f, 5, 3.0f},
    {MAX_WALL_MARGIN, 1.6f, MAX_LANES, 7.0f},
};

// Cells for each node. Dearer than any detour that is worth walking, yet small enough for floats to keep a
// slope beyond it.
static const float BLOCKER_WEIGHT = 4096.0f;

// Goals

enum {
    // Cells. Nearer a goal than this, a group minds walls less and less, so that it can gather beside one.
    GOAL_REACH = 16,
    // Cells. Open ground this near a goal gets its exact distance: the solver's error is greatest where
    // the front is most curved, and all of it would be handed on.
    EXACT_REACH = 12,
    GOAL_CLEARING = 6, // cells round a goal where blockers are taken for part of it
};

static const float TOUCH_SLACK = 0.75f; // cells: the nearest node may be half a diagonal further off
static const float PLAIN_REACH = 6.0f;  // cells round a goal where only the ground's own cost counts

// The coarse search

enum {
    // Nodes. A wider opening gets two portals, which gives a route twice the headings to choose from.
    WIDEST_PORTAL = 10,
    SAMPLE_SPACING = 12, // cells along a line; any chunk that it skips is in the ring
    // Pulled taut at a time. That is some thousands of cells, so the bend where two stretches meet costs
    // nothing.
    STRETCH_PORTALS = 512,
    CLUSTER_GAP = 64,   // cells; starts this near each other are searched for together
    CLUSTER_ROUNDS = 3, // of adding such starts; enough for an army, in whatever order they come
    MOST_AIMS = 8, // the last is at all that are left, so scattered units cost one search of the map at most
};

// What each width class adds to the heuristic's weight of 1. Keeping off walls makes a wide group's route
// dearer than its length. The estimate allows for that, which spares most of the search and seldom changes
// its answer.
static const float HEURISTIC_WEIGHT_PER_WIDTH = 0.05f;

// Times the straight line that an estimated crossing counts, for going round whatever is in the chunk.
static const float ESTIMATED_WINDING = 1.2f;

// Traffic

// The extra length that a walk through a chunk counts for, as a multiple of the share that units cover.
// Even a packed jam two chunks deep is worth a detour of only some forty cells.
static const float JAM_COST = 2.0f, ONCOMING_COST = 3.0f, CROSSING_COST = 1.0f, FOLLOWING_GAIN = 0.2f;
static const float LEAST_TRAFFIC_FACTOR = 0.85f; // times a walk's length; keeps the heuristic nearly true
static const float NOTICED_DENSITY = 0.02f;      // share of a chunk; a handful of units

// The solver

// Cells. A smaller gain is kept, but wakes no row.
static const float SETTLED = 1.0f / 256.0f;

static const float FELT_CHANGE = 0.04f; // cells; less than this along a border bends no unit's way

enum {
    BATCH_TILES = 128, // looked at for each parallel batch
    LOOKAHEAD = 512,   // cells by which a batch's keys may differ; further ahead, too many are solved twice
};

// Repairs

enum {
    SMALL_DETOUR = 16,         // cells; the repair of an edit that can add no more may be deferred
    SKIRTED_FOR_FREE = 3,      // cells; going round an obstacle this long costs next to nothing
    DETOUR_MARGIN = 14,        // cells that the window must leave round an edit, to find the way round in
    LONGEST_REPAIR_WAIT = 250, // ticks that a repair is deferred if no unit comes; many orders end sooner
    REPAIR_REACH = 1,          // chunks from a deferred tile at which a unit starts its repair
};

static const float CUT_RISE = 20.0f; // cells; more than a walk round any ordinary building

// A rise of only some of a border's nodes counts for this much. It is nearly always a nook behind the edit.
static const float LOCAL_RISE_SHARE = 0.2f;

// Replanning

enum {
    REPLAN_TICKS = 5,          // long enough for nearly every chunk with units in it to be named
    BLOCKER_REPLAN_TICKS = 20, // blockers come and go all the time, so their leaving is followed slowly
};

// A short cut is looked for once edits may have saved this much: so many cells, and a share of the route.
static const float LEAST_REPLAN_SAVING = 8.0f, REPLAN_SAVING_SHARE = 0.04f;

// A repair finds what a small opening saves inside the corridor, and outside one seldom saves anything.
// They count for this much, so that a wall that is taken down bit by bit is still noticed.
static const float NEAR_SAVING_SHARE = 0.25f, FAR_SAVING_SHARE = 0.0625f;

// Sampling

// A change of slope from node to node, about a degree and a half, that no unit would show.
static const float UNBENT = 0.025f;

static const float AGREEMENT = 0.93f; // the squared length of a blend of directions some 30 degrees apart
static const float RIDGE = 0.4f;      // how much two corners' directions must part to be different ways
static const float WALL_HUG = 0.15f;  // cells of gap at which a body starts to turn round a corner

// Tracing a path down a field

static const float TRACE_STEP = 0.5f;       // cells; short enough to follow the field from node to node
static const float LEAST_TRACE_GAIN = 0.1f; // of the field's value, for each step, so that a trace ends
static const float LAST_LEG = 2.0f; // cells from the goal, beyond touching it, where the path goes straight

// The budget

enum {
    MAX_TURNS = 8,       // fields worked on at once; each needs a search's working memory
    USUAL_TURN = 250,    // chunk solves; sets how many fields share a round
    LEAST_TURN = 500,    // chunk solves; enough to finish most fields, so that few are left half cleared
    LARGE_FIELD = 1024,  // tiles; such a field has a round to itself, and the threads share its tiles
    REPAIR_DELAY = 20,   // ticks by which fields that have values give way to those that units wait for
    MOST_DEBT_TICKS = 4, // that are paid back for a turn which overran, as one does on a tiny budget
    PATIENT_TURNS = 4,   // for which a paused search stays first in line, so that few are paused at once
};

// A search's effort is counted in portals expanded, so that it can be charged to the same budget.
enum {
    EFFORT_PER_SOLVE = 32,       // in the time that one tile is solved
    EFFORT_PER_TILE = 6,         // of adding one to the corridor
    EFFORT_OF_WEIGHING = 64,     // a chunk's nodes, when a search first comes there
    EFFORT_OF_MEASURING = 12,    // the walks across it, for each of its portals
    EFFORT_OF_SIGHT = 3,         // of trying a short cut against the walls
    EFFORT_OF_OWN_WAYS = 25,     // of finding a chunk's portals among blockers
    EFFORT_OF_SEEDING = 30,      // of starting the search in a chunk by a goal
    OPEN_PORTALS_PER_EFFORT = 8, // that are sorted for a new aim
    SAMPLES_PER_EFFORT = 4,      // along a line that is tried as a short cut
};

// Memory

enum {
    FIELD_OVERHEAD = 4, // what a field's own tables count for in the cache, in chunks
    // A search with more gets room for the whole map at once, since moving them all would take several ticks.
    MOST_VISITS_MOVED = 8192,
    MOST_SPARE_INTERIORS =
        4096,         // set aside, so that marching allocates nothing in all but the greatest games
    SLAB_BLOCKS = 64, // allocated at once, so that a growing corridor seldom allocates
};

#endif
