// A constrained Delaunay triangulation of whole-number points, with walls at any angle, that takes
// edits. Its predicates are exact and ties between points on one circle follow their coordinates, so
// once settled it is a function of its points and walls alone, whatever edits led there.
//
// It covers a frame one step outside the points. Only triangulation_reserve allocates.
#ifndef THRONG_NAVMESH_TRIANGULATION_H
#define THRONG_NAVMESH_TRIANGULATION_H

#include "base/memory.h"

enum {
    NO_INDEX = -1,
    TRIANGULATION_MAX_SIDE = 16000, // keeps the in-circle test within 64 bits
    FINE_STEPS = 1 << 16,           // of a fine_point to a whole step
    HINT_LEVELS = 6
};

struct grid_point {
    int16_t x, y;
};

struct fine_point {
    int32_t x, y;
};

enum edge_flag {
    EDGE_WALL = 1,
    EDGE_FIRST_SPARE_FLAG = 2 // this and the higher ones stay with their edge, for the caller
};

enum triangle_flag {
    TRIANGLE_TOUCHED = 1,  // is in `touched`
    TRIANGLE_RESHAPED = 2, // its corners or walls were edited since `touched` was last emptied
    TRIANGLE_SUSPECT = 4,  // is in `suspects`
    TRIANGLE_FIRST_SPARE_FLAG = 8
};

struct vertex {
    struct grid_point at;
    int32_t edge;         // one that starts here; negative in a free vertex
    uint8_t pattern;      // for the caller
    bool alerted;         // a spoke came or went whose grid_span was at most `watched_span`
    int16_t watched_span; // for the caller to set; 0 at first
};

// Edge 4t + i runs from corner i of triangle t to the next. The corners' turn is positive.
struct edge {
    struct grid_point start; // a copy of the origin's, which saves a load at every step
    int32_t origin;          // NO_INDEX in the first edge of a free triangle
    int32_t twin;            // the same edge the other way, or NO_INDEX on the frame
    uint32_t flags;
};

struct triangle {
    uint32_t flags;
    int32_t representative, polygon; // for the caller: they outlast the triangle, and begin as NO_INDEX
};

// Three edges and then their triangle fill a cache line.
union mesh_entry {
    struct edge edge;
    struct triangle triangle;
};

// For each square of a grid, a vertex that once lay in it.
struct hint_grid {
    int32_t *vertices;
    int columns;
};

struct triangulation {
    struct memory *memory;
    ARRAY(struct vertex) vertices;
    ARRAY(union mesh_entry) entries;
    int live_vertices, free_vertex, free_triangle;
    struct int_list touched;  // triangles, freed ones too, in the order of their first edit
    struct int_list suspects; // triangles whose edges may not be Delaunay
    struct hint_grid hints[HINT_LEVELS];
};

// For points from (0, 0) to (width, height). Call triangulation_free even if it gives false.
bool triangulation_init(struct triangulation *mesh, struct memory *memory, int width, int height);
void triangulation_free(struct triangulation *mesh);

// Makes room to insert so many more vertices.
bool triangulation_reserve(struct triangulation *mesh, int more_vertices);

// A triangle that holds the point, perhaps on its boundary. `near` is a vertex or NO_INDEX.
int triangulation_locate(const struct triangulation *mesh, struct fine_point point, int near);

// Gives the vertex at a point, inserting it if there is none. A wall that it lies on is split.
int triangulation_insert(struct triangulation *mesh, struct grid_point point, int near);

// The vertex must have no wall, or lie inside a straight one, which stays.
void triangulation_remove(struct triangulation *mesh, int vertex);

// Adds or removes a wall. It may pass through other vertices, but must cross no wall elsewhere.
void triangulation_set_wall(struct triangulation *mesh, int from, int to, bool wall);

// Makes the triangulation Delaunay again, after any number of edits.
void triangulation_settle(struct triangulation *mesh);

void triangulation_forget_touched(struct triangulation *mesh);

// Whether a settled triangulation is sound and Delaunay. For tests.
bool triangulation_validate(const struct triangulation *mesh);

static inline int first_edge_of(int triangle) {
    return triangle * 4;
}

static inline int triangle_of(int edge) {
    return edge >> 2;
}

static inline int next_edge(int edge) {
    return edge + 1 - 3 * (edge >> 1 & 1);
}

static inline int previous_edge(int edge) {
    return edge - 1 + 3 * ((edge & 3) == 0);
}

// Free ones too.
static inline int triangle_count(const struct triangulation *mesh) {
    return triangle_of(mesh->entries.count);
}

static inline struct triangle *triangle_at(const struct triangulation *mesh, int edge) {
    return &mesh->entries.items[edge | 3].triangle;
}

static inline struct triangle *triangle_numbered(const struct triangulation *mesh, int triangle) {
    return triangle_at(mesh, first_edge_of(triangle));
}

static inline struct edge *edge_at(const struct triangulation *mesh, int edge) {
    return &mesh->entries.items[edge].edge;
}

static inline int twin_edge(const struct triangulation *mesh, int edge) {
    return edge_at(mesh, edge)->twin;
}

static inline uint32_t *edge_flags(const struct triangulation *mesh, int edge) {
    return &edge_at(mesh, edge)->flags;
}

static inline int edge_origin(const struct triangulation *mesh, int edge) {
    return edge_at(mesh, edge)->origin;
}

static inline struct grid_point edge_start(const struct triangulation *mesh, int edge) {
    return edge_at(mesh, edge)->start;
}

static inline struct grid_point edge_end(const struct triangulation *mesh, int edge) {
    return edge_start(mesh, next_edge(edge));
}

// The next edge from the same vertex, turning right as seen on the screen.
static inline int next_spoke(const struct triangulation *mesh, int edge) {
    return twin_edge(mesh, previous_edge(edge));
}

static inline bool triangle_is_live(const struct triangulation *mesh, int triangle) {
    return edge_origin(mesh, first_edge_of(triangle)) != NO_INDEX;
}

// Lists a triangle unless it has the list's flag. A list has a spare place, so this needs no branch.
static inline void list_once(const struct triangulation *mesh, struct int_list *list, uint32_t flag,
                             int triangle) {
    uint32_t *flags = &triangle_numbered(mesh, triangle)->flags;
    list->items[list->count] = triangle;
    list->count += !(*flags & flag);
    *flags |= flag;
}

static inline void triangulation_touch(struct triangulation *mesh, int triangle) {
    list_once(mesh, &mesh->touched, TRIANGLE_TOUCHED, triangle);
}

// Twice the signed area: positive when `c` lies to the right of the way from `a` to `b`.
static inline int grid_turn(struct grid_point a, struct grid_point b, struct grid_point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// The length along the axes.
static inline int grid_span(struct grid_point a, struct grid_point b) {
    return (a.x < b.x ? b.x - a.x : a.x - b.x) + (a.y < b.y ? b.y - a.y : a.y - b.y);
}

static inline struct fine_point fine_of(struct grid_point point) {
    return (struct fine_point){point.x * FINE_STEPS, point.y * FINE_STEPS};
}

// Positive when the point lies on the inner side of the edge.
static inline int64_t edge_turn(const struct triangulation *mesh, int edge, struct fine_point point) {
    struct grid_point a = edge_start(mesh, edge), b = edge_end(mesh, edge);
    return (int64_t)(b.x - a.x) * (point.y - a.y * FINE_STEPS) -
           (int64_t)(b.y - a.y) * (point.x - a.x * FINE_STEPS);
}

// Orders points by row, then column.
static inline int grid_rank(struct grid_point point) {
    return point.y * 0x10000 + point.x;
}

#endif
