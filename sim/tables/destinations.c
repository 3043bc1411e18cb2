#include "tables/destinations.h"

#include "base/hash.h"
#include "tables/tuning.h"
#include "terrain/regions.h"

void destinations_destroy(struct destinations *destinations, struct memory *memory) {
    for (int i = 0; i < destinations->all.count; i++)
        slots_destroy(&destinations->all.items[i].slots, memory);
    array_free(memory, &destinations->all);
    array_free(memory, &destinations->stamps);
    array_free(memory, &destinations->vacant);
    array_free(memory, &destinations->buckets);
}

static int *bucket_of(const struct destinations *destinations, uint64_t tag) {
    return &destinations->buckets.items[scramble(tag) % DESTINATION_BUCKETS];
}

int destinations_first_with(const struct destinations *destinations, uint64_t tag) {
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

static bool suits(const struct destination *destination, const struct destination_key *key, float radius) {
    const struct destination_key *own = &destination->key;
    return !destination->dissolved && own->tag == key->tag && own->kind == key->kind &&
           own->planner == key->planner && own->team == key->team && own->flying == key->flying &&
           own->attacking == key->attacking && own->party == key->party &&
           in_range(destination->radius, radius, radius * RADIUS_SPREAD) &&
           size_class_of(radius) == size_class_of(destination->radius);
}

int destinations_find(const struct destinations *destinations, const struct terrain *terrain,
                      const struct destination_key *key, float radius, int region) {
    int index = destinations_first_with(destinations, key->tag);
    for (; index != NONE; index = destinations->all.items[index].next_in_bucket) {
        const struct destination *destination = &destinations->all.items[index];
        if (suits(destination, key, radius) &&
            (key->flying || region == NO_REGION ||
             region == region_at(terrain, size_class_of(radius), destination->point)))
            break;
    }
    return index;
}

float destinations_shared_radius(const struct destinations *destinations,
                                 const struct destination *destination) {
    float squared = 0.0f;
    for (int i = destinations_first_with(destinations, destination->key.tag); i != NONE;
         i = destinations->all.items[i].next_in_bucket) {
        const struct destination *sibling = &destinations->all.items[i];
        if (sibling->key.tag == destination->key.tag && sibling->key.flying == destination->key.flying)
            squared += square(slots_open_radius(sibling->radius, sibling->members));
    }
    return sqrtf(squared);
}

static bool reserve(struct destinations *destinations, struct memory *memory, int more) {
    if (!pool_reserve(memory, &destinations->all, &destinations->vacant, more) ||
        !array_reserve(memory, &destinations->stamps, destinations->all.capacity) ||
        !array_reserve(memory, &destinations->buckets, DESTINATION_BUCKETS))
        return false;
    while (destinations->buckets.count < DESTINATION_BUCKETS)
        array_append(&destinations->buckets, NONE);
    return true;
}

int destinations_add(struct destinations *destinations, struct memory *memory,
                     const struct destination_def *def, uint32_t now) {
    if (!reserve(destinations, memory, 1))
        return NONE;
    int index = pool_take(&destinations->all, &destinations->vacant);
    struct destination *destination = &destinations->all.items[index];
    // Priority 0 is for units that the host drives, and the highest for those with nowhere to go.
    destinations->next_priority = destinations->next_priority % (INT32_MAX - 1) + 1;
    *destination = (struct destination){.key = def->key,
                                        .asked = def->asked,
                                        .point = def->point,
                                        .radius = def->radius,
                                        .priority = destinations->next_priority,
                                        .field = NO_FIELD,
                                        .slots = destination->slots,
                                        .reroute_tick = now};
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
    return true;
}

int destinations_add_slot(struct destinations *destinations, struct memory *memory, int index,
                          throng_vec2 place) {
    struct destination *destination = &destinations->all.items[index];
    return slots_add(&destination->slots, memory, place, destination->point)
               ? slots_count(&destination->slots) - 1
               : NONE;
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

static void archive_destination(struct destination *destination, struct destination_stamps *stamps,
                                struct memory *memory, struct archive *archive) {
    archive_enum(archive, &destination->key.kind, DESTINATION_AREAS);
    archive_u64(archive, &destination->key.tag);
    archive_enum(archive, &destination->key.planner, THRONG_PLANNER_COUNT - 1);
    archive_int(archive, &destination->key.team, 0, THRONG_MAX_TEAMS - 1);
    archive_bool(archive, &destination->key.flying);
    archive_u32(archive, &destination->key.party);
    archive_bool(archive, &destination->key.attacking);
    archive_point(archive, &destination->asked);
    archive_point(archive, &destination->point);
    archive_float(archive, &destination->radius, THRONG_MIN_RADIUS, THRONG_MAX_RADIUS);
    archive_int(archive, &destination->priority, 1, INT32_MAX);
    archive_int(archive, &destination->field, NO_FIELD, INT32_MAX);
    archive_bool(archive, &destination->dissolved);
    archive_u32(archive, &destination->abandoned_by);
    slots_archive(&destination->slots, memory, archive);
    archive_int(archive, &destination->slots_planned, 0, 2 * THRONG_MAX_UNITS);
    archive_int(archive, &destination->swap_cursor, 0, 2 * THRONG_MAX_UNITS);
    archive_stamp(archive, &stamps->progress_tick);
    archive_stamp(archive, &stamps->unsettled_tick);
    archive_u32(archive, &destination->barred_tick);
    archive_u32(archive, &destination->reroute_tick);
    archive_u32(archive, &destination->search_tick);
    archive_u32(archive, &destination->traffic_tick);
    archive_u32(archive, &destination->barred_by.index);
    archive_u32(archive, &destination->barred_by.generation);
}

void destinations_archive(struct destinations *destinations, struct memory *memory, struct archive *archive) {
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
        if (used)
            archive_destination(&destinations->all.items[i], &destinations->stamps.items[i], memory, archive);
    }
}

void destinations_link(struct destinations *destinations) {
    for (int i = destinations->all.count - 1; i >= 0; i--)
        if (destinations->all.items[i].members > 0)
            insert(destinations, i);
        else
            pool_give_back(&destinations->vacant, i);
}
