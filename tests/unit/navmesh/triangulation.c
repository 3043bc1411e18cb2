// The triangulation alone, with walls at any angle, against its definition and against a fresh one.
#include "navmesh/triangulation.h"

#include "base/sort.h"
#include "test_ground.h"

enum {
    MOST_POINTS = 48,
    MOST_WALLS = 24
};

struct wall {
    int from, to;
};

// What the triangulation should hold. Points are `spacing` apart on a small lattice, so that many
// lie on one line or one circle.
struct drawing {
    struct memory memory;
    struct triangulation mesh;
    int side, spacing;
    struct grid_point points[MOST_POINTS];
    int vertices[MOST_POINTS]; // NO_INDEX for a point that is absent
    struct wall walls[MOST_WALLS];
    int wall_count;
};

static bool lies_on(struct grid_point point, struct grid_point from, struct grid_point to) {
    return grid_turn(from, to, point) == 0 &&
           (point.x - from.x) * (point.x - to.x) + (point.y - from.y) * (point.y - to.y) <= 0;
}

static bool straddles(struct grid_point a, struct grid_point b, struct grid_point c, struct grid_point d) {
    int64_t first = grid_turn(a, b, c), second = grid_turn(a, b, d);
    return (first < 0 && second > 0) || (first > 0 && second < 0);
}

static bool walls_clash(const struct drawing *drawing, struct wall one, struct wall other) {
    struct grid_point a = drawing->points[one.from], b = drawing->points[one.to];
    struct grid_point c = drawing->points[other.from], d = drawing->points[other.to];
    if (grid_turn(a, b, c) == 0 && grid_turn(a, b, d) == 0)
        return lies_on(c, a, b) || lies_on(d, a, b) || lies_on(a, c, d);
    return straddles(a, b, c, d) && straddles(c, d, a, b);
}

static void add_point(struct drawing *drawing, int index, uint64_t *seed) {
    struct grid_point point;
    point.x = (int16_t)(random_below(seed, drawing->side) * drawing->spacing);
    point.y = (int16_t)(random_below(seed, drawing->side) * drawing->spacing);
    for (int i = 0; i < MOST_POINTS; i++)
        if (drawing->vertices[i] != NO_INDEX && grid_rank(drawing->points[i]) == grid_rank(point))
            return;
    drawing->points[index] = point;
    drawing->vertices[index] = triangulation_insert(&drawing->mesh, point, NO_INDEX);
}

static void set_wall(struct drawing *drawing, struct wall wall, bool present) {
    triangulation_set_wall(&drawing->mesh, drawing->vertices[wall.from], drawing->vertices[wall.to], present);
}

// A point inside a wall goes without the wall; the walls that end at it go first.
static void remove_point(struct drawing *drawing, int index) {
    for (int i = drawing->wall_count - 1; i >= 0; i--)
        if (drawing->walls[i].from == index || drawing->walls[i].to == index) {
            set_wall(drawing, drawing->walls[i], false);
            drawing->walls[i] = drawing->walls[--drawing->wall_count];
        }
    triangulation_remove(&drawing->mesh, drawing->vertices[index]);
    drawing->vertices[index] = NO_INDEX;
}

static void add_wall(struct drawing *drawing, struct wall wall) {
    if (wall.from == wall.to || drawing->vertices[wall.to] == NO_INDEX || drawing->wall_count == MOST_WALLS)
        return;
    for (int i = 0; i < drawing->wall_count; i++)
        if (walls_clash(drawing, wall, drawing->walls[i]))
            return;
    drawing->walls[drawing->wall_count++] = wall;
    set_wall(drawing, wall, true);
}

static void edit_at_random(struct drawing *drawing, uint64_t *seed) {
    int index = random_below(seed, MOST_POINTS);
    if (drawing->vertices[index] == NO_INDEX)
        add_point(drawing, index, seed);
    else if (random_below(seed, 4) == 0)
        remove_point(drawing, index);
    else
        add_wall(drawing, (struct wall){index, random_below(seed, MOST_POINTS)});
}

static void start_mesh(struct drawing *drawing) {
    int extent = (drawing->side - 1) * drawing->spacing;
    require(triangulation_init(&drawing->mesh, &drawing->memory, extent, extent) &&
            triangulation_reserve(&drawing->mesh, MOST_POINTS));
}

// Each edge as its ends and whether it is a wall, sorted.
static int list_edges(const struct triangulation *mesh, uint64_t *edges) {
    int count = 0;
    for (int edge = 0; edge < mesh->entries.count; edge++)
        if ((edge & 3) < 3 && triangle_is_live(mesh, triangle_of(edge)))
            edges[count++] = (uint64_t)(uint32_t)grid_rank(edge_start(mesh, edge)) << 33 ^
                             (uint64_t)(uint32_t)grid_rank(edge_end(mesh, edge)) << 1 ^
                             (*edge_flags(mesh, edge) & EDGE_WALL);
    sort_u64(edges, count);
    return count;
}

static void check_equals_fresh(const struct drawing *drawing) {
    struct drawing fresh = *drawing;
    start_mesh(&fresh);
    for (int i = MOST_POINTS - 1; i >= 0; i--)
        if (fresh.vertices[i] != NO_INDEX)
            fresh.vertices[i] = triangulation_insert(&fresh.mesh, fresh.points[i], NO_INDEX);
    for (int i = 0; i < fresh.wall_count; i++)
        set_wall(&fresh, fresh.walls[i], true);
    triangulation_settle(&fresh.mesh);
    uint64_t edited_edges[8 * MOST_POINTS], fresh_edges[8 * MOST_POINTS];
    int count = list_edges(&drawing->mesh, edited_edges);
    assert_int_equal(list_edges(&fresh.mesh, fresh_edges), count);
    assert_memory_equal(edited_edges, fresh_edges, (size_t)count * sizeof(uint64_t));
    triangulation_free(&fresh.mesh);
}

// By the angles that face the edge, which shares no arithmetic with the triangulation's own test.
static bool is_delaunay(const struct triangulation *mesh, int edge) {
    struct grid_point a = edge_start(mesh, edge), b = edge_end(mesh, edge);
    const int halves[] = {edge, twin_edge(mesh, edge)};
    double angles = 0.0;
    for (int i = 0; i < COUNT_OF(halves); i++) {
        struct grid_point apex = edge_start(mesh, previous_edge(halves[i]));
        angles += atan2(fabs((double)grid_turn(apex, a, b)),
                        (a.x - apex.x) * (b.x - apex.x) + (a.y - apex.y) * (b.y - apex.y));
    }
    return angles <= acos(-1.0) + 1e-12;
}

static double distance_between(struct grid_point a, struct grid_point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static bool lies_on_a_wall(const struct drawing *drawing, struct grid_point a, struct grid_point b) {
    for (int i = 0; i < drawing->wall_count; i++) {
        struct grid_point from = drawing->points[drawing->walls[i].from],
                          to = drawing->points[drawing->walls[i].to];
        if (lies_on(a, from, to) && lies_on(b, from, to))
            return true;
    }
    return false;
}

static void check_definition(const struct drawing *drawing) {
    const struct triangulation *mesh = &drawing->mesh;
    double uncovered = 0.0;
    for (int i = 0; i < drawing->wall_count; i++)
        uncovered +=
            distance_between(drawing->points[drawing->walls[i].from], drawing->points[drawing->walls[i].to]);
    for (int edge = 0; edge < mesh->entries.count; edge++) {
        if ((edge & 3) == 3 || !triangle_is_live(mesh, triangle_of(edge)) || twin_edge(mesh, edge) < edge)
            continue;
        bool wall = lies_on_a_wall(drawing, edge_start(mesh, edge), edge_end(mesh, edge));
        assert_int_equal(wall, *edge_flags(mesh, edge) & EDGE_WALL);
        assert_true(wall || is_delaunay(mesh, edge));
        uncovered -= wall ? distance_between(edge_start(mesh, edge), edge_end(mesh, edge)) : 0.0;
    }
    assert_near(uncovered, 0.0, 1e-6);
}

static void run_edits(uint64_t seed, int side, int spacing) {
    struct drawing drawing = {.side = side, .spacing = spacing};
    for (int i = 0; i < MOST_POINTS; i++)
        drawing.vertices[i] = NO_INDEX;
    start_mesh(&drawing);
    for (int round = 0; round < scaled_by_effort(400); round++) {
        for (int edits = 1 + random_below(&seed, 8); edits > 0; edits--)
            edit_at_random(&drawing, &seed);
        triangulation_settle(&drawing.mesh);
        triangulation_forget_touched(&drawing.mesh);
        require(triangulation_validate(&drawing.mesh));
        check_definition(&drawing);
        if (spacing * side < 1000 || round % 50 == 0) // a large one takes megabytes of hints
            check_equals_fresh(&drawing);
    }
    triangulation_free(&drawing.mesh);
    assert_int_equal(drawing.memory.bytes, 0);
}

static void points_on_shared_lines_and_circles(void **state) {
    (void)state;
    for (int side = 3; side <= 12; side++)
        run_edits((uint64_t)side, side, 1);
}

static void points_anywhere(void **state) {
    (void)state;
    run_edits(1, 500, 1);
}

static void predicates_are_exact_at_the_largest_size(void **state) {
    (void)state;
    run_edits(2, 9, TRIANGULATION_MAX_SIDE / 8);
    run_edits(3, TRIANGULATION_MAX_SIDE + 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_on_shared_lines_and_circles),
        cmocka_unit_test(points_anywhere),
        cmocka_unit_test(predicates_are_exact_at_the_largest_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
