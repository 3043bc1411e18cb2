// Finds the grid points at which two outlines differ, and turns them into edits of the triangulation.
#include "navmesh/outline.h"

#include "base/sort.h"
#include "navmesh/tuning.h"

#include <string.h>

// A grid point beside a changed cell that is a corner of either outline. A wall that comes, goes or
// changes sides runs from one site to the next in its row or column.
struct site {
    struct grid_point at;
    uint8_t before, after; // patterns
    bool stays;            // is a corner of the new outline
    int vertex;
};

static bool init_bits(struct cell_bits *bits, struct memory *memory, int width, int height) {
    *bits = (struct cell_bits){.width = width, .height = height, .row_words = width / WORD_BITS + 3};
    size_t count = (size_t)bits->row_words * (size_t)(height + 2);
    bits->words = memory_allocate_dirty(memory, count, sizeof *bits->words);
    if (bits->words)
        memset(bits->words, UINT8_MAX, count * sizeof *bits->words);
    return bits->words;
}

bool outline_init(struct outline *outline, struct memory *memory, int width, int height) {
    *outline = (struct outline){.site_above = memory_allocate(memory, (size_t)width + 1, sizeof(int))};
    return outline->site_above && init_bits(&outline->cells, memory, width, height) &&
           init_bits(&outline->next, memory, width, height);
}

void outline_free(struct outline *outline, struct memory *memory) {
    memory_free(memory, outline->cells.words);
    memory_free(memory, outline->next.words);
    memory_free(memory, outline->site_above);
    array_free(memory, &outline->sites);
    array_free(memory, &outline->order);
}

// The bytes are gathered eight at a time: adding 1 to the low seven bits carries only out of 255.
static uint64_t pack_blocked(const uint8_t *costs, int count) {
    const uint64_t ones = 0x0101010101010101u, tops = ones << 7, gather = 0x0102040810204080u;
    uint64_t blocked = 0;
    int done = 0;
    for (; done + 8 <= count; done += 8) {
        uint64_t bytes = 0;
        for (int i = 0; i < 8; i++)
            bytes |= (uint64_t)costs[done + i] << 8 * i;
        blocked |= ((((bytes & ~tops) + ones) & bytes & tops) >> 7) * gather >> 56 << done;
    }
    for (; done < count; done++)
        blocked |= (uint64_t)(costs[done] == THRONG_BLOCKED) << done;
    return blocked;
}

static void read_cells(struct cell_bits *bits, const struct terrain *terrain, throng_rect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x, count; x < rect.x + rect.width; x += count) {
            int shift = x % WORD_BITS;
            count = min_int(terrain->own_cells ? CHUNK_SIDE - x % CHUNK_SIDE : WORD_BITS - shift,
                            rect.x + rect.width - x);
            uint64_t *word = cell_word(bits, x, y);
            *word &= ~(low_bits(count) << shift);
            *word |= pack_blocked(terrain_costs(terrain, x, y), count) << shift;
        }
}

static void accept_cells(struct outline *outline, throng_rect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x - rect.x % WORD_BITS; x < rect.x + rect.width; x += WORD_BITS)
            *cell_word(&outline->cells, x, y) = *cell_word(&outline->next, x, y);
}

static bool find_sites_from(struct outline *outline, struct memory *memory, int x, int y, int count) {
    struct patterns before = patterns_from(&outline->cells, x, y),
                    after = patterns_from(&outline->next, x, y);
    uint64_t changed = (before.north_west ^ after.north_west) | (before.north_east ^ after.north_east) |
                       (before.south_west ^ after.south_west) | (before.south_east ^ after.south_east);
    uint64_t staying = outline_corners(after);
    for (uint64_t left = changed & (outline_corners(before) | staying) & low_bits(count); left;
         left &= left - 1) {
        int bit = lowest_bit(left);
        struct site site = {{(int16_t)(x + bit), (int16_t)y},
                            pattern_at(before, bit),
                            pattern_at(after, bit),
                            staying >> bit & 1,
                            NO_INDEX};
        if (!array_push(memory, &outline->sites, site))
            return false;
    }
    return true;
}

// In reading order.
static bool find_sites(struct outline *outline, struct memory *memory, throng_rect rect) {
    outline->sites.count = 0;
    for (int y = rect.y; y <= rect.y + rect.height; y++)
        for (int x = rect.x; x <= rect.x + rect.width; x += WORD_BITS)
            if (!find_sites_from(outline, memory, x, y, rect.x + rect.width + 1 - x))
                return false;
    return true;
}

// Rounds of random samples keep the flips few, and a Z-order curve within each keeps the walks short.
static uint64_t insertion_rank(struct grid_point point) {
    uint64_t place = z_order(point.x, point.y);
    int rarity = lowest_bit(scramble(place) | (uint64_t)1 << ROUND_GROWTH_BITS * LAST_ROUND);
    return (uint64_t)(LAST_ROUND - rarity / ROUND_GROWTH_BITS) << 28 | place;
}

static void order_sites(struct outline *outline) {
    bool many = outline->sites.count > MOST_SITES_IN_ROW_ORDER;
    for (int i = 0; i < outline->sites.count; i++)
        outline->order.items[i] = (many ? insertion_rank(outline->sites.items[i].at) << 32 : 0) | (uint64_t)i;
    if (many)
        sort_u64(outline->order.items, outline->sites.count);
}

static struct site *site_in_order(const struct outline *outline, int place) {
    return &outline->sites.items[(uint32_t)outline->order.items[place]];
}

// Whatever was derived from the old pattern of a vertex is out of date all round it.
static void set_pattern(struct triangulation *mesh, struct vertex *vertex, uint8_t pattern) {
    bool had_one = vertex->pattern != 0;
    vertex->pattern = pattern;
    vertex->alerted = true;
    if (!had_one)
        return;
    int spoke = vertex->edge;
    do {
        triangulation_touch(mesh, triangle_of(spoke));
        spoke = next_spoke(mesh, spoke);
    } while (spoke != vertex->edge);
}

static void insert_vertices(struct outline *outline, struct triangulation *mesh) {
    int latest = NO_INDEX;
    for (int i = 0; i < outline->sites.count; i++) {
        struct site *site = site_in_order(outline, i);
        latest = site->vertex = triangulation_insert(mesh, site->at, latest);
        set_pattern(mesh, &mesh->vertices.items[latest], site->after);
    }
}

// `sides` are the two cells that the line between the sites parts. A wall that only changes sides
// goes and comes again, so that its triangles count as touched.
static void edit_wall(struct triangulation *mesh, const struct site *site, const struct site *earlier,
                      unsigned sides, bool adding) {
    unsigned blocked = (adding ? site->after : site->before) & sides;
    if (((site->before ^ site->after) & sides) && blocked != 0 && blocked != sides)
        triangulation_set_wall(mesh, site->vertex, earlier->vertex, adding);
}

static void edit_walls(struct outline *outline, struct triangulation *mesh, bool adding) {
    const struct site *sites = outline->sites.items;
    for (int i = 0; i < outline->sites.count; i++) {
        int *above = &outline->site_above[sites[i].at.x];
        edit_wall(mesh, &sites[i], &sites[max_int(i - 1, 0)], NORTH_WEST | SOUTH_WEST, adding);
        edit_wall(mesh, &sites[i], &sites[min_int(*above, i)], NORTH_WEST | NORTH_EAST, adding);
        *above = i;
    }
}

static void remove_vertices(struct outline *outline, struct triangulation *mesh) {
    bool many = outline->sites.count > MOST_SITES_IN_ROW_ORDER;
    for (int i = outline->sites.count - 1; i >= 0; i--) {
        const struct site *site = site_in_order(outline, i);
        if (!site->stays)
            triangulation_remove(mesh, site->vertex);
        if (many) // or the vertices that are left gather ever more spokes
            triangulation_settle(mesh);
    }
}

bool outline_follow(struct outline *outline, struct triangulation *mesh, const struct terrain *terrain,
                    throng_rect rect) {
    read_cells(&outline->next, terrain, rect);
    if (!find_sites(outline, mesh->memory, rect) ||
        !array_reserve(mesh->memory, &outline->order, outline->sites.count) ||
        !triangulation_reserve(mesh, outline->sites.count))
        return false;
    order_sites(outline);
    insert_vertices(outline, mesh);
    edit_walls(outline, mesh, false); // first, because a new wall may cross an old one
    edit_walls(outline, mesh, true);
    remove_vertices(outline, mesh);
    triangulation_settle(mesh);
    accept_cells(outline, rect);
    if (outline->sites.count > MOST_SITES_KEPT) {
        array_free(mesh->memory, &outline->sites);
        array_free(mesh->memory, &outline->order);
    }
    return true;
}
