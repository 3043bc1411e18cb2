// The terrain as bytes: its size, each chunk's ground, slowdowns and surfaces, then the classes, buildings,
// links and decks. A chunk of one cost takes two bytes.
#include "terrain/ledger.h"

#include <string.h>

enum {
    MIXED_GROUND = 1,  // every cost byte follows, and not just one
    SLOWED = 2,        // every slowdown follows
    EVEN_SURFACE = 4,  // one surface follows, which is not 0
    MIXED_SURFACE = 8, // or every one
    LEAST_CHUNK_BYTES = 2,
};

static void archive_cells(const struct terrain *terrain, struct archive *archive, uint8_t *cells,
                          throng_rect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        archive_bytes(archive, cells + y * terrain->width + rect.x, (size_t)rect.width);
}

static void write_chunk(const struct terrain *terrain, struct archive *archive, int chunk) {
    const struct chunk_record *record = &terrain->ledger->chunks[chunk];
    throng_rect rect = terrain_chunk_rect(terrain, chunk), first_cell = {rect.x, rect.y, 1, 1};
    uint8_t form = (uint8_t)((record->even_ground ? 0 : MIXED_GROUND) | (record->slowed ? SLOWED : 0) |
                             (!record->surfaced      ? 0
                              : record->even_surface ? EVEN_SURFACE
                                                     : MIXED_SURFACE));
    archive_bytes(archive, &form, 1);
    archive_cells(terrain, archive, terrain->ground, record->even_ground ? first_cell : rect);
    if (record->slowed)
        archive_cells(terrain, archive, terrain->slowdown, rect);
    if (record->surfaced)
        archive_cells(terrain, archive, terrain->features->surfaces,
                      record->even_surface ? first_cell : rect);
}

void terrain_write(const struct terrain *terrain, struct archive *archive) {
    int header[] = {terrain->width, terrain->height, terrain_chunk_count(terrain)};
    archive_words(archive, header, (size_t)COUNT_OF(header));
    for (int chunk = 0; chunk < terrain_chunk_count(terrain); chunk++)
        write_chunk(terrain, archive, chunk);
    // An archive takes what it writes by plain pointer, but changes none of it.
    classes_archive((struct terrain *)terrain, archive);
    buildings_write(terrain, archive);
    links_archive((struct terrain *)terrain, archive);
    decks_archive((struct terrain *)terrain, archive);
}

static void read_cells(struct terrain *terrain, struct archive *archive, uint8_t *cells, throng_rect rect,
                       bool mixed) {
    uint8_t value = 0;
    if (mixed)
        archive_cells(terrain, archive, cells, rect);
    else
        archive_bytes(archive, &value, 1);
    for (int y = rect.y; value != 0 && y < rect.y + rect.height; y++)
        memset(cells + y * terrain->width + rect.x, value, (size_t)rect.width);
}

// For cells that are allocated on first use. After a fault they are 0, since surfaces index tables.
static void read_optional(struct terrain *terrain, struct archive *archive, uint8_t **cells, throng_rect rect,
                          bool mixed, int most) {
    if (!archive_allocated(archive, terrain_reserve_cells(terrain, cells)))
        return;
    read_cells(terrain, archive, *cells, rect, mixed);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (uint8_t *cell = *cells + y * terrain->width + rect.x, *end = cell + rect.width; cell < end;
             cell++)
            *cell = archive_require(archive, *cell <= most) ? *cell : 0;
}

static void read_chunk(struct terrain *terrain, struct archive *archive, int chunk) {
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    uint8_t form;
    archive_bytes(archive, &form, 1);
    archive_require(archive, form <= (MIXED_GROUND | SLOWED | (archive->format >= 2 ? MIXED_SURFACE : 0)));
    read_cells(terrain, archive, terrain->ground, rect, form & MIXED_GROUND);
    if (form & SLOWED)
        read_optional(terrain, archive, &terrain->slowdown, rect, true, MAX_SLOWDOWN);
    if (form & (EVEN_SURFACE | MIXED_SURFACE))
        read_optional(terrain, archive, &terrain->features->surfaces, rect, form & MIXED_SURFACE,
                      THRONG_MAX_SURFACES - 1);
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
    if (archive->format >= 2)
        classes_archive(terrain, archive);
    throng_rect whole = {0, 0, terrain->width, terrain->height};
    terrain_redigest(terrain, whole);
    terrain_recompose(terrain, whole);
    buildings_read(terrain, archive);
    if (archive->format >= 2) {
        links_archive(terrain, archive);
        decks_archive(terrain, archive);
    }
    if (archive_ok(archive))
        return terrain;
    terrain_destroy(terrain);
    return NULL;
}
