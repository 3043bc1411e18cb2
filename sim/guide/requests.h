// What guidance asks of the journeys, for one unit. Requests are met one by one, in row order.
#ifndef THRONG_GUIDE_REQUESTS_H
#define THRONG_GUIDE_REQUESTS_H

#include <stdint.h>

enum request {
    REQUEST_NOTHING,
    REQUEST_JOIN,     // it has no destination for its order's present stage
    REQUEST_ROUTE,    // its field does not cover it, or it has no path that it can follow
    REQUEST_SLOT,     // it is near enough to take one
    REQUEST_AREA,     // it is near enough to one of its areas to choose it
    REQUEST_RETARGET, // its target has moved away from where its route leads
    REQUEST_REVIEW,   // the ground has changed since its links and decks were chosen
    REQUEST_INTERIOR, // it has read a chunk of which its field keeps only the borders
    REQUEST_HELP,     // it is making no headway
    REQUEST_PASS,     // it has reached a point that it only goes by
    REQUEST_CROSS,    // it is at the mouth of its link
    REQUEST_ARRIVE,
    REQUEST_SETTLE, // it is as near as it will get
    REQUEST_TARGET_LOST,
    REQUEST_CATCH_UP,    // it has got near enough to the unit that it follows
    REQUEST_FALL_BEHIND, // it no longer is
    REQUEST_KEEP_PLACE,  // it had no place, and is being moved from where it stood
    REQUEST_LEAVE_PLACE, // it has been moved too far from there
    REQUEST_RETURN,      // it has set off back to its place
    REQUEST_STOP_RETURNING,
};

// After guidance a band's `due` holds its requests, each packed above a unit's index.
enum {
    REQUEST_SHIFT = 24
};

static inline int32_t request_pack(enum request request, int unit) {
    return (int32_t)request << REQUEST_SHIFT | unit;
}
static inline enum request request_kind(int32_t packed) {
    return (enum request)(packed >> REQUEST_SHIFT);
}
static inline int request_unit(int32_t packed) {
    return packed & ((1 << REQUEST_SHIFT) - 1);
}

#endif
