// The ground: cost bytes, slowdowns and buildings, and what follows from them. It is the one answer
// to "can I stand here?".
//
// Edits change the cells at once. What is derived from the cells (`square`, `clearance`, regions) is a
// pure function of them and is never saved: terrain_refresh brings it up to date, redoing only the
// chunks that the edits reached.
//
// The terrain that holds all this is the base. It shows the map itself, to movement class 0, with every gate
// shut. Each other footing gets a terrain that is derived from it (derived.h), and reads just the same.
//
// Size class k is a body up to k cells wide. Its lattice has a node (x, y) for each free k-by-k
// square with that top left cell. The node stands at the square's centre, and is joined to the
// nodes beside, above and below it.
#ifndef THRONG_TERRAIN_TERRAIN_H
#define THRONG_TERRAIN_TERRAIN_H

#include "base/archive.h"
#include "base/maths.h"

enum {
    CHUNK_SIDE = 16, // cells
    CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE,
    MAX_SIZE_CLASS = 16, // the diameter of the largest unit
    CLEARANCE_STEPS = 4, // steps of `clearance` to a cell
    MAX_CLEARANCE = 63,  // in those steps
    MAX_SLOWDOWN = 99,   // per cent
};

static const float HALF_DIAGONAL = 0.7072f; // of a cell, rounded up

// What a chunk holds, as bits.
enum {
    CHUNK_HAS_WALL = 1, // a blocked cell, or one beyond the edge of the map
    CHUNK_HAS_COST = 2, // a free cell whose cost is not 0
};

enum {
    GATES_SHUT, // then one more than a team, for the gates that are open to it
    GATES_OPEN = THRONG_MAX_TEAMS + 1,
    ANY_SURFACE = THRONG_MAX_CLASSES, // as a class: a shot, which only walls and buildings stop
};

// Whose ground a terrain shows. All zero is that of the base.
struct footing {
    uint8_t movement_class, gates, level;
};

// A chunk of a derived terrain.
struct chunk_cells {
    uint8_t cost[CHUNK_CELLS], square[CHUNK_CELLS], clearance[CHUNK_CELLS];
};

// A derived terrain has the base's `cost`, `square` and `clearance`, which are wrong where it has cells of
// its own: read them through the functions below. The arrays have a byte for each cell, row by row, and three
// spare bytes at the end for vector gathers.
struct terrain {
    int width, height;
    int chunks_wide, chunks_high;
    uint8_t *ground;    // the cost byte, without buildings
    uint8_t *cost;      // the same, but THRONG_BLOCKED under a building
    uint8_t *slowdown;  // per cent of speed lost; null until the first is set, which nothing may tell
    uint8_t *square;    // the side of the largest free square with this top left cell, up to MAX_SIZE_CLASS
    uint8_t *clearance; // CLEARANCE_STEPS times the distance from the cell's centre to blocked ground,
                        // rounded down
    uint8_t *contents;  // CHUNK_HAS_* for each chunk, row by row; derived
    int costly_chunks;  // how many have CHUNK_HAS_COST
    int slowed_chunks;  // how many have a cell with a slowdown
    const struct chunk_cells **own_cells; // for each chunk, or null where it is the base's; null in the base
    struct memory *memory;
    struct terrain_ledger *ledger;
    const struct terrain *base;   // may be itself
    const struct terrain *parent; // the same with its gates shut, or null if they are
    struct features *features;    // the base's
    struct footing footing;
};

// `costs` may be null. The result needs a terrain_refresh. Null when out of memory.
struct terrain *terrain_create(struct memory *memory, int width, int height, const uint8_t *costs);
void terrain_destroy(struct terrain *terrain);

// Edits take the base, and rectangles that lie on the map. One that fails changes nothing.
throng_result terrain_build(struct terrain *terrain, throng_rect rect, throng_building_id *building);
throng_result terrain_demolish(struct terrain *terrain, throng_building_id building);
void terrain_set_cost(struct terrain *terrain, throng_rect rect, uint8_t cost);
void terrain_set_lane(struct terrain *terrain, const throng_vec2 *points, int count, float width,
                      float multiplier);
throng_result terrain_set_slowdown(struct terrain *terrain, throng_rect rect, uint8_t percent);

// Gives false when out of memory, and may then be called again. Nearly free if nothing changed.
bool terrain_refresh(struct terrain *terrain);

// CHUNK_HAS_* of all chunks within `margin` cells of a rectangle on the map. Beyond the map is wall.
int terrain_contents_near(const struct terrain *terrain, throng_rect rect, int margin);

// Whether a chunk of the base with any slowdown lies within `reach` cells of a point on the map.
bool terrain_slowed_near(const struct terrain *terrain, throng_vec2 point, int reach);

// False for a stale id.
bool terrain_find_building(const struct terrain *terrain, throng_building_id building, throng_rect *rect);
int terrain_building_count(const struct terrain *terrain);

// By index. Writes at most `capacity`, and returns how many there are.
int terrain_list_buildings(const struct terrain *terrain, throng_building_id *buildings, int capacity);

// Of everything that is saved, in constant time: a digest is kept for each chunk. Needs no refresh.
uint64_t terrain_digest(const struct terrain *terrain);

void terrain_write(const struct terrain *terrain, struct archive *archive);

// Null, with the cause in the archive, on failure. The result needs a terrain_refresh.
struct terrain *terrain_read(struct memory *memory, struct archive *archive);

// Whether all that is derived, other terrains too, equals what fresh ones would hold. For tests.
bool terrain_validate(const struct terrain *terrain);

static inline int size_class_of(float radius) {
    return clamp_int(ceil_to_int(2.0f * radius), 1, MAX_SIZE_CLASS);
}

static inline bool terrain_has_cell(const struct terrain *terrain, int x, int y) {
    return (unsigned)x < (unsigned)terrain->width && (unsigned)y < (unsigned)terrain->height;
}

// The far edges count.
static inline bool terrain_has_point(const struct terrain *terrain, throng_vec2 point) {
    return in_range(point.x, 0.0f, (float)terrain->width) && in_range(point.y, 0.0f, (float)terrain->height);
}

static inline bool terrain_has_chunk(const struct terrain *terrain, int column, int row) {
    return (unsigned)column < (unsigned)terrain->chunks_wide &&
           (unsigned)row < (unsigned)terrain->chunks_high;
}

static inline int terrain_chunk_count(const struct terrain *terrain) {
    return terrain->chunks_wide * terrain->chunks_high;
}

// The chunk of a cell on the map.
static inline int terrain_chunk_of(const struct terrain *terrain, int x, int y) {
    return (int)((unsigned)y / CHUNK_SIDE) * terrain->chunks_wide + (int)((unsigned)x / CHUNK_SIDE);
}

// The cells of a chunk that lie on the map.
static inline throng_rect terrain_chunk_rect(const struct terrain *terrain, int chunk) {
    int x = chunk % terrain->chunks_wide * CHUNK_SIDE, y = chunk / terrain->chunks_wide * CHUNK_SIDE;
    return (throng_rect){x, y, min_int(CHUNK_SIDE, terrain->width - x),
                         min_int(CHUNK_SIDE, terrain->height - y)};
}

// Columns and rows, of cells or of chunks, with both ends included.
struct span {
    int left, top, right, bottom;
};

// The chunks that have a cell within `margin` cells of a rectangle on the map.
static inline struct span terrain_chunks_near(const struct terrain *terrain, throng_rect rect, int margin) {
    return (struct span){max_int(rect.x - margin, 0) / CHUNK_SIDE, max_int(rect.y - margin, 0) / CHUNK_SIDE,
                         min_int(rect.x + rect.width - 1 + margin, terrain->width - 1) / CHUNK_SIDE,
                         min_int(rect.y + rect.height - 1 + margin, terrain->height - 1) / CHUNK_SIDE};
}

static inline bool span_has(struct span span, int x, int y) {
    return x >= span.left && x <= span.right && y >= span.top && y <= span.bottom;
}

static inline bool is_same_footing(struct footing a, struct footing b) {
    return a.movement_class == b.movement_class && a.gates == b.gates && a.level == b.level;
}

static inline int32_t footing_pack(struct footing footing) {
    return footing.movement_class | footing.gates << 8 | footing.level << 16;
}
static inline struct footing footing_unpack(int32_t packed) {
    return (struct footing){(uint8_t)packed, (uint8_t)(packed >> 8), (uint8_t)(packed >> 16)};
}

static inline struct footing on_level(struct footing footing, int level) {
    return (struct footing){footing.movement_class, footing.gates, (uint8_t)level};
}

// The index of a cell on the map among those of its chunk.
static inline int cell_in_chunk(int x, int y) {
    return (int)((unsigned)y % CHUNK_SIDE * CHUNK_SIDE + (unsigned)x % CHUNK_SIDE);
}

static inline const struct chunk_cells *own_cells_at(const struct terrain *terrain, int x, int y) {
    return terrain->own_cells ? terrain->own_cells[terrain_chunk_of(terrain, x, y)] : NULL;
}

// For a derived terrain. If not, the chunk's cells are the parent's or, with none, the base's.
static inline bool terrain_differs_from_parent(const struct terrain *terrain, int chunk) {
    return terrain->own_cells[chunk] !=
           (terrain->parent && terrain->parent->own_cells ? terrain->parent->own_cells[chunk] : NULL);
}

// These three take a cell on the map, and point to its byte and those after it in its chunk's row.
static inline const uint8_t *terrain_costs(const struct terrain *terrain, int x, int y) {
    const struct chunk_cells *own = own_cells_at(terrain, x, y);
    return own ? own->cost + cell_in_chunk(x, y) : terrain->cost + y * terrain->width + x;
}
static inline const uint8_t *terrain_squares(const struct terrain *terrain, int x, int y) {
    const struct chunk_cells *own = own_cells_at(terrain, x, y);
    return own ? own->square + cell_in_chunk(x, y) : terrain->square + y * terrain->width + x;
}
static inline const uint8_t *terrain_clearances(const struct terrain *terrain, int x, int y) {
    const struct chunk_cells *own = own_cells_at(terrain, x, y);
    return own ? own->clearance + cell_in_chunk(x, y) : terrain->clearance + y * terrain->width + x;
}

static inline bool terrain_blocked(const struct terrain *terrain, int x, int y) {
    return !terrain_has_cell(terrain, x, y) || *terrain_costs(terrain, x, y) == THRONG_BLOCKED;
}

// The same on a refreshed terrain, for those who read clearances too: it spares the cache another array.
static inline bool terrain_lacks_clearance(const struct terrain *terrain, int x, int y) {
    return !terrain_has_cell(terrain, x, y) || *terrain_clearances(terrain, x, y) == 0;
}

static inline bool terrain_has_node(const struct terrain *terrain, int size_class, int x, int y) {
    return terrain_has_cell(terrain, x, y) && *terrain_squares(terrain, x, y) >= size_class;
}

static inline throng_vec2 node_position(int size_class, int x, int y) {
    return vec((float)x + 0.5f * (float)size_class, (float)y + 0.5f * (float)size_class);
}

// The column of the node nearest to an x, or the row of that nearest to a y. There may be no such node.
static inline int nearest_node_line(int size_class, float coordinate) {
    return floor_to_int(coordinate - 0.5f * (float)(size_class - 1));
}

// The index of the cell under a point, or of the nearest one for a point off the map.
static inline int terrain_cell_at(const struct terrain *terrain, throng_vec2 point) {
    return clamp_int((int)point.y, 0, terrain->height - 1) * terrain->width +
           clamp_int((int)point.x, 0, terrain->width - 1);
}

// Per cent, of a cell of the base.
static inline int terrain_slowdown(const struct terrain *terrain, int cell) {
    return terrain->slowed_chunks > 0 ? terrain->slowdown[cell] : 0;
}

// The `clearance` of the cell under a point, or of the nearest one.
static inline int terrain_clearance_steps(const struct terrain *terrain, throng_vec2 point) {
    return *terrain_clearances(terrain, clamp_int((int)point.x, 0, terrain->width - 1),
                               clamp_int((int)point.y, 0, terrain->height - 1));
}

// A distance within which a point on the map surely has no blocked ground. It may be negative.
static inline float terrain_least_clearance(const struct terrain *terrain, throng_vec2 point) {
    return (float)terrain_clearance_steps(terrain, point) / (float)CLEARANCE_STEPS - HALF_DIAGONAL;
}

#endif
