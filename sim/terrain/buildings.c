// Buildings: their records and ids, and how many cover each cell. A record's generation moves on when its
// building falls, and free records are reused last first, so ids depend only on the commands.
#include "terrain/buildings.h"

#include "base/hash.h"
#include "terrain/changes.h"

enum {
    RECORD_BYTES = 6 * sizeof(int32_t), // those before `open_to`
    USUAL_BUILDINGS = 48,               // in one chunk: with room for these, a town's lists never grow
};

static uint64_t record_digest(const struct terrain_ledger *ledger, int index) {
    const struct building_record *record = &ledger->buildings.items[index];
    uint64_t digest = hash_number(hash_bytes((uint64_t)index, record, RECORD_BYTES), record->open_to);
    const struct point_list *corners = record->polygon ? &record->polygon->corners : NULL;
    return corners ? hash_bytes(digest, corners->items, (size_t)corners->count * sizeof *corners->items)
                   : digest;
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
            struct chunk_cover **cover = &terrain->ledger->chunks[y * terrain->chunks_wide + x].cover;
            if (!*cover)
                *cover = memory_allocate(terrain->memory, 1, sizeof **cover);
            if (!*cover || !array_reserve(terrain->memory, &(*cover)->buildings,
                                          max_int((*cover)->buildings.count + 1, USUAL_BUILDINGS)))
                return false;
        }
    }
    return true;
}

static void strike_off(struct int_list *list, int item) {
    int at = list->count - 1;
    while (list->items[at] != item)
        at--;
    list->items[at] = list->items[--list->count];
}

static void change_cover(struct terrain *terrain, int index, int change) {
    struct shape shape = shape_of(&terrain->ledger->buildings.items[index]);
    struct span span = terrain_chunks_near(terrain, shape.bounds, 0);
    for (int y = span.top; y <= span.bottom; y++) {
        for (int x = span.left; x <= span.right; x++) {
            int chunk = y * terrain->chunks_wide + x;
            struct chunk_cover *cover = terrain->ledger->chunks[chunk].cover;
            count_cover(shape, terrain_chunk_rect(terrain, chunk), change, cover->counts);
            if (change > 0)
                array_append(&cover->buildings, index);
            else
                strike_off(&cover->buildings, index);
        }
    }
    terrain->ledger->building_count += change;
    terrain_recompose(terrain, shape.bounds);
}

void buildings_destroy(struct terrain *terrain) {
    struct terrain_ledger *ledger = terrain->ledger;
    for (int chunk = 0; ledger->chunks && chunk < terrain_chunk_count(terrain); chunk++) {
        if (ledger->chunks[chunk].cover)
            array_free(terrain->memory, &ledger->chunks[chunk].cover->buildings);
        memory_free(terrain->memory, ledger->chunks[chunk].cover);
    }
    for (int index = 0; index < ledger->buildings.count; index++)
        footprint_destroy(ledger->buildings.items[index].polygon, terrain->memory);
    array_free(terrain->memory, &ledger->buildings);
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

throng_result terrain_raise(struct terrain *terrain, const struct building *def,
                            throng_building_id *building) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (ledger->building_count == THRONG_MAX_BUILDINGS)
        return THRONG_OVER_LIMIT;
    if (!reserve_cover(terrain, def->shape.bounds) ||
        (ledger->first_free == NO_RECORD && !add_free_record(terrain)))
        return THRONG_OUT_OF_MEMORY;
    int index = ledger->first_free;
    struct building_record record = ledger->buildings.items[index];
    ledger->first_free = record.next_free;
    replace_record(ledger, index,
                   (struct building_record){def->shape.bounds, record.generation, NO_RECORD, def->open_to,
                                            def->shape.polygon});
    terrain->features->gated_teams |= def->open_to;
    change_cover(terrain, index, 1);
    *building = (throng_building_id){(uint32_t)index, record.generation};
    return THRONG_OK;
}

throng_result terrain_build(struct terrain *terrain, throng_rect rect, throng_building_id *building) {
    return terrain_raise(terrain, &(struct building){.shape.bounds = rect}, building);
}

throng_result terrain_demolish(struct terrain *terrain, throng_building_id building) {
    struct terrain_ledger *ledger = terrain->ledger;
    struct building old;
    if (!terrain_get_building(terrain, building, &old))
        return THRONG_STALE_ID;
    change_cover(terrain, (int)building.index, -1);
    replace_record(ledger, (int)building.index,
                   (struct building_record){.generation = next_generation(building.generation),
                                            .next_free = ledger->first_free});
    ledger->first_free = (int)building.index;
    footprint_destroy(old.shape.polygon, terrain->memory);
    return THRONG_OK;
}

void terrain_set_gate(struct terrain *terrain, throng_building_id building, uint64_t open_to) {
    struct building_record record = terrain->ledger->buildings.items[building.index];
    record.open_to = open_to;
    replace_record(terrain->ledger, (int)building.index, record);
    terrain->features->gated_teams |= open_to;
    terrain_recompose(terrain, record.rect);
}

bool terrain_get_building(const struct terrain *terrain, throng_building_id id, struct building *building) {
    const struct terrain_ledger *ledger = terrain->base->ledger;
    if (id.index >= (uint32_t)ledger->buildings.count)
        return false;
    const struct building_record *record = &ledger->buildings.items[id.index];
    if (!is_standing(record) || record->generation != id.generation)
        return false;
    *building = (struct building){shape_of(record), record->open_to};
    return true;
}

bool terrain_find_building(const struct terrain *terrain, throng_building_id building, throng_rect *rect) {
    struct building found;
    if (!terrain_get_building(terrain, building, &found))
        return false;
    *rect = found.shape.bounds;
    return true;
}

bool terrain_is_built_on(const struct terrain *terrain, int x, int y) {
    const struct chunk_cover *cover = terrain->base->ledger->chunks[terrain_chunk_of(terrain, x, y)].cover;
    return cover && cover->counts[cell_in_chunk(x, y)] > 0;
}

// Ties fall by the normal, since the lists are in no order.
static bool is_nearer(struct slant a, struct slant b) {
    if (a.distance != b.distance)
        return a.distance < b.distance;
    return a.normal.y < b.normal.y || (a.normal.y == b.normal.y && a.normal.x < b.normal.x);
}

struct slant terrain_nearest_slant(const struct terrain *terrain, throng_vec2 point, float reach) {
    const struct terrain_ledger *ledger = terrain->base->ledger;
    struct slant nearest = {.distance = reach};
    struct span span =
        terrain_chunks_near(terrain, (throng_rect){(int)point.x, (int)point.y, 1, 1}, ceil_to_int(reach));
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++) {
            const struct chunk_cover *cover = ledger->chunks[y * terrain->chunks_wide + x].cover;
            for (int i = 0; cover && i < cover->buildings.count; i++) {
                const struct building_record *record = &ledger->buildings.items[cover->buildings.items[i]];
                if (!record->polygon || is_open_to(record->open_to, terrain->footing.gates))
                    continue;
                struct slant slant = footprint_nearest_side(record->polygon, point);
                nearest = is_nearer(slant, nearest) ? slant : nearest;
            }
        }
    return nearest;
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

bool buildings_reserve(struct terrain *base, int index, const struct building_record *record) {
    return array_reserve(base->memory, &base->ledger->buildings, index + 1) &&
           (!is_standing(record) || reserve_cover(base, record->rect));
}

// Counts a record in or, with a sign of -1, out. Gives the cells that it covers.
static throng_rect tally(struct terrain *base, int index, int sign) {
    base->ledger->digest += (uint64_t)sign * record_digest(base->ledger, index);
    if (is_standing(&base->ledger->buildings.items[index]))
        change_cover(base, index, sign);
    return base->ledger->buildings.items[index].rect;
}

void buildings_swap(struct terrain *base, struct terrain_change *change) {
    struct terrain_ledger *ledger = base->ledger;
    int index = change->index;
    bool existed = index < ledger->buildings.count;
    struct building_record old = existed ? ledger->buildings.items[index] : (struct building_record){0};
    if (existed)
        change->reach[0] = tally(base, index, -1);
    ledger->buildings.count += change->exists - existed;
    if (change->exists) {
        ledger->buildings.items[index] = change->building;
        change->reach[1] = tally(base, index, 1);
    }
    change->exists = existed;
    change->building = old;
}
