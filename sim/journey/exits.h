// The ways out from under new buildings: one flood inwards from their edges serves all who are buried.
#ifndef THRONG_JOURNEY_EXITS_H
#define THRONG_JOURNEY_EXITS_H

#include "crowd/layout.h"
#include "tables/edit_log.h"

struct old_ground {
    const struct terrain *terrain;
    const struct marks *covered; // the cells that were free before an edit that buried somebody
};

// Marks those cells. False when out of memory.
bool exits_mark_covered(struct marks *covered, const struct terrain *terrain, const struct edit_log *log);

// A flood_filter over a `struct old_ground`.
bool was_open(const void *context, int x, int y);

// Whether the cell has only now been blocked.
bool is_newly_blocked(const void *context, int x, int y);

// Begins a flood over the newly blocked cells, whose sources are the free cells beside them.
void exits_begin_flood(struct flood *flood, const struct old_ground *old, const struct edit_log *log);

#endif
