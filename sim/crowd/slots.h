// The places in which a group comes to rest: a hexagonal grid round the goal, nearest by walking. The
// first to come take the far side, so that nobody has to get past those who are there already.
#ifndef THRONG_CROWD_SLOTS_H
#define THRONG_CROWD_SLOTS_H

#include "crowd/crowd.h"
#include "crowd/layout.h"
#include "crowd/tuning.h"

struct slot {
    throng_vec2 place;
    int owner; // a unit, or NOBODY
};

// Bounds the free slots under one node of a binary tree. With none, `low` is above `high`.
struct slot_branch {
    throng_vec2 low, high;
};

struct slots {
    ARRAY(struct slot) all;         // along a Z curve, so that near in the array is near on the map
    ARRAY(struct slot_branch) tree; // derived from them
    float extent;                   // how far the furthest is from the goal, by walking
};

struct slot_plan {
    throng_vec2 goal; // where a body fits
    float radius;
    bool flying;
    int count;
    throng_vec2 lean;         // from the goal to where they gather instead, if others have the middle
    const throng_vec2 *posts; // places to use first, where they are free; may lie in the layout's `spots`
    int post_count;
};

void slots_destroy(struct slots *slots, struct memory *memory);

// Leaves no slots, and memory for only a few.
void slots_clear(struct slots *slots, struct memory *memory);

// The radius of the disc that so many bodies fill on open ground.
float slots_open_radius(float radius, int count);

// Keeps the slots that have owners, and lays free ones up to the planned count, or as far as there
// is ground, clear of the discs in `layout`. Slots change their indices. False, with no change,
// when out of memory.
bool slots_lay(struct slots *slots, struct layout *layout, const struct terrain *terrain,
               const struct slot_plan *plan);

// Appends a free slot, out of the order of the curve until the next slots_lay. False when out of memory.
bool slots_add(struct slots *slots, struct memory *memory, throng_vec2 place, throng_vec2 goal);

// The free slot that lies furthest along a body's way, to within SLOT_SLACK, or NOBODY. It takes logarithmic
// time.
int slots_find_furthest(const struct slots *slots, throng_vec2 position, throng_vec2 heading);

// The free slot nearest to a point, or NOBODY.
int slots_find_nearest(const struct slots *slots, throng_vec2 point);

void slots_set_owner(struct slots *slots, int slot, int owner);

static inline int slots_count(const struct slots *slots) {
    return slots->all.count;
}
static inline struct slot slot_at(const struct slots *slots, int slot) {
    return slots->all.items[slot];
}

// Owners are not saved: set them after reading.
void slots_archive(struct slots *slots, struct memory *memory, struct archive *archive);

#endif
