// The terrain's own bookkeeping, shared by the files of this folder and by nobody else.
#ifndef THRONG_TERRAIN_LEDGER_H
#define THRONG_TERRAIN_LEDGER_H

#include "base/lock.h"
#include "terrain/region_map.h"

enum {
    NO_RECORD = -1,
    SPARE_BYTES = 3, // after each array of cells
};

struct building_record {
    throng_rect rect; // of no width while the record is free
    uint32_t generation;
    int next_free;
};

struct chunk_record {
    uint32_t *cover;          // how many buildings cover each cell; null until one does
    uint64_t digest;          // of the ground and the slowdowns
    uint32_t changed_classes; // bit k: the last refresh changed which nodes size class k has here
    bool even_ground;         // all cells have the same cost byte
    bool slowed;              // some cell has a slowdown
    bool stale;               // it is in the ledger's list
};

struct terrain_ledger {
    struct chunk_record *chunks;
    ARRAY(uint64_t) stale; // chunks whose derived cells wait for a refresh; has room for all
    ARRAY(struct building_record) buildings;
    int first_free, building_count;
    uint64_t digest; // the sum of the digests of all chunk and building records

    struct lock regions_lock;
    struct region_map *_Atomic regions[MAX_SIZE_CLASS + 1];
};

// Sets `cost` from the ground and the buildings, and notes what a refresh has to redo.
void terrain_recompose(struct terrain *terrain, throng_rect rect);

// Follows a change of ground or slowdown in the digests.
void terrain_redigest(struct terrain *terrain, throng_rect rect);

bool terrain_allocate_slowdown(struct terrain *terrain);

void buildings_write(const struct terrain *terrain, struct archive *archive);
void buildings_read(struct terrain *terrain, struct archive *archive);

// Redoes `contents`, `square` and `clearance` of the stale chunks, and sets their `changed_classes`.
void clearance_refresh(struct terrain *terrain);

// Follows `changed_classes` of the stale chunks, in every prepared class. False when out of memory.
bool regions_refresh(struct terrain *terrain);

// Whether each prepared class has the regions of a fresh build.
bool regions_validate(const struct terrain *terrain);

// Null unless regions_prepare has built the class.
static inline const struct region_map *regions_of_class(const struct terrain *terrain, int size_class) {
    return atomic_load_explicit(&terrain->ledger->regions[size_class], memory_order_acquire);
}

#endif
