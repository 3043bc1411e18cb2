#include "flow/weights.h"

#include "flow/tuning.h"

#include <string.h>

enum {
    COST_STEPS = 8,     // cost bytes to each whole extra length
    PACKED_STEPS = 512, // to a weight of 1; the dearest ground in the worst slit weighs under 90
    WINDOW = CHUNK_SIDE + 2 * MAX_WALL_MARGIN, // a chunk, and the nodes that bear on its weights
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

typedef const uint8_t *cell_reader(const struct terrain *terrain, int x, int y);

// Copies so many cells of a row. Those off the map are 0.
static inline void read_cells(const struct terrain *terrain, cell_reader *cells, int left, int y, int count,
                              uint8_t *row) {
    if (!terrain->own_cells && left >= 0 && terrain_has_cell(terrain, left + count - 1, y)) {
        memcpy(row, cells(terrain, left, y), (size_t)count);
        return;
    }
    memset(row, 0, (size_t)count);
    int end = terrain_has_cell(terrain, 0, y) ? min_int(left + count, terrain->width) : 0;
    for (int x = max_int(left, 0), run; x < end; x += run) {
        run = terrain->own_cells ? min_int(CHUNK_SIDE - x % CHUNK_SIDE, end - x) : end - x;
        memcpy(row + (x - left), cells(terrain, x, y), (size_t)run);
    }
}

// For a row of up to WINDOW nodes, the mean over the cell at each one's centre, or over the four that meet
// there.
static inline void read_centres(const struct terrain *terrain, cell_reader *cells, int size_class, int left,
                                int y, int count, float *means) {
    uint8_t upper[WINDOW + 1], lower[WINDOW + 1];
    int inset = (size_class - 1) / 2;
    read_cells(terrain, cells, left + inset, y + inset, count + 1, upper);
    if (size_class % 2 == 1) {
        for (int x = 0; x < count; x++)
            means[x] = upper[x];
        return;
    }
    read_cells(terrain, cells, left + inset, y + inset + 1, count + 1, lower);
    for (int x = 0; x < count; x++)
        means[x] = 0.25f * (float)(upper[x] + upper[x + 1] + lower[x] + lower[x + 1]);
}

static float weight_of_cost(float cost) {
    return 1.0f + cost / COST_STEPS;
}

float ground_weight(const struct terrain *terrain, int size_class, int x, int y) {
    float cost;
    read_centres(terrain, terrain_costs, size_class, x, y, 1, &cost);
    return weight_of_cost(cost);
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
        uint8_t corners[WINDOW];
        read_cells(terrain, terrain_squares, rect.x - MAX_LANES, rect.y + y, WINDOW, corners);
        for (int x = 0; x < WINDOW; x++)
            corners[x] = (uint8_t)clamp_int(corners[x] - size_class + 1, 0, MAX_LANES);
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
    for (int y = 0; y < rect.height; y++) {
        float clearances[CHUNK_SIDE];
        read_centres(terrain, terrain_clearances, profile.size_class, rect.x, rect.y + y, CHUNK_SIDE,
                     clearances);
        // No such penalty shows in a wall's weight.
        for (int x = 0; x < CHUNK_SIDE; x++)
            weights[y * CHUNK_SIDE + x] +=
                by_lanes[lanes[y * CHUNK_SIDE + x]] + by_clearance[(int)clearances[x]];
    }
}

// For a row of the window: from 0 for open ground and walls, to 1 for ground that is as bad as a wall.
static void read_wall_likeness(const struct terrain *terrain, int size_class, int left, int y,
                               float likeness[WINDOW]) {
    uint8_t squares[WINDOW];
    float costs[WINDOW];
    read_cells(terrain, terrain_squares, left, y, WINDOW, squares);
    read_centres(terrain, terrain_costs, size_class, left, y, WINDOW, costs);
    for (int x = 0; x < WINDOW; x++)
        likeness[x] = squares[x] >= size_class ? min_float(costs[x] / WALL_LIKE_COST, 1.0f) : 0.0f;
}

// What is left of a wall's penalty 1, 2 and more nodes away.
struct fades {
    float shares[MAX_WALL_MARGIN];
    int count;
};

// The greatest of the values in a line of places `stride` apart, each faded by its distance.
static void spread_wall_likeness(const struct fades *fades, const float *from, int stride,
                                 float to[CHUNK_SIDE]) {
    float most[CHUNK_SIDE];
    memcpy(most, from, sizeof most);
    for (int away = 1; away <= fades->count; away++)
        for (int x = 0; x < CHUNK_SIDE; x++)
            most[x] = max_float(most[x], fades->shares[away - 1] *
                                             max_float(from[x - away * stride], from[x + away * stride]));
    memcpy(to, most, sizeof most);
}

static void add_cost_edges(const struct terrain *terrain, struct agent_profile profile, throng_rect rect,
                           float weights[CHUNK_CELLS]) {
    float penalty = profile_wall_penalty(profile, 0.0f);
    struct fades fades = {.count = profile_wall_margin(profile)};
    for (int i = 0; i < fades.count; i++)
        fades.shares[i] = profile_wall_penalty(profile, (float)i) / penalty;
    float likeness[WINDOW][WINDOW], rows[WINDOW * CHUNK_SIDE], line[CHUNK_SIDE];
    for (int y = 0; y < WINDOW; y++) {
        read_wall_likeness(terrain, profile.size_class, rect.x - MAX_WALL_MARGIN,
                           rect.y + y - MAX_WALL_MARGIN, likeness[y]);
        spread_wall_likeness(&fades, likeness[y] + MAX_WALL_MARGIN, 1, rows + y * CHUNK_SIDE);
    }
    for (int y = 0; y < CHUNK_SIDE; y++) {
        spread_wall_likeness(&fades, rows + (MAX_WALL_MARGIN + y) * CHUNK_SIDE, CHUNK_SIDE, line);
        for (int x = 0; x < CHUNK_SIDE; x++)
            weights[y * CHUNK_SIDE + x] +=
                penalty * (line[x] - likeness[MAX_WALL_MARGIN + y][MAX_WALL_MARGIN + x]);
    }
}

static void weigh_ground(const struct terrain *terrain, int size_class, throng_rect rect, bool costly,
                         float weights[CHUNK_CELLS]) {
    for (int y = 0; y < CHUNK_SIDE; y++) {
        uint8_t squares[CHUNK_SIDE];
        float costs[CHUNK_SIDE] = {0};
        read_cells(terrain, terrain_squares, rect.x, rect.y + y, CHUNK_SIDE, squares);
        if (costly)
            read_centres(terrain, terrain_costs, size_class, rect.x, rect.y + y, CHUNK_SIDE, costs);
        for (int x = 0; x < CHUNK_SIDE; x++)
            weights[y * CHUNK_SIDE + x] = squares[x] >= size_class ? weight_of_cost(costs[x]) : WALL_WEIGHT;
    }
}

void weigh_chunk(const struct terrain *terrain, struct agent_profile profile, int chunk,
                 float weights[CHUNK_CELLS]) {
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    bool costly = terrain_contents_near(terrain, rect, profile_reach(profile)) & CHUNK_HAS_COST;
    weigh_ground(terrain, profile.size_class, rect, costly, weights);
    if (profile.width_class > 0)
        add_walls_and_slits(terrain, profile, rect, weights);
    if (profile.width_class > 0 && costly)
        add_cost_edges(terrain, profile, rect, weights);
}

void weigh_and_pack(const struct terrain *terrain, struct agent_profile profile, int chunk,
                    struct packed_weights *packed) {
    float weights[CHUNK_CELLS];
    weigh_chunk(terrain, profile, chunk, weights);
    for (int cell = 0; cell < CHUNK_CELLS; cell++)
        packed->steps[cell] =
            (uint16_t)((weights[cell] < WALL_WEIGHT ? weights[cell] : 0.0f) * PACKED_STEPS + 0.5f);
}

void unpack_weights(const struct packed_weights *restrict packed, float weights[restrict CHUNK_CELLS]) {
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        float weight = (float)packed->steps[cell] / PACKED_STEPS;
        weights[cell] = weight + (weight == 0.0f ? WALL_WEIGHT : 0.0f);
    }
}
