// A change is taken apart into steps that only remove nodes from one piece, which can only split a
// region, and one that only adds nodes, which can only join regions.
//
// A piece is named by its chunk times MAX_PIECES plus its label.
#include "terrain/region_map.h"

#include "terrain/regions.h"

#include <string.h>

enum {
    MAX_LINKS = SIDE_COUNT * CHUNK_SIDE / 2,
    FIRST_MARK = -1, // stands in for the region of a piece that a search has met; so does one less
};

static int label_of(const struct region_chunk *chunk, int cell) {
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a chunk of several pieces has its split
    return chunk->piece_count > 1 ? chunk->split->labels[cell] : 0;
}

static int *region_entry(struct region_map *map, int piece) {
    struct region_chunk *chunk = &map->chunks[piece / MAX_PIECES];
    return chunk->piece_count > 1 ? &chunk->split->regions[piece % MAX_PIECES] : &chunk->only_region;
}

static void push(struct region_map *map, struct int_list *list, int item) {
    if (!array_push(map->terrain->memory, list, item))
        map->broken = true;
}

// NO_REGION when out of memory.
static int new_region(struct region_map *map) {
    if (map->unused.count > 0)
        return map->unused.items[--map->unused.count];
    if (array_reserve(map->terrain->memory, &map->unused, map->sizes.count + 1) &&
        array_push(map->terrain->memory, &map->sizes, 0))
        return map->sizes.count - 1;
    map->broken = true;
    return NO_REGION;
}

static void count_pieces(struct region_map *map, int region, int change) {
    map->sizes.items[region] += change;
    if (region != NO_REGION && map->sizes.items[region] == 0)
        array_append(&map->unused, region);
}

static void move_piece(struct region_map *map, int piece, int region) {
    int *entry = region_entry(map, piece);
    count_pieces(map, region, 1);
    count_pieces(map, *entry, -1);
    *entry = region;
}

// Lists the pieces of the chunks beside it that a piece touches, some perhaps twice.
static int links_of(const struct region_map *map, int piece, int links[MAX_LINKS]) {
    const struct region_chunk *own = region_map_chunk(map, piece / MAX_PIECES);
    int count = 0;
    for (enum side side = 0; side <= SIDE_BOTTOM; side++) {
        int beside = chunk_beside(map->terrain, piece / MAX_PIECES, side);
        if (beside < 0)
            continue;
        const struct region_chunk *other = region_map_chunk(map, beside);
        unsigned open = nodes_on_side(&own->nodes, side) & nodes_on_side(&other->nodes, facing_side(side));
        for (unsigned starts = open & ~(open << 1); starts != 0; starts &= starts - 1) {
            int at = lowest_bit(starts);
            if (label_of(own, cell_on_side(side, at)) == piece % MAX_PIECES)
                links[count++] = beside * MAX_PIECES + label_of(other, cell_on_side(facing_side(side), at));
        }
    }
    return count;
}

// Gives `region` to a piece and to all that it reaches through pieces of other regions.
static void flood(struct region_map *map, int start, int region) {
    struct int_list *queue = &map->queues[0];
    queue->count = 0;
    push(map, queue, start);
    move_piece(map, start, region);
    for (int next = 0; next < queue->count; next++) {
        int links[MAX_LINKS], count = links_of(map, queue->items[next], links);
        for (int i = 0; i < count; i++) {
            if (*region_entry(map, links[i]) != region) {
                move_piece(map, links[i], region);
                push(map, queue, links[i]);
            }
        }
    }
}

// Marks and queues what a piece touches for one of two searches. Gives whether it met the other.
static bool spread(struct region_map *map, int search, int piece) {
    int links[MAX_LINKS], count = links_of(map, piece, links);
    for (int i = 0; i < count; i++) {
        int *entry = region_entry(map, links[i]);
        if (*entry == FIRST_MARK - (1 - search))
            return true;
        if (*entry > NO_REGION) {
            *entry = FIRST_MARK - search;
            push(map, &map->queues[search], links[i]);
        }
    }
    return false;
}

// Searches from two pieces in step. Gives the one whose search ran dry before they met, or -1.
static int find_parted(struct region_map *map, const int pieces[2]) {
    int region = *region_entry(map, pieces[0]), parted = -1;
    for (int search = 0; search < 2; search++) {
        map->queues[search].count = 0;
        push(map, &map->queues[search], pieces[search]);
        *region_entry(map, pieces[search]) = FIRST_MARK - search;
    }
    for (int turn = 0; parted < 0 && !map->broken; turn++) {
        const struct int_list *queue = &map->queues[turn % 2];
        if (turn / 2 == queue->count)
            parted = pieces[turn % 2];
        else if (spread(map, turn % 2, queue->items[turn / 2]))
            break;
    }
    for (int search = 0; search < 2; search++)
        for (int i = 0; i < map->queues[search].count; i++)
            *region_entry(map, map->queues[search].items[i]) = region;
    return parted;
}

// Of pieces that were joined in `region`, gives each set that is now apart its own region, but one.
static void separate(struct region_map *map, const int *pieces, int count, int region) {
    int keeper = -1;
    for (int i = 0; i < count && !map->broken; i++) {
        if (pieces[i] == keeper || *region_entry(map, pieces[i]) != region)
            continue;
        int parted = keeper < 0 ? -1 : find_parted(map, (int[]){keeper, pieces[i]});
        if (parted >= 0)
            flood(map, parted, new_region(map));
        if (parted == keeper)
            keeper = pieces[i];
    }
}

// Each new piece takes the region of one of its nodes that was there before, or else NO_REGION.
static void set_nodes(struct region_map *map, int index, const struct node_set *nodes) {
    struct region_chunk *chunk = &map->chunks[index];
    struct split_chunk split = {{0}, {NO_REGION}};
    int count = label_pieces(nodes, split.labels);
    if (count > 1 && !chunk->split)
        chunk->split = memory_allocate(map->terrain->memory, 1, sizeof split);
    if (count > 1 && !chunk->split) {
        map->broken = true;
        return;
    }
    for (int cell = 0; cell < CHUNK_CELLS && chunk->piece_count > 0; cell++)
        if (node_set_has(nodes, cell) && node_set_has(&chunk->nodes, cell))
            split.regions[split.labels[cell]] = region_in_chunk(chunk, cell);
    for (int piece = 0; piece < count; piece++)
        count_pieces(map, split.regions[piece], 1);
    for (int piece = 0; piece < chunk->piece_count; piece++)
        count_pieces(map, region_of_piece(chunk, piece), -1);
    chunk->nodes = *nodes;
    chunk->piece_count = count;
    chunk->only_region = split.regions[0];
    if (count > 1)
        *chunk->split = split;
}

// Takes from one piece the nodes that are not in `kept`.
static void shrink_piece(struct region_map *map, int index, int label, const struct node_set *kept) {
    const struct region_chunk *chunk = &map->chunks[index];
    int region = region_of_piece(chunk, label), ends[MAX_LINKS + MAX_PIECES];
    int count = links_of(map, index * MAX_PIECES + label, ends);
    struct node_set nodes = chunk->nodes, remains = {{0}};
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        if (node_set_has(&chunk->nodes, cell) && label_of(chunk, cell) == label) {
            struct node_set *flipped = node_set_has(kept, cell) ? &remains : &nodes;
            flipped->rows[cell / CHUNK_SIDE] ^= (uint16_t)(1u << cell % CHUNK_SIDE);
        }
    }
    set_nodes(map, index, &nodes);
    for (int cell = 0, last = -1; cell < CHUNK_CELLS; cell++) {
        if (node_set_has(&remains, cell) && label_of(chunk, cell) > last) {
            last = label_of(chunk, cell);
            ends[count++] = index * MAX_PIECES + last;
        }
    }
    separate(map, ends, count, region);
}

// Joins a piece and all that it touches, in the largest of their regions.
static void join(struct region_map *map, int piece) {
    int links[MAX_LINKS], count = links_of(map, piece, links), largest = *region_entry(map, piece);
    for (int i = 0; i < count; i++) {
        int region = *region_entry(map, links[i]);
        if (region != NO_REGION &&
            (largest == NO_REGION || map->sizes.items[region] > map->sizes.items[largest]))
            largest = region;
    }
    flood(map, piece, largest == NO_REGION ? new_region(map) : largest);
}

bool region_map_change(struct region_map *map, int chunk, const struct node_set *nodes) {
    const struct region_chunk *own = &map->chunks[chunk];
    for (int cell = 0; cell < CHUNK_CELLS && !map->broken; cell++)
        if (node_set_has(&own->nodes, cell) && !node_set_has(nodes, cell))
            shrink_piece(map, chunk, label_of(own, cell), nodes);
    if (map->broken || memcmp(&own->nodes, nodes, sizeof *nodes) == 0)
        return !map->broken;
    set_nodes(map, chunk, nodes);
    for (int piece = 0; piece < own->piece_count && !map->broken; piece++)
        join(map, chunk * MAX_PIECES + piece);
    return !map->broken;
}

static struct region_map *create_blank(const struct terrain *terrain, int region_count) {
    struct memory *memory = terrain->memory;
    struct region_map *map = memory_allocate(memory, 1, sizeof *map);
    if (!map)
        return NULL;
    map->terrain = terrain;
    map->chunk_count = terrain_chunk_count(terrain);
    map->chunks = memory_allocate(memory, (size_t)terrain_chunk_count(terrain), sizeof *map->chunks);
    map->broken = !map->chunks || !array_reserve(memory, &map->sizes, region_count) ||
                  !array_reserve(memory, &map->unused, region_count);
    while (!map->broken && map->sizes.count < region_count)
        array_append(&map->sizes, 0);
    return map;
}

static struct region_map *whole_or_null(struct region_map *map) {
    if (!map->broken)
        return map;
    region_map_destroy(map);
    return NULL;
}

struct region_map *region_map_create(const struct terrain *terrain, int size_class) {
    struct region_map *map = create_blank(terrain, 1);
    if (!map)
        return NULL;
    for (int chunk = 0; chunk < terrain_chunk_count(terrain) && !map->broken; chunk++) {
        struct node_set nodes = nodes_of_chunk(terrain, size_class, chunk);
        set_nodes(map, chunk, &nodes);
    }
    for (int chunk = 0; chunk < terrain_chunk_count(terrain) && !map->broken; chunk++)
        for (int label = 0; label < map->chunks[chunk].piece_count && !map->broken; label++)
            if (region_of_piece(&map->chunks[chunk], label) == NO_REGION)
                flood(map, chunk * MAX_PIECES + label, new_region(map));
    return whole_or_null(map);
}

static void copy_chunk(struct region_map *copy, struct region_chunk *to, const struct region_chunk *from) {
    *to = *from;
    to->split = NULL;
    if (from->piece_count <= 1)
        return;
    to->split = memory_allocate_dirty(copy->terrain->memory, 1, sizeof *to->split);
    if (to->split)
        *to->split = *from->split;
    else
        copy->broken = true;
}

struct region_map *region_map_copy(const struct region_map *map) {
    struct region_map *copy = create_blank(map->terrain, map->sizes.count);
    if (!copy)
        return NULL;
    if (!copy->broken)
        memcpy(copy->sizes.items, map->sizes.items, (size_t)map->sizes.count * sizeof(int));
    for (int chunk = 0; chunk < terrain_chunk_count(map->terrain) && !copy->broken; chunk++)
        copy_chunk(copy, &copy->chunks[chunk], &map->chunks[chunk]);
    return whole_or_null(copy);
}

// A forest, in which each region points to a lower one until the lowest.
static int root_of(struct int_list *joined, int region) {
    for (; joined->items[region] != region; region = joined->items[region])
        joined->items[region] = joined->items[joined->items[region]];
    return region;
}

static void add_own_chunk(struct region_map *map, int size_class, int index) {
    struct split_chunk split = {{0}, {NO_REGION}};
    struct node_set nodes = nodes_of_chunk(map->terrain, size_class, index);
    int count = label_pieces(&nodes, split.labels);
    for (int piece = 0; piece < count; piece++) {
        split.regions[piece] = map->joined.count;
        push(map, &map->joined, split.regions[piece]);
    }
    copy_chunk(map, &map->chunks[map->own_chunks[index] - 1],
               &(struct region_chunk){nodes, count, split.regions[0], &split});
}

static void join_to_neighbours(struct region_map *map, int index) {
    const struct region_chunk *chunk = region_map_chunk(map, index);
    for (int piece = 0; piece < chunk->piece_count; piece++) {
        int links[MAX_LINKS], count = links_of(map, index * MAX_PIECES + piece, links);
        for (int i = 0; i < count; i++) {
            int own = root_of(&map->joined, region_of_piece(chunk, piece));
            int other = root_of(&map->joined, region_of_piece(region_map_chunk(map, links[i] / MAX_PIECES),
                                                              links[i] % MAX_PIECES));
            map->joined.items[max_int(own, other)] = min_int(own, other);
        }
    }
}

struct region_map *region_map_widen(const struct terrain *terrain, int size_class,
                                    const struct region_map *parent) {
    struct region_map *map = memory_allocate(terrain->memory, 1, sizeof *map);
    int count = terrain_chunk_count(terrain);
    if (!map)
        return NULL;
    *map = (struct region_map){terrain, parent,
                               .own_chunks = memory_allocate(terrain->memory, (size_t)count, sizeof(int))};
    for (int chunk = 0; map->own_chunks && chunk < count; chunk++)
        if (terrain_differs_from_parent(terrain, chunk))
            map->own_chunks[chunk] = ++map->chunk_count;
    map->chunks = memory_allocate(terrain->memory, (size_t)map->chunk_count, sizeof *map->chunks);
    map->broken = !map->own_chunks || !map->chunks;
    for (int region = 0; region < region_map_limit(parent); region++)
        push(map, &map->joined, region);
    for (int chunk = 0; chunk < count && !map->broken; chunk++)
        if (map->own_chunks[chunk])
            add_own_chunk(map, size_class, chunk);
    for (int chunk = 0; chunk < count && !map->broken; chunk++)
        if (map->own_chunks[chunk])
            join_to_neighbours(map, chunk);
    for (int region = 0; region < map->joined.count && !map->broken; region++)
        map->joined.items[region] = root_of(&map->joined, region);
    return whole_or_null(map);
}

void region_map_destroy(struct region_map *map) {
    if (!map)
        return;
    struct memory *memory = map->terrain->memory;
    for (int chunk = 0; map->chunks && chunk < map->chunk_count; chunk++)
        memory_free(memory, map->chunks[chunk].split);
    memory_free(memory, map->chunks);
    memory_free(memory, map->own_chunks);
    array_free(memory, &map->joined);
    array_free(memory, &map->sizes);
    array_free(memory, &map->unused);
    array_free(memory, &map->queues[0]);
    array_free(memory, &map->queues[1]);
    memory_free(memory, map);
}
