// Edits, what is derived from them, and the terrain as bytes.
#include "support/terrains.h"

#include <string.h>

enum {
    MOST_BUILDINGS = 64,
    ARCHIVE_ROOM = 1 << 16
};

static void edit_at_random(struct terrain *terrain, uint64_t *seed) {
    throng_building_id buildings[MOST_BUILDINGS];
    int count = terrain_list_buildings(terrain, buildings, MOST_BUILDINGS), kind = random_below(seed, 6);
    throng_rect rect = random_rect(seed, terrain, 9);
    if (kind < 2 && count < MOST_BUILDINGS)
        assert_ok(terrain_build(terrain, rect, buildings));
    else if (kind < 4 && count > 0)
        assert_ok(terrain_demolish(terrain, buildings[random_below(seed, count)]));
    else if (kind == 4)
        terrain_set_cost(terrain, rect, (uint8_t)(random_below(seed, 4) * 85));
    else
        assert_ok(terrain_set_slowdown(terrain, rect, (uint8_t)random_below(seed, 100)));
}

static void check_cell_by_brute_force(const struct terrain *terrain, int x, int y) {
    int side = MAX_SIZE_CLASS;
    double nearest = 100.0;
    for (int down = -17; down <= 17; down++) {
        for (int across = -17; across <= 17; across++) {
            if (!terrain_blocked(terrain, x + across, y + down))
                continue;
            nearest = fmin(nearest, hypot(fmax(abs(across) - 0.5, 0.0), fmax(abs(down) - 0.5, 0.0)));
            if (across >= 0 && down >= 0)
                side = min_int(side, max_int(across, down));
        }
    }
    assert_int_equal(terrain->square[y * terrain->width + x], side);
    assert_int_equal(terrain->clearance[y * terrain->width + x],
                     min_int((int)(nearest * CLEARANCE_STEPS), MAX_CLEARANCE));
}

static void squares_and_clearance_match_brute_force_after_edits(void **state) {
    (void)state;
    struct memory memory = {0};
    uint64_t seed = 1;
    struct terrain *terrain = random_terrain(&memory, &seed, 131, 90, 2);
    for (int round = 0; round < 60; round++) {
        edit_at_random(terrain, &seed);
        require(terrain_refresh(terrain));
        assert_true(terrain_validate(terrain));
        for (int i = 0; i < 100; i++) {
            throng_rect cell = random_rect(&seed, terrain, 1);
            check_cell_by_brute_force(terrain, cell.x, cell.y);
        }
    }
    terrain_destroy(terrain);
    assert_int_equal(memory.bytes, 0);
}

static void a_cell_is_free_when_nothing_covers_it(void **state) {
    (void)state;
    struct memory memory = {0};
    struct terrain *terrain = terrain_create(&memory, 40, 40, NULL);
    require(terrain);
    throng_building_id first, second, third;
    terrain_set_cost(terrain, (throng_rect){15, 15, 2, 2}, 7);
    assert_ok(terrain_build(terrain, (throng_rect){10, 10, 7, 7}, &first));
    assert_ok(terrain_build(terrain, (throng_rect){16, 16, 7, 7}, &second));
    assert_ok(terrain_demolish(terrain, first));
    assert_true(terrain_blocked(terrain, 16, 16));
    assert_int_equal(terrain->cost[15 * 40 + 15], 7);
    assert_ok(terrain_build(terrain, (throng_rect){0, 0, 1, 1}, &third));
    assert_int_equal(third.index, first.index);
    assert_int_equal(terrain_demolish(terrain, first), THRONG_STALE_ID);
    assert_ok(terrain_demolish(terrain, second));
    assert_int_equal(terrain->cost[16 * 40 + 16], 7);
    terrain_destroy(terrain);
}

static void a_lane_sets_costs_by_distance_and_spares_walls(void **state) {
    (void)state;
    struct memory memory = {0};
    struct terrain *terrain = terrain_create(&memory, 100, 100, NULL);
    require(terrain);
    terrain_set_cost(terrain, (throng_rect){20, 10, 1, 1}, THRONG_BLOCKED);
    terrain_set_lane(terrain, (throng_vec2[]){{0.5f, 10.5f}, {80.5f, 10.5f}, {80.5f, 99.5f}}, 3, 4.0f, 5.0f);
    assert_int_equal(terrain->cost[10 * 100 + 20], THRONG_BLOCKED);
    assert_int_equal(terrain->cost[12 * 100 + 30], 0);
    assert_int_equal(terrain->cost[20 * 100 + 30], 40);
    assert_int_equal(terrain->cost[90 * 100 + 70], 40);
    assert_int_equal(terrain->cost[90 * 100 + 5], 254);
    terrain_destroy(terrain);
}

static size_t write_terrain(const struct terrain *terrain, uint8_t bytes[ARCHIVE_ROOM]) {
    struct archive writer = archive_writer(bytes, ARCHIVE_ROOM);
    terrain_write(terrain, &writer);
    require(archive_ok(&writer) && writer.at <= ARCHIVE_ROOM);
    return writer.at;
}

static void a_loaded_terrain_goes_on_as_the_saved_one(void **state) {
    (void)state;
    static uint8_t bytes[ARCHIVE_ROOM], again[ARCHIVE_ROOM];
    struct memory memory = {0};
    uint64_t seed = 2;
    struct terrain *terrain = random_terrain(&memory, &seed, 70, 50, 3);
    for (int round = 0; round < 200; round++) {
        struct archive reader = archive_reader(bytes, write_terrain(terrain, bytes));
        struct terrain *loaded = terrain_read(&memory, &reader);
        require(loaded);
        uint64_t twin_seed = seed, digest = terrain_digest(terrain);
        edit_at_random(terrain, &seed);
        edit_at_random(loaded, &twin_seed);
        size_t size = write_terrain(terrain, again);
        bool unchanged = size == reader.size && memcmp(bytes, again, size) == 0;
        assert_true(unchanged == (terrain_digest(terrain) == digest));
        assert_true(terrain_digest(loaded) == terrain_digest(terrain));
        assert_int_equal(write_terrain(loaded, bytes), size);
        assert_memory_equal(bytes, again, size);
        assert_memory_equal(loaded->cost, terrain->cost, 70 * 50);
        terrain_destroy(loaded);
    }
    terrain_destroy(terrain);
}

static void damaged_bytes_are_refused_or_give_a_sound_terrain(void **state) {
    (void)state;
    static uint8_t bytes[ARCHIVE_ROOM];
    struct memory memory = {0};
    uint64_t seed = 3;
    struct terrain *terrain = random_terrain(&memory, &seed, 20, 18, 0);
    for (int i = 0; i < 20; i++)
        edit_at_random(terrain, &seed);
    size_t size = write_terrain(terrain, bytes);
    terrain_destroy(terrain);
    for (size_t at = 0; at < size; at++) {
        struct archive cut = archive_reader(bytes, at), flipped = archive_reader(bytes, size);
        assert_null(terrain_read(&memory, &cut));
        uint8_t bit = (uint8_t)(1 << random_below(&seed, 8));
        bytes[at] ^= bit;
        terrain = terrain_read(&memory, &flipped);
        bytes[at] ^= bit;
        for (int i = 0; terrain && i < 5; i++)
            edit_at_random(terrain, &seed);
        assert_true(terrain ? terrain_refresh(terrain) && terrain_validate(terrain)
                            : flipped.result == THRONG_CORRUPT_DATA);
        terrain_destroy(terrain);
    }
    assert_int_equal(memory.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares_and_clearance_match_brute_force_after_edits),
        cmocka_unit_test(a_cell_is_free_when_nothing_covers_it),
        cmocka_unit_test(a_lane_sets_costs_by_distance_and_spares_walls),
        cmocka_unit_test(a_loaded_terrain_goes_on_as_the_saved_one),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_a_sound_terrain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
