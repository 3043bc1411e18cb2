// A destination is what units of one build who go to one place share, whichever order sent them: the
// goal as near as they can get to it, a flow field, a priority, and slots to rest in. Units stay members
// after they arrive, so that later comers gather round them.
#ifndef THRONG_WORLD_DESTINATIONS_H
#define THRONG_WORLD_DESTINATIONS_H

#include "base/pool.h"
#include "crowd/slots.h"
#include "flow/flow.h"

#include <throng/paths.h>

enum destination_kind {
    DESTINATION_GATHER,    // rest in slots round a point
    DESTINATION_PASS,      // go by a point
    DESTINATION_FORMATION, // each has its own offset from a point
    DESTINATION_TARGET,    // get within range of a unit or building
    DESTINATION_AREAS,     // head for the nearest of an order's areas
};

// Units with equal keys, of about one radius, and in one region share a destination.
struct destination_key {
    enum destination_kind kind;
    uint64_t tag; // names the point, target or order
    throng_planner planner;
    int team;
    bool flying;
};

struct destination {
    int members, travellers; // derived; the item is vacant without members
    int next_in_bucket;      // derived
    struct destination_key key;
    throng_vec2 asked, point; // what was asked for, and the nearest place to it that they can reach
    float radius;             // no member is larger
    int priority;
    int field;      // or NO_FIELD
    bool dissolved; // out of date: its travellers look for another
    bool
        abandoned; // barred for good: its travellers give up, all at once so that none jostles those who have
    struct slots slots;
    int slots_planned; // members when the slots were laid; 0 if they must be laid again
    int swap_cursor;
    atomic_uint progress_tick; // when any member last got nearer
    atomic_uint stirred_tick;  // when one at rest was last on its way back to its slot
    uint32_t barred_tick, reroute_tick;
    throng_unit_id barred_by; // who last stopped a member and would not move; zero if nobody has
};

enum {
    DESTINATION_BUCKETS = 4096
};

struct destinations {
    ARRAY(struct destination) all;
    struct heap vacant;
    struct int_list buckets; // by tag
    int next_priority;
};

void destinations_destroy(struct destinations *destinations, struct memory *memory);

// The first of the destinations that may have this tag, or NONE; `next_in_bucket` leads to the rest,
// by rising index.
int destinations_first_with(const struct destinations *destinations, uint64_t tag);

// The destination that a unit shares, or NONE. `region` is the unit's, if it walks.
int destinations_find(const struct destinations *destinations, const struct terrain *terrain,
                      const struct destination_key *key, float radius, int region);

// The radius of the disc that a gathering fills together with those of other builds at its point.
float destinations_shared_radius(const struct destinations *destinations,
                                 const struct destination *destination);

// Adds one, to which the caller must add a member at once. NONE when out of memory.
int destinations_add(struct destinations *destinations, struct memory *memory,
                     const struct destination_key *key, float radius);
void destinations_remove_member(struct destinations *destinations, struct memory *memory, int index);

uint64_t destinations_digest(const struct destinations *destinations);

// After reading, count the members and call destinations_link.
void destinations_archive(struct destinations *destinations, struct memory *memory, struct archive *archive);
void destinations_link(struct destinations *destinations);

// Whether the units will stand where they were sent, as near as their size lets them.
static inline bool destination_is_exact(const struct destination *destination,
                                        const struct terrain *terrain) {
    throng_vec2 asked = destination->asked;
    return vec_distance(asked, destination->point) <= 0.75f * (float)size_class_of(destination->radius) &&
           (destination->key.flying ||
            !terrain_blocked(terrain, floor_to_int(asked.x), floor_to_int(asked.y)));
}

#endif
