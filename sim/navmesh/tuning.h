// The numbers that shape paths on the navmesh, and what the mesh and its searches cost.
#ifndef THRONG_NAVMESH_TUNING_H
#define THRONG_NAVMESH_TUNING_H

// Paths for discs

// An arc becomes straight pieces outside it. They stand out by at most this share of the radius, which
// is a bend of 33 degrees, and by less in a tight gap, down to so many cells.
static const double MOST_BULGE_SHARE = 0.043, LEAST_BULGE = 2e-4;

enum {
    REFINING_NODES = 100, // further nodes in which a disc's first path may be bettered
};

// Insertion order

enum {
    MOST_SITES_IN_ROW_ORDER = 32, // more would make long thin triangles, only to flip them again
    ROUND_GROWTH_BITS = 3,        // each round of insertion is 8 times the one before
    LAST_ROUND = 7,               // counted from 0; the first then takes one site in two million
};

// Point location

enum {
    FINEST_HINT_SHIFT = 3, // squares of 8 cells hold a vertex or two on game maps
    HINT_SHIFT_STEP = 2,   // each coarser grid's squares are 4 times as wide, so a few grids span any map
};

// Memory

enum {
    SPARE_VERTICES = 256,      // with an eighth more, so that the first buildings copy no array
    MOST_SITES_KEPT = 4096,    // the memory for more is given back
    MOST_BUCKETS = 1 << 16,    // of a search's roots; a power of two, and one for each vertex of a game's map
    MOST_VIEWS_KEPT = 1 << 16, // views or roots; above what a search of a game's map needs
};

#endif
