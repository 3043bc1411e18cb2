// Each unit's business with a target: whom it goes for, and the way there. Only a world with fighters or with
// orders that have targets pays for it.
#ifndef THRONG_TABLES_ENGAGEMENTS_H
#define THRONG_TABLES_ENGAGEMENTS_H

#include "base/archive.h"
#include "base/pool.h"

// A unit or a building. All zero is none.
struct target_id {
    uint32_t index, generation; // a building has TARGET_IS_BUILDING in its index
};

static const uint32_t TARGET_IS_BUILDING = 1u << 31;

// What the last look at its front showed.
enum access {
    ACCESS_DIRECT,  // nothing is in the way
    ACCESS_ROUND,   // a place in range is free, by way of the bends
    ACCESS_CROWDED, // units have taken or shut off every such place, and it can only close up
    ACCESS_WALLED,  // no such place is near by walking
};

enum {
    ENGAGEMENT_BENDS = 2
};

// Combat writes a unit's own, in parallel, and its guidance passes the bends.
struct engagement {
    // Lasting.
    struct target_id target;
    struct target_id named; // by the game

    // Working.
    throng_vec2 bends[ENGAGEMENT_BENDS]; // the next is the last
    float distance;                      // cells to a place in range
    float least_distance;                // since the front last changed
    uint32_t progress_tick;
    uint32_t front_digest; // of who stood where
    int wedged_by; // one more than the unit against which it stuck in a gap, or 0; no task writes it while
                   // fronts read it
    uint8_t bend_count;
    uint8_t access;
    uint8_t wedgings;  // solves in a row that found it stalled against one who is rooted
    uint8_t sidesteps; // ticks spent in range on closing ranks
};

// By unit.
struct engagements {
    ARRAY(struct engagement) all;
};

void engagements_destroy(struct engagements *engagements, struct memory *memory);

// For restore points. False when out of memory.
bool engagements_copy(struct engagements *engagements, const struct engagements *source,
                      struct memory *memory);

// Gives each unit below the limit one, blank if it had none. False when out of memory.
bool engagements_cover(struct engagements *engagements, struct memory *memory, int unit_limit);

// Forgets its target and the way there, or with `wholly` the target that the game named too.
void engagements_clear(struct engagements *engagements, int index, bool wholly);

uint64_t engagements_digest(const struct engagements *engagements);

// Only units with a target are written, so the bytes do not tell how many are covered.
void engagements_archive(struct engagements *engagements, struct memory *memory, struct archive *archive,
                         int unit_limit);
void engagements_archive_working(struct engagements *engagements, struct archive *archive, int unit_limit);

static inline const struct engagement *engagement_at(const struct engagements *engagements, int index) {
    static const struct engagement blank;
    return index < engagements->all.count ? &engagements->all.items[index] : &blank;
}

// Null for a unit that is not covered.
static inline struct engagement *engagement_to_edit(struct engagements *engagements, int index) {
    return index < engagements->all.count ? &engagements->all.items[index] : NULL;
}

static inline void engagement_fetch_ahead(const struct engagements *engagements, int index) {
    __builtin_prefetch(engagement_at(engagements, index));
    __builtin_prefetch(&engagement_at(engagements, index)->sidesteps);
}

static inline bool is_target(struct target_id id) {
    return id.generation != 0;
}
static inline bool is_same_target(struct target_id a, struct target_id b) {
    return a.index == b.index && a.generation == b.generation;
}
static inline struct target_id target_id_of(throng_unit_id unit, throng_building_id building) {
    if (unit.generation != 0)
        return (struct target_id){unit.index & ~TARGET_IS_BUILDING, unit.generation};
    return (struct target_id){building.generation == 0 ? 0 : building.index | TARGET_IS_BUILDING,
                              building.generation};
}
static inline throng_unit_id target_as_unit(struct target_id id) {
    return id.index & TARGET_IS_BUILDING ? (throng_unit_id){0, 0} : (throng_unit_id){id.index, id.generation};
}
static inline throng_building_id target_as_building(struct target_id id) {
    return id.index & TARGET_IS_BUILDING ? (throng_building_id){id.index & ~TARGET_IS_BUILDING, id.generation}
                                         : (throng_building_id){0, 0};
}

#endif
