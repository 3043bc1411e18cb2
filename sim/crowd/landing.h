// Finding free ground for bodies that must be moved, any number at a time. Bodies that start from one cell
// share one flood, and no cell that was found full is tried again, so the work follows the ground covered.
#ifndef THRONG_CROWD_LANDING_H
#define THRONG_CROWD_LANDING_H

#include "crowd/crowd.h"
#include "crowd/layout.h"

struct eviction {
    int row;
    const struct terrain *terrain;
    throng_vec2 from;
    flood_filter
        *was_open; // whether a cell could be crossed before the walls that trap the body rose; null for any
    const void *context;
    int region; // the region that it would best end in, or NO_REGION
    bool apart; // it does not put up with touching
};

enum landing_outcome {
    LANDING_NOWHERE, // it fits nowhere, or memory ran out
    LANDING_CROWDED, // the nearest place where it fits is on somebody
    LANDING_FREE,
};

// What a search may cross. It takes the next right only if it is shut in without.
enum crossing_right {
    CROSSES_FREE_GROUND,
    CROSSES_NEW_WALLS,
    CROSSES_ALL_WALLS,
};

// For bodies with one terrain. It lasts while the crowd stays as it is and the layout has no other use.
struct landing {
    struct layout *layout;
    const struct crowd *crowd;
    int levels;
    struct disc blocker; // the last body that was in the way or landed, as it is likely to be again

    // The flood that is under way.
    struct eviction last;
    int start; // a cell, or -1 if there is no flood
    enum crossing_right right;
    bool has_cell, has_fit;
    struct flood_cell cell;
    struct disc fit; // the first place where a body fitted, and that body's radius
    float fit_walk;
};

// Those whose rows are marked in the layout's `leaving` are in nobody's way, and the discs that it has are.
// `count` bodies are to be placed, of up to `radius`.
struct landing landing_begin(struct layout *layout, const struct crowd *crowd, int levels, int count,
                             float radius);

// Takes a place for a body that is on free ground as it is, or a nudge clear of the walls. False if it is
// not.
bool landing_nudge(struct landing *landing, const struct eviction *eviction, throng_vec2 *place);

// Takes the free place nearest to a cell, on the body's own side of older walls if it fits there at all. It
// looks `range` cells far, or a little beyond the first place where it fits. Take the smaller bodies first.
enum landing_outcome landing_search(struct landing *landing, const struct eviction *eviction, int start,
                                    float range, throng_vec2 *place);

#endif
