// The triangulation's storage, point location and edits. Every edit is a split, a merge or a flip.
#include "navmesh/triangulation.h"

#include "base/maths.h"
#include "navmesh/tuning.h"

enum {
    FRAME_VERTICES = 4, // they come first
};

// Hints

static int hint_shift(int level) {
    return FINEST_HINT_SHIFT + HINT_SHIFT_STEP * level;
}

static int32_t *hint_entry(const struct triangulation *mesh, int level, struct grid_point point) {
    const struct hint_grid *grid = &mesh->hints[level];
    return &grid->vertices[(point.y >> hint_shift(level)) * grid->columns + (point.x >> hint_shift(level))];
}

// Whether the vertex is still there, and in the same square as the point.
static bool hint_holds(const struct triangulation *mesh, int level, int hint, struct grid_point point) {
    const struct vertex *vertex = &mesh->vertices.items[hint];
    unsigned differing = (unsigned)((vertex->at.x ^ point.x) | (vertex->at.y ^ point.y));
    return vertex->edge >= 0 && differing >> hint_shift(level) == 0;
}

static void leave_hints(struct triangulation *mesh, int vertex) {
    struct grid_point point = mesh->vertices.items[vertex].at;
    for (int level = 0; level < HINT_LEVELS; level++) {
        int32_t *hint = hint_entry(mesh, level, point);
        if (!hint_holds(mesh, level, *hint, point))
            *hint = vertex;
    }
}

static int vertex_near(const struct triangulation *mesh, struct fine_point fine) {
    struct grid_point point = {(int16_t)(fine.x / FINE_STEPS), (int16_t)(fine.y / FINE_STEPS)};
    for (int level = 0; level < HINT_LEVELS; level++) {
        int hint = *hint_entry(mesh, level, point);
        if (hint_holds(mesh, level, hint, point))
            return hint;
    }
    return 0;
}

// A walk that always tries the same edge first can circle for ever beside walls, so it varies.
int triangulation_locate(const struct triangulation *mesh, struct fine_point point, int near) {
    int entry = mesh->vertices.items[near == NO_INDEX ? vertex_near(mesh, point) : near].edge;
    if (edge_turn(mesh, entry, point) < 0)
        entry = twin_edge(mesh, entry);
    for (uint32_t chance = 1;; chance = chance * 1664525u + 1013904223u) {
        int first = chance >> 31 ? next_edge(entry) : previous_edge(entry);
        int second = chance >> 31 ? previous_edge(entry) : next_edge(entry);
        if (edge_turn(mesh, first, point) < 0)
            entry = twin_edge(mesh, first);
        else if (edge_turn(mesh, second, point) < 0)
            entry = twin_edge(mesh, second);
        else
            return triangle_of(entry);
    }
}

// Storage

// A free vertex keeps the next free one in `edge`, made negative by this, which is its own inverse.
static int free_link(int vertex) {
    return -2 - vertex;
}

static int new_vertex(struct triangulation *mesh, struct grid_point point) {
    int vertex = mesh->free_vertex;
    if (vertex == NO_INDEX)
        vertex = mesh->vertices.count++;
    else
        mesh->free_vertex = free_link(mesh->vertices.items[vertex].edge);
    mesh->vertices.items[vertex] = (struct vertex){.at = point};
    mesh->live_vertices++;
    return vertex;
}

static void free_vertex(struct triangulation *mesh, int vertex) {
    mesh->vertices.items[vertex].edge = free_link(mesh->free_vertex);
    mesh->free_vertex = vertex;
    mesh->live_vertices--;
}

static inline void reshape(struct triangulation *mesh, int edge) {
    triangulation_touch(mesh, triangle_of(edge));
    triangle_at(mesh, edge)->flags |= TRIANGLE_RESHAPED;
}

static inline void suspect(struct triangulation *mesh, int edge) {
    list_once(mesh, &mesh->suspects, TRIANGLE_SUSPECT, triangle_of(edge));
}

// Gives its first edge.
static int new_triangle(struct triangulation *mesh) {
    int base = mesh->free_triangle;
    if (base == NO_INDEX) {
        base = mesh->entries.count;
        mesh->entries.count += first_edge_of(1);
        *triangle_at(mesh, base) = (struct triangle){.representative = NO_INDEX, .polygon = NO_INDEX};
    } else {
        mesh->free_triangle = twin_edge(mesh, base);
    }
    reshape(mesh, base);
    return base;
}

static void free_triangle(struct triangulation *mesh, int edge) {
    int base = first_edge_of(triangle_of(edge));
    reshape(mesh, base);
    *edge_at(mesh, base) = (struct edge){.origin = NO_INDEX, .twin = mesh->free_triangle};
    mesh->free_triangle = base;
}

static inline void set_edge(struct triangulation *mesh, int edge, int origin, int twin, uint32_t flags) {
    *edge_at(mesh, edge) = (struct edge){mesh->vertices.items[origin].at, origin, twin, flags};
    mesh->vertices.items[origin].edge = edge;
}

static inline void move_edge(struct triangulation *mesh, int from, int to) {
    struct edge moved = *edge_at(mesh, from);
    *edge_at(mesh, to) = moved;
    mesh->vertices.items[moved.origin].edge = to;
    if (moved.twin != NO_INDEX)
        edge_at(mesh, moved.twin)->twin = to;
}

static inline void alert_ends(struct triangulation *mesh, int from, int to) {
    struct vertex *a = &mesh->vertices.items[from], *b = &mesh->vertices.items[to];
    int span = grid_span(a->at, b->at);
    a->alerted |= span <= a->watched_span;
    b->alerted |= span <= b->watched_span;
}

static inline void join(struct triangulation *mesh, int edge, int origin, int twin, int twin_origin) {
    alert_ends(mesh, origin, twin_origin);
    set_edge(mesh, edge, origin, twin, 0);
    set_edge(mesh, twin, twin_origin, edge, 0);
}

bool triangulation_reserve(struct triangulation *mesh, int more_vertices) {
    int vertices = mesh->live_vertices + more_vertices;
    if (vertices > mesh->vertices.capacity)
        vertices += vertices / 8 + SPARE_VERTICES;
    if (!array_reserve(mesh->memory, &mesh->vertices, vertices))
        return false;
    int triangles = 2 * mesh->vertices.capacity;
    return array_reserve(mesh->memory, &mesh->entries, first_edge_of(triangles)) &&
           array_reserve(mesh->memory, &mesh->touched, triangles) &&
           array_reserve(mesh->memory, &mesh->suspects, triangles);
}

static void build_frame(struct triangulation *mesh, int width, int height) {
    int16_t right = (int16_t)(width + 1), bottom = (int16_t)(height + 1);
    const struct grid_point corners[] = {{-1, -1}, {right, -1}, {right, bottom}, {-1, bottom}};
    for (int i = 0; i < COUNT_OF(corners); i++)
        new_vertex(mesh, corners[i]);
    int upper = new_triangle(mesh), lower = new_triangle(mesh);
    for (int i = 0; i < COUNT_OF(corners); i++)
        set_edge(mesh, (i < 2 ? upper : lower) + i % 2, i, NO_INDEX, EDGE_WALL);
    join(mesh, upper + 2, 2, lower + 2, 0);
    suspect(mesh, upper);
    triangulation_settle(mesh);
}

bool triangulation_init(struct triangulation *mesh, struct memory *memory, int width, int height) {
    *mesh = (struct triangulation){.memory = memory, .free_vertex = NO_INDEX, .free_triangle = NO_INDEX};
    for (int level = 0; level < HINT_LEVELS; level++) {
        struct hint_grid *grid = &mesh->hints[level];
        grid->columns = (width >> hint_shift(level)) + 1;
        int squares = grid->columns * ((height >> hint_shift(level)) + 1);
        grid->vertices = memory_allocate(memory, (size_t)squares, sizeof *grid->vertices);
        if (!grid->vertices)
            return false;
    }
    if (!triangulation_reserve(mesh, FRAME_VERTICES))
        return false;
    build_frame(mesh, width, height);
    return true;
}

void triangulation_free(struct triangulation *mesh) {
    for (int level = 0; level < HINT_LEVELS; level++)
        memory_free(mesh->memory, mesh->hints[level].vertices);
    array_free(mesh->memory, &mesh->vertices);
    array_free(mesh->memory, &mesh->entries);
    array_free(mesh->memory, &mesh->touched);
    array_free(mesh->memory, &mesh->suspects);
}

void triangulation_forget_touched(struct triangulation *mesh) {
    for (int i = 0; i < mesh->touched.count; i++)
        triangle_numbered(mesh, mesh->touched.items[i])->flags &=
            ~(uint32_t)(TRIANGLE_TOUCHED | TRIANGLE_RESHAPED);
    mesh->touched.count = 0;
}

// Flips

// The two triangles of an edge from `a` to `b`: `c` is on its own side, and `d` across it.
struct quad {
    struct grid_point a, b, c, d;
};

static inline struct quad quad_round(const struct triangulation *mesh, int edge) {
    return (struct quad){edge_start(mesh, edge), edge_start(mesh, twin_edge(mesh, edge)),
                         edge_start(mesh, previous_edge(edge)),
                         edge_start(mesh, previous_edge(twin_edge(mesh, edge)))};
}

// The dot product of the ways from `apex` to two points.
static inline int64_t grid_dot(struct grid_point apex, struct grid_point a, struct grid_point b) {
    return (a.x - apex.x) * (b.x - apex.x) + (a.y - apex.y) * (b.y - apex.y);
}

// An edge is Delaunay if the two angles that face it come to at most half a turn, which the sine of
// their sum tells. Of four points on a circle, the first in reading order counts as just outside it.
static inline bool should_flip(const struct triangulation *mesh, int edge) {
    if (*edge_flags(mesh, edge) & EDGE_WALL)
        return false;
    struct quad q = quad_round(mesh, edge);
    int64_t sine = grid_turn(q.c, q.a, q.b) * grid_dot(q.d, q.b, q.a) +
                   grid_dot(q.c, q.a, q.b) * grid_turn(q.d, q.b, q.a);
    if (sine != 0)
        return sine < 0;
    return min_int(grid_rank(q.a), grid_rank(q.b)) < min_int(grid_rank(q.c), grid_rank(q.d));
}

// Afterwards `edge` runs from d to b and its old twin from c to a. The edges after those two stay put.
static void flip(struct triangulation *mesh, int edge) {
    int twin = twin_edge(mesh, edge), near = previous_edge(edge), far = previous_edge(twin);
    int c = edge_origin(mesh, near), d = edge_origin(mesh, far);
    mesh->vertices.items[edge_origin(mesh, edge)].edge = next_edge(twin);
    mesh->vertices.items[edge_origin(mesh, twin)].edge = next_edge(edge);
    alert_ends(mesh, edge_origin(mesh, edge), edge_origin(mesh, twin));
    move_edge(mesh, far, edge);
    move_edge(mesh, near, twin);
    join(mesh, near, c, far, d);
    reshape(mesh, edge);
    reshape(mesh, twin);
}

static void flip_and_suspect(struct triangulation *mesh, int edge) {
    suspect(mesh, edge);
    suspect(mesh, twin_edge(mesh, edge));
    flip(mesh, edge);
}

// An edge shared with another suspect is left for that one's turn.
static void clear_suspect(struct triangulation *mesh, int triangle) {
    for (int edge = first_edge_of(triangle); edge < first_edge_of(triangle) + 3; edge++) {
        int twin = twin_edge(mesh, edge);
        if (twin != NO_INDEX && !(triangle_at(mesh, twin)->flags & TRIANGLE_SUSPECT) &&
            should_flip(mesh, edge)) {
            flip_and_suspect(mesh, edge);
            return;
        }
    }
}

void triangulation_settle(struct triangulation *mesh) {
    while (mesh->suspects.count > 0) {
        int triangle = mesh->suspects.items[--mesh->suspects.count];
        triangle_numbered(mesh, triangle)->flags &= ~(uint32_t)TRIANGLE_SUSPECT;
        if (triangle_is_live(mesh, triangle))
            clear_suspect(mesh, triangle);
    }
}

// Walls

static void set_wall(struct triangulation *mesh, int edge, bool wall) {
    const int halves[] = {edge, twin_edge(mesh, edge)};
    for (int i = 0; i < COUNT_OF(halves); i++) {
        uint32_t *flags = edge_flags(mesh, halves[i]);
        *flags = wall ? *flags | EDGE_WALL : *flags & ~(uint32_t)EDGE_WALL;
        reshape(mesh, halves[i]);
    }
    if (!wall)
        suspect(mesh, edge);
}

// The spoke that points at the target, or else the last one to the left of it.
static int spoke_towards(const struct triangulation *mesh, int vertex, struct grid_point target) {
    struct grid_point from = mesh->vertices.items[vertex].at;
    int spoke = mesh->vertices.items[vertex].edge;
    while (grid_turn(from, edge_end(mesh, spoke), target) < 0 ||
           grid_turn(from, edge_start(mesh, previous_edge(spoke)), target) >= 0)
        spoke = next_spoke(mesh, spoke);
    return spoke;
}

static int64_t magnitude(int64_t value) {
    return value < 0 ? -value : value;
}

// With `a`, `b` and `c` lifted so far above `d`, this is positive if the edge is a ridge.
static int64_t ridge(struct quad q, int64_t a, int64_t b, int64_t c) {
    return a * grid_turn(q.d, q.b, q.c) + b * grid_turn(q.d, q.c, q.a) + c * grid_turn(q.d, q.a, q.b);
}

// Lift each point by its distance from the line. An edge that crosses the line as a ridge can always
// be flipped, each flip lowers the surface, and with no ridge left nothing crosses the line. This
// goes from one crossing to the next, and after a flip one back; NO_INDEX is back at the start.
static int clear_crossing(struct triangulation *mesh, int crossing, struct grid_point from,
                          struct grid_point to) {
    struct quad q = quad_round(mesh, crossing);
    int64_t behind = grid_turn(from, to, q.c), ahead = grid_turn(from, to, q.d), base = magnitude(ahead);
    if (ridge(q, magnitude(grid_turn(from, to, q.a)) - base, magnitude(grid_turn(from, to, q.b)) - base,
              magnitude(behind) - base) <= 0)
        return ahead > 0 ? next_edge(twin_edge(mesh, crossing)) : previous_edge(twin_edge(mesh, crossing));
    int earlier = twin_edge(mesh, behind < 0 ? next_edge(crossing) : previous_edge(crossing));
    flip_and_suspect(mesh, crossing);
    return behind == 0 ? NO_INDEX : earlier;
}

// The edge from a vertex to the next one on the way to the target, made if it is not there.
static int force_edge(struct triangulation *mesh, int vertex, struct grid_point target) {
    struct grid_point from = mesh->vertices.items[vertex].at;
    for (;;) {
        int spoke = spoke_towards(mesh, vertex, target);
        if (grid_turn(from, edge_end(mesh, spoke), target) == 0)
            return spoke;
        for (int crossing = next_edge(spoke); crossing != NO_INDEX;)
            crossing = clear_crossing(mesh, crossing, from, target);
    }
}

void triangulation_set_wall(struct triangulation *mesh, int from, int to, bool wall) {
    while (from != to) {
        int edge = force_edge(mesh, from, mesh->vertices.items[to].at);
        set_wall(mesh, edge, wall);
        from = edge_origin(mesh, next_edge(edge));
    }
}

// Vertices

// `base` stays where it is, in the triangle that it now forms with the vertex.
static void split_triangle(struct triangulation *mesh, int base, int vertex) {
    int second = next_edge(base), third = previous_edge(base);
    int a = edge_origin(mesh, base), b = edge_origin(mesh, second), c = edge_origin(mesh, third);
    int after = new_triangle(mesh), before = new_triangle(mesh);
    move_edge(mesh, second, after);
    move_edge(mesh, third, before);
    join(mesh, second, b, after + 2, vertex);
    join(mesh, after + 1, c, before + 2, vertex);
    join(mesh, before + 1, a, third, vertex);
    reshape(mesh, base);
}

// Splitting a triangle at a point of its base leaves a flat one, which a flip removes.
static void split_edge(struct triangulation *mesh, int edge, int vertex) {
    int twin = twin_edge(mesh, edge);
    bool wall = *edge_flags(mesh, edge) & EDGE_WALL;
    split_triangle(mesh, edge, vertex);
    flip(mesh, edge);
    if (wall) {
        set_wall(mesh, twin, true);
        set_wall(mesh, next_edge(edge), true);
    }
}

// Only the edges that face a new vertex can be wrong, so one turn round it mends them all.
static void settle_round(struct triangulation *mesh, int vertex) {
    int spoke = mesh->vertices.items[vertex].edge, first = edge_origin(mesh, next_edge(spoke));
    do {
        while (should_flip(mesh, next_edge(spoke))) {
            int facing = next_edge(spoke);
            spoke = twin_edge(mesh, facing);
            flip(mesh, facing);
        }
        spoke = next_spoke(mesh, spoke);
    } while (edge_origin(mesh, next_edge(spoke)) != first);
}

int triangulation_insert(struct triangulation *mesh, struct grid_point point, int near) {
    triangulation_settle(mesh);
    int base = first_edge_of(triangulation_locate(mesh, fine_of(point), near)), under = NO_INDEX;
    for (int edge = base; edge < base + 3; edge++) {
        if (grid_rank(edge_start(mesh, edge)) == grid_rank(point))
            return edge_origin(mesh, edge);
        if (grid_turn(edge_start(mesh, edge), edge_end(mesh, edge), point) == 0)
            under = edge;
    }
    int vertex = new_vertex(mesh, point);
    if (under == NO_INDEX)
        split_triangle(mesh, base, vertex);
    else
        split_edge(mesh, under, vertex);
    settle_round(mesh, vertex);
    leave_hints(mesh, vertex);
    return vertex;
}

// A flip may leave the vertex on the new edge: otherwise one where two lines cross could not be freed.
static void flip_down_to_three_spokes(struct triangulation *mesh, int vertex, int spoke_count) {
    int spoke = mesh->vertices.items[vertex].edge;
    while (spoke_count > 3) {
        struct quad q = quad_round(mesh, spoke);
        if (grid_turn(q.d, q.b, q.c) > 0 && grid_turn(q.a, q.d, q.c) >= 0) {
            int twin = twin_edge(mesh, spoke);
            flip_and_suspect(mesh, spoke);
            spoke = next_edge(twin);
            spoke_count--;
        } else {
            spoke = next_spoke(mesh, spoke);
        }
    }
}

// Gives the triangle that is left, by one of its edges.
static int merge_three_triangles(struct triangulation *mesh, int vertex) {
    int first = mesh->vertices.items[vertex].edge;
    int second = next_spoke(mesh, first), third = next_spoke(mesh, second);
    for (int i = 0, spoke = first; i < 3; i++, spoke = next_spoke(mesh, spoke))
        alert_ends(mesh, vertex, edge_origin(mesh, next_edge(spoke)));
    move_edge(mesh, next_edge(second), previous_edge(first));
    move_edge(mesh, next_edge(third), first);
    mesh->vertices.items[edge_origin(mesh, next_edge(first))].edge = next_edge(first);
    free_triangle(mesh, second);
    free_triangle(mesh, third);
    free_vertex(mesh, vertex);
    reshape(mesh, first);
    suspect(mesh, first);
    return first;
}

void triangulation_remove(struct triangulation *mesh, int vertex) {
    int first = mesh->vertices.items[vertex].edge, spoke = first, spoke_count = 0;
    int wall_ends[2] = {NO_INDEX, NO_INDEX};
    do {
        if (*edge_flags(mesh, spoke) & EDGE_WALL)
            wall_ends[wall_ends[0] != NO_INDEX] = edge_origin(mesh, next_edge(spoke));
        spoke_count++;
        spoke = next_spoke(mesh, spoke);
    } while (spoke != first);
    flip_down_to_three_spokes(mesh, vertex, spoke_count);
    int base = merge_three_triangles(mesh, vertex);
    if (wall_ends[1] != NO_INDEX)
        triangulation_set_wall(mesh, wall_ends[0], wall_ends[1], true);
    // The vertex may have been a hint. The frame's corners, at -1 or beyond the grids, cannot take over.
    int heir = max_int(edge_origin(mesh, base), edge_origin(mesh, next_edge(base)));
    if (heir >= FRAME_VERTICES)
        leave_hints(mesh, heir);
}

// Validation

static bool edge_is_sound(const struct triangulation *mesh, int edge) {
    int twin = twin_edge(mesh, edge), origin = edge_origin(mesh, edge);
    int spoke = mesh->vertices.items[origin].edge;
    if (spoke < 0 || edge_origin(mesh, spoke) != origin || !triangle_is_live(mesh, triangle_of(spoke)))
        return false;
    if (twin == NO_INDEX)
        return origin < FRAME_VERTICES;
    return triangle_is_live(mesh, triangle_of(twin)) && twin_edge(mesh, twin) == edge &&
           edge_origin(mesh, next_edge(twin)) == origin &&
           !((*edge_flags(mesh, edge) ^ *edge_flags(mesh, twin)) & EDGE_WALL) && !should_flip(mesh, edge);
}

bool triangulation_validate(const struct triangulation *mesh) {
    int live = 0;
    for (int triangle = 0; triangle < triangle_count(mesh); triangle++) {
        int base = first_edge_of(triangle);
        if (!triangle_is_live(mesh, triangle_of(base)))
            continue;
        live++;
        if (grid_turn(edge_start(mesh, base), edge_start(mesh, base + 1), edge_start(mesh, base + 2)) <= 0 ||
            !edge_is_sound(mesh, base) || !edge_is_sound(mesh, base + 1) || !edge_is_sound(mesh, base + 2))
            return false;
    }
    return live == 2 * mesh->live_vertices - FRAME_VERTICES - 2;
}
