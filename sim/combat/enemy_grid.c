#include "combat/enemy_grid.h"

#include "base/heap.h"

enum {
    SQUARE_SIDE = 4,            // cells
    SQUARES_ALONG_DISTRICT = 8, // so that a word has a bit for each square
    MOST_CANDIDATES = 256,
};

static const struct grid_square EMPTY_SQUARE = {0, NOBODY};

static const float FIRST_SEARCH_RADIUS = 12.0f; // cells

void enemy_grid_destroy(struct enemy_grid *grid, struct memory *memory) {
    array_free(memory, &grid->entries);
    array_free(memory, &grid->squares);
    array_free(memory, &grid->districts);
    array_free(memory, &grid->held);
    array_free(memory, &grid->used);
}

static uint64_t *district_of(const struct enemy_grid *grid, int x, int y) {
    return &grid->districts
                .items[y / SQUARES_ALONG_DISTRICT * grid->districts_wide + x / SQUARES_ALONG_DISTRICT];
}

// Leaves it empty, in time that follows the units and not the map.
static bool prepare(struct enemy_grid *grid, struct memory *memory, const struct terrain *terrain, int rows) {
    for (int i = 0; i < grid->used.count; i++) {
        int square = grid->used.items[i];
        grid->squares.items[square] = EMPTY_SQUARE;
        *district_of(grid, square % grid->squares_wide, square / grid->squares_wide) = 0;
    }
    grid->used.count = 0;
    grid->teams = 0;
    grid->squares_wide = (terrain->width + SQUARE_SIDE - 1) / SQUARE_SIDE;
    grid->squares_high = (terrain->height + SQUARE_SIDE - 1) / SQUARE_SIDE;
    grid->districts_wide = grid->squares_wide / SQUARES_ALONG_DISTRICT + 1;
    int squares = grid->squares_wide * grid->squares_high,
        districts = grid->districts_wide * (grid->squares_high / SQUARES_ALONG_DISTRICT + 1);
    if (!array_reserve(memory, &grid->squares, squares) ||
        !array_reserve(memory, &grid->districts, districts) ||
        !array_reserve(memory, &grid->held, districts) || !array_reserve(memory, &grid->entries, rows) ||
        !array_reserve(memory, &grid->used, min_int(rows, squares) + 1))
        return false;
    while (grid->squares.count < squares)
        array_append(&grid->squares, EMPTY_SQUARE);
    while (grid->districts.count < districts)
        array_append(&grid->districts, 0);
    return true;
}

static void note_team(struct enemy_grid *grid, int x, int y, int team) {
    uint64_t *teams = district_of(grid, x, y),
             *held = &grid->held.items[teams - grid->districts.items].of_team[team];
    *held = (*teams >> team & 1 ? *held : 0) |
            (uint64_t)1 << (y % SQUARES_ALONG_DISTRICT * SQUARES_ALONG_DISTRICT + x % SQUARES_ALONG_DISTRICT);
    *teams |= (uint64_t)1 << team;
    grid->teams |= (uint64_t)1 << team;
}

static void note_square(struct enemy_grid *grid, int index) {
    for (uint64_t teams = grid->squares.items[index].teams; teams != 0; teams &= teams - 1)
        note_team(grid, index % grid->squares_wide, index / grid->squares_wide, lowest_bit(teams));
}

bool enemy_grid_fill(struct enemy_grid *grid, struct memory *memory, const struct view *view) {
    const struct crowd *crowd = view->crowd;
    if (!prepare(grid, memory, view->terrain, crowd->count))
        return false;
    float largest_radius = 0.0f, fastest_stride = 0.0f;
    for (int row = 0; row < crowd->count; row++) {
        if (body_is(crowd, row, BODY_GONE) || body_is_hidden(crowd, row))
            continue;
        throng_vec2 position = body_position(crowd, row);
        int team = view->teams->any_allied ? unit_at(view->units, body_unit(crowd, row))->team
                                           : body_side(crowd, row);
        int x = (int)position.x / SQUARE_SIDE, y = (int)position.y / SQUARE_SIDE;
        struct grid_square *square = &grid->squares.items[y * grid->squares_wide + x];
        grid->entries.items[row] =
            (struct grid_entry){position,      body_radius(crowd, row),          square->first,
                                (uint8_t)team, body_is(crowd, row, BODY_FLYING), height_of(crowd, row)};
        grid->used.items[grid->used.count] = y * grid->squares_wide + x;
        grid->used.count += !square->teams;
        *square = (struct grid_square){square->teams | (uint64_t)1 << team, row};
        largest_radius = max_float(largest_radius, body_radius(crowd, row));
        fastest_stride = max_float(fastest_stride, body_stride(crowd, row));
    }
    for (int i = 0; i < grid->used.count; i++)
        note_square(grid, grid->used.items[i]);
    grid->largest_radius = largest_radius;
    grid->fastest_stride = fastest_stride;
    return true;
}

static int square_line(float coordinate, int count) {
    return (int)clamp_float(coordinate * (1.0f / SQUARE_SIDE), 0.0f, (float)(count - 1));
}

static struct span squares_over(const struct enemy_grid *grid, throng_area area) {
    return (struct span){square_line(area.x, grid->squares_wide), square_line(area.y, grid->squares_high),
                         square_line(area.x + area.width, grid->squares_wide),
                         square_line(area.y + area.height, grid->squares_high)};
}

// The squares of a district that lie in a span and hold any of some teams.
static uint64_t squares_held(const struct enemy_grid *grid, int x, int y, struct span span, uint64_t teams) {
    const int last = SQUARES_ALONG_DISTRICT - 1, district = y * grid->districts_wide + x;
    uint64_t held = 0;
    for (teams &= grid->districts.items[district]; teams != 0; teams &= teams - 1)
        held |= grid->held.items[district].of_team[lowest_bit(teams)];
    x *= SQUARES_ALONG_DISTRICT, y *= SQUARES_ALONG_DISTRICT;
    uint64_t columns = (0xffu << max_int(span.left - x, 0)) & (0xffu >> max_int(x + last - span.right, 0));
    uint64_t rows =
        (UINT64_MAX << 8 * max_int(span.top - y, 0)) & (UINT64_MAX >> 8 * max_int(y + last - span.bottom, 0));
    return held & rows & columns * 0x0101010101010101u;
}

static bool is_in_reach(const struct enemy_query *query, const struct grid_entry *entry) {
    struct reach reach = {query->type->min_range, query->type->range, query->type->needs_sight, true,
                          query->height};
    return target_in_reach(
        query->terrain,
        &(struct target){area_round(entry->position, 0.0f), .radius = entry->radius, .height = entry->height},
        reach, query->position, query->radius);
}

// Cells from the query's centre within which a nearer enemy's centre would lie.
static float search_radius(const struct enemy_grid *grid, const struct enemy_query *query) {
    return query->gap + query->radius + grid->largest_radius;
}

static void search_square(const struct enemy_grid *grid, struct enemy_query *query, int index, int *nearest) {
    for (int row = grid->squares.items[index].first; row != NOBODY; row = grid->entries.items[row].next) {
        const struct grid_entry *entry = &grid->entries.items[row];
        float squared = vec_distance_squared(entry->position, query->position),
              radii = entry->radius + query->radius;
        if (!((squared < square(query->gap + radii)) & query->teams >> entry->team) ||
            !can_hit(query->type, entry->flying) ||
            is_out_of_height(query->height, entry->height, query->type->range) ||
            (query->terrain && !is_in_reach(query, entry)))
            continue;
        query->gap = max_float(sqrtf(squared) - radii, 0.0f);
        *nearest = row;
    }
}

// Squares with enemies, as heap entries of their squared distance and index.
struct candidates {
    uint64_t items[MOST_CANDIDATES], least;
    int count;
};

static void list_squares(const struct enemy_grid *grid, throng_vec2 position, int left, int top,
                         uint64_t held, struct candidates *candidates) {
    const float half = 0.5f * SQUARE_SIDE;
    for (; held != 0; held &= held - 1) {
        int x = left + (int)((unsigned)lowest_bit(held) % SQUARES_ALONG_DISTRICT),
            y = top + (int)((unsigned)lowest_bit(held) / SQUARES_ALONG_DISTRICT);
        float across = fabsf((float)(x * SQUARE_SIDE) + half - position.x) - half,
              down = fabsf((float)(y * SQUARE_SIDE) + half - position.y) - half;
        // Half of x + |x| is x or 0, with no branch.
        float squared = 0.25f * (square(across + fabsf(across)) + square(down + fabsf(down)));
        uint64_t entry = heap_entry(squared, (uint32_t)(y * grid->squares_wide + x));
        candidates->items[candidates->count++] = entry;
        candidates->least = entry < candidates->least ? entry : candidates->least;
    }
}

// The nearest square goes first, and what it holds rules out most of the rest.
static void search_candidates(const struct enemy_grid *grid, struct enemy_query *query,
                              struct candidates *candidates, int *nearest) {
    if (candidates->count > 0 && heap_priority(candidates->least) <= square(search_radius(grid, query)))
        search_square(grid, query, (int)heap_item(candidates->least), nearest);
    int kept = 0;
    for (int i = 0; i < candidates->count; i++) {
        uint64_t entry = candidates->items[kept] = candidates->items[i];
        kept += (entry != candidates->least) & (heap_priority(entry) <= square(search_radius(grid, query)));
    }
    for (int i = 0; i < kept; i++)
        if (heap_priority(candidates->items[i]) <= square(search_radius(grid, query)))
            search_square(grid, query, (int)heap_item(candidates->items[i]), nearest);
    candidates->count = 0;
    candidates->least = UINT64_MAX;
}

static void search_within(const struct enemy_grid *grid, struct enemy_query *query, float radius,
                          int *nearest) {
    const int along = SQUARES_ALONG_DISTRICT;
    struct span span = squares_over(grid, area_round(query->position, radius));
    struct candidates candidates;
    candidates.count = 0;
    candidates.least = UINT64_MAX;
    for (int y = span.top / along; y <= span.bottom / along; y++)
        for (int x = span.left / along; x <= span.right / along; x++) {
            if (candidates.count > MOST_CANDIDATES - along * along)
                search_candidates(grid, query, &candidates, nearest);
            list_squares(grid, query->position, x * along, y * along,
                         squares_held(grid, x, y, span, query->teams), &candidates);
        }
    search_candidates(grid, query, &candidates, nearest);
}

// A wide search looks close by first, so that a long sight costs nothing in the thick of a fight.
int enemy_grid_nearest(const struct enemy_grid *grid, struct enemy_query *query) {
    int nearest = NOBODY;
    float searched = 0.0f;
    for (float radius = FIRST_SEARCH_RADIUS; searched < search_radius(grid, query); radius *= 3.0f) {
        searched = min_float(radius, search_radius(grid, query));
        search_within(grid, query, searched, &nearest);
    }
    return nearest;
}

void enemy_grid_visit(const struct enemy_grid *grid, throng_area area, uint64_t teams, crowd_visitor *visit,
                      void *context) {
    struct span span = squares_over(grid, area);
    for (int y = span.top; y <= span.bottom; y++)
        for (int x = span.left; x <= span.right; x++) {
            const struct grid_square *square = &grid->squares.items[y * grid->squares_wide + x];
            for (int row = square->teams & teams ? square->first : NOBODY; row != NOBODY;
                 row = grid->entries.items[row].next)
                if (teams >> grid->entries.items[row].team & 1 && !visit(context, row))
                    return;
        }
}
