// What follows from the cells within a chunk's reach: `contents`, `square` and `clearance`. Both measures
// stop at the width of a chunk, so a chunk depends only on itself and the eight round it.
#include "base/sort.h"
#include "terrain/ledger.h"
#include "terrain/wall_changes.h"

#include <string.h>

enum {
    REACH = CHUNK_SIDE, // cells; a wall any further away leaves MAX_CLEARANCE
    WINDOW = WINDOW_CELLS,
};

uint8_t contents_of(const uint8_t costs[CHUNK_CELLS]) {
    uint8_t walls = 0, costly = 0;
    for (int cell = 0; cell < CHUNK_CELLS; cell++) {
        walls |= costs[cell] == THRONG_BLOCKED;
        costly |= costs[cell] != THRONG_BLOCKED && costs[cell] != 0;
    }
    return (uint8_t)(walls * CHUNK_HAS_WALL | costly * CHUNK_HAS_COST);
}

static void summarise(struct terrain *terrain, int chunk) {
    throng_rect rect = terrain_chunk_rect(terrain, chunk);
    uint8_t costs[CHUNK_CELLS];
    memset(costs, THRONG_BLOCKED, sizeof costs);
    for (int y = 0; y < rect.height; y++)
        memcpy(costs + y * CHUNK_SIDE, terrain_costs(terrain, rect.x, rect.y + y), (size_t)rect.width);
    terrain_set_contents(terrain, chunk, contents_of(costs));
}

static bool is_far_from_walls(const struct terrain *terrain, int chunk) {
    int x = chunk % terrain->chunks_wide, y = chunk / terrain->chunks_wide;
    if (x == 0 || y == 0 || x == terrain->chunks_wide - 1 || y == terrain->chunks_high - 1)
        return false;
    for (int down = -1; down <= 1; down++)
        for (int across = -1; across <= 1; across++)
            if (terrain->contents[chunk + down * terrain->chunks_wide + across] & CHUNK_HAS_WALL)
                return false;
    return true;
}

// Bit k is set for each size class k that a square of this side holds.
static uint32_t classes_within(int side) {
    return (2u << side) - 1;
}

// Gives the classes whose nodes changed.
static uint32_t fill_open_chunk(struct terrain *terrain, throng_rect rect) {
    uint8_t least = MAX_SIZE_CLASS;
    for (int y = rect.y; y < rect.y + CHUNK_SIDE; y++) {
        uint8_t *squares = terrain->square + y * terrain->width + rect.x;
        for (int x = 0; x < CHUNK_SIDE; x++)
            least = squares[x] < least ? squares[x] : least;
        memset(squares, MAX_SIZE_CLASS, CHUNK_SIDE);
        memset(terrain->clearance + y * terrain->width + rect.x, MAX_CLEARANCE, CHUNK_SIDE);
    }
    return classes_within(least) ^ classes_within(MAX_SIZE_CLASS);
}

static int square_at(const struct terrain *terrain, int x, int y) {
    return terrain_has_cell(terrain, x, y) ? terrain->square[y * terrain->width + x] : 0;
}

// Reads the chunks to the right and below, which must be current. Gives the classes whose nodes changed.
static uint32_t measure_squares(struct terrain *terrain, throng_rect rect) {
    static const uint8_t off_map[CHUNK_SIDE] = {0};
    uint32_t changed = 0;
    for (int y = rect.y + rect.height - 1; y >= rect.y; y--) {
        int row = y * terrain->width + rect.x;
        uint8_t *squares = terrain->square + row;
        const uint8_t *costs = terrain->cost + row;
        const uint8_t *below = y + 1 < terrain->height ? squares + terrain->width : off_map;
        int right = square_at(terrain, rect.x + rect.width, y);
        int diagonal = square_at(terrain, rect.x + rect.width, y + 1);
        for (int x = rect.width - 1; x >= 0; x--) {
            int limit = min_int(min_int(below[x], diagonal), MAX_SIZE_CLASS - 1);
            right = costs[x] == THRONG_BLOCKED ? 0 : 1 + min_int(right, limit);
            diagonal = below[x];
            changed |= classes_within(right) ^ classes_within(squares[x]);
            squares[x] = (uint8_t)right;
        }
    }
    return changed;
}

static void read_window_row(const struct terrain *terrain, int left, int y, uint8_t costs[WINDOW]) {
    memset(costs, THRONG_BLOCKED, WINDOW);
    int first = max_int(left, 0), end = min_int(left + WINDOW, terrain->width);
    if (y >= 0 && y < terrain->height)
        memcpy(costs + first - left, terrain->cost + y * terrain->width + first, (size_t)(end - first));
}

// For each row of the chunk and each column of its window, lowers `rows` to the count of rows back
// to the last wall that a sweep down (step 1) or up (step -1) has met.
static void sweep_columns(const struct cost_window *window, int step, uint8_t rows[CHUNK_SIDE][WINDOW]) {
    uint8_t run[WINDOW];
    memset(run, REACH + 1, WINDOW);
    for (int i = -REACH; i < CHUNK_SIDE; i++) {
        int y = step > 0 ? i : CHUNK_SIDE - 1 - i;
        const uint8_t *costs = window->rows[REACH + y];
        for (int x = 0; x < WINDOW; x++)
            run[x] = costs[x] == THRONG_BLOCKED ? 0 : (uint8_t)(run[x] + 1);
        for (int x = 0; i >= 0 && x < WINDOW; x++)
            rows[y][x] = run[x] < rows[y][x] ? run[x] : rows[y][x];
    }
}

// From a cell's centre to the near side of a cell so many away, in half cells, squared.
static int16_t squared_gap(int cells) {
    int half_cells = max_int(2 * cells - 1, 0);
    return (int16_t)(half_cells * half_cells);
}

static void measure_row_of_clearance(const uint8_t rows[WINDOW], uint8_t clearance[CHUNK_SIDE]) {
    int16_t vertical[WINDOW], least[CHUNK_SIDE];
    for (int x = 0; x < WINDOW; x++)
        vertical[x] = squared_gap(rows[x]);
    memcpy(least, vertical + REACH, sizeof least);
    for (int away = 1; away <= REACH; away++) {
        int16_t horizontal = squared_gap(away);
        for (int x = 0; x < CHUNK_SIDE; x++) {
            int16_t left = vertical[REACH + x - away], right = vertical[REACH + x + away];
            int16_t squared = (int16_t)((left < right ? left : right) + horizontal);
            least[x] = (int16_t)(squared < least[x] ? squared : least[x]);
        }
    }
    for (int x = 0; x < CHUNK_SIDE; x++)
        clearance[x] = (uint8_t)min_float(0.5f * CLEARANCE_STEPS * sqrtf(least[x]), MAX_CLEARANCE);
}

static void measure_window(const struct cost_window *window, uint8_t clearance[CHUNK_CELLS]) {
    uint8_t rows[CHUNK_SIDE][WINDOW];
    memset(rows, REACH + 1, sizeof rows);
    sweep_columns(window, 1, rows);
    sweep_columns(window, -1, rows);
    for (int y = 0; y < CHUNK_SIDE; y++)
        measure_row_of_clearance(rows[y], clearance + y * CHUNK_SIDE);
}

static void measure_clearance(struct terrain *terrain, throng_rect rect) {
    struct cost_window window;
    uint8_t clearance[CHUNK_CELLS];
    for (int y = 0; y < WINDOW; y++)
        read_window_row(terrain, rect.x - REACH, rect.y - REACH + y, window.rows[y]);
    measure_window(&window, clearance);
    for (int y = 0; y < rect.height; y++)
        memcpy(terrain->clearance + (rect.y + y) * terrain->width + rect.x, clearance + y * CHUNK_SIDE,
               (size_t)rect.width);
}

void clearance_measure(const struct cost_window *window, struct chunk_cells *cells) {
    uint8_t squares[2 * CHUNK_SIDE + 1] = {0}; // of the row below, until they are replaced
    for (int y = 2 * CHUNK_SIDE - 1; y >= 0; y--) {
        for (int x = 2 * CHUNK_SIDE - 1, diagonal = 0; x >= 0; x--) {
            int limit = min_int(min_int(squares[x], squares[x + 1]), min_int(diagonal, MAX_SIZE_CLASS - 1));
            diagonal = squares[x];
            squares[x] = (uint8_t)(window->rows[REACH + y][REACH + x] == THRONG_BLOCKED ? 0 : 1 + limit);
        }
        if (y < CHUNK_SIDE)
            memcpy(cells->square + y * CHUNK_SIDE, squares, CHUNK_SIDE);
    }
    measure_window(window, cells->clearance);
}

void clearance_refresh(struct terrain *terrain) {
    struct terrain_ledger *ledger = terrain->ledger;
    sort_u64(ledger->stale.items, ledger->stale.count);
    for (int i = 0; i < ledger->stale.count; i++) {
        summarise(terrain, (int)ledger->stale.items[i]);
        wall_changes_find(terrain, (int)ledger->stale.items[i]);
    }
    for (int i = ledger->stale.count - 1; i >= 0; i--) {
        int chunk = (int)ledger->stale.items[i];
        throng_rect rect = terrain_chunk_rect(terrain, chunk);
        if (!wall_changes_near(terrain, chunk)) {
            ledger->chunks[chunk].changed_classes = 0;
        } else if (is_far_from_walls(terrain, chunk)) {
            ledger->chunks[chunk].changed_classes = fill_open_chunk(terrain, rect);
        } else {
            ledger->chunks[chunk].changed_classes = measure_squares(terrain, rect);
            measure_clearance(terrain, rect);
        }
    }
}
