// Choosing a new place for each of a list of units, without moving any.
#ifndef THRONG_JOURNEY_REHOUSING_H
#define THRONG_JOURNEY_REHOUSING_H

#include "crowd/layout.h"
#include "tables/edit_log.h"
#include "tables/view.h"

struct evictee {
    int unit;
    struct place place; // where it is, and then where it goes
    enum {
        EVICTEE_WAITING,
        EVICTEE_MOVING,
        EVICTEE_STAYING
    } state;
    int exit;    // the cell from which a place is looked for
    float depth; // cells from there
};

struct evictees {
    struct evictee *items;
    int count, capacity;
};

// For units in walls or off their decks, whose rows are marked in the layout's `leaving`. False when out of
// memory.
bool rehouse_buried(struct layout *layout, const struct view *view, const struct edit_log *log,
                    struct evictees *evictees);

// The same for units in heaps. They go as far as they must, but never through a wall.
bool rehouse_heaped(struct layout *layout, const struct view *view, struct evictees *evictees);

#endif
