// Moving AI maps, pictures and generated maps.
#include "input_checks.h"

#include "base/hash.h"
#include "terrain/regions.h"

#include <png.h>

static void assert_reads(const char *text, const char *picture) {
    struct map map;
    struct input_error error = {0};
    assert_true(map_recognise("any name", text, strlen(text)));
    map_parse(&map, "any name", text, strlen(text), NULL, &error);
    assert_string_equal(error.message, "");
    assert_cells(&map, picture);
    map_free(&map);
}

static void assert_refused(const char *text, const char *words) {
    struct map map;
    struct input_error error = {0};
    assert_false(map_parse(&map, "M.MAP", text, strlen(text), NULL, &error));
    assert_mentions(&error, words);
    assert_null(map.costs);
}

static void a_moving_ai_map_reads_however_it_was_saved(void **state) {
    (void)state;
    assert_reads("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n", "...#/##1./");
    assert_reads("\xef\xbb\xbf\r\nWIDTH\t4.0 \r\nType Octile\r\n\r\nHeight: 2\r\nMAP\r\n.gs@  \r\n\r\notw.",
                 "...#/##1./");
}

static void a_broken_moving_ai_map_names_the_line(void **state) {
    (void)state;
    assert_refused("height 2\nwidth 3\nmap\n...\n..\n", "M.MAP:5: this row has 2 cells, but the width is 3");
    assert_refused("height 1\nwidth 3\nmap\n....\n", "M.MAP:4: this row has 4 cells");
    assert_refused("height 2\nwidth 3\nmap\n...\n", "ends after 1 rows");
    assert_refused("height 1\nwidth 3\nmap\n...\n...\n", "M.MAP:5: there are more rows");
    assert_refused("height 1\nwidth 3\nmap\n.x.\n", "M.MAP:4: column 2: 'x' is no terrain");
    assert_refused("height 1\nmap\n...\n", "M.MAP:2: the header gives no width");
    assert_refused("height 99999999999\n", "M.MAP:1: the height must be a whole number from 1 to 4096");
    assert_refused("height 1\nheight 2\n", "given twice");
    assert_refused("", "ends before the line \"map\"");
    assert_refused("<?xml version=\"1.0\"?><map/>", "M.MAP:1: tilewidth: missing");
}

static void a_scenario_is_no_map(void **state) {
    (void)state;
    char *scenario = requote("{'description': 'layers', 'map': {'file': 'tilewidth', 'layer': 'layers'}}");
    assert_false(map_recognise("s.json", scenario, strlen(scenario)));
    free(scenario);
}

static bool read_picture(struct map *map, png_uint_32 format, png_uint_32 width, const void *pixels,
                         size_t cut, struct input_error *error) {
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = 1, .format = format};
    uint8_t file[1024];
    png_alloc_size_t size = sizeof file;
    require(png_image_write_to_memory(&image, file, &size, 0, pixels, 0, NULL));
    return map_parse(map, "p", file, size - cut, NULL, error);
}

static void a_picture_costs_its_darkness(void **state) {
    (void)state;
    const uint8_t grey[] = {255, 0, 191, 1}, costs[] = {0, 255, 64, 254};
    const uint8_t colour[] = {0, 0, 0, 0, 0, 0, 0, 255, 255, 191, 127, 255, 0, 0, 0, 254};
    struct map map;
    struct input_error error = {0};
    require(read_picture(&map, PNG_FORMAT_GRAY, 4, grey, 0, &error));
    assert_memory_equal(map.costs, costs, sizeof costs);
    map_free(&map);
    require(read_picture(&map, PNG_FORMAT_RGBA, 4, colour, 0, &error));
    assert_memory_equal(map.costs, costs, sizeof costs);
    map_free(&map);
}

static void a_picture_that_is_cut_or_too_large_is_refused(void **state) {
    (void)state;
    static const uint8_t black[THRONG_MAX_MAP_SIDE + 1];
    struct map map;
    struct input_error cut = {0}, large = {0};
    assert_false(read_picture(&map, PNG_FORMAT_GRAY, 100, black, 20, &cut));
    assert_mentions(&cut, "cannot read it as a PNG");
    assert_false(read_picture(&map, PNG_FORMAT_GRAY, sizeof black, black, 0, &large));
    assert_mentions(&large, "4097 by 1 cells; each side must be from 1 to 4096");
}

// Gives the share of the map that is blocked.
static double check_generated(int width, int height, uint64_t seed) {
    struct map map;
    struct memory memory = {0};
    require(map_generate(&map, width, height, seed));
    struct terrain *terrain = terrain_create(&memory, width, height, map.costs);
    require(terrain && terrain_refresh(terrain) && regions_prepare(terrain, 1) &&
            regions_prepare(terrain, 4));
    throng_vec2 home = centre_of_area(map.places[0].area);
    int region = region_at(terrain, 1, home), walls = 0;
    assert_int_not_equal(region, NO_REGION);
    for (int cell = 0; cell < width * height; cell++) {
        walls += map.costs[cell] == THRONG_BLOCKED;
        assert_int_equal(region_of_node(terrain, 1, cell % width, cell / width),
                         map.costs[cell] ? NO_REGION : region);
    }
    for (int i = 1; i < map.place_count && min_int(width, height) > 8; i++)
        assert_int_equal(
            regions_judge_route(terrain, (throng_route){home, centre_of_area(map.places[i].area), 2}),
            THRONG_PATH_FOUND);
    terrain_destroy(terrain);
    map_free(&map);
    return (double)walls / (width * height);
}

static void generated_ground_is_all_joined_and_wide_units_reach_every_base(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 6; seed++)
        assert_between(check_generated(300, 260, seed), 0.08, 0.35);
    const int sides[] = {1, 2, 7, 71, 109, 500};
    for (int i = 0; i < COUNT_OF(sides); i++)
        check_generated(sides[i], sides[COUNT_OF(sides) - 1 - i], (uint64_t)i);
    struct map map;
    assert_false(map_generate(&map, THRONG_MAX_MAP_SIDE + 1, 1, 0));
}

static uint64_t hash_of_generated(uint64_t seed) {
    struct map map;
    require(map_generate(&map, 256, 256, seed));
    uint64_t hash = hash_bytes(0, map.costs, (size_t)256 * 256);
    map_free(&map);
    return hash;
}

// Scenarios name a map by its seed, so a seed must keep its map.
static void a_seed_gives_one_map_for_ever(void **state) {
    (void)state;
    assert_int_equal(hash_of_generated(1), 0x2f5374702c275e14u);
    assert_int_not_equal(hash_of_generated(2), hash_of_generated(1));
}

static void a_seed_keeps_its_waters_too(void **state) {
    (void)state;
    struct map map;
    require(map_generate_with_waters(&map, 256, 256, 1, (struct waters){.rivers = 2, .lakes = 4}));
    assert_int_equal(map.bridges.count, 8);
    assert_int_equal(hash_bytes(hash_bytes(0, map.costs, (size_t)256 * 256), map.surfaces, (size_t)256 * 256),
                     0x726553bcbbc51618u);
    map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_moving_ai_map_reads_however_it_was_saved),
        cmocka_unit_test(a_broken_moving_ai_map_names_the_line),
        cmocka_unit_test(a_scenario_is_no_map),
        cmocka_unit_test(a_picture_costs_its_darkness),
        cmocka_unit_test(a_picture_that_is_cut_or_too_large_is_refused),
        cmocka_unit_test(generated_ground_is_all_joined_and_wide_units_reach_every_base),
        cmocka_unit_test(a_seed_gives_one_map_for_ever),
        cmocka_unit_test(a_seed_keeps_its_waters_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
