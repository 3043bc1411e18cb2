// The terrain's own bookkeeping, shared by the files of this folder and by nobody else.
#ifndef THRONG_TERRAIN_LEDGER_H
#define THRONG_TERRAIN_LEDGER_H

#include "base/lock.h"
#include "terrain/features.h"
#include "terrain/region_map.h"

enum {
    NO_RECORD = -1,
    SPARE_BYTES = 3, // after each array of cells
};

struct building_record {
    throng_rect rect; // of no width while the record is free
    uint32_t generation;
    int next_free;
    uint64_t open_to;
    struct footprint *polygon; // or null
};

struct chunk_cover {
    uint32_t counts[CHUNK_CELLS]; // how many buildings cover each cell
    struct int_list buildings;    // those whose rectangles reach here, in no order
};

struct chunk_record {
    struct chunk_cover *cover; // null until a building reaches here
    uint64_t digest;           // of the ground, the surfaces and the slowdowns
    uint32_t changed_classes;  // bit k: the last refresh changed which nodes size class k has here
    bool even_ground;          // all cells have the same cost byte
    bool even_surface;         // all have the same surface
    bool surfaced;             // some cell has another than 0
    bool slowed;               // some cell has a slowdown
    bool stale;                // it is in the ledger's list
    bool walls_changed;        // during a refresh, if it is stale
};

// A derived terrain has only the regions.
struct terrain_ledger {
    struct chunk_record *chunks;
    ARRAY(uint64_t) stale; // chunks whose derived cells wait for a refresh; has room for all
    ARRAY(struct building_record) buildings;
    int first_free, building_count;
    uint64_t digest; // the sum of the digests of all chunk and building records

    struct lock regions_lock;
    struct region_map *_Atomic regions[MAX_SIZE_CLASS + 1];
};

// Writes what terrain_compose gives for a chunk into an array for the whole map.
void terrain_compose_into(uint8_t *cells, const struct terrain *terrain, int chunk);

// Sets the base's `cost` by terrain_compose, and notes what a refresh has to redo.
void terrain_recompose(struct terrain *terrain, throng_rect rect);

// Follows a change of ground, surface or slowdown in the digests, and in the counts that composing reads.
void terrain_redigest(struct terrain *terrain, throng_rect rect);

void terrain_paint(struct terrain *terrain, uint8_t *cells, throng_rect rect, uint8_t value);

// Allocates a byte for each cell, unless that is done.
bool terrain_reserve_cells(const struct terrain *terrain, uint8_t **cells);

void buildings_destroy(struct terrain *terrain);

static inline bool is_standing(const struct building_record *record) {
    return record->rect.width > 0;
}

static inline struct shape shape_of(const struct building_record *record) {
    return (struct shape){record->rect, record->polygon};
}

// Adds to the counts of those of a chunk's cells that a shape covers.
void count_cover(struct shape shape, throng_rect chunk, int change, uint32_t counts[CHUNK_CELLS]);

// Takes from `counts`, unless that is null, the cover of the gates that are open. Gives whether there are
// any.
bool buildings_uncover_gates(const struct terrain *base, int gates, int chunk, uint32_t counts[CHUNK_CELLS]);

// Redoes `contents`, `square` and `clearance` of the stale chunks, and sets their `changed_classes`.
void clearance_refresh(struct terrain *terrain);

enum {
    WINDOW_CELLS = 3 * CHUNK_SIDE // along each side of a chunk and the eight round it
};

struct cost_window {
    uint8_t rows[WINDOW_CELLS][WINDOW_CELLS];
};

// The `square` and `clearance` of the chunk in the middle.
void clearance_measure(const struct cost_window *window, struct chunk_cells *cells);

// CHUNK_HAS_* of a chunk's cost bytes.
uint8_t contents_of(const uint8_t costs[CHUNK_CELLS]);

// Follows the base's stale chunks in every derived terrain. False when out of memory.
bool derived_refresh(struct terrain *base);
void derived_destroy(struct terrain *base);

// Whether the base or any derived terrain is that of a class.
bool derived_show_class(const struct terrain *base, int movement_class);

void classes_reset(struct features *features);

// Follows `changed_classes` of the stale chunks, in every prepared class. False when out of memory.
bool regions_refresh(struct terrain *terrain);

void regions_destroy(struct terrain *terrain);

// Whether each prepared class has the regions of a fresh build.
bool regions_validate(const struct terrain *terrain);

static inline void terrain_set_contents(struct terrain *terrain, int chunk, uint8_t contents) {
    terrain->costly_chunks +=
        ((contents & CHUNK_HAS_COST) != 0) - ((terrain->contents[chunk] & CHUNK_HAS_COST) != 0);
    terrain->contents[chunk] = contents;
}

// Null unless regions_prepare has built the class.
static inline const struct region_map *regions_of_class(const struct terrain *terrain, int size_class) {
    return atomic_load_explicit(&terrain->ledger->regions[size_class], memory_order_acquire);
}

#endif
