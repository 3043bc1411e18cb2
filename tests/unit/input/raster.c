// The cells that lines and polygons take. A cell is a pixel.
#include "engine/maps/raster.h"
#include "input_checks.h"

enum {
    SIDE = 16
};

typedef bool rasteriser(struct canvas *canvas, const throng_vec2 *points, int count, uint8_t value);

static void assert_takes(rasteriser *raster, const throng_vec2 *points, int count, const char *picture) {
    uint8_t cells[4 * 3] = {0};
    struct canvas canvas = {{4, 3, {0, 0}, {1, 1}}, cells, 0};
    assert_true(raster(&canvas, points, count, THRONG_BLOCKED));
    assert_cells(&(struct map){.width = 4, .height = 3, .costs = cells}, picture);
}

#define ASSERT_TAKES(raster, picture, ...)                                                                   \
    assert_takes(raster, (throng_vec2[]){__VA_ARGS__}, COUNT_OF(((throng_vec2[]){__VA_ARGS__})), picture)

// Fills what it has been through.
static bool reaches_right_side(uint8_t *cells, int x, int y) {
    if (x < 0 || y < 0 || y == SIDE || cells[y * SIDE + x])
        return false;
    cells[y * SIDE + x] = 1;
    return x == SIDE - 1 || reaches_right_side(cells, x + 1, y) || reaches_right_side(cells, x, y + 1) ||
           reaches_right_side(cells, x, y - 1) || reaches_right_side(cells, x - 1, y);
}

static void assert_seals(rasteriser *raster, const throng_vec2 *points, int count) {
    uint8_t cells[SIDE * SIDE] = {0};
    assert_true(raster(&(struct canvas){{SIDE, SIDE, {0, 0}, {1, 1}}, cells, 0}, points, count, 1));
    assert_int_equal(cells[0], 0);
    assert_false(reaches_right_side(cells, 0, 0));
}

static void a_line_takes_the_cells_that_it_runs_through(void **state) {
    (void)state;
    ASSERT_TAKES(raster_line, "#.../.#../..#./", {0, 0}, {3, 3});
    ASSERT_TAKES(raster_line, "##../..##/..../", {0, 0}, {4, 2});
    ASSERT_TAKES(raster_line, ".#../.#../..../", {1, 0}, {1, 2});
    ASSERT_TAKES(raster_line, "..../####/..../", {-1e8f, 1.5f}, {1e8f, 1.5f});
    ASSERT_TAKES(raster_line, "..../..../..../", {0, 0}, {4, 0}, {4, 3}, {0, 3}, {0, 0});
}

static void a_polygon_takes_centres_and_never_vanishes(void **state) {
    (void)state;
    ASSERT_TAKES(raster_polygon, ".##./.##./..../", {0.6f, 0}, {3.4f, 0}, {3.4f, 2.4f}, {0.6f, 2.4f});
    ASSERT_TAKES(raster_polygon, "..#./..#./..#./", {2.1f, 0}, {2.2f, 0}, {2.2f, 3}, {2.1f, 3});
    ASSERT_TAKES(raster_polygon, "..../.#../..../", {1.1f, 1.1f}, {1.3f, 1.1f}, {1.3f, 1.3f});
    // Its lowest corner comes between two centres, and takes neither.
    ASSERT_TAKES(raster_polygon, ".##./..../..../", {2, 1.7f}, {0.3f, 0}, {2, -1.7f}, {3.7f, 0});
}

static void nothing_crosses_a_thin_wall(void **state) {
    (void)state;
    for (int top = 4; top <= 52; top++)
        for (int bottom = 4; bottom <= 52; bottom++) {
            throng_vec2 a = {1 + (float)top / 4, 0}, b = {1 + (float)bottom / 4, SIDE}, bend = {8, 7.5f};
            float width = (float)((top + bottom) % 7) / 8;
            assert_seals(raster_line, (throng_vec2[]){a, bend, b}, 3);
            assert_seals(raster_polygon, (throng_vec2[]){a, b, {b.x + width, b.y}, {a.x + width, a.y}}, 4);
            assert_seals(
                raster_polygon,
                (throng_vec2[]){a, bend, b, {b.x + width, b.y}, {bend.x + width, bend.y}, {a.x + width, a.y}},
                6);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_takes_the_cells_that_it_runs_through),
        cmocka_unit_test(a_polygon_takes_centres_and_never_vanishes),
        cmocka_unit_test(nothing_crosses_a_thin_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
