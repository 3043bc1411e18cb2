// Where the bodies are and which way they mean to go, on a grid as coarse as the strips.
#ifndef THRONG_CROWD_TRAFFIC_H
#define THRONG_CROWD_TRAFFIC_H

#include "crowd/crowd.h"

enum {
    FLYERS_PLANE = 1
};

struct traffic_cell {
    int16_t cover;          // the area of the bodies here, in steps of TRAFFIC_COVER_STEPS to the cell
    int16_t flow_x, flow_y; // their cover times their intended velocity, in cells a second
    uint16_t priority;      // the low bits of one body's priority, to tell group-mates
};

// The cover of a full cell.
static const float TRAFFIC_COVER_STEPS = 128.0f;

// Walkers' rows, then flyers', then those of each level of decks. It is a moment old, so it is state, and is
// saved.
struct traffic {
    struct traffic_cell *cells;
    uint64_t *rows;     // a bit for each stretch of the row that is not empty
    uint32_t *occupied; // derived: for each stretch, a bit for each cell with any cover. It fits the cache.
    int32_t *districts; // for each square of 32 of those cells: no bodies, one priority, or several. Then
                        // the same for each with its neighbours. Only a short cut.
    int districts_wide, districts_high;
    int width, height;
    int row_count;
    int upper_levels; // the most that there have been
};

// Columns of one row, up to just before `end`.
struct traffic_stretch {
    int first, end;
};

// That of the lowest of a row's bits.
struct traffic_stretch traffic_first_stretch(const struct traffic *traffic, uint64_t bits);

// Makes room for walkers, or for flyers too. False when out of memory.
bool traffic_reserve(struct traffic *traffic, const struct crowd *crowd, bool flyers);

// The same for the levels that the terrain now has.
bool traffic_reserve_levels(struct traffic *traffic, const struct crowd *crowd);
void traffic_destroy(struct traffic *traffic, struct memory *memory);

// Counts the sorted bodies afresh.
void traffic_survey(struct traffic *traffic, const struct crowd *crowd);

struct lookout {
    throng_vec2 position, heading;
    float radius;
    float speed;    // cells a second
    float distance; // no further than this is of interest
    int priority;
    int swerve; // as chosen last time
    bool flying;
    int level;
};

static inline int traffic_first_row_seen_by(const struct traffic *traffic, const struct lookout *lookout) {
    int level = min_int(lookout->level, traffic->upper_levels);
    return (lookout->flying ? FLYERS_PLANE : level > 0 ? FLYERS_PLANE + level : 0) * traffic->height;
}

static inline const struct traffic_cell *traffic_seen_by(const struct traffic *traffic,
                                                         const struct lookout *lookout) {
    return traffic->cells + traffic_first_row_seen_by(traffic, lookout) * traffic->width;
}

static inline bool traffic_is_occupied(const struct traffic *traffic, int column, int row) {
    return traffic->occupied[row * traffic->districts_wide + (int)((unsigned)column / 32)] >>
               (unsigned)column % 32 &
           1;
}

// Whether bodies of another priority are on the move right beside a lookout.
bool traffic_is_passing(const struct traffic *traffic, const struct lookout *lookout);

// The same, for those who come against its heading.
bool traffic_is_oncoming(const struct traffic *traffic, const struct lookout *lookout);

// False only if there is surely none of another priority within looking range. It is no part of the state,
// so use it only to skip a search that would find nothing.
bool traffic_has_strangers(const struct traffic *traffic, const struct lookout *lookout);

// Reading replaces what `traffic` holds, and allocates only for planes that it lacks.
void traffic_archive(struct traffic *traffic, const struct crowd *crowd, struct archive *archive);

#endif
