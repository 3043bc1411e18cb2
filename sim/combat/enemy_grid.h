// Finding the nearest enemy among many friends. Each team has a bit for each square of a coarse grid that it
// is in, so only squares with enemies are looked at. It is scratch, made anew in each step that needs it.
#ifndef THRONG_COMBAT_ENEMY_GRID_H
#define THRONG_COMBAT_ENEMY_GRID_H

#include "guide/targets.h"

struct grid_entry {
    throng_vec2 position;
    float radius;
    int next; // a row in the same square, or NOBODY
    uint8_t team;
    bool flying;
    struct height height;
};

struct grid_square {
    uint64_t teams;
    int first; // a row, or NOBODY
};

// For each team that is in a district, a bit for each of its squares, row by row.
struct district_squares {
    uint64_t of_team[THRONG_MAX_TEAMS];
};

struct enemy_grid {
    ARRAY(struct grid_entry) entries; // by row
    ARRAY(struct grid_square) squares;
    ARRAY(uint64_t) districts;           // the teams in each block of squares
    ARRAY(struct district_squares) held; // by district; its count is unused
    struct int_list used;                // squares that are not empty
    int squares_wide, squares_high, districts_wide;
    uint64_t teams;
    float largest_radius, fastest_stride;
};

void enemy_grid_destroy(struct enemy_grid *grid, struct memory *memory);

// False when out of memory.
bool enemy_grid_fill(struct enemy_grid *grid, struct memory *memory, const struct view *view);

struct enemy_query {
    throng_vec2 position;
    float radius;
    uint64_t teams;
    const throng_unit_def *type; // whose weapon must be able to hit it
    const struct terrain
        *terrain; // if not null, the enemy must also be in that weapon's reach on this ground
    float gap;    // cells from edge to edge: the most, and afterwards the nearest one's
    struct height height;
};

// A row, or NOBODY.
int enemy_grid_nearest(const struct enemy_grid *grid, struct enemy_query *query);

// Calls `visit` for each body of those teams whose centre may lie in an area.
void enemy_grid_visit(const struct enemy_grid *grid, throng_area area, uint64_t teams, crowd_visitor *visit,
                      void *context);

#endif
