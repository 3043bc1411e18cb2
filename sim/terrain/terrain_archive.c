// The terrain as bytes: its size, each chunk's ground and slowdowns, then the buildings. A chunk of
// one cost takes two bytes.
#include "terrain/ledger.h"

#include <string.h>

enum {
    MIXED_GROUND = 1, // every cost byte follows, and not just one
    SLOWED = 2,       // every slowdown follows
    LEAST_CHUNK_BYTES = 2,
    MAX_SLOWDOWN = 99,
};

static void archive_cells(const struct terrain *terrain, struct archive *archive, uint8_t *cells,
                          throng_rect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        archive_bytes(archive, cells + y * terrain->width + rect.x, (size_t)rect.width);
}

static void write_chunk(const struct terrain *terrain, struct archive *archive, int chunk) {
    const struct chunk_record *record = &terrain->ledger->chunks[chunk];
    throng_rect rect = terrain_chunk_rect(terrain, chunk), first_cell = {rect.x, rect.y, 1, 1};
    uint8_t form = (uint8_t)((record->even_ground ? 0 : MIXED_GROUND) | (record->slowed ? SLOWED : 0));
    archive_bytes(archive, &form, 1);
    archive_cells(terrain, archive, terrain->ground, record->even_ground ? first_cell : rect);
    if (record->slowed)
        archive_cells(terrain, archive, terrain->slowdown, rect);
}

void terrain_write(const struct terrain *terrain, struct archive *archive) {
    int header[] = {terrain->width, terrain->height, terrain_chunk_count(terrain)};
    archive_words(archive, header, (size_t)COUNT_OF(header));
    for (int chunk = 0; chunk < terrain_chunk_count(terrain); chunk++)
        write_chunk(terrain, archive, chunk);
    buildings_write(terrain, archive);
}

static void read_even_ground(struct terrain *terrain, struct archive *archive, throng_rect rect) {
    uint8_t cost;
    archive_bytes(archive, &cost, 1);
    for (int y = rect.y; cost != 0 && y < rect.y + rect.height; y++)
        memset(terrain->ground + y * terrain->width + rect.x, cost, (size_t)rect.width);
}

static void read_slowdown(struct terrain *terrain, struct archive *archive, throng_rect rect) {
    if (!archive_allocated(archive, terrain_allocate_slowdown(terrain)))
        return;
    archive_cells(terrain, archive, terrain->slowdown, rect);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            archive_require(archive, terrain->slowdown[y * terrain->width + x] <= MAX_SLOWDOWN);
}

static void read_chunk(struct terrain *terrain, struct archive *archive, int chunk) {
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    uint8_t form;
    archive_bytes(archive, &form, 1);
    archive_require(archive, form <= (MIXED_GROUND | SLOWED));
    if (form & MIXED_GROUND)
        archive_cells(terrain, archive, terrain->ground, rect);
    else
        read_even_ground(terrain, archive, rect);
    if (form & SLOWED)
        read_slowdown(terrain, archive, rect);
}

// The count of chunks shows that the input is long enough, before the map is allocated.
static struct terrain *read_blank(struct memory *memory, struct archive *archive) {
    int width, height, chunk_count;
    archive_int(archive, &width, 1, THRONG_MAX_MAP_SIDE);
    archive_int(archive, &height, 1, THRONG_MAX_MAP_SIDE);
    int expected = ((width + CHUNK_SIDE - 1) / CHUNK_SIDE) * ((height + CHUNK_SIDE - 1) / CHUNK_SIDE);
    archive_count(archive, &chunk_count, expected, LEAST_CHUNK_BYTES);
    if (!archive_require(archive, chunk_count == expected))
        return NULL;
    struct terrain *terrain = terrain_create(memory, width, height, NULL);
    archive_allocated(archive, terrain != NULL);
    return terrain;
}

struct terrain *terrain_read(struct memory *memory, struct archive *archive) {
    struct terrain *terrain = read_blank(memory, archive);
    if (!terrain)
        return NULL;
    for (int chunk = 0; chunk < terrain_chunk_count(terrain) && archive_ok(archive); chunk++)
        read_chunk(terrain, archive, chunk);
    throng_rect whole = {0, 0, terrain->width, terrain->height};
    terrain_recompose(terrain, whole);
    terrain_redigest(terrain, whole);
    buildings_read(terrain, archive);
    if (archive_ok(archive))
        return terrain;
    terrain_destroy(terrain);
    return NULL;
}
