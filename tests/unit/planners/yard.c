// The judge here uses nothing of the terrain but its cells.
#include "yard.h"

#include "terrain/sight.h"

#include <string.h>

void yard_open(struct yard *yard, int width, int height, const uint8_t *costs) {
    yard->parallel = (struct parallel){.thread_count = 1};
    yard->terrain = terrain_create(&yard->memory, width, height, costs);
    require(yard->terrain && terrain_refresh(yard->terrain));
    yard->graph = chunk_graph_create(yard->terrain, &yard->parallel, THRONG_SIMD_SCALAR);
    yard->mesh = navmesh_create(yard->terrain);
    require(yard->graph && yard->mesh && navmesh_refresh(yard->mesh));
    yard->planners = planners_create(yard->terrain, yard->graph, yard->mesh);
    yard->search = path_search_create(&yard->memory);
    require(yard->planners && yard->search);
}

void yard_open_random(struct yard *yard, uint64_t *seed, int width, int height, int blocks) {
    struct terrain *terrain = random_terrain(&yard->memory, seed, width, height, blocks);
    for (int i = 0; i < 4 * blocks; i++) // single cells make pinches and slanted gaps
        terrain_set_cost(terrain, random_rect(seed, terrain, 1), THRONG_BLOCKED);
    yard_open(yard, width, height, terrain->cost);
    terrain_destroy(terrain);
}

void yard_open_drawn(struct yard *yard, const char *const *rows) {
    uint8_t costs[4096];
    int width = (int)strlen(rows[0]), height = 0;
    for (; rows[height]; height++) {
        require((int)strlen(rows[height]) == width && (height + 1) * width <= COUNT_OF(costs));
        for (int x = 0; x < width; x++)
            costs[height * width + x] = rows[height][x] == '#' ? THRONG_BLOCKED : 0;
    }
    yard_open(yard, width, height, costs);
}

void yard_close(struct yard *yard) {
    path_search_destroy(yard->search);
    planners_destroy(yard->planners);
    navmesh_destroy(yard->mesh);
    chunk_graph_destroy(yard->graph);
    terrain_destroy(yard->terrain);
    assert_int_equal(atomic_load(&yard->memory.bytes), 0);
}

void yard_paint(struct yard *yard, throng_rect rect, uint8_t cost) {
    terrain_set_cost(yard->terrain, rect, cost);
    chunk_graph_invalidate(yard->graph, rect);
    navmesh_invalidate(yard->mesh, rect);
    require(terrain_refresh(yard->terrain) && navmesh_refresh(yard->mesh));
}

throng_path yard_find(struct yard *yard, throng_planner planner, throng_vec2 from, throng_vec2 to,
                      float radius) {
    throng_path_query query = {.from = from, .to = to, .radius = radius, .planner = planner};
    throng_path path;
    assert_ok(planners_find(yard->planners, yard->search, &query, &path));
    if (path.status == THRONG_PATH_FOUND)
        assert_walkable(yard, &query, &path);
    return path;
}

// Moves a disc towards a place where it does not fit, until it touches something.
static throng_vec2 slide(const struct terrain *terrain, throng_vec2 fits, throng_vec2 towards, float radius) {
    for (int i = 0; i < 20; i++) {
        throng_vec2 middle = vec_scale(vec_add(fits, towards), 0.5f);
        *(terrain_disc_fits(terrain, middle, radius) ? &fits : &towards) = middle;
    }
    return fits;
}

static throng_vec2 random_stand(const struct terrain *terrain, uint64_t *seed, float radius) {
    int kind = random_below(seed, 4);
    for (int attempt = 0; attempt < 100; attempt++) {
        throng_vec2 point = random_point(seed, terrain);
        if (kind == 0)
            point = node_position(size_class_of(radius), (int)point.x, (int)point.y);
        if (kind == 1)
            point = vec((float)(int)point.x, (float)(int)point.y);
        if (terrain_disc_fits(terrain, point, radius))
            return kind == 2 ? slide(terrain, point, random_point(seed, terrain), radius) : point;
    }
    return random_point(seed, terrain);
}

throng_path_query random_query(const struct yard *yard, uint64_t *seed, float radius) {
    throng_path_query query = {.from = random_stand(yard->terrain, seed, radius), .radius = radius};
    query.to = random_stand(yard->terrain, seed, radius);
    return query;
}

static float clearance(const struct terrain *terrain, throng_vec2 point, float reach) {
    float least = reach;
    for (int y = floor_to_int(point.y - reach); (float)y <= point.y + reach; y++)
        for (int x = floor_to_int(point.x - reach); (float)x <= point.x + reach; x++)
            if (terrain_blocked(terrain, x, y))
                least = min_float(
                    least,
                    vec_distance(point, nearest_in_area(point, area_of_rect((throng_rect){x, y, 1, 1}))));
    return least;
}

// The free cells that a point touches, as a bit for each of the four round the nearest corner.
struct foothold {
    int x, y;
    unsigned cells;
};

static struct foothold foothold_at(const struct terrain *terrain, throng_vec2 point) {
    struct foothold foothold = {floor_to_int(point.x + 0.5f), floor_to_int(point.y + 0.5f), 0};
    for (int i = 0; i < 4; i++) {
        throng_rect cell = {foothold.x - 1 + i % 2, foothold.y - 1 + i / 2, 1, 1};
        if (!terrain_blocked(terrain, cell.x, cell.y) &&
            vec_distance(point, nearest_in_area(point, area_of_rect(cell))) <= 2.0f * WALL_TOLERANCE)
            foothold.cells |= 1u << i;
    }
    return foothold;
}

static void assert_step(const struct terrain *terrain, struct foothold *before, throng_vec2 point,
                        float radius) {
    const unsigned falling = 9, rising = 6; // the free cells round a point where two walls touch
    assert_between(clearance(terrain, point, radius), radius - 4.0f * WALL_TOLERANCE, radius);
    struct foothold now = foothold_at(terrain, point);
    assert_int_not_equal(now.cells, 0);
    unsigned free = foothold_at(terrain, vec((float)now.x, (float)now.y)).cells;
    if (now.x == before->x && now.y == before->y && (free == falling || free == rising)) {
        now.cells &= before->cells;
        assert_int_not_equal(now.cells, 0);
    }
    *before = now;
}

void assert_walkable(const struct yard *yard, const throng_path_query *query, const throng_path *path) {
    require(path->status == THRONG_PATH_FOUND && path->point_count >= 2);
    assert_true(vec_equal(path->points[0], query->from) &&
                vec_equal(path->points[path->point_count - 1], query->to));
    struct foothold foothold = foothold_at(yard->terrain, query->from);
    float length = 0.0f;
    for (int leg = 1; leg < path->point_count; leg++) {
        throng_vec2 from = path->points[leg - 1], along = vec_sub(path->points[leg], from);
        int steps = 1 + (int)(8.0f * vec_length(along));
        for (int i = 1; i <= steps; i++)
            assert_step(yard->terrain, &foothold, vec_add_scaled(from, along, (float)i / (float)steps),
                        query->radius);
        length += vec_length(along);
    }
    assert_near(path->length, length, 1e-3);
}
