// Buildings: their records and ids, and how many cover each cell. A record's generation moves on when its
// building falls, and free records are reused last first, so ids depend only on the commands.
#include "base/hash.h"
#include "terrain/ledger.h"

enum {
    RECORD_BYTES = 6 * sizeof(int32_t)
};

static bool is_standing(const struct building_record *record) {
    return record->rect.width > 0;
}

static uint64_t record_digest(const struct terrain_ledger *ledger, int index) {
    return hash_bytes((uint64_t)index, &ledger->buildings.items[index], sizeof(struct building_record));
}

static void replace_record(struct terrain_ledger *ledger, int index, struct building_record record) {
    ledger->digest -= record_digest(ledger, index);
    ledger->buildings.items[index] = record;
    ledger->digest += record_digest(ledger, index);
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

static bool add_free_record(struct terrain *terrain) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (!array_push(terrain->memory, &ledger->buildings,
                    (struct building_record){.generation = 1, .next_free = NO_RECORD}))
        return false;
    ledger->first_free = ledger->buildings.count - 1;
    ledger->digest += record_digest(ledger, ledger->first_free);
    return true;
}

throng_result terrain_build(struct terrain *terrain, throng_rect rect, throng_building_id *building) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (ledger->building_count == THRONG_MAX_BUILDINGS)
        return THRONG_OVER_LIMIT;
    if (!reserve_cover(terrain, rect) || (ledger->first_free == NO_RECORD && !add_free_record(terrain)))
        return THRONG_OUT_OF_MEMORY;
    int index = ledger->first_free;
    struct building_record record = ledger->buildings.items[index];
    ledger->first_free = record.next_free;
    replace_record(ledger, index, (struct building_record){rect, record.generation, NO_RECORD});
    change_cover(terrain, rect, 1);
    *building = (throng_building_id){(uint32_t)index, record.generation};
    return THRONG_OK;
}

throng_result terrain_demolish(struct terrain *terrain, throng_building_id building) {
    struct terrain_ledger *ledger = terrain->ledger;
    throng_rect rect;
    if (!terrain_find_building(terrain, building, &rect))
        return THRONG_STALE_ID;
    uint32_t generation = building.generation == UINT32_MAX ? 1 : building.generation + 1;
    replace_record(ledger, (int)building.index,
                   (struct building_record){.generation = generation, .next_free = ledger->first_free});
    ledger->first_free = (int)building.index;
    change_cover(terrain, rect, -1);
    return THRONG_OK;
}

bool terrain_find_building(const struct terrain *terrain, throng_building_id building, throng_rect *rect) {
    if (building.index >= (uint32_t)terrain->ledger->buildings.count)
        return false;
    const struct building_record *record = &terrain->ledger->buildings.items[building.index];
    if (!is_standing(record) || record->generation != building.generation)
        return false;
    *rect = record->rect;
    return true;
}

int terrain_building_count(const struct terrain *terrain) {
    return terrain->ledger->building_count;
}

int terrain_list_buildings(const struct terrain *terrain, throng_building_id *buildings, int capacity) {
    const struct terrain_ledger *ledger = terrain->ledger;
    for (int index = 0, listed = 0; index < ledger->buildings.count && listed < capacity; index++)
        if (is_standing(&ledger->buildings.items[index]))
            buildings[listed++] =
                (throng_building_id){(uint32_t)index, ledger->buildings.items[index].generation};
    return ledger->building_count;
}

static void archive_record(const struct terrain *terrain, struct archive *archive,
                           struct building_record *record) {
    throng_rect *rect = &record->rect;
    archive_int(archive, &rect->x, 0, terrain->width - 1);
    archive_int(archive, &rect->y, 0, terrain->height - 1);
    archive_int(archive, &rect->width, 0, terrain->width - rect->x);
    archive_int(archive, &rect->height, is_standing(record), terrain->height - rect->y);
    archive_u32(archive, &record->generation);
    archive_require(archive, record->generation != 0);
    archive_int(archive, &record->next_free, NO_RECORD, terrain->ledger->buildings.count - 1);
}

static void archive_records(const struct terrain *terrain, struct archive *archive) {
    struct terrain_ledger *ledger = terrain->ledger;
    archive_length(archive, terrain->memory, &ledger->buildings, RECORD_BYTES);
    archive_require(archive, ledger->buildings.count <= THRONG_MAX_BUILDINGS);
    archive_int(archive, &ledger->first_free, NO_RECORD, ledger->buildings.count - 1);
    for (int index = 0; index < ledger->buildings.count; index++)
        archive_record(terrain, archive, &ledger->buildings.items[index]);
}

void buildings_write(const struct terrain *terrain, struct archive *archive) {
    archive_records(terrain, archive);
}

static bool free_list_is_whole(const struct terrain_ledger *ledger) {
    int index = ledger->first_free;
    for (int left = ledger->buildings.count - ledger->building_count; left > 0; left--) {
        if (index == NO_RECORD || is_standing(&ledger->buildings.items[index]))
            return false;
        index = ledger->buildings.items[index].next_free;
    }
    return index == NO_RECORD;
}

void buildings_read(struct terrain *terrain, struct archive *archive) {
    struct terrain_ledger *ledger = terrain->ledger;
    archive_records(terrain, archive);
    for (int index = 0; index < ledger->buildings.count && archive_ok(archive); index++) {
        const struct building_record *record = &ledger->buildings.items[index];
        ledger->digest += record_digest(ledger, index);
        if (is_standing(record) && archive_allocated(archive, reserve_cover(terrain, record->rect)))
            change_cover(terrain, record->rect, 1);
    }
    archive_require(archive, free_list_is_whole(ledger));
}
