// The numbers that set what the terrain's queries and refreshes cost.
#ifndef THRONG_TERRAIN_TUNING_H
#define THRONG_TERRAIN_TUNING_H

// Sight lines

static const float STRETCH = 2.0f;       // cells of line whose surroundings are looked at together
static const float COST_STRETCH = 6.0f;  // the same as STRETCH, when looking for costs
static const float LEAST_STRIDE = 0.75f; // cells; a shorter stride is slower than looking

// Regions

enum {
    REBUILD_SHARE = 4, // once more than one chunk in so many changes, a fresh map is quicker
    FEW_CHUNKS = 16,   // but never for as few as this
};

// The index of regions

enum {
    INDEXED_LATTICES = 4, // so that units of a few sizes and classes do not throw out each other's
    SCANS_PER_BUILD = 8,  // of all chunks, that take as long as indexing them
};

// Passages

enum {
    THRESHOLD_SPACING = 3 // cells at most between the points where routes may cross a deck's end
};

#endif
