// A destination is what units of one size who go to one place share, whichever order sent them: the
// goal as near as they can get to it, a flow field, a priority, and slots to rest in. Units stay members
// after they arrive, so that later comers gather round them.
#ifndef THRONG_TABLES_DESTINATIONS_H
#define THRONG_TABLES_DESTINATIONS_H

#include "base/pool.h"
#include "crowd/crowd.h"
#include "crowd/slots.h"
#include "flow/flow.h"
#include "planners/itinerary.h"
#include "tables/index_set.h"
#include "tables/sites.h"

#include <throng/paths.h>

enum destination_kind {
    DESTINATION_GATHER,    // rest in slots round a point
    DESTINATION_PASS,      // go by a point
    DESTINATION_FORMATION, // the same, with the slots laid where the posts of one order are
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
    bool attacking;         // they fight what is in their way
    uint32_t party;         // of a formation: tells apart its order, and those in front from the rest
    struct footing footing; // whose terrain its routes are on
    uint8_t goal_level;
    bool crosses; // it is only a leg of the way to all that, and ends at a passage
};

static inline bool is_same_destination_key(const struct destination_key *a, const struct destination_key *b) {
    return a->tag == b->tag && a->kind == b->kind && a->planner == b->planner && a->team == b->team &&
           a->flying == b->flying && a->attacking == b->attacking && a->party == b->party &&
           is_same_footing(a->footing, b->footing) && a->goal_level == b->goal_level &&
           a->crosses == b->crosses;
}

enum {
    ONWARD_HOPS = 4
};

// The passages ahead of a destination that crosses. It leads to the first.
struct onward {
    struct hop hops[ONWARD_HOPS];
    int count;
    bool goes_on; // there are more than these
};

struct destination {
    int members, travellers; // derived; the item is vacant without members
    int next_in_bucket;      // derived
    struct destination_key key;
    throng_vec2 asked,
        point;    // what was asked for, and the nearest place to it that they can reach, or the passage
    float radius; // no member is larger
    int priority;
    int expected;          // travellers, where they come from an earlier leg a few at a time; or 0
    int field;             // or NO_FIELD
    bool dissolved;        // out of date: its travellers look for another
    uint32_t abandoned_by; // the number of the order whose units gave up on it, or 0
    struct slots slots;
    int slots_planned; // members when the slots were laid; 0 if they must be laid again
    int swap_cursor;
    uint32_t barred_tick, reroute_tick;
    uint32_t planned_tick;    // when its passages were chosen
    uint32_t search_tick;     // when a detour or another door was last looked for
    uint32_t traffic_tick;    // when a stranger with orders last stopped a member
    throng_unit_id barred_by; // who last stopped a member and would not move; zero if nobody has
};

// What guidance notes for a whole destination. Tasks that stamp a tick all write the same value, and nothing
// reads it until they are done.
struct destination_stamps {
    atomic_uint progress_tick;  // when any member last got nearer
    atomic_uint unsettled_tick; // when one at rest was last on its way back to its slot
};

struct destinations {
    ARRAY(struct destination) all;
    ARRAY(struct destination_stamps) stamps; // one for each
    ARRAY(struct onward) onwards;            // by destination, up to the last that has ever crossed
    struct heap vacant;
    struct int_list buckets;     // by tag: a power of two, and no fewer than the destinations
    struct sites sites;          // the discs that their slots would fill on open ground
    struct index_set gatherings; // those with more than one slot
    int next_priority;
    uint32_t edit_tick; // when the ground last changed
};

void destinations_destroy(struct destinations *destinations, struct memory *memory);

struct destination_def {
    struct destination_key key;
    throng_vec2 asked, point;
    float radius;
    int expected;
    uint32_t planned_tick;
    struct onward onward;
};

// The destination that a unit shares, or NONE. `region` is the unit's, if it walks.
int destinations_find(const struct destinations *destinations, const struct terrain *terrain,
                      const struct destination_def *def, int region);

// The radius of the disc that a gathering fills together with those of other sizes at its point.
float destinations_shared_radius(const struct destinations *destinations,
                                 const struct destination *destination);

// Lists, by rising index, the other gatherings whose slots one must go round: those of its tag and, if both
// have more than `small_group` members, those that reach into its zone. False when out of memory.
bool destinations_find_neighbours(const struct destinations *destinations, struct memory *memory,
                                  const struct destination *destination, int small_group, struct heap *found);

// Adds one, to which the caller must add a member at once. NONE when out of memory.
int destinations_add(struct destinations *destinations, struct memory *memory,
                     const struct destination_def *def, uint32_t now);
void destinations_add_member(struct destinations *destinations, int index);
void destinations_remove_member(struct destinations *destinations, struct memory *memory, int index);

// A traveller is a member that is under way. The last to stop lets go of the field.
void destinations_add_traveller(struct destinations *destinations, int index);
void destinations_remove_traveller(struct destinations *destinations, struct flow *flow, int index);

// False when out of memory.
bool destinations_acquire_field(struct destinations *destinations, struct flow *flow, int index,
                                const struct field_key *key);
void destinations_reroute(struct destinations *destinations, struct flow *flow, int index, uint32_t now);

// Its way has been looked at again, and still leads to the same passage, or to none.
void destinations_confirm_way(struct destinations *destinations, int index, const struct onward *onward,
                              uint32_t now);

// Changes the `gates` of its footing, and its field's. False when out of memory.
bool destinations_change_gates(struct destinations *destinations, struct flow *flow, int index, int gates);

void destinations_note_edit(struct destinations *destinations, uint32_t now);
void destinations_dissolve(struct destinations *destinations, int index);
void destinations_abandon(struct destinations *destinations, int index, uint32_t order_number);
void destinations_note_barred(struct destinations *destinations, int index, throng_unit_id by, uint32_t tick);
void destinations_note_search(struct destinations *destinations, int index, uint32_t now);
void destinations_note_traffic(struct destinations *destinations, int index, uint32_t now);

// As slots_lay. False, with no change, when out of memory.
bool destinations_lay_slots(struct destinations *destinations, int index, struct layout *layout,
                            const struct terrain *terrain, const struct slot_plan *plan);

// Adds a free slot, and gives its index. NONE when out of memory.
int destinations_add_slot(struct destinations *destinations, struct memory *memory, int index,
                          throng_vec2 place);

// Has the free slots laid again before the next is taken.
void destinations_spoil_slots(struct destinations *destinations, int index);
void destinations_set_slot_owner(struct destinations *destinations, int index, int slot, int owner);

// The slot whose owner has the next turn to look for a better one.
int destinations_next_swap(struct destinations *destinations, int index);

uint64_t destinations_digest(const struct destinations *destinations);

// After reading, add the members and travellers, and call destinations_link.
void destinations_archive(struct destinations *destinations, const struct terrain *terrain,
                          struct archive *archive);
void destinations_link(struct destinations *destinations);

// As the flow knows it.
static inline int route_team(const struct destination *destination) {
    return destination->key.team + (destination->key.attacking ? ATTACKING_TEAM : 0) +
           destination->key.footing.level * TEAM_LEVEL;
}

// Indices are below this.
static inline int destinations_limit(const struct destinations *destinations) {
    return destinations->all.count;
}
// The next that has slots to swap, or NONE. Begin with NONE.
static inline int destinations_next_gathering(const struct destinations *destinations, int last) {
    return index_set_next(&destinations->gatherings, last);
}
static inline const struct destination *destination_at(const struct destinations *destinations, int index) {
    return &destinations->all.items[index];
}
static inline const struct destination_stamps *stamps_at(const struct destinations *destinations, int index) {
    return &destinations->stamps.items[index];
}

// It must cross.
static inline const struct onward *onward_of(const struct destinations *destinations, int index) {
    return &destinations->onwards.items[index];
}

// How many its routes should be fit for.
static inline int group_size(const struct destination *destination) {
    return max_int(destination->travellers, destination->expected);
}

// For crowd_visit.
static inline int destination_levels(const struct destination *destination) {
    return destination->key.flying ? THE_AIR : 1 << destination->key.footing.level;
}

// By destination.
static inline struct destination_stamps *stamps_to_edit(struct destinations *destinations) {
    return destinations->stamps.items;
}

static inline void stamp(atomic_uint *tick, uint32_t now) {
    if (atomic_load_explicit(tick, memory_order_relaxed) != now)
        atomic_store_explicit(tick, now, memory_order_relaxed);
}

static inline bool destination_has_slots(const struct destination *destination) {
    return !destination->key.crosses &&
           (destination->key.kind == DESTINATION_GATHER || destination->key.kind == DESTINATION_FORMATION);
}

// The radius of the disc that its members will fill.
static inline float zone_radius(const struct destination *destination) {
    return slots_open_radius(destination->radius, destination->members);
}

// How far the disc of its slots reaches beyond a point; negative if it falls short.
static inline float reach_over(const struct destination *destination, throng_vec2 point) {
    return slots_open_radius(destination->radius, slots_count(&destination->slots)) -
           vec_distance(destination->point, point);
}

// Whether the units will stand where they were sent, as near as their size lets them.
static inline bool destination_is_exact(const struct destination *destination,
                                        const struct terrain *terrain) {
    throng_vec2 asked = destination->asked;
    return vec_distance(asked, destination->point) <= 0.75f * (float)size_class_of(destination->radius) &&
           (destination->key.flying ||
            (!terrain_blocked(terrain, floor_to_int(asked.x), floor_to_int(asked.y)) &&
             place_on_floor(terrain, (struct place){asked, terrain->footing.level}).level ==
                 destination->key.goal_level));
}

#endif
