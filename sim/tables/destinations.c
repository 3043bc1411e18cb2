#include "tables/destinations.h"

#include "base/hash.h"
#include "base/sort.h"
#include "tables/tuning.h"
#include "terrain/regions.h"

void destinations_destroy(struct destinations *destinations, struct memory *memory) {
    for (int i = 0; i < destinations->all.count; i++)
        slots_destroy(&destinations->all.items[i].slots, memory);
    array_free(memory, &destinations->all);
    array_free(memory, &destinations->stamps);
    array_free(memory, &destinations->onwards);
    array_free(memory, &destinations->vacant);
    array_free(memory, &destinations->buckets);
    array_free(memory, &destinations->gatherings);
    sites_destroy(&destinations->sites, memory);
}

static int *bucket_of(const struct destinations *destinations, uint64_t tag) {
    return &destinations->buckets.items[scramble(tag) & (uint64_t)(destinations->buckets.count - 1)];
}

// The first that may have this tag, or NONE; `next_in_bucket` leads to the rest, by rising index.
static int first_with(const struct destinations *destinations, uint64_t tag) {
    return destinations->buckets.count > 0 ? *bucket_of(destinations, tag) : NONE;
}

// The link that leads to where an index belongs in its bucket.
static int *link_to(struct destinations *destinations, int index) {
    int *link = bucket_of(destinations, destinations->all.items[index].key.tag);
    while (*link != NONE && *link < index)
        link = &destinations->all.items[*link].next_in_bucket;
    return link;
}

static void insert(struct destinations *destinations, int index) {
    int *link = link_to(destinations, index);
    destinations->all.items[index].next_in_bucket = *link;
    *link = index;
}

static bool suits(const struct destinations *destinations, int index, const struct destination_def *def) {
    const struct destination *destination = &destinations->all.items[index];
    return !destination->dissolved && is_same_destination_key(&destination->key, &def->key) &&
           in_range(destination->radius, def->radius, def->radius * RADIUS_SPREAD) &&
           size_class_of(def->radius) == size_class_of(destination->radius) &&
           (!def->key.crosses ||
            is_same_way_over(&onward_of(destinations, index)->hops[0].passage, &def->onward.hops[0].passage,
                             2.0f * slots_open_radius(def->radius, def->expected)));
}

int destinations_find(const struct destinations *destinations, const struct terrain *terrain,
                      const struct destination_def *def, int region) {
    int index = first_with(destinations, def->key.tag);
    for (; index != NONE; index = destinations->all.items[index].next_in_bucket)
        if (suits(destinations, index, def) &&
            (def->key.flying || region == NO_REGION ||
             region == region_at(terrain, size_class_of(def->radius), destinations->all.items[index].point)))
            break;
    return index;
}

float destinations_shared_radius(const struct destinations *destinations,
                                 const struct destination *destination) {
    float squared = 0.0f;
    for (int i = first_with(destinations, destination->key.tag); i != NONE;
         i = destinations->all.items[i].next_in_bucket) {
        const struct destination *sibling = &destinations->all.items[i];
        if (sibling->key.tag == destination->key.tag && sibling->key.flying == destination->key.flying)
            squared += square(slots_open_radius(sibling->radius, sibling->members));
    }
    return sqrtf(squared);
}

static bool is_neighbour(const struct destination *destination, const struct destination *other) {
    return other != destination && destination_levels(other) == destination_levels(destination) &&
           reach_over(other, destination->point) > -zone_radius(destination);
}

// Small groups with goals of their own are left to stand as near as they were told to.
bool destinations_find_neighbours(const struct destinations *destinations, struct memory *memory,
                                  const struct destination *destination, int small_group,
                                  struct heap *found) {
    found->count = 0;
    if (destination->members > small_group &&
        !sites_find(&destinations->sites, memory, destination->point, zone_radius(destination), found))
        return false;
    int near = found->count;
    found->count = 0;
    for (int i = 0; i < near; i++) {
        const struct destination *other = destination_at(destinations, (int)found->items[i]);
        if (other->members > small_group && other->key.tag != destination->key.tag &&
            is_neighbour(destination, other))
            array_append(found, found->items[i]);
    }
    for (int i = first_with(destinations, destination->key.tag); i != NONE;
         i = destinations->all.items[i].next_in_bucket) {
        const struct destination *other = destination_at(destinations, i);
        if (other->key.tag == destination->key.tag && is_neighbour(destination, other) &&
            !array_push(memory, found, (uint64_t)i))
            return false;
    }
    sort_u64(found->items, found->count);
    return true;
}

static void note_slots(struct destinations *destinations, int index) {
    const struct destination *destination = destination_at(destinations, index);
    index_set_put(&destinations->gatherings, index, slots_count(&destination->slots) > 1);
    sites_set(&destinations->sites, index, destination->point,
              slots_open_radius(destination->radius, slots_count(&destination->slots)));
}

static bool reserve_buckets(struct destinations *destinations, struct memory *memory, int limit) {
    int count = max_int(destinations->buckets.count, 1);
    while (count < limit)
        count *= 2;
    if (count == destinations->buckets.count)
        return true;
    if (!array_reserve(memory, &destinations->buckets, count))
        return false;
    for (destinations->buckets.count = 0; destinations->buckets.count < count;)
        array_append(&destinations->buckets, NONE);
    for (int i = destinations->all.count - 1; i >= 0; i--)
        if (destinations->all.items[i].members > 0)
            insert(destinations, i);
    return true;
}

static bool reserve(struct destinations *destinations, struct memory *memory, int more) {
    return pool_reserve(memory, &destinations->all, &destinations->vacant, more) &&
           array_reserve(memory, &destinations->stamps, destinations->all.capacity) &&
           reserve_buckets(destinations, memory, destinations->all.capacity) &&
           index_set_reserve(&destinations->gatherings, memory, destinations->all.capacity) &&
           sites_reserve(&destinations->sites, memory, destinations->all.count + more);
}

static bool reserve_onward(struct destinations *destinations, struct memory *memory, int limit) {
    if (!array_reserve(memory, &destinations->onwards, limit))
        return false;
    while (destinations->onwards.count < limit)
        array_append(&destinations->onwards, (struct onward){0});
    return true;
}

// The legs of one way have one priority, so that those on either side of a passage are still group-mates.
static int priority_for(struct destinations *destinations, const struct destination_def *def) {
    int index = def->key.crosses || def->expected > 0 ? first_with(destinations, def->key.tag) : NONE;
    for (; index != NONE; index = destinations->all.items[index].next_in_bucket) {
        const struct destination *other = &destinations->all.items[index];
        if (other->key.tag == def->key.tag && other->key.team == def->key.team &&
            other->radius == def->radius && (other->key.crosses || def->key.crosses))
            return other->priority;
    }
    // Priority 0 is for units that the host drives, and the highest for those with nowhere to go.
    return destinations->next_priority = destinations->next_priority % (INT32_MAX - 1) + 1;
}

int destinations_add(struct destinations *destinations, struct memory *memory,
                     const struct destination_def *def, uint32_t now) {
    if (!reserve(destinations, memory, 1) ||
        (def->key.crosses && !reserve_onward(destinations, memory, destinations->all.count + 1)))
        return NONE;
    int index = pool_take(&destinations->all, &destinations->vacant);
    struct destination *destination = &destinations->all.items[index];
    *destination = (struct destination){.key = def->key,
                                        .asked = def->asked,
                                        .point = def->point,
                                        .radius = def->radius,
                                        .priority = priority_for(destinations, def),
                                        .expected = def->expected,
                                        .planned_tick = def->planned_tick,
                                        .field = NO_FIELD,
                                        .slots = destination->slots,
                                        .reroute_tick = now};
    if (def->key.crosses)
        destinations->onwards.items[index] = def->onward;
    destinations->stamps.items[index] = (struct destination_stamps){0};
    destinations->stamps.count = destinations->all.count;
    insert(destinations, index);
    return index;
}

void destinations_add_member(struct destinations *destinations, int index) {
    destinations->all.items[index].members++;
}

void destinations_remove_member(struct destinations *destinations, struct memory *memory, int index) {
    if (--destinations->all.items[index].members > 0)
        return;
    slots_clear(&destinations->all.items[index].slots, memory);
    note_slots(destinations, index);
    *link_to(destinations, index) = destinations->all.items[index].next_in_bucket;
    pool_give_back(&destinations->vacant, index);
}

void destinations_add_traveller(struct destinations *destinations, int index) {
    destinations->all.items[index].travellers++;
}

void destinations_remove_traveller(struct destinations *destinations, struct flow *flow, int index) {
    struct destination *destination = &destinations->all.items[index];
    if (--destination->travellers > 0 || destination->field == NO_FIELD)
        return;
    flow_release(flow, destination->field);
    destination->field = NO_FIELD;
}

bool destinations_acquire_field(struct destinations *destinations, struct flow *flow, int index,
                                const struct field_key *key) {
    return (destinations->all.items[index].field = flow_acquire(flow, key)) != NO_FIELD;
}

void destinations_reroute(struct destinations *destinations, struct flow *flow, int index, uint32_t now) {
    destinations->all.items[index].reroute_tick = now;
    flow_reroute(flow, destinations->all.items[index].field);
}

void destinations_confirm_way(struct destinations *destinations, int index, const struct onward *onward,
                              uint32_t now) {
    destinations->all.items[index].planned_tick = now;
    if (onward->count == 0)
        return;
    struct onward *own = &destinations->onwards.items[index];
    struct hop first = own->hops[0];
    *own = *onward;
    own->hops[0].passage = first.passage;
}

bool destinations_change_gates(struct destinations *destinations, struct flow *flow, int index, int gates) {
    struct destination *destination = &destinations->all.items[index];
    struct footing footing = destination->key.footing;
    footing.gates = (uint8_t)gates;
    if (destination->field != NO_FIELD && !flow_change_footing(flow, destination->field, footing))
        return false;
    destination->key.footing = footing;
    return true;
}

void destinations_note_edit(struct destinations *destinations, uint32_t now) {
    destinations->edit_tick = now;
}

void destinations_dissolve(struct destinations *destinations, int index) {
    destinations->all.items[index].dissolved = true;
}

void destinations_abandon(struct destinations *destinations, int index, uint32_t order_number) {
    destinations->all.items[index].dissolved = true;
    destinations->all.items[index].abandoned_by = order_number;
}

void destinations_note_barred(struct destinations *destinations, int index, throng_unit_id by,
                              uint32_t tick) {
    destinations->all.items[index].barred_by = by;
    destinations->all.items[index].barred_tick = tick;
}

void destinations_note_search(struct destinations *destinations, int index, uint32_t now) {
    destinations->all.items[index].search_tick = now;
}

void destinations_note_traffic(struct destinations *destinations, int index, uint32_t now) {
    destinations->all.items[index].traffic_tick = now;
}

bool destinations_lay_slots(struct destinations *destinations, int index, struct layout *layout,
                            const struct terrain *terrain, const struct slot_plan *plan) {
    if (!slots_lay(&destinations->all.items[index].slots, layout, terrain, plan))
        return false;
    destinations->all.items[index].slots_planned = plan->count;
    note_slots(destinations, index);
    return true;
}

int destinations_add_slot(struct destinations *destinations, struct memory *memory, int index,
                          throng_vec2 place) {
    struct destination *destination = &destinations->all.items[index];
    if (!slots_add(&destination->slots, memory, place, destination->point))
        return NONE;
    note_slots(destinations, index);
    return slots_count(&destination->slots) - 1;
}

void destinations_spoil_slots(struct destinations *destinations, int index) {
    destinations->all.items[index].slots_planned = 0;
}

void destinations_set_slot_owner(struct destinations *destinations, int index, int slot, int owner) {
    slots_set_owner(&destinations->all.items[index].slots, slot, owner);
}

int destinations_next_swap(struct destinations *destinations, int index) {
    struct destination *destination = &destinations->all.items[index];
    int next = destination->swap_cursor + 1;
    return destination->swap_cursor = next < destination->slots.all.count ? next : 0;
}

uint64_t destinations_digest(const struct destinations *destinations) {
    uint64_t digest = (uint64_t)destinations->next_priority;
    for (int i = 0; i < destinations->all.count; i++) {
        const struct destination *destination = &destinations->all.items[i];
        if (destination->members > 0)
            digest = hash_point(digest + ((uint64_t)destination->travellers << 32) +
                                    (uint64_t)destination->slots.all.count,
                                destination->point);
    }
    return digest;
}

static void archive_stamp(struct archive *archive, atomic_uint *stamped) {
    uint32_t tick = atomic_load(stamped);
    archive_u32(archive, &tick);
    if (archive->reading)
        atomic_store(stamped, tick);
}

static void archive_hop(struct hop *hop, int level, const struct terrain *terrain, struct archive *archive) {
    struct passage *passage = &hop->passage;
    place_archive(archive, terrain, &passage->from);
    place_archive(archive, terrain, &passage->to);
    archive_words(archive, &passage->link, 2);
    archive_bool(archive, &passage->backwards);
    archive_float(archive, &passage->outwards.x, -1.0f, 1.0f);
    archive_float(archive, &passage->outwards.y, -1.0f, 1.0f);
    archive_float(archive, &passage->before, 0.0f, 2.0f * THRONG_MAX_MAP_SIDE);
    archive_float(archive, &passage->after, 0.0f, 2.0f * THRONG_MAX_MAP_SIDE);
    archive_float(archive, &hop->beyond, 0.0f, FLOW_FAR);
    int climb = passage->to.level - level;
    archive_require(archive,
                    passage->from.level == level &&
                        (is_link(passage) || (climb * climb == 1 && vec_length(passage->outwards) == 1.0f)));
}

static void archive_onward(struct onward *onward, int level, const struct terrain *terrain,
                           struct archive *archive) {
    archive_int(archive, &onward->count, 1, ONWARD_HOPS);
    archive_bool(archive, &onward->goes_on);
    for (int i = 0; i < onward->count; i++)
        archive_hop(&onward->hops[i], i > 0 ? onward->hops[i - 1].passage.to.level : level, terrain, archive);
}

static void archive_key(struct destination_key *key, const struct terrain *terrain, struct archive *archive) {
    archive_enum(archive, &key->kind, DESTINATION_AREAS);
    archive_u64(archive, &key->tag);
    archive_enum(archive, &key->planner, THRONG_PLANNER_COUNT - 1);
    archive_int(archive, &key->team, 0, THRONG_MAX_TEAMS - 1);
    archive_bool(archive, &key->flying);
    archive_u32(archive, &key->party);
    archive_bool(archive, &key->attacking);
    footing_archive(archive, terrain, &key->footing);
    archive_bytes(archive, &key->goal_level, 1);
    archive_bool(archive, &key->crosses);
    archive_require(archive, key->goal_level < THRONG_MAX_LEVELS &&
                                 !(key->flying && (key->crosses || key->footing.level > 0)));
}

static void archive_destination(struct destination *destination, struct destination_stamps *stamps,
                                const struct terrain *terrain, struct archive *archive) {
    archive_key(&destination->key, terrain, archive);
    archive_point(archive, &destination->asked);
    archive_point(archive, &destination->point);
    archive_float(archive, &destination->radius, THRONG_MIN_RADIUS, THRONG_MAX_RADIUS);
    archive_int(archive, &destination->priority, 1, INT32_MAX);
    archive_int(archive, &destination->field, NO_FIELD, INT32_MAX);
    archive_bool(archive, &destination->dissolved);
    archive_u32(archive, &destination->abandoned_by);
    slots_archive(&destination->slots, terrain->memory, archive);
    archive_int(archive, &destination->slots_planned, 0, 2 * THRONG_MAX_UNITS);
    archive_int(archive, &destination->swap_cursor, 0, 2 * THRONG_MAX_UNITS);
    archive_stamp(archive, &stamps->progress_tick);
    archive_stamp(archive, &stamps->unsettled_tick);
    archive_u32(archive, &destination->barred_tick);
    archive_u32(archive, &destination->reroute_tick);
    archive_u32(archive, &destination->planned_tick);
    archive_int(archive, &destination->expected, 0, THRONG_MAX_UNITS);
    archive_u32(archive, &destination->search_tick);
    archive_u32(archive, &destination->traffic_tick);
    archive_u32(archive, &destination->barred_by.index);
    archive_u32(archive, &destination->barred_by.generation);
}

void destinations_archive(struct destinations *destinations, const struct terrain *terrain,
                          struct archive *archive) {
    struct memory *memory = terrain->memory;
    archive_int(archive, &destinations->next_priority, 0, INT32_MAX - 1);
    archive_u32(archive, &destinations->edit_tick);
    archive_length(archive, memory, &destinations->all, 1);
    if (archive->reading) {
        if (!archive_allocated(archive, reserve(destinations, memory, 0)))
            return;
        while (destinations->stamps.count < destinations->all.count)
            array_append(&destinations->stamps, (struct destination_stamps){0});
    }
    for (int i = 0; i < destinations->all.count; i++) {
        bool used = destinations->all.items[i].members > 0;
        archive_bool(archive, &used);
        const struct destination_key *key = &destinations->all.items[i].key;
        if (used)
            archive_destination(&destinations->all.items[i], &destinations->stamps.items[i], terrain,
                                archive);
        if (used && key->crosses &&
            (!archive->reading || archive_allocated(archive, reserve_onward(destinations, memory, i + 1))))
            archive_onward(&destinations->onwards.items[i], key->footing.level, terrain, archive);
    }
}

void destinations_link(struct destinations *destinations) {
    for (int i = destinations->all.count - 1; i >= 0; i--) {
        if (destinations->all.items[i].members == 0) {
            pool_give_back(&destinations->vacant, i);
            continue;
        }
        insert(destinations, i);
        note_slots(destinations, i);
    }
}
