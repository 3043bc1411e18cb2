#include "test_ground.h"

#include "terrain/sight.h"

#include <string.h>

struct test_ground *test_ground_create(int width, int height, const uint8_t *costs) {
    struct test_ground *ground = calloc(1, sizeof *ground);
    require(ground);
    ground->terrain = terrain_create(&ground->memory, width, height, costs);
    require(ground->terrain);
    ground->mesh = navmesh_create(ground->terrain);
    ground->search = polyanya_create(&ground->memory);
    require(ground->mesh && ground->search);
    test_ground_refresh(ground);
    return ground;
}

struct test_ground *test_ground_draw(const char *const *rows) {
    uint8_t costs[1024];
    int width = (int)strlen(rows[0]), height = 0;
    for (; rows[height]; height++)
        for (int x = 0; x < width; x++)
            costs[height * width + x] = rows[height][x] == '#' ? THRONG_BLOCKED : 0;
    return test_ground_create(width, height, costs);
}

static void stamp_obstacle(uint64_t *seed, uint8_t *costs, int side, int size, bool round) {
    int centre_x = random_below(seed, side), centre_y = random_below(seed, side);
    int reach_x = random_below(seed, size), reach_y = random_below(seed, size);
    for (int y = max_int(centre_y - reach_y, 0); y <= min_int(centre_y + reach_y, side - 1); y++)
        for (int x = max_int(centre_x - reach_x, 0); x <= min_int(centre_x + reach_x, side - 1); x++) {
            float distance = square((float)(x - centre_x) / ((float)reach_x + 0.5f)) +
                             square((float)(y - centre_y) / ((float)reach_y + 0.5f));
            if (!round || distance <= 1.0f)
                costs[y * side + x] = THRONG_BLOCKED;
        }
}

struct test_ground *test_ground_random(uint64_t *seed, int side, int scale) {
    uint8_t *costs = calloc((size_t)side, (size_t)side);
    require(costs);
    int kind = random_below(seed, 3), size = kind == 0 ? 1 : 2 + random_below(seed, 4);
    int count = 1 + random_below(seed, 1 + side * side / (2 * (scale + size - 1) * (scale + size - 1)));
    for (int i = 0; i < count; i++)
        stamp_obstacle(seed, costs, side, size, kind == 2);
    struct test_ground *ground = test_ground_create(side, side, costs);
    free(costs);
    return ground;
}

void test_ground_destroy(struct test_ground *ground) {
    array_free(&ground->memory, &ground->path);
    polyanya_destroy(ground->search);
    navmesh_destroy(ground->mesh);
    terrain_destroy(ground->terrain);
    assert_int_equal(ground->memory.bytes, 0);
    free(ground);
}

void test_ground_refresh(struct test_ground *ground) {
    require(terrain_refresh(ground->terrain) && navmesh_refresh(ground->mesh));
}

bool test_ground_find(struct test_ground *ground, throng_vec2 from, throng_vec2 to, float radius) {
    enum mesh_answer answer =
        polyanya_find(ground->search, ground->mesh, from, to, radius, &ground->path, &ground->expanded);
    require(answer != MESH_OUT_OF_MEMORY);
    return answer == MESH_FOUND;
}

// Moves towards the nearest wall along a line until the disc reaches just into it.
static throng_vec2 slide_to_wall(const struct terrain *terrain, throng_vec2 place, throng_vec2 heading,
                                 float radius) {
    for (int i = 0; i < 20; i++)
        place =
            vec_add_scaled(place, heading,
                           terrain_clearance(terrain, place, radius + 2.0f) - radius + WALL_TOLERANCE / 2.0f);
    return place;
}

// A point where two blocked cells meet is on both sides of them, so no path from it is the right one.
static bool is_pinch(const struct terrain *terrain, throng_vec2 point) {
    int x = (int)point.x, y = (int)point.y;
    bool here = terrain_blocked(terrain, x, y);
    return vec_equal(point, vec((float)x, (float)y)) && terrain_blocked(terrain, x - 1, y - 1) == here &&
           terrain_blocked(terrain, x - 1, y) != here && terrain_blocked(terrain, x, y - 1) != here;
}

bool random_standing_place(uint64_t *seed, const struct terrain *terrain, float radius, throng_vec2 *place) {
    for (int attempt = 0; attempt < 100; attempt++) {
        int kind = random_below(seed, 3);
        place->x = random_between(seed, 0.0f, (float)terrain->width);
        place->y = random_between(seed, 0.0f, (float)terrain->height);
        if (kind == 0)
            *place = vec_scale(vec(floorf(2.0f * place->x + 0.5f), floorf(2.0f * place->y + 0.5f)), 0.5f);
        if (kind == 1 && radius > 0.0f && terrain_disc_fits(terrain, *place, radius))
            *place = slide_to_wall(terrain, *place, turn_of_angle(random_between(seed, -PI, PI)), radius);
        bool on_free_cell = kind == 0 || !terrain_blocked(terrain, (int)place->x, (int)place->y);
        if (on_free_cell && terrain_disc_fits(terrain, *place, radius) && !is_pinch(terrain, *place))
            return true;
    }
    return false;
}

double path_length(const struct point_list *path) {
    double length = 0.0;
    for (int i = 1; i < path->count; i++)
        length += vec_distance(path->items[i - 1], path->items[i]);
    return length;
}

int scaled_by_effort(int count) {
    const char *effort = getenv("THRONG_TEST_EFFORT");
    return effort ? count * (int)strtol(effort, NULL, 10) : count;
}
