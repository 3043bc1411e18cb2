#include "combat/enemy_grid.h"

enum {
    SQUARE_SIDE = 4,            // cells
    SQUARES_ALONG_DISTRICT = 8, // squares
};

void enemy_grid_destroy(struct enemy_grid *grid, struct memory *memory) {
    array_free(memory, &grid->entries);
    array_free(memory, &grid->squares);
    array_free(memory, &grid->districts);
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
        grid->squares.items[square].teams =
            *district_of(grid, square % grid->squares_wide, square / grid->squares_wide) = 0;
    }
    grid->used.count = 0;
    grid->teams = 0;
    grid->largest_radius = grid->fastest_stride = 0.0f;
    grid->squares_wide = (terrain->width + SQUARE_SIDE - 1) / SQUARE_SIDE;
    grid->squares_high = (terrain->height + SQUARE_SIDE - 1) / SQUARE_SIDE;
    grid->districts_wide = grid->squares_wide / SQUARES_ALONG_DISTRICT + 1;
    int squares = grid->squares_wide * grid->squares_high,
        districts = grid->districts_wide * (grid->squares_high / SQUARES_ALONG_DISTRICT + 1);
    if (!array_reserve(memory, &grid->squares, squares) ||
        !array_reserve(memory, &grid->districts, districts) || !array_reserve(memory, &grid->entries, rows) ||
        !array_reserve(memory, &grid->used, min_int(rows, squares)))
        return false;
    while (grid->squares.count < squares)
        array_append(&grid->squares, (struct grid_square){0});
    while (grid->districts.count < districts)
        array_append(&grid->districts, 0);
    return true;
}

bool enemy_grid_fill(struct enemy_grid *grid, struct memory *memory, const struct view *view) {
    const struct crowd *crowd = view->crowd;
    if (!prepare(grid, memory, view->terrain, crowd->count))
        return false;
    for (int row = 0; row < crowd->count; row++) {
        if (body_is(crowd, row, BODY_GONE) || body_is_hidden(crowd, row))
            continue;
        throng_vec2 position = body_position(crowd, row);
        int team = view->teams->any_allied ? unit_at(view->units, body_unit(crowd, row))->team
                                           : body_side(crowd, row);
        int x = (int)position.x / SQUARE_SIDE, y = (int)position.y / SQUARE_SIDE;
        struct grid_square *square = &grid->squares.items[y * grid->squares_wide + x];
        uint64_t bit = (uint64_t)1 << team;
        grid->entries.items[row] = (struct grid_entry){
            position,      body_radius(crowd, row),          square->teams ? square->first : NOBODY,
            (uint8_t)team, body_is(crowd, row, BODY_FLYING), height_of(crowd, row)};
        if (!square->teams)
            array_append(&grid->used, y * grid->squares_wide + x);
        if (!(square->teams & bit)) {
            *district_of(grid, x, y) |= bit;
            grid->teams |= bit;
        }
        *square = (struct grid_square){square->teams | bit, row};
        grid->largest_radius = max_float(grid->largest_radius, body_radius(crowd, row));
        grid->fastest_stride = max_float(grid->fastest_stride, body_stride(crowd, row));
    }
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

static bool has_any(const struct enemy_grid *grid, struct span span, uint64_t teams) {
    for (int y = span.top / SQUARES_ALONG_DISTRICT; y <= span.bottom / SQUARES_ALONG_DISTRICT; y++)
        for (int x = span.left / SQUARES_ALONG_DISTRICT; x <= span.right / SQUARES_ALONG_DISTRICT; x++)
            if (grid->districts.items[y * grid->districts_wide + x] & teams)
                return true;
    return false;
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

static void search_square(const struct enemy_grid *grid, struct enemy_query *query, int x, int y,
                          int *nearest) {
    throng_area area = {(float)(x * SQUARE_SIDE), (float)(y * SQUARE_SIDE), SQUARE_SIDE, SQUARE_SIDE};
    if (vec_distance_squared(query->position, nearest_in_area(query->position, area)) >
        square(search_radius(grid, query)))
        return;
    for (int row = grid->squares.items[y * grid->squares_wide + x].first; row != NOBODY;
         row = grid->entries.items[row].next) {
        const struct grid_entry *entry = &grid->entries.items[row];
        float squared = vec_distance_squared(entry->position, query->position),
              radii = entry->radius + query->radius;
        if (squared >= square(query->gap + radii) || !(query->teams >> entry->team & 1) ||
            !can_hit(query->type, entry->flying) ||
            is_out_of_height(query->height, entry->height, query->type->range) ||
            (query->terrain && !is_in_reach(query, entry)))
            continue;
        query->gap = max_float(sqrtf(squared) - radii, 0.0f);
        *nearest = row;
    }
}

static void search_line(const struct enemy_grid *grid, struct enemy_query *query, struct span line,
                        int *nearest) {
    for (int y = line.top; y <= line.bottom; y++)
        for (int x = line.left; x <= line.right; x++)
            if (grid->squares.items[y * grid->squares_wide + x].teams & query->teams)
                search_square(grid, query, x, y, nearest);
}

// The searched box grows a line of squares on each side in turn, until it holds all that could be nearer.
int enemy_grid_nearest(const struct enemy_grid *grid, struct enemy_query *query) {
    struct span bounds = squares_over(grid, area_round(query->position, search_radius(grid, query)));
    struct span done = squares_over(grid, area_round(query->position, 0.0f));
    int nearest = NOBODY;
    if (!has_any(grid, bounds, query->teams))
        return NOBODY;
    search_line(grid, query, done, &nearest);
    for (bool grew = true; grew;) {
        struct span old = done;
        if (nearest != NOBODY)
            bounds = squares_over(grid, area_round(query->position, search_radius(grid, query)));
        if (done.left > bounds.left && done.left--)
            search_line(grid, query, (struct span){done.left, done.top, done.left, done.bottom}, &nearest);
        if (done.right < bounds.right && ++done.right)
            search_line(grid, query, (struct span){done.right, done.top, done.right, done.bottom}, &nearest);
        if (done.top > bounds.top && done.top--)
            search_line(grid, query, (struct span){done.left, done.top, done.right, done.top}, &nearest);
        if (done.bottom < bounds.bottom && ++done.bottom)
            search_line(grid, query, (struct span){done.left, done.bottom, done.right, done.bottom},
                        &nearest);
        grew = memcmp(&old, &done, sizeof done) != 0;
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
