// The nearest place of a region to any point. Ties fall by coordinates, never by the number of a region.
#include "terrain/ledger.h"
#include "terrain/regions.h"

#include <float.h>

struct place_search {
    const struct terrain *terrain;
    const struct region_map *map;
    int size_class, region;
    throng_vec2 target, best;
    double least; // squared; a float could not tell places apart from a target far off the map
};

static double squared_distance(throng_vec2 a, throng_vec2 b) {
    double across = (double)a.x - (double)b.x, down = (double)a.y - (double)b.y;
    return across * across + down * down;
}

// The ground from a node to the one so many columns and rows on.
static throng_area ground_from(const struct place_search *search, int x, int y, int columns, int rows) {
    throng_vec2 node = node_position(search->size_class, x, y);
    return (throng_area){node.x, node.y, (float)columns, (float)rows};
}

static bool could_be_nearer(const struct place_search *search, throng_area area) {
    return squared_distance(nearest_in_area(search->target, area), search->target) < search->least;
}

static void offer(struct place_search *search, throng_area area) {
    if (!could_be_nearer(search, area))
        return;
    search->best = nearest_in_area(search->target, area);
    search->least = squared_distance(search->best, search->target);
}

static void offer_node(struct place_search *search, int x, int y) {
    bool right = terrain_has_node(search->terrain, search->size_class, x + 1, y);
    bool below = terrain_has_node(search->terrain, search->size_class, x, y + 1);
    bool whole = right && below && terrain_has_node(search->terrain, search->size_class, x + 1, y + 1);
    offer(search, ground_from(search, x, y, right, whole));
    offer(search, ground_from(search, x, y, 0, below));
}

static bool has_region(const struct region_map *map, const struct region_chunk *chunk, int region) {
    for (int piece = 0; piece < chunk->piece_count; piece++)
        if (region_map_name(map, region_of_piece(chunk, piece)) == region)
            return true;
    return false;
}

static void search_chunk(struct place_search *search, int column, int row) {
    const struct terrain *terrain = search->terrain;
    if (column < 0 || column >= terrain->chunks_wide)
        return;
    const struct region_chunk *chunk = region_map_chunk(search->map, row * terrain->chunks_wide + column);
    if (!has_region(search->map, chunk, search->region))
        return;
    int left = column * CHUNK_SIDE, top = row * CHUNK_SIDE;
    for (int y = 0; y < CHUNK_SIDE; y++) {
        if (!could_be_nearer(search, ground_from(search, left, top + y, CHUNK_SIDE, 1)))
            continue;
        for (unsigned nodes = chunk->nodes.rows[y]; nodes != 0; nodes &= nodes - 1)
            if (region_map_name(search->map, region_in_chunk(chunk, y * CHUNK_SIDE + lowest_bit(nodes))) ==
                search->region)
                offer_node(search, left + lowest_bit(nodes), top + y);
    }
}

static void search_ring(struct place_search *search, int column, int row, int ring) {
    int last_row = min_int(row + ring, search->terrain->chunks_high - 1);
    for (int y = max_int(row - ring, 0); y <= last_row; y++) {
        int stride = y == row - ring || y == row + ring ? 1 : 2 * ring;
        for (int x = column - ring; x <= column + ring; x += stride)
            search_chunk(search, x, y);
    }
}

throng_vec2 nearest_in_region(const struct terrain *terrain, float radius, int region, throng_vec2 point) {
    int size_class = size_class_of(radius);
    if (region_of_disc(terrain, point, radius) == region)
        return point;
    struct place_search search = {
        terrain, regions_of_class(terrain, size_class), size_class, region, point, point, DBL_MAX};
    throng_vec2 start =
        nearest_in_area(point, ground_from(&search, 0, 0, terrain->width - 1, terrain->height - 1));
    throng_vec2 cell = vec_sub(start, node_position(size_class, 0, 0));
    double to_map = squared_distance(point, start);
    for (int ring = 0; ring < max_int(terrain->chunks_wide, terrain->chunks_high); ring++) {
        double gap = max_int(ring - 1, 0) * CHUNK_SIDE;
        if (to_map + gap * gap >= search.least)
            break;
        search_ring(&search, (int)cell.x / CHUNK_SIDE, (int)cell.y / CHUNK_SIDE, ring);
    }
    return search.best;
}

throng_vec2 nearest_standing_place(const struct terrain *terrain, float radius, int region,
                                   throng_vec2 point) {
    if (region != NO_REGION)
        return nearest_in_region(terrain, radius, region, point);
    float inset = min_float(radius, 0.5f * (float)min_int(terrain->width, terrain->height));
    return nearest_in_area(
        point, area_grow((throng_area){0.0f, 0.0f, (float)terrain->width, (float)terrain->height}, -inset));
}
