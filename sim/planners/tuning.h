// The numbers that shape the planners' paths and graphs, and what they cost.
#ifndef THRONG_PLANNERS_TUNING_H
#define THRONG_PLANNERS_TUNING_H

// Path networks

static const float DEFAULT_SPACING = 8.0f; // cells between nodes, unless the definition gives its own
static const float FLOOD_REACH = 2.5f;   // spacings: takes in a knight's move, so paths have sixteen headings
static const float WIDTH_STRETCH = 4.0f; // cells of corridor whose walls are looked at together

enum {
    MAX_FLOOD_NODES = 300000, // bounds the memory that a fine spacing takes on a large map
};

// Breadcrumbs

static const int DEFAULT_MAX_CRUMBS = 256; // kept, unless the definition gives its own limit
static const float CRUMB_REACH = 2.0f;     // spacings within which breadcrumbs are joined
static const float CRUMB_MERGE = 0.5f;     // spacings within which an old crumb serves instead of a new one

// The visibility graph

enum {
    MAX_CORNERS = 20000, // each is tried against all the others
};

// A disc may stand so close to a corner that the way to that corner's own waypoint is no tangent.
static const float CORNER_REACH = 3.0f; // offsets

// Splines

static const float LONGEST_HANDLE = 4.0f; // cells: a long leg bends near its ends, and does not bow
static const float LEGS_PER_CELL = 2.0f;  // straight pieces of a curve, so that it looks smooth

enum {
    MAX_CURVE_LEGS = 16, // straight pieces of one curve, however long; each is tested against the walls
    TIGHTENINGS = 5,     // tries at a curve that clears the walls; each halves the handles
};

// Memory

enum {
    CACHED_GRAPHS = 4,      // so that units of a few sizes do not throw out each other's
    MOST_NODES_KEPT = 1024, // of A*; a search for more takes far longer than allocating them
};

static const float COST_UNIT = 8.0f; // the cost byte that doubles a length

// Itineraries

// Cells that a passage costs beyond its time, so that rounding makes nobody step onto a deck and off again.
static const float PASSAGE_TOLL = 0.5f;

// Cells a second, for a query that names no speed: that of the default unit.
static const float USUAL_SPEED = 4.0f;

enum {
    MOST_SHORTCUTS = 16,      // links that the estimate measures the distance to, at each node
    STRAIGHTENED_PORTALS = 3, // that a straight line to a stop may skip
    PORTAL_WORK = 4,          // what expanding a portal costs, in nodes of a mesh search
    CHUNK_WORK = 100,         // and measuring the walks across a chunk
};

// Cells inside a deck's end, at most, at which a path that crosses it gets a point.
static const float DECK_END_STEP = 0.25f;

#endif
