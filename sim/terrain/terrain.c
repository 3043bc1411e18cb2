// The terrain's life: making, refreshing, checking and freeing it.
#include "terrain/terrain.h"

#include "base/hash.h"
#include "terrain/derived.h"
#include "terrain/ledger.h"

static size_t cell_count(const struct terrain *terrain) {
    return (size_t)terrain->width * (size_t)terrain->height;
}

static bool allocate_parts(struct terrain *terrain) {
    struct memory *memory = terrain->memory;
    int chunk_count = terrain_chunk_count(terrain);
    struct terrain_ledger *ledger = terrain->ledger = memory_allocate(memory, 1, sizeof *ledger);
    terrain->features = memory_allocate(memory, 1, sizeof *terrain->features);
    if (!ledger || !terrain->features)
        return false;
    classes_reset(terrain->features);
    ledger->first_free = NO_RECORD;
    ledger->chunks = memory_allocate(memory, (size_t)chunk_count, sizeof *ledger->chunks);
    terrain->contents = memory_allocate(memory, (size_t)chunk_count, 1);
    return ledger->chunks && terrain->contents && terrain_reserve_cells(terrain, &terrain->ground) &&
           terrain_reserve_cells(terrain, &terrain->cost) &&
           terrain_reserve_cells(terrain, &terrain->square) &&
           terrain_reserve_cells(terrain, &terrain->clearance) &&
           array_reserve(memory, &ledger->stale, chunk_count);
}

struct terrain *terrain_create(struct memory *memory, int width, int height, const uint8_t *costs) {
    struct terrain *terrain = memory_allocate(memory, 1, sizeof *terrain);
    if (!terrain)
        return NULL;
    *terrain = (struct terrain){.width = width,
                                .height = height,
                                .chunks_wide = (width + CHUNK_SIDE - 1) / CHUNK_SIDE,
                                .chunks_high = (height + CHUNK_SIDE - 1) / CHUNK_SIDE,
                                .memory = memory,
                                .base = terrain};
    if (!allocate_parts(terrain)) {
        terrain_destroy(terrain);
        return NULL;
    }
    if (costs)
        memcpy(terrain->ground, costs, cell_count(terrain));
    terrain_recompose(terrain, whole_map(terrain));
    terrain_redigest(terrain, whole_map(terrain));
    return terrain;
}

static void destroy_features(struct terrain *terrain) {
    struct features *features = terrain->features;
    derived_destroy(terrain);
    for (int chunk = 0; features->marks && chunk < terrain_chunk_count(terrain); chunk++)
        memory_free(terrain->memory, features->marks[chunk]);
    memory_free(terrain->memory, (void *)features->marks);
    memory_free(terrain->memory, features->surfaces);
    array_free(terrain->memory, &features->links);
    array_free(terrain->memory, &features->decks);
    memory_free(terrain->memory, features);
}

static void destroy_ledger(struct terrain *terrain) {
    regions_destroy(terrain);
    buildings_destroy(terrain);
    memory_free(terrain->memory, terrain->ledger->chunks);
    array_free(terrain->memory, &terrain->ledger->stale);
    memory_free(terrain->memory, terrain->ledger);
}

void terrain_destroy(struct terrain *terrain) {
    if (!terrain)
        return;
    if (terrain->features)
        destroy_features(terrain);
    if (terrain->ledger)
        destroy_ledger(terrain);
    uint8_t *arrays[] = {terrain->ground, terrain->cost,      terrain->slowdown,
                         terrain->square, terrain->clearance, terrain->contents};
    for (int i = 0; i < COUNT_OF(arrays); i++)
        memory_free(terrain->memory, arrays[i]);
    memory_free(terrain->memory, terrain);
}

bool terrain_refresh(struct terrain *terrain) {
    struct terrain_ledger *ledger = terrain->ledger;
    if (ledger->stale.count == 0)
        return true;
    clearance_refresh(terrain);
    if (!regions_refresh(terrain) || !derived_refresh(terrain))
        return false;
    for (int i = 0; i < ledger->stale.count; i++)
        ledger->chunks[ledger->stale.items[i]].stale = false;
    ledger->stale.count = 0;
    return true;
}

uint64_t terrain_digest(const struct terrain *terrain) {
    const struct terrain_ledger *ledger = terrain->base->ledger;
    uint64_t size = (uint64_t)terrain->width << 32 | (uint64_t)terrain->height;
    uint64_t digest = hash_number(hash_number(scramble(size), ledger->digest), (uint64_t)ledger->first_free);
    return hash_number(hash_number(digest, terrain->features->gated_teams),
                       (uint64_t)footing_pack(terrain->footing));
}

static bool has_same_cells(const struct terrain *terrain, const struct terrain *other) {
    for (int y = 0; y < terrain->height; y++)
        for (int x = 0; x < terrain->width; x += CHUNK_SIDE) {
            size_t count = (size_t)min_int(CHUNK_SIDE, terrain->width - x);
            if (memcmp(terrain_costs(terrain, x, y), terrain_costs(other, x, y), count) != 0 ||
                memcmp(terrain_squares(terrain, x, y), terrain_squares(other, x, y), count) != 0 ||
                memcmp(terrain_clearances(terrain, x, y), terrain_clearances(other, x, y), count) != 0)
                return false;
        }
    return other->costly_chunks == terrain->costly_chunks &&
           memcmp(other->contents, terrain->contents, (size_t)terrain_chunk_count(terrain)) == 0;
}

static bool matches_fresh(const struct terrain *terrain) {
    struct terrain *fresh = terrain_create(terrain->memory, terrain->width, terrain->height, NULL);
    for (int chunk = 0; fresh && chunk < terrain_chunk_count(terrain); chunk++)
        terrain_compose_into(fresh->cost, terrain, chunk);
    bool same = fresh && terrain_refresh(fresh) && has_same_cells(terrain, fresh);
    terrain_destroy(fresh);
    return same && regions_validate(terrain);
}

bool terrain_validate(const struct terrain *terrain) {
    while (terrain && matches_fresh(terrain))
        terrain = derived_after(terrain);
    return !terrain;
}
