// One field: its goals, and a tile of values for each chunk of its corridor. Everything here but the pages is
// state. Only one thread works on a field at a time.
//
// The solver needs only a tile's borders, and a tile is hollow until a unit reads it.
//
// Restore points share what has not changed. So whatever writes to a tile must set its field's `changed`, as
// all the functions here do, or stir its digest; and whatever writes its borders or its interior must drop
// its `copy`, as dequeuing it does.
#ifndef THRONG_FLOW_FIELD_H
#define THRONG_FLOW_FIELD_H

#include "base/heap.h"
#include "flow/blocks.h"
#include "flow/flow.h"

enum {
    PAGE_COLUMNS = 16, // chunks; a page of pointers is about the size of an interior
    PAGE_ROWS = 8,
};

_Static_assert(THRONG_MAX_MAP_SIDE <= 256 * CHUNK_SIDE, "a tile's column and row must fit a byte");

struct tile {
    _Alignas(64) float borders[SIDE_COUNT][CHUNK_SIDE];
    // The rest is one cache line.
    struct interior *interior; // null while it is hollow; its values include the borders
    struct values_copy *copy; // of its borders and interior as they are, or null; its field's `copy` holds it
    bool blank;               // all its values are FLOW_FAR
    bool reset;               // values may have to rise, so its next solve starts from nothing
    bool dirty;               // its weights changed
    bool deferred;            // its weights changed too little for a repair until a unit is near
    bool near_deferred;       // it lies near such a tile
    bool reached;             // a unit has come to it while it was `near_deferred`
    bool fresh;               // it has asked nodes that no search has seen
    bool near_goal;           // a goal bears on its values or weights
    bool in_corridor;         // a search has put it there, and set `aim`
    bool on_route;
    uint8_t column, row;
    float key;               // its place in the queue, least first; FLOW_FAR while it is not in it
    throng_vec2 aim;         // the next bend of the coarse route
    float rest;              // the cost of the coarse route from there on
    float risen;             // how far edits have raised its borders since the last search
    float drift[SIDE_COUNT]; // change along each side that the tile there has not been told of
};

struct page {
    struct tile *tiles[PAGE_ROWS * PAGE_COLUMNS];
};

// Hands out memory to all fields.
struct tile_pool {
    struct interior blank; // stands in where a field has no values
    struct memory *memory;
    struct blocks tiles, interiors, pages;
};

// So many of each.
struct block_counts {
    int tiles, interiors, pages;
};

struct field {
    struct page **pages; // so that a field's size follows its corridor, not the map
    int pages_wide;
    const struct terrain *terrain;
    const struct chunk_graph *graph; // of that terrain
    struct field_key key;
    int queued;      // tiles with a key
    bool replanning; // it is collecting the places from which to search afresh
    bool live;       // false while it is closed, and free for another key
    bool fresh;      // some tile is
    bool dirty;      // some tile is
    bool cut;        // an edit raised it too far to repair; solving waits for the replan
    bool stranded;   // some asked node had no way to the goal
    bool detoured;   // a search met blockers

    int references;
    int replan_wait;       // ticks
    int repair_wait;       // ticks until all tiles that are deferred become dirty; 0 while there are none
    int since;             // the flow's clock when it last had a turn or had nothing to do, or was let go
    float possible_saving; // how much shorter edits may have made some way outside the corridor
    float longest;         // the cost of its dearest coarse route
    throng_area starts;    // round all that have been searched from since the last replan
    throng_area targets;   // round all goals
    uint64_t key_hash;
    uint64_t digest; // of all that has been done to it

    ARRAY(throng_area) goals;
    ARRAY(struct tile *) tiles;
    struct tile_pool *pool;
    struct field_copy *copy; // the latest, for restore points; or null
    bool changed;            // its tiles may have since then
};

void tile_pool_init(struct tile_pool *pool, struct memory *memory);
void tile_pool_free(struct tile_pool *pool);

// Not for use in tasks. False when out of memory.
bool tile_pool_reserve(struct tile_pool *pool, struct block_counts counts);

int field_page_count(const struct field *field);

// A closed field. Null when out of memory.
struct field *field_create(const struct terrain *terrain, struct tile_pool *pool);
void field_destroy(struct field *field);

uint64_t field_key_hash(const struct field_key *key);

// Makes a closed field the empty field of a key. False when out of memory.
bool field_open(struct field *field, const struct chunk_graph *base, const struct field_key *key);
bool field_set_footing(struct field *field, const struct chunk_graph *base, struct footing footing,
                       int size_class);

// Empties the field, and keeps its arrays for the next key.
void field_close(struct field *field);

// Finds the chunk's tile or adds a blank one. Null when out of memory.
struct tile *field_ensure_tile(struct field *field, int column, int row);

// Removes the tiles that are not `in_corridor`.
void field_trim_to_corridor(struct field *field);

// Leaves it blank and hollow.
void field_clear_tile(struct field *field, struct tile *tile);

// Gives a tile a copy of an interior. False when out of memory.
bool field_fill_tile(struct field *field, struct tile *tile, const struct interior *interior);
void field_hollow_tile(struct field *field, struct tile *tile);

void tile_forget_asked(struct tile *tile);

// Puts a tile in the queue, or moves it forward. Gives whether its key changed.
bool field_enqueue(struct field *field, struct tile *tile, float key);
void field_dequeue(struct field *field, struct tile *tile);

// Forgets the asked nodes, and searches afresh from those asked in the next ticks.
void field_begin_replan(struct field *field, int ticks);

// Marks a tile for repair when a unit nears it, or after at most so many ticks.
void field_defer_repair(struct field *field, struct tile *tile, int ticks);

// Makes dirty the tiles that were deferred: those near a reached tile, or all.
void field_start_deferred_repairs(struct field *field, bool all);

static inline struct agent_profile field_profile(const struct field *field) {
    return (struct agent_profile){field->key.size_class, field->key.width_class};
}

// The chunk must lie on the map.
static inline struct tile *field_tile(const struct field *field, int column, int row) {
    unsigned x = (unsigned)column, y = (unsigned)row;
    const struct page *page = field->pages[y / PAGE_ROWS * (unsigned)field->pages_wide + x / PAGE_COLUMNS];
    return page ? page->tiles[y % PAGE_ROWS * PAGE_COLUMNS + x % PAGE_COLUMNS] : NULL;
}

static inline struct tile *field_tile_or_null(const struct field *field, int column, int row) {
    return terrain_has_chunk(field->terrain, column, row) ? field_tile(field, column, row) : NULL;
}

static inline struct tile *field_tile_beside(const struct field *field, const struct tile *tile,
                                             enum side side) {
    return field_tile_or_null(field, tile->column + side_step_x(side), tile->row + side_step_y(side));
}

static inline int tile_chunk(const struct field *field, const struct tile *tile) {
    return tile->row * field->terrain->chunks_wide + tile->column;
}

static inline const struct node_set *tile_asked(const struct field *field, const struct tile *tile) {
    return &(tile->interior ? tile->interior : &field->pool->blank)->asked;
}

static inline throng_vec2 field_node_position(const struct field *field, int column, int row, int cell) {
    return node_position(field->key.size_class, column * CHUNK_SIDE + cell % CHUNK_SIDE,
                         row * CHUNK_SIDE + cell / CHUNK_SIDE);
}

// Round all the nodes of a chunk.
static inline throng_area field_chunk_area(const struct field *field, int column, int row) {
    throng_vec2 first = field_node_position(field, column, row, 0);
    return (throng_area){first.x, first.y, CHUNK_SIDE - 1, CHUNK_SIDE - 1};
}

static inline float gap_between_areas(throng_area a, throng_area b) {
    float across = max_float(a.x - (b.x + b.width), b.x - (a.x + a.width));
    float down = max_float(a.y - (b.y + b.height), b.y - (a.y + a.height));
    return vec_length(vec(max_float(across, 0.0f), max_float(down, 0.0f)));
}

static inline throng_area area_round_both(throng_area a, throng_area b) {
    float left = min_float(a.x, b.x), top = min_float(a.y, b.y);
    return (throng_area){left, top, max_float(a.x + a.width, b.x + b.width) - left,
                         max_float(a.y + a.height, b.y + b.height) - top};
}

#endif
