// Bodies and decks. A body's level is that of the floor under its centre, and changes only when it moves over
// an end. On an apron it is on both levels, and so meets those on either. All of this reads prepared
// terrains.
#ifndef THRONG_CROWD_LEVELS_H
#define THRONG_CROWD_LEVELS_H

#include "crowd/crowd.h"

// The terrain that the whole of a walker is on: that of its level or, half over an end, the one above.
const struct terrain *levels_standing_terrain(const struct crowd *crowd, int row);

static inline const struct terrain *body_terrain(const struct crowd *crowd, int row) {
    return crowd_uses(crowd, COLUMN_FOOTING) ? levels_standing_terrain(crowd, row) : crowd->terrain;
}

// The terrain above, for a walker that is on an apron. Otherwise null.
const struct terrain *levels_apron_terrain(const struct crowd *crowd, int row);

// For a walker that has just moved on a terrain.
void levels_follow_step(struct crowd *crowd, int row, const struct terrain *terrain);

// Finds whether a walker that has been put down, or round which decks have changed, is on an apron.
void levels_settle(struct crowd *crowd, int row);

// For crowd_visit.
static inline int levels_of(const struct terrain *terrain, bool flying) {
    return flying ? THE_AIR : 1 << terrain->footing.level;
}

#endif
