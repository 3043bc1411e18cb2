#include "flow/weights.h"

#include "flow/tuning.h"

#include <string.h>

enum {
    COST_STEPS = 8, // cost bytes to each whole extra length
};

int profile_wall_margin(struct agent_profile profile) {
    return WIDTHS[profile.width_class].wall_margin;
}

float profile_wall_penalty(struct agent_profile profile, float gap) {
    float wall_margin = (float)profile_wall_margin(profile);
    return gap < wall_margin
               ? WIDTHS[profile.width_class].wall_penalty * square(1.0f - max_float(gap, 0.0f) / wall_margin)
               : 0.0f;
}

int profile_reach(struct agent_profile profile) {
    return profile.size_class + max_int(profile_wall_margin(profile), WIDTHS[profile.width_class].lanes - 1) +
           (profile.width_class > 0);
}

// The mean over the cell at a node's centre, or over the four that meet there.
static inline float at_centre(const struct terrain *terrain,
                              const uint8_t *(*cells)(const struct terrain *, int, int), int size_class,
                              int x, int y) {
    x += (size_class - 1) / 2;
    y += (size_class - 1) / 2;
    if (size_class % 2 == 1)
        return *cells(terrain, x, y);
    return 0.25f * (float)(*cells(terrain, x, y) + *cells(terrain, x + 1, y) + *cells(terrain, x, y + 1) +
                           *cells(terrain, x + 1, y + 1));
}

float ground_weight(const struct terrain *terrain, int size_class, int x, int y) {
    return 1.0f + at_centre(terrain, terrain_costs, size_class, x, y) / COST_STEPS;
}

// Spreads each count over as many places as it says, in a line of places `stride` apart.
static void spread_lanes(const uint8_t *from, int stride, uint8_t to[CHUNK_SIDE]) {
    typedef int8_t row __attribute__((vector_size(CHUNK_SIDE)));
    row most = {0}, lanes;
    for (int back = 0; back < MAX_LANES; back++) {
        memcpy(&lanes, from - back * stride, sizeof lanes);
        row better = (row)((lanes > (int8_t)back) & (lanes > most));
        most = (lanes & better) | (most & ~better);
    }
    memcpy(to, &most, sizeof most);
}

// The nodes along a side of the largest square of nodes that each node lies in.
static void count_lanes(const struct terrain *terrain, int size_class, throng_rect rect,
                        uint8_t lanes[CHUNK_CELLS]) {
    uint8_t rows[(MAX_LANES + CHUNK_SIDE) * CHUNK_SIDE] = {0};
    for (int y = max_int(-MAX_LANES, -rect.y); y < rect.height; y++) {
        uint8_t corners[MAX_LANES + CHUNK_SIDE] = {0};
        for (int x = max_int(-MAX_LANES, -rect.x); x < rect.width; x++)
            corners[MAX_LANES + x] = (uint8_t)clamp_int(
                *terrain_squares(terrain, rect.x + x, rect.y + y) - size_class + 1, 0, MAX_LANES);
        spread_lanes(corners + MAX_LANES, 1, rows + (MAX_LANES + y) * CHUNK_SIDE);
    }
    for (int y = 0; y < CHUNK_SIDE; y++)
        spread_lanes(rows + (MAX_LANES + y) * CHUNK_SIDE, CHUNK_SIDE, lanes + y * CHUNK_SIDE);
}

static void add_walls_and_slits(const struct terrain *terrain, struct agent_profile profile, throng_rect rect,
                                float weights[CHUNK_CELLS]) {
    // Squares are measured no further than MAX_SIZE_CLASS, which the largest bodies nearly fill.
    int wanted = min_int(WIDTHS[profile.width_class].lanes, MAX_SIZE_CLASS - profile.size_class + 1);
    float by_lanes[MAX_LANES + 1] = {0}, by_clearance[MAX_CLEARANCE + 1] = {0};
    for (int lanes = 1; lanes < wanted; lanes++)
        by_lanes[lanes] = WIDTHS[profile.width_class].slit * ((float)wanted / (float)lanes - 1.0f);
    for (int clearance = 0; clearance < MAX_CLEARANCE; clearance++)
        by_clearance[clearance] = profile_wall_penalty(profile, (float)clearance / CLEARANCE_STEPS -
                                                                    0.5f * (float)profile.size_class);
    uint8_t lanes[CHUNK_CELLS];
    count_lanes(terrain, profile.size_class, rect, lanes);
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        int x = rect.x + cell % CHUNK_SIDE, y = rect.y + cell / CHUNK_SIDE;
        if (weights[cell] < WALL_WEIGHT)
            weights[cell] +=
                by_lanes[lanes[cell]] +
                by_clearance[(int)at_centre(terrain, terrain_clearances, profile.size_class, x, y)];
    }
}

// From 0 for open ground and walls, to 1 for ground that is as bad as a wall.
static float wall_likeness(const struct terrain *terrain, int size_class, int x, int y) {
    if (!terrain_has_node(terrain, size_class, x, y))
        return 0.0f;
    return min_float(at_centre(terrain, terrain_costs, size_class, x, y) / WALL_LIKE_COST, 1.0f);
}

// The greatest of the values in a line of places `stride` apart, each faded by its distance.
static void spread_wall_likeness(struct agent_profile profile, const float *from, int stride,
                                 float to[CHUNK_SIDE]) {
    memcpy(to, from, CHUNK_SIDE * sizeof *to);
    for (int away = 1; away <= profile_wall_margin(profile); away++) {
        float fade = profile_wall_penalty(profile, (float)(away - 1)) / profile_wall_penalty(profile, 0.0f);
        for (int x = 0; x < CHUNK_SIDE; x++)
            to[x] = max_float(to[x], fade * max_float(from[x - away * stride], from[x + away * stride]));
    }
}

static void add_cost_edges(const struct terrain *terrain, struct agent_profile profile, throng_rect rect,
                           float weights[CHUNK_CELLS]) {
    enum {
        WINDOW = CHUNK_SIDE + 2 * MAX_WALL_MARGIN
    };
    float rows[WINDOW * CHUNK_SIDE], line[WINDOW];
    for (int y = 0; y < WINDOW; y++) {
        for (int x = 0; x < WINDOW; x++)
            line[x] = wall_likeness(terrain, profile.size_class, rect.x + x - MAX_WALL_MARGIN,
                                    rect.y + y - MAX_WALL_MARGIN);
        spread_wall_likeness(profile, line + MAX_WALL_MARGIN, 1, rows + y * CHUNK_SIDE);
    }
    for (int y = 0; y < CHUNK_SIDE; y++) {
        spread_wall_likeness(profile, rows + (MAX_WALL_MARGIN + y) * CHUNK_SIDE, CHUNK_SIDE, line);
        for (int x = 0; x < CHUNK_SIDE; x++)
            weights[y * CHUNK_SIDE + x] +=
                profile_wall_penalty(profile, 0.0f) *
                (line[x] - wall_likeness(terrain, profile.size_class, rect.x + x, rect.y + y));
    }
}

void weigh_chunk(const struct terrain *terrain, struct agent_profile profile, int chunk,
                 float weights[CHUNK_CELLS]) {
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    bool costly = terrain_contents_near(terrain, rect, profile_reach(profile)) & CHUNK_HAS_COST;
    struct node_set nodes = nodes_of_chunk(terrain, profile.size_class, chunk);
    for (int cell = 0; cell < CHUNK_CELLS; cell++)
        weights[cell] = node_set_has(&nodes, cell) ? 1.0f : WALL_WEIGHT;
    for (int cell = 0; costly && cell < CHUNK_CELLS; cell++)
        if (node_set_has(&nodes, cell))
            weights[cell] = ground_weight(terrain, profile.size_class, rect.x + cell % CHUNK_SIDE,
                                          rect.y + cell / CHUNK_SIDE);
    if (profile.width_class > 0)
        add_walls_and_slits(terrain, profile, rect, weights);
    if (profile.width_class > 0 && costly)
        add_cost_edges(terrain, profile, rect, weights);
}
