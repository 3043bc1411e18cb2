// The ranks of a line, a box or a wedge. Each size has ranks of its own, at its own spacing. Those who stand
// in front take the front rank, and those on the left its left, so no two cross.
#ifndef THRONG_JOURNEY_RANKS_H
#define THRONG_JOURNEY_RANKS_H

#include "tables/view.h"

struct ranking {
    const struct order *order;
    throng_vec2 facing;
    float room;          // cells across that it may take
    throng_vec2 *points; // for each of the order's members: where it stands, and afterwards its offset
    uint64_t *entries;   // which of those members take part; afterwards heap_item gives them
    int count;           // of entries, at least 1
};

// The offsets add up to zero. Returns the width of the widest rank, in cells.
float ranks_form(const struct view *view, const struct ranking *ranking);

#endif
