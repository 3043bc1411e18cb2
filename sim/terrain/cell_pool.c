#include "terrain/cell_pool.h"

#include "base/hash.h"

#include <string.h>

struct pooled_cells {
    struct chunk_cells cells;
    struct pooled_cells *next;
    uint64_t hash;
    int64_t references;
};

const struct chunk_cells *cell_pool_take(struct cell_pool *pool, struct memory *memory,
                                         const struct chunk_cells *cells) {
    uint64_t hash = hash_bytes(0, cells, sizeof *cells);
    struct pooled_cells **link = &pool->buckets[hash % CELL_POOL_BUCKETS];
    while (*link && ((*link)->hash != hash || memcmp(&(*link)->cells, cells, sizeof *cells) != 0))
        link = &(*link)->next;
    if (!*link && (*link = memory_allocate_dirty(memory, 1, sizeof **link)))
        **link = (struct pooled_cells){*cells, .hash = hash};
    return *link ? cell_pool_retain(&(*link)->cells) : NULL;
}

const struct chunk_cells *cell_pool_retain(const struct chunk_cells *cells) {
    if (cells)
        ((struct pooled_cells *)(void *)cells)->references++;
    return cells;
}

void cell_pool_release(struct cell_pool *pool, struct memory *memory, const struct chunk_cells *cells) {
    struct pooled_cells *pooled = (void *)cells;
    if (!pooled || --pooled->references > 0)
        return;
    struct pooled_cells **link = &pool->buckets[pooled->hash % CELL_POOL_BUCKETS];
    while (*link != pooled)
        link = &(*link)->next;
    *link = pooled->next;
    memory_free(memory, pooled);
}
