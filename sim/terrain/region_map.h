// The regions of one size class, as a graph of the pieces of chunks. Two pieces have the same region
// exactly when a walk joins them. The map has its own copy of the nodes, and takes changes a chunk at
// a time, at a cost that follows the smaller side of whatever is split or joined.
#ifndef THRONG_TERRAIN_REGION_MAP_H
#define THRONG_TERRAIN_REGION_MAP_H

#include "terrain/pieces.h"

struct split_chunk {
    uint8_t labels[CHUNK_CELLS];
    int regions[MAX_PIECES];
};

struct region_chunk {
    struct node_set nodes;
    int piece_count;
    int only_region;           // while there is one piece
    struct split_chunk *split; // used while there are more
};

// Open gates only add nodes, and so only join regions. The map of a terrain that has a parent therefore holds
// only the chunks near its gates, and which of the regions here and there are one. It takes no changes.
struct region_map {
    const struct terrain *terrain;
    const struct region_map *parent; // or null
    int *own_chunks;        // with a parent: for each chunk, one more than its index in `chunks`, or 0
    struct int_list joined; // with a parent: what each region is part of
    int chunk_count;
    struct region_chunk *chunks;
    struct int_list sizes;     // the count of pieces in each region
    struct int_list unused;    // numbers of regions that have none; has room for all
    struct int_list queues[2]; // for searches
    bool broken;               // memory ran out half way through a change
};

// Each is null when out of memory.
struct region_map *region_map_create(const struct terrain *terrain, int size_class);
struct region_map *region_map_widen(const struct terrain *terrain, int size_class,
                                    const struct region_map *parent);
struct region_map *region_map_copy(const struct region_map *map);

void region_map_destroy(struct region_map *map);

// Replaces a chunk's nodes. False when out of memory, which leaves the map `broken`.
bool region_map_change(struct region_map *map, int chunk, const struct node_set *nodes);

// The region of a cell of the chunk that has a node.
static inline int region_in_chunk(const struct region_chunk *chunk, int cell) {
    return chunk->piece_count > 1 ? chunk->split->regions[chunk->split->labels[cell]] : chunk->only_region;
}

static inline int region_of_piece(const struct region_chunk *chunk, int piece) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a chunk of several pieces has its split
    return chunk->piece_count > 1 ? chunk->split->regions[piece] : chunk->only_region;
}

// Its regions must go through region_map_name.
static inline const struct region_chunk *region_map_chunk(const struct region_map *map, int chunk) {
    if (!map->parent)
        return &map->chunks[chunk];
    return map->own_chunks[chunk] ? &map->chunks[map->own_chunks[chunk] - 1] : &map->parent->chunks[chunk];
}

static inline int region_map_name(const struct region_map *map, int region) {
    return map->parent ? map->joined.items[region] : region;
}

// Regions are numbered below this.
static inline int region_map_limit(const struct region_map *map) {
    return map->parent ? map->joined.count : map->sizes.count;
}

// 0 where there is no node.
static inline int region_map_at(const struct region_map *map, int x, int y) {
    if (!terrain_has_cell(map->terrain, x, y))
        return 0;
    const struct region_chunk *chunk = region_map_chunk(map, terrain_chunk_of(map->terrain, x, y));
    int cell = cell_in_chunk(x, y);
    return node_set_has(&chunk->nodes, cell) ? region_map_name(map, region_in_chunk(chunk, cell)) : 0;
}

#endif
