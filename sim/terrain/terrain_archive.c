// The terrain as bytes: its size, each chunk's ground, slowdowns and surfaces, then the classes, buildings,
// links and decks. A chunk of one cost takes two bytes.
#include "terrain/changes.h"

#include <string.h>

enum {
    MIXED_GROUND = 1,  // every cost byte follows, and not just one
    SLOWED = 2,        // every slowdown follows
    EVEN_SURFACE = 4,  // one surface follows, which is not 0
    MIXED_SURFACE = 8, // or every one
    LEAST_CHUNK_BYTES = 2,
};

static void write_cells(const struct terrain *terrain, struct archive *archive, uint8_t *cells,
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
    write_cells(terrain, archive, terrain->ground, record->even_ground ? first_cell : rect);
    if (record->slowed)
        write_cells(terrain, archive, terrain->slowdown, rect);
    if (record->surfaced)
        write_cells(terrain, archive, terrain->features->surfaces, record->even_surface ? first_cell : rect);
}

void terrain_write(const struct terrain *terrain, struct archive *archive) {
    int header[] = {terrain->width, terrain->height, terrain_chunk_count(terrain)};
    archive_words(archive, header, (size_t)COUNT_OF(header));
    for (int chunk = 0; chunk < terrain_chunk_count(terrain); chunk++)
        write_chunk(terrain, archive, chunk);
    records_write(terrain, archive);
}

// What a chunk's form says of one layer.
struct layer_form {
    bool present; // if not, it is all 0
    bool mixed;
    uint8_t most;
};

// Into zeroed cells, row by row with no gaps.
static void read_cells(struct archive *archive, struct layer_form form, uint8_t *cells, size_t count) {
    if (form.present)
        archive_bytes(archive, cells, form.mixed ? count : 1);
    if (!form.mixed)
        memset(cells, cells[0], count);
    uint8_t highest = 0;
    for (size_t i = 0; form.most < UINT8_MAX && i < count; i++)
        highest = cells[i] > highest ? cells[i] : highest;
    archive_require(archive, highest <= form.most);
}

static bool has_cells(const struct terrain *terrain, const uint8_t *own, throng_rect rect,
                      const uint8_t *cells) {
    for (int y = 0; own && y < rect.height; y++)
        if (memcmp(own + (rect.y + y) * terrain->width + rect.x, cells + y * rect.width,
                   (size_t)rect.width) != 0)
            return false;
    return own != NULL;
}

static void read_layer(struct terrain *terrain, struct journal *journal, struct archive *archive, int chunk,
                       enum layer layer, struct layer_form form) {
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    size_t count = (size_t)rect.width * (size_t)rect.height;
    uint8_t cells[CHUNK_CELLS] = {0};
    read_cells(archive, form, cells, count);
    if (!archive_ok(archive) || has_cells(terrain, *layer_of(terrain, layer), rect, cells))
        return;
    uint8_t *bytes = memory_allocate_dirty(terrain->memory, count, 1);
    if (bytes)
        memcpy(bytes, cells, count);
    archive_allocated(
        archive, journal_make(journal, terrain,
                              (struct terrain_change){CHANGE_CELLS, (int)layer, .cells = {rect, bytes}}));
}

static void read_chunk(struct terrain *terrain, struct journal *journal, struct archive *archive, int chunk) {
    struct chunk_record old = terrain->ledger->chunks[chunk];
    uint8_t form;
    archive_bytes(archive, &form, 1);
    archive_require(archive, form <= (MIXED_GROUND | SLOWED | (archive->format >= 2 ? MIXED_SURFACE : 0)));
    bool slowed = form & SLOWED, surfaced = form & (EVEN_SURFACE | MIXED_SURFACE);
    read_layer(terrain, journal, archive, chunk, LAYER_GROUND,
               (struct layer_form){true, form & MIXED_GROUND, UINT8_MAX});
    if (slowed || old.slowed)
        read_layer(terrain, journal, archive, chunk, LAYER_SLOWDOWN,
                   (struct layer_form){slowed, slowed, MAX_SLOWDOWN});
    if (surfaced || old.surfaced)
        read_layer(terrain, journal, archive, chunk, LAYER_SURFACE,
                   (struct layer_form){surfaced, form & MIXED_SURFACE, THRONG_MAX_SURFACES - 1});
}

// The count of chunks shows that the input is long enough, before a map is allocated.
static throng_rect read_size(struct archive *archive) {
    int width, height, chunk_count;
    archive_int(archive, &width, 1, THRONG_MAX_MAP_SIDE);
    archive_int(archive, &height, 1, THRONG_MAX_MAP_SIDE);
    int expected = ((width + CHUNK_SIDE - 1) / CHUNK_SIDE) * ((height + CHUNK_SIDE - 1) / CHUNK_SIDE);
    archive_count(archive, &chunk_count, expected, LEAST_CHUNK_BYTES);
    archive_require(archive, chunk_count == expected);
    return (throng_rect){0, 0, width, height};
}

static void read_parts(struct terrain *terrain, struct journal *journal, struct archive *archive) {
    for (int chunk = 0; chunk < terrain_chunk_count(terrain) && archive_ok(archive); chunk++)
        read_chunk(terrain, journal, archive, chunk);
    if (archive_ok(archive))
        records_read(terrain, journal, archive);
}

struct terrain *terrain_read(struct memory *memory, struct archive *archive) {
    throng_rect size = read_size(archive);
    struct terrain *terrain =
        archive_ok(archive) ? terrain_create(memory, size.width, size.height, NULL) : NULL;
    if (archive_allocated(archive, terrain != NULL) && terrain)
        read_parts(terrain, NULL, archive);
    if (archive_ok(archive))
        return terrain;
    terrain_destroy(terrain);
    return NULL;
}

bool terrain_can_read_over(const struct terrain *base, struct archive archive) {
    throng_rect size = read_size(&archive);
    return archive_ok(&archive) && archive.format == ARCHIVE_FORMAT && size.width == base->width &&
           size.height == base->height;
}

void terrain_read_over(struct terrain *base, struct journal *journal, struct archive *archive) {
    read_size(archive);
    read_parts(base, journal, archive);
}
