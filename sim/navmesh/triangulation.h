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
    int32_t edge;    // one that starts here; negative in a free slot
    uint8_t pattern; // for the caller
    bool marked;     // for the caller
};

// Edge 4t + i runs from corner i of triangle t to the next. The corners' turn is positive.
struct triangle {
    int32_t vertices[3]; // the first is NO_INDEX in a free slot
    int32_t twins[3];    // the same edges the other way, or NO_INDEX on the frame
    uint8_t edge_flags[3];
    uint8_t flags;
    int32_t room, first_side; // for the caller: they stay with the slot, and begin as NO_INDEX
};

// For each square of a grid, a vertex that once lay in it.
struct hint_grid {
    int32_t *vertices;
    int columns;
};

struct triangulation {
    struct memory *memory;
    ARRAY(struct vertex) vertices;
    ARRAY(struct triangle) triangles;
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
    return (edge & 3) == 2 ? edge - 2 : edge + 1;
}

static inline int previous_edge(int edge) {
    return (edge & 3) == 0 ? edge + 2 : edge - 1;
}

static inline struct triangle *triangle_at(const struct triangulation *mesh, int edge) {
    return &mesh->triangles.items[triangle_of(edge)];
}

static inline int twin_edge(const struct triangulation *mesh, int edge) {
    return triangle_at(mesh, edge)->twins[edge & 3];
}

static inline uint8_t *edge_flags(const struct triangulation *mesh, int edge) {
    return &triangle_at(mesh, edge)->edge_flags[edge & 3];
}

static inline int edge_origin(const struct triangulation *mesh, int edge) {
    return triangle_at(mesh, edge)->vertices[edge & 3];
}

static inline struct grid_point edge_start(const struct triangulation *mesh, int edge) {
    return mesh->vertices.items[edge_origin(mesh, edge)].at;
}

static inline struct grid_point edge_end(const struct triangulation *mesh, int edge) {
    return edge_start(mesh, next_edge(edge));
}

// The next edge from the same vertex, turning right as seen on the screen.
static inline int next_spoke(const struct triangulation *mesh, int edge) {
    return twin_edge(mesh, previous_edge(edge));
}

static inline bool triangle_is_live(const struct triangle *triangle) {
    return triangle->vertices[0] != NO_INDEX;
}

static inline void triangulation_touch(struct triangulation *mesh, int triangle) {
    uint8_t *flags = &mesh->triangles.items[triangle].flags;
    if (!(*flags & TRIANGLE_TOUCHED))
        array_append(&mesh->touched, triangle);
    *flags |= TRIANGLE_TOUCHED;
}

// Twice the signed area: positive when `c` lies to the right of the way from `a` to `b`.
static inline int64_t grid_turn(struct grid_point a, struct grid_point b, struct grid_point c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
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
