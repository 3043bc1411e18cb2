// The nearest node is found by branch and bound down the region's tree or, with none, ring by ring of chunks.
// Ties fall by coordinates, so both give the same.
#include "terrain/region_index.h"

#include "base/sort.h"
#include "terrain/ledger.h"
#include "terrain/regions.h"

#include <float.h>

enum {
    CHUNK_BITS = 16,
    CHUNK_MASK = (1 << CHUNK_BITS) - 1,
    NO_CELL = -1,
};
_Static_assert(THRONG_MAX_MAP_SIDE / CHUNK_SIDE <= 1 << CHUNK_BITS / 2, "a leaf must hold any chunk");

struct node_search {
    struct region_trees *trees;
    const struct terrain *terrain;
    const struct region_map *map;
    int region;
    double x, y;  // the point, in columns and rows of nodes
    double least; // squared; a float could not tell nodes apart from far off the map
    int nearest;  // a cell
};

void region_index_free(struct region_index *index, struct memory *memory) {
    for (int i = 0; i < INDEXED_LATTICES; i++) {
        array_free(memory, &index->lattices[i].leaves);
        array_free(memory, &index->lattices[i].boxes);
    }
}

void region_index_forget(struct region_index *index) {
    for (int i = 0; i < INDEXED_LATTICES; i++)
        index->lattices[i].terrain = NULL;
}

static struct region_trees *trees_for(struct region_index *index, const struct terrain *terrain,
                                      int size_class) {
    for (int i = 0; i < INDEXED_LATTICES; i++)
        if (index->lattices[i].terrain == terrain && index->lattices[i].size_class == size_class)
            return &index->lattices[i];
    struct region_trees *trees = &index->lattices[index->next];
    index->next = (index->next + 1) % INDEXED_LATTICES;
    trees->terrain = terrain;
    trees->size_class = size_class;
    trees->chunks_seen = trees->leaves.count = 0;
    return trees;
}

// The first piece of a chunk that is in a region, or the count of its pieces.
static int first_piece_in(const struct region_map *map, const struct region_chunk *chunk, int region) {
    int piece = 0;
    while (piece < chunk->piece_count && region_map_name(map, region_of_piece(chunk, piece)) != region)
        piece++;
    return piece;
}

// The chunk must have some.
static struct node_set nodes_in_region(const struct region_map *map, const struct region_chunk *chunk,
                                       int region) {
    struct node_set nodes = chunk->nodes;
    if (chunk->piece_count == 1)
        return nodes;
    bool is_in[MAX_PIECES];
    for (int piece = 0; piece < chunk->piece_count; piece++)
        is_in[piece] = region_map_name(map, region_of_piece(chunk, piece)) == region;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        unsigned row = 0;
        for (unsigned left = nodes.rows[y]; left != 0; left &= left - 1)
            row |= is_in[chunk->split->labels[y * CHUNK_SIDE + lowest_bit(left)]] ? left & ~(left - 1) : 0;
        nodes.rows[y] = (uint16_t)row;
    }
    return nodes;
}

// Building

static struct span box_of_leaf(const struct node_search *search, uint64_t leaf) {
    int chunk = (int)(leaf & CHUNK_MASK);
    struct node_set nodes =
        nodes_in_region(search->map, region_map_chunk(search->map, chunk), (int)(leaf >> 32));
    unsigned columns = 0, rows = 0;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        columns |= nodes.rows[y];
        rows |= (unsigned)(nodes.rows[y] != 0) << y;
    }
    throng_rect rect = terrain_chunk_rect(search->terrain, chunk);
    return (struct span){rect.x + lowest_bit(columns), rect.y + lowest_bit(rows),
                         rect.x + highest_bit(columns), rect.y + highest_bit(rows)};
}

// Of the branch or the leaf that has the leaves from `first` to before `end`.
static struct span *box_of(const struct region_trees *trees, int first, int end) {
    return &trees->boxes.items[end - first == 1 ? 2 * first + 1 : (first + end) / 2 * 2];
}

static struct span fit_boxes(const struct node_search *search, int first, int end) {
    if (end - first == 1)
        return *box_of(search->trees, first, end) = box_of_leaf(search, search->trees->leaves.items[first]);
    struct span a = fit_boxes(search, first, (first + end) / 2),
                b = fit_boxes(search, (first + end) / 2, end);
    return *box_of(search->trees, first, end) =
               (struct span){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                             max_int(a.bottom, b.bottom)};
}

static int first_leaf(const struct region_trees *trees, int region) {
    return sorted_find(trees->leaves.items, trees->leaves.count, (uint64_t)region << 32);
}

static bool add_leaves(const struct node_search *search, int index) {
    const struct region_chunk *chunk = region_map_chunk(search->map, index);
    int wide = search->terrain->chunks_wide;
    uint32_t place = z_order(index % wide, index / wide) << CHUNK_BITS | (uint32_t)index;
    for (int piece = 0; piece < chunk->piece_count; piece++) {
        int region = region_map_name(search->map, region_of_piece(chunk, piece));
        if (first_piece_in(search->map, chunk, region) == piece &&
            !array_push(search->terrain->memory, &search->trees->leaves, (uint64_t)region << 32 | place))
            return false;
    }
    return true;
}

static void build_trees(const struct node_search *search) {
    struct region_trees *trees = search->trees;
    bool listed = true;
    trees->chunks_seen = 0;
    for (int chunk = 0; listed && chunk < terrain_chunk_count(search->terrain); chunk++)
        listed = add_leaves(search, chunk);
    if (!listed || !array_reserve(search->terrain->memory, &trees->boxes, 2 * trees->leaves.count))
        trees->leaves.count = 0;
    sort_u64(trees->leaves.items, trees->leaves.count);
    for (int first = 0, end; first < trees->leaves.count; first = end) {
        end = first_leaf(trees, (int)(trees->leaves.items[first] >> 32) + 1);
        fit_boxes(search, first, end);
    }
}

// Searching

static double squared_gap(const struct node_search *search, struct span box) {
    double across = search->x < box.left    ? box.left - search->x
                    : search->x > box.right ? search->x - box.right
                                            : 0.0;
    double down = search->y < box.top      ? box.top - search->y
                  : search->y > box.bottom ? search->y - box.bottom
                                           : 0.0;
    return across * across + down * down;
}

static void offer_node(struct node_search *search, int x, int y) {
    double squared = squared_gap(search, (struct span){x, y, x, y});
    int cell = y * search->terrain->width + x;
    if (squared < search->least || (squared == search->least && cell < search->nearest)) {
        search->least = squared;
        search->nearest = cell;
    }
}

// In each row only the nearest node on either side of the point counts.
static void search_chunk(struct node_search *search, int index) {
    struct node_set nodes =
        nodes_in_region(search->map, region_map_chunk(search->map, index), search->region);
    throng_rect rect = terrain_chunk_rect(search->terrain, index);
    unsigned before = (1u << clamp_int((int)search->x + 1 - rect.x, 0, CHUNK_SIDE)) - 1;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        if (nodes.rows[y] & before)
            offer_node(search, rect.x + highest_bit(nodes.rows[y] & before), rect.y + y);
        if (nodes.rows[y] & ~before)
            offer_node(search, rect.x + lowest_bit(nodes.rows[y] & ~before), rect.y + y);
    }
}

static void search_branch(struct node_search *search, int first, int end) {
    if (end - first == 1) {
        search_chunk(search, (int)(search->trees->leaves.items[first] & CHUNK_MASK));
        return;
    }
    int ends[] = {first, (first + end) / 2, end};
    double gaps[] = {squared_gap(search, *box_of(search->trees, ends[0], ends[1])),
                     squared_gap(search, *box_of(search->trees, ends[1], ends[2]))};
    for (int i = 0, half = gaps[1] < gaps[0]; i < 2 && gaps[half] <= search->least; i++, half ^= 1)
        search_branch(search, ends[half], ends[half + 1]);
}

static void scan_chunk(struct node_search *search, int column, int row) {
    if (!terrain_has_chunk(search->terrain, column, row))
        return;
    int index = row * search->terrain->chunks_wide + column, x = column * CHUNK_SIDE, y = row * CHUNK_SIDE;
    const struct region_chunk *chunk = region_map_chunk(search->map, index);
    search->trees->chunks_seen += search->trees->leaves.count == 0;
    if (first_piece_in(search->map, chunk, search->region) < chunk->piece_count &&
        squared_gap(search, (struct span){x, y, x + CHUNK_SIDE - 1, y + CHUNK_SIDE - 1}) <= search->least)
        search_chunk(search, index);
}

static void scan_rings(struct node_search *search) {
    const struct terrain *terrain = search->terrain;
    int column = clamp_int((int)search->x, 0, terrain->width - 1) / CHUNK_SIDE,
        row = clamp_int((int)search->y, 0, terrain->height - 1) / CHUNK_SIDE;
    double to_map = squared_gap(search, (struct span){0, 0, terrain->width - 1, terrain->height - 1});
    for (int ring = 0; ring < max_int(terrain->chunks_wide, terrain->chunks_high); ring++) {
        double gap = max_int(ring - 1, 0) * CHUNK_SIDE;
        if (to_map + gap * gap > search->least)
            break;
        for (int y = max_int(row - ring, 0); y <= min_int(row + ring, terrain->chunks_high - 1); y++)
            for (int x = column - ring; x <= column + ring;
                 x += y == row - ring || y == row + ring ? 1 : 2 * ring)
                scan_chunk(search, x, y);
    }
}

static void search_region(struct node_search *search) {
    struct region_trees *trees = search->trees;
    if (trees->leaves.count == 0 &&
        trees->chunks_seen > SCANS_PER_BUILD * terrain_chunk_count(search->terrain))
        build_trees(search);
    int first = first_leaf(trees, search->region), end = first_leaf(trees, search->region + 1);
    if (first < end)
        search_branch(search, first, end);
    else
        scan_rings(search);
}

static struct node_search find_nearest_node(struct region_index *index, const struct terrain *terrain,
                                            int size_class, int region, throng_vec2 point, double reach) {
    throng_vec2 origin = node_position(size_class, 0, 0);
    struct node_search search = {trees_for(index, terrain, size_class),
                                 terrain,
                                 regions_of_class(terrain, size_class),
                                 region,
                                 (double)point.x - (double)origin.x,
                                 (double)point.y - (double)origin.y,
                                 reach * reach,
                                 NO_CELL};
    search_region(&search);
    return search;
}

bool region_index_has_node_within(struct region_index *index, const struct terrain *terrain, float radius,
                                  int region, throng_vec2 point, float reach) {
    return find_nearest_node(index, terrain, size_class_of(radius), region, point, reach).nearest != NO_CELL;
}

// The point's foot on a line from the nearest node to the next, if it has one there.
static throng_vec2 place_beside(const struct node_search *search, throng_vec2 point) {
    const struct terrain *terrain = search->terrain;
    int size_class = search->trees->size_class, x = search->nearest % terrain->width,
        y = search->nearest / terrain->width;
    throng_vec2 node = node_position(size_class, x, y);
    if (fabs(search->x - x) < 1.0 && terrain_has_node(terrain, size_class, search->x < x ? x - 1 : x + 1, y))
        return vec(point.x, node.y);
    if (fabs(search->y - y) < 1.0 && terrain_has_node(terrain, size_class, x, search->y < y ? y - 1 : y + 1))
        return vec(node.x, point.y);
    return node;
}

throng_vec2 region_index_nearest(struct region_index *index, const struct terrain *terrain, float radius,
                                 int region, throng_vec2 point) {
    if (region_of_disc(terrain, point, radius) == region)
        return point;
    struct node_search search =
        find_nearest_node(index, terrain, size_class_of(radius), region, point, FLT_MAX);
    return search.nearest != NO_CELL && search.least > CHUNK_SIDE * CHUNK_SIDE
               ? place_beside(&search, point)
               : nearest_in_region(terrain, radius, region, point);
}
