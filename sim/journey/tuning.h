// The numbers that decide how places are shared out, when a unit gives up, and how planning is paced.
#ifndef THRONG_JOURNEY_TUNING_H
#define THRONG_JOURNEY_TUNING_H

enum {
    REQUESTS_AHEAD = 6 // whose memory is fetched early: about as long as a miss takes
};

// ---- Gatherings

enum {
    SWAPS_FOR_A_TICK = 8192, // members who look for a better slot, over all gatherings
    RANDOM_PARTNERS = 3,     // whom each of them tries, besides whoever is in its way
    SPARE_SLOTS = 16,        // one slot in this many may be left over
    LONGEST_TRACE = 4096,    // steps of half a cell, down a field to the area that it leads to
};

// A whole army may come within range of its slots at once. Gatherings of more than so many members lay or
// hand out only so many slots in a tick, or one for so many of the world's units: under a second for them
// all.
enum {
    GREAT_GATHERING = 4096,
    UNITS_TO_A_SLOT_IN_A_TICK = 16,
    SWAPS_FOR_A_BUSY_TICK = SWAPS_FOR_A_TICK / 4, // in which that many were
};

// The saving, in squared radii, that makes a swap worth turning for, and worth waking a resting unit for.
static const float LEAST_SAVING = 0.2f, LEAST_SAVING_AT_REST = 1.0f;

// The share of their slots that mixed sizes must fill, to share the slots of the largest.
static const float LEAST_FILLING = 0.55f;

// Cells nearer that a goal must have become to be worth a new destination.
static const float LEAST_IMPROVEMENT = 0.5f;

// How much further from a goal in a wall its near side may be than its far side: a factor and cells, and at
// most. The side is looked for in steps of so many cells.
static const float NEAR_SIDE_RATIO = 2.0f, NEAR_SIDE_CELLS = 1.5f, FURTHEST_SIDE = 64.0f, SIDE_STEP = 0.25f;

// ---- Formations

// Diameters between neighbours in a rank: room to file through to a place.
static const float FILE_SPACING = 1.4f;

// How many times as wide as its gathering a group may stay while it passes checkpoints.
static const float MARCH_LOOSENESS = 1.7f;

// A line is one rank up to this many units, and beyond that this many times as wide as deep.
enum {
    LONGEST_SINGLE_RANK = 24
};

// Seconds between two formings of the ranks on the march.
static const float FORMING_SECONDS = 0.8f;

// The share of its pace that a formation may spend on its shape, in the long run.
static const float ALLOWED_DELAY = 0.06f;

// Cells of delay, or of time saved up, that a formation remembers.
static const float MOST_DELAY = 12.0f;

// Cells: of an obstacle that a formation flows round and does not narrow for, and that it leaves to a wall.
static const float PILLAR_WIDTH = 3.0f, WALL_GAP = 0.25f;

// Cells to each side beyond which ground counts as open.
static const float WIDEST_ROOM = 256.0f;

// The share of its distance from the goal by which each bend on the way to a hidden post lies further aside.
static const float POST_BEND_SHARE = 0.15f;

enum {
    ROOM_PROBES = 4, // a pillar's width apart: about three seconds' march
    POST_BENDS = 2,  // tried to each side; more would find the way round the end of a wall
};

// ---- Being stuck

// Seconds without progress after which a unit near its goal rests where it is.
static const float SETTLING_SECONDS = 2.0f;

// Seconds that a group is held up before it looks for another way, and between such looks.
static const float REROUTE_SECONDS = 4.0f;

// How many times the set patience a unit has with idle friends or walls, and with traffic, which passes.
static const float PATIENCE_WITH_FRIENDS = 3.0f, PATIENCE_WITH_TRAFFIC = 24.0f;

// ---- Jams

// Cells along its route at which a unit means to be back on it, and that it goes on after a detour's last
// bend.
static const float DETOUR_REACH = 32.0f, DETOUR_RUN_OUT = 2.0f;

// Seconds between two looks for another door, and between two searches for a detour to one destination.
static const float QUEUE_SECONDS = 1.5f, DETOUR_SECONDS = 0.05f;

// Diameters across from which an opening holds nobody up.
static const float WIDEST_DOOR = 8.0f;

// The share of its speed at which a crowd gets through a door, if it is counted as packed in lanes.
static const float DOOR_FLOW = 0.55f;

// Cells of walking that another door must save, since the waits are only guesses.
static const float LEAST_DOOR_SAVING = 12.0f;

enum {
    REMEDY_STALLS = 4,   // reviews without headway between two tries at getting round a stranger
    FEWEST_QUEUING = 16, // fewer are through any door before another could help
    MOST_DIVERTED = 48,  // at each look, which bounds its work
    LAY_BY_RINGS = 5,
    LAY_BY_DIRECTIONS = 16,
};

// ---- Planning

// Seconds between counts of the traffic, and between updates of what routes know of units.
static const float TRAFFIC_SECONDS = 0.2f, OVERLAY_SECONDS = 0.8f;

enum {
    SEARCH_OVERHEAD = 32, // what any search costs beyond its nodes, counted in nodes
    CELLS_PER_NODE = 6,   // of a path, that are pushed clear of corners in the time of one node
    // Nodes that a search may take in one batch. Even slices keep the threads in step and a tick within
    // budget.
    LEAST_SLICE = 256,
    MOST_SLICE = 4096,
};

// Links and decks

// A unit takes over the passages that were just found for another, within so many cells and such a share of
// the way.
static const float SHARED_SEARCH_CELLS = 2.0f, SHARED_SEARCH_SHARE = 0.125f;

enum {
    RECENT_SEARCHES = 16 // that are remembered for that
};

// Nobody sets off while those who are leaving the other end cover this share of the ground, within the link's
// reach and so many radii.
static const float CROWDED_EXIT = 0.3f, EXIT_RADII = 3.0f;

// Seconds that a queue waits for that, at most, before it lets the next one go.
static const float LONGEST_LINK_WAIT = 1.0f;

// Cells within which the exits of two links are taken to compete for the same free ground.
static const float SHARED_EXIT_CELLS = 32.0f;

#endif
