// A front is the distance to the nearest free place from which some target is in range, for units of one kind
// in one part of the map. Units who stand are walls in it, so following it forms arcs, wraps round flanks and
// finds other doors. It is scratch: each unit keeps only its next bends.
//
// Ground is sampled finely, to see a gap that one body fits, and searched by whole cells, to be cheap.
#ifndef THRONG_COMBAT_FRONT_H
#define THRONG_COMBAT_FRONT_H

#include "combat/bitmap.h"
#include "combat/enemy_grid.h"

// Units with equal keys can share a front.
struct front_key {
    struct target_id target; // or none, for any enemy
    float radius, least_gap, most_gap;
    uint32_t team;
    uint8_t hits;
    bool needs_sight, flying, ghost;
    struct footing footing;
};

static inline bool is_same_key(const struct front_key *a, const struct front_key *b) {
    return is_same_target(a->target, b->target) && a->radius == b->radius && a->least_gap == b->least_gap &&
           a->most_gap == b->most_gap && a->team == b->team && a->hits == b->hits &&
           a->needs_sight == b->needs_sight && a->flying == b->flying && a->ghost == b->ghost &&
           is_same_footing(a->footing, b->footing);
}

enum {
    UNREACHED = UINT16_MAX,
    FRONT_STEPS = 5, // of a value, to a cell
};

// Arrays with an entry for each cell of the window, whose rim is never free.
struct front {
    struct front_key key;
    struct bitmap blocked, in_range;
    ARRAY(uint8_t) storage;
    uint16_t *free, *goals; // a bit for each sample
    uint16_t *values;
    uint8_t *exits;          // a bit for each of the eight directions
    uint8_t *weights;        // how many cells each counts for
    uint8_t *ways;           // the direction to the goal
    int32_t *before, *after; // in the queue
    uint32_t digest;         // of who stands where
};

void front_destroy(struct front *front, struct memory *memory);

// False when out of memory. Nothing else here allocates.
bool front_reserve(struct front *front, struct memory *memory, struct front_key key, throng_rect window);

// Marks the walls, the goals and, unless `walls_only`, the units.
void front_survey(struct front *front, const struct view *view, const struct enemy_grid *grid,
                  bool walls_only);

static inline throng_rect front_window(const struct front *front) {
    return front->blocked.window;
}

static inline int front_cell_count(const struct front *front) {
    return front_window(front).width * front_window(front).height;
}

// The point lies in the window.
static inline int front_cell_at(const struct front *front, throng_vec2 point) {
    throng_rect window = front_window(front);
    return ((int)point.y - window.y) * window.width + (int)point.x - window.x;
}

// Of a cell's samples, the one nearest to a point.
throng_vec2 front_nearest_sample(const struct front *front, int cell, unsigned samples, throng_vec2 point);
throng_vec2 front_cell_centre(const struct front *front, int cell);

#endif
