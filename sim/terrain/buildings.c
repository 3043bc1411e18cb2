// Buildings: their slots and ids, and how many cover each cell. A slot's generation moves on when its
// building falls, and free slots are reused last first, so ids depend only on the commands.
#include "base/hash.h"
#include "terrain/ledger.h"

enum {
    SLOT_BYTES = 6 * sizeof(int32_t)
};

static bool is_standing(const struct building_slot *slot) {
    return slot->rect.width > 0;
}

static uint64_t slot_digest(const struct terrain_ledger *ledger, int index) {
    return hash_bytes((uint64_t)index, &ledger->slots.items[index], sizeof(struct building_slot));
}

static void replace_slot(struct terrain_ledger *ledger, int index, struct building_slot slot) {
    ledger->digest -= slot_digest(ledger, index);
    ledger->slots.items[index] = slot;
    ledger->digest += slot_digest(ledger, index);
}

static bool reserve_cover(struct terrain *terrain, throng_rect rect) {
    struct span span = terrain_chunks_near(terrain, rect, 0);
    for (int y = span.top; y <= span.bottom; y++) {
        for (int x = span.left; x <= span.right; x++) {
            uint32_t **cover = &terrain->ledger->chunks[y * terrain->chunks_wide + x].cover;
            if (!*cover)
                *cover = memory_allocate(terrain->memory, CHUNK_CELLS, sizeof **cover);
            if (!*cover)
                return false;
        }
    }
    return true;
}

static void change_cover(struct terrain *terrain, throng_rect rect, int change) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            uint32_t *cover = terrain->ledger->chunks[terrain_chunk_of(terrain, x, y)].cover;
            cover[y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE] += (uint32_t)change;
        }
    }
    terrain->ledger->building_count += change;
    terrain_recompose(terrain, rect);
}

static bool add_free_slot(struct terrain *terrain) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (!array_push(terrain->memory, &ledger->slots,
                    (struct building_slot){.generation = 1, .next_free = NO_SLOT}))
        return false;
    ledger->first_free = ledger->slots.count - 1;
    ledger->digest += slot_digest(ledger, ledger->first_free);
    return true;
}

throng_result terrain_build(struct terrain *terrain, throng_rect rect, throng_building_id *building) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (ledger->building_count == THRONG_MAX_BUILDINGS)
        return THRONG_OVER_LIMIT;
    if (!reserve_cover(terrain, rect) || (ledger->first_free == NO_SLOT && !add_free_slot(terrain)))
        return THRONG_OUT_OF_MEMORY;
    int index = ledger->first_free;
    struct building_slot slot = ledger->slots.items[index];
    ledger->first_free = slot.next_free;
    replace_slot(ledger, index, (struct building_slot){rect, slot.generation, NO_SLOT});
    change_cover(terrain, rect, 1);
    *building = (throng_building_id){(uint32_t)index, slot.generation};
    return THRONG_OK;
}

throng_result terrain_demolish(struct terrain *terrain, throng_building_id building) {
    struct terrain_ledger *ledger = terrain->ledger;
    throng_rect rect;
    if (!terrain_find_building(terrain, building, &rect))
        return THRONG_STALE_ID;
    uint32_t generation = building.generation == UINT32_MAX ? 1 : building.generation + 1;
    replace_slot(ledger, (int)building.index,
                 (struct building_slot){.generation = generation, .next_free = ledger->first_free});
    ledger->first_free = (int)building.index;
    change_cover(terrain, rect, -1);
    return THRONG_OK;
}

bool terrain_find_building(const struct terrain *terrain, throng_building_id building, throng_rect *rect) {
    if (building.index >= (uint32_t)terrain->ledger->slots.count)
        return false;
    const struct building_slot *slot = &terrain->ledger->slots.items[building.index];
    if (!is_standing(slot) || slot->generation != building.generation)
        return false;
    *rect = slot->rect;
    return true;
}

int terrain_building_count(const struct terrain *terrain) {
    return terrain->ledger->building_count;
}

int terrain_list_buildings(const struct terrain *terrain, throng_building_id *buildings, int capacity) {
    const struct terrain_ledger *ledger = terrain->ledger;
    for (int index = 0, listed = 0; index < ledger->slots.count && listed < capacity; index++)
        if (is_standing(&ledger->slots.items[index]))
            buildings[listed++] =
                (throng_building_id){(uint32_t)index, ledger->slots.items[index].generation};
    return ledger->building_count;
}

static void archive_slot(const struct terrain *terrain, struct archive *archive, struct building_slot *slot) {
    throng_rect *rect = &slot->rect;
    archive_int(archive, &rect->x, 0, terrain->width - 1);
    archive_int(archive, &rect->y, 0, terrain->height - 1);
    archive_int(archive, &rect->width, 0, terrain->width - rect->x);
    archive_int(archive, &rect->height, is_standing(slot), terrain->height - rect->y);
    archive_u32(archive, &slot->generation);
    archive_require(archive, slot->generation != 0);
    archive_int(archive, &slot->next_free, NO_SLOT, terrain->ledger->slots.count - 1);
}

static void archive_slots(const struct terrain *terrain, struct archive *archive) {
    struct terrain_ledger *ledger = terrain->ledger;
    archive_length(archive, terrain->memory, &ledger->slots, SLOT_BYTES);
    archive_require(archive, ledger->slots.count <= THRONG_MAX_BUILDINGS);
    archive_int(archive, &ledger->first_free, NO_SLOT, ledger->slots.count - 1);
    for (int index = 0; index < ledger->slots.count; index++)
        archive_slot(terrain, archive, &ledger->slots.items[index]);
}

void buildings_write(const struct terrain *terrain, struct archive *archive) {
    archive_slots(terrain, archive);
}

static bool free_list_is_whole(const struct terrain_ledger *ledger) {
    int index = ledger->first_free;
    for (int left = ledger->slots.count - ledger->building_count; left > 0; left--) {
        if (index == NO_SLOT || is_standing(&ledger->slots.items[index]))
            return false;
        index = ledger->slots.items[index].next_free;
    }
    return index == NO_SLOT;
}

void buildings_read(struct terrain *terrain, struct archive *archive) {
    struct terrain_ledger *ledger = terrain->ledger;
    archive_slots(terrain, archive);
    for (int index = 0; index < ledger->slots.count && archive_ok(archive); index++) {
        const struct building_slot *slot = &ledger->slots.items[index];
        ledger->digest += slot_digest(ledger, index);
        if (is_standing(slot) && archive_allocated(archive, reserve_cover(terrain, slot->rect)))
            change_cover(terrain, slot->rect, 1);
    }
    archive_require(archive, free_list_is_whole(ledger));
}
