// Polyanya and the funnel against a visibility graph that knows nothing of the mesh.
#include "test_ground.h"

#include "terrain/regions.h"
#include "terrain/sight.h"

enum {
    ARC_NODES = 8, // round each corner of a grown obstacle, which is 0.3% longer than the arc
    MOST_NODES = 4096,
    GOALS = 12
};

// Shortest lengths from node 0.
struct graph {
    throng_vec2 nodes[MOST_NODES];
    double lengths[MOST_NODES];
    bool settled[MOST_NODES];
    int count;
};

static void add_corner_nodes(struct graph *graph, const struct terrain *terrain, int x, int y, float radius) {
    throng_vec2 outwards = {0};
    int blocked = 0;
    for (int cell = 0; cell < 4; cell++)
        if (terrain_blocked(terrain, x - cell % 2, y - cell / 2)) {
            outwards = vec(cell % 2 ? 1.0f : -1.0f, cell / 2 ? 1.0f : -1.0f);
            blocked++;
        }
    for (int i = 0; blocked == 1 && i < (radius > 0.0f ? ARC_NODES : 1); i++) {
        float half_step = PI / 4.0f / ARC_NODES, angle = half_step * (float)(2 * i + 1);
        throng_vec2 node =
            vec_add_scaled(vec((float)x, (float)y), vec(outwards.x * cosf(angle), outwards.y * sinf(angle)),
                           radius / cosf(half_step));
        require(graph->count < MOST_NODES);
        if (terrain_disc_fits(terrain, node, radius))
            graph->nodes[graph->count++] = node;
    }
}

static double length_by_way_of(const struct graph *graph, int node, const struct terrain *terrain,
                               throng_vec2 to, float radius, double best) {
    double length = graph->lengths[node] + vec_distance(graph->nodes[node], to);
    return length < best && terrain_sees(terrain, graph->nodes[node], to, radius) ? length : best;
}

static void solve_graph(struct graph *graph, const struct terrain *terrain, throng_vec2 from, float radius) {
    graph->nodes[0] = from;
    graph->count = 1;
    for (int y = 0; y <= terrain->height; y++)
        for (int x = 0; x <= terrain->width; x++)
            add_corner_nodes(graph, terrain, x, y, radius);
    for (int i = 0; i < graph->count; i++) {
        graph->lengths[i] = i == 0 ? 0.0 : INFINITY;
        graph->settled[i] = false;
    }
    for (int nearest = 0, next; nearest >= 0; nearest = next) {
        graph->settled[nearest] = true;
        next = -1;
        for (int i = 0; i < graph->count; i++) {
            if (graph->settled[i])
                continue;
            graph->lengths[i] =
                length_by_way_of(graph, nearest, terrain, graph->nodes[i], radius, graph->lengths[i]);
            if (graph->lengths[i] < (next < 0 ? INFINITY : graph->lengths[next]))
                next = i;
        }
    }
}

static double graph_length_to(const struct graph *graph, const struct terrain *terrain, throng_vec2 to,
                              float radius) {
    double best = INFINITY;
    for (int node = 0; node < graph->count; node++)
        best = length_by_way_of(graph, node, terrain, to, radius, best);
    return best;
}

static void print_scene(const struct test_ground *ground) {
    for (int y = 0; y < ground->terrain->height; y++)
        for (int x = 0; x <= ground->terrain->width; x++)
            print_message("%c",
                          x == ground->terrain->width ? '\n' : ".#"[terrain_blocked(ground->terrain, x, y)]);
    for (int i = 0; i < ground->path.count; i++)
        print_message("%.9g %.9g\n", ground->path.items[i].x, ground->path.items[i].y);
}

// It joins its ends, clears the walls, and bends only where it touches one.
static void check_path(const struct test_ground *ground, throng_vec2 from, throng_vec2 to, float radius) {
    const throng_vec2 *points = ground->path.items;
    int count = ground->path.count;
    require(count >= 2 && vec_equal(points[0], from) && vec_equal(points[count - 1], to));
    for (int i = 1; i < count; i++)
        if (!terrain_sees(ground->terrain, points[i - 1], points[i], radius)) {
            print_scene(ground);
            fail_msg("leg %d meets a wall at radius %g", i, radius);
        }
    for (int i = 1; i < count - 1; i++)
        assert_between(terrain_clearance(ground->terrain, points[i], radius + 1.0f), 0.0, 1.05 * radius);
}

struct tally {
    double ratio_sum, worst_ratio;
    int paths, refusals;
};

static void check_query(struct test_ground *ground, const struct graph *graph, throng_vec2 to, float radius,
                        struct tally *tally) {
    throng_vec2 from = graph->nodes[0];
    double best = graph_length_to(graph, ground->terrain, to, radius);
    if (!test_ground_find(ground, from, to, radius)) {
        int size_class = size_class_of(radius), region = region_at(ground->terrain, size_class, from);
        assert_true(isinf(best));
        assert_true(region == NO_REGION || region != region_at(ground->terrain, size_class, to));
        tally->refusals++;
        return;
    }
    check_path(ground, from, to, radius);
    // The graph's lines may cut a corner by the tolerance.
    if (radius == 0.0f &&
        !in_range((float)(path_length(&ground->path) - best), -1e-4f, 2.0f * WALL_TOLERANCE)) {
        print_scene(ground);
        fail_msg("the shortest path is %.9g long", best);
    }
    if (isinf(best) || best == 0.0) // the graph's polygons close a gap that the disc just fits
        return;
    tally->paths++;
    tally->ratio_sum += path_length(&ground->path) / best;
    tally->worst_ratio = fmax(tally->worst_ratio, path_length(&ground->path) / best);
}

static struct tally compare_with_graph(float radius, int side, int map_count) {
    static struct graph graph;
    struct tally tally = {0};
    for (int map = 0; map < scaled_by_effort(map_count); map++) {
        uint64_t seed = (uint64_t)map + 1000000u * (uint64_t)(radius * 100.0f);
        struct test_ground *ground = test_ground_random(&seed, side, size_class_of(radius));
        require(regions_prepare(ground->terrain, size_class_of(radius)));
        throng_vec2 from, to;
        if (random_standing_place(&seed, ground->terrain, radius, &from)) {
            solve_graph(&graph, ground->terrain, from, radius);
            for (int goal = 0; goal < GOALS && random_standing_place(&seed, ground->terrain, radius, &to);
                 goal++)
                check_query(ground, &graph, to, radius, &tally);
        }
        test_ground_destroy(ground);
    }
    print_message("radius %g: %d paths, %d refusals, %.4f of the graph's length on average, %.4f at worst\n",
                  radius, tally.paths, tally.refusals, tally.ratio_sum / tally.paths, tally.worst_ratio);
    return tally;
}

static void a_point_takes_the_shortest_path(void **state) {
    (void)state;
    struct tally small = compare_with_graph(0.0f, 10, 400), large = compare_with_graph(0.0f, 32, 100);
    assert_true(small.refusals > 0 && small.paths > small.refusals && large.paths > large.refusals);
}

static void a_disc_comes_within_a_per_cent_of_the_best(void **state) {
    (void)state;
    const float radii[] = {0.1f, 0.45f, 0.5f, 0.7f, 1.0f, 1.118f, 1.4f, 2.5f, 8.0f};
    for (int i = 0; i < COUNT_OF(radii); i++) {
        struct tally tally = compare_with_graph(radii[i], 12 + 5 * size_class_of(radii[i]), 25);
        assert_between(tally.ratio_sum / tally.paths, 0.95, 1.01);
    }
}

static void nothing_passes_between_cells_that_touch(void **state) {
    (void)state;
    struct test_ground *ground = test_ground_draw((const char *[]){"..#", ".#.", "#..", NULL});
    assert_false(test_ground_find(ground, vec(1.5f, 0.5f), vec(2.5f, 1.5f), 0.0f));
    assert_false(test_ground_find(ground, vec(0.0f, 1.0f), vec(3.0f, 1.5f), 0.0f));
    assert_false(test_ground_find(ground, vec(0.5f, 0.5f), vec(1.5f, 1.5f), 0.0f));
    assert_false(test_ground_find(ground, vec(0.5f, 0.5f), vec(-3.0f, NAN), 0.0f));
    test_ground_destroy(ground);
}

static void a_disc_fits_a_corridor_of_its_own_width(void **state) {
    (void)state;
    struct test_ground *ground = test_ground_draw((const char *[]){
        ".......##", ".......##", "...##..##", "#####..##", "###......", "###......", "###......", NULL});
    throng_vec2 from = vec(1.5f, 1.5f), to = vec(7.5f, 5.5f);
    assert_true(test_ground_find(ground, from, to, 1.0f));
    check_path(ground, from, to, 1.0f);
    assert_false(test_ground_find(ground, from, to, 1.01f));
    test_ground_destroy(ground);
}

// A random walk's gates, with its loops erased.
static int walk_gates(const struct navmesh *mesh, int *index, uint64_t *seed, struct gate gates[64]) {
    int visited[65] = {*index}, count = 0;
    struct navmesh_triangle triangle;
    for (int step = 0; step < 64; step++) {
        require(navmesh_triangle(mesh, visited[count], &triangle));
        int side = random_below(seed, 3), earlier = 0;
        if (triangle.neighbours[side] == NAVMESH_NONE)
            continue;
        gates[count] = (struct gate){triangle.corners[side], triangle.corners[(side + 1) % 3]};
        visited[count + 1] = triangle.neighbours[side];
        while (visited[earlier] != triangle.neighbours[side])
            earlier++;
        count = earlier;
    }
    *index = visited[count];
    return count;
}

static bool crosses_gate(const struct point_list *path, struct gate gate) {
    for (int i = 1; i < path->count; i++) {
        throng_vec2 a = path->items[i - 1], b = path->items[i], across = vec_sub(gate.right, gate.left);
        float sides_of_gate =
            vec_cross(across, vec_sub(a, gate.left)) * vec_cross(across, vec_sub(b, gate.left));
        float sides_of_leg = vec_cross(vec_sub(b, a), vec_sub(gate.left, a)) *
                             vec_cross(vec_sub(b, a), vec_sub(gate.right, a));
        if (sides_of_gate <= 1e-3f && sides_of_leg <= 1e-3f)
            return true;
    }
    return false;
}

// Gives whether the walk ended where the disc can stand, by a way wide enough.
static bool check_funnel(struct test_ground *ground, struct funnel *funnel, uint64_t *seed, float radius) {
    struct gate gates[64];
    throng_vec2 from, to;
    if (!random_standing_place(seed, ground->terrain, radius, &from))
        return false;
    int index = navmesh_locate(ground->mesh, from), count = walk_gates(ground->mesh, &index, seed, gates),
        tries = 0;
    do
        if (++tries == 100 || !random_standing_place(seed, ground->terrain, radius, &to))
            return false;
    while (navmesh_locate(ground->mesh, to) != index);
    if (funnel_pull(funnel, ground->mesh, from, to, gates, count, radius, &ground->path) != MESH_FOUND) {
        assert_true(radius > 0.5f);
        return false;
    }
    check_path(ground, from, to, radius);
    for (int i = 0; i < count; i++)
        assert_true(crosses_gate(&ground->path, gates[i]));
    return true;
}

static void the_funnel_keeps_to_its_gates_and_clears_every_wall(void **state) {
    (void)state;
    const float radii[] = {0.0f, 0.3f, 0.5f, 0.7f, 1.0f};
    int pulled = 0, map_count = scaled_by_effort(300);
    for (int map = 0; map < map_count; map++) {
        uint64_t seed = (uint64_t)map;
        float radius = radii[map % COUNT_OF(radii)];
        struct test_ground *ground = test_ground_random(&seed, 14, size_class_of(radius));
        struct funnel funnel = {.memory = &ground->memory};
        for (int i = 0; i < 10; i++)
            pulled += check_funnel(ground, &funnel, &seed, radius);
        funnel_free(&funnel);
        test_ground_destroy(ground);
    }
    assert_true(pulled > 4 * map_count);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_takes_the_shortest_path),
        cmocka_unit_test(a_disc_comes_within_a_per_cent_of_the_best),
        cmocka_unit_test(nothing_passes_between_cells_that_touch),
        cmocka_unit_test(a_disc_fits_a_corridor_of_its_own_width),
        cmocka_unit_test(the_funnel_keeps_to_its_gates_and_clears_every_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
