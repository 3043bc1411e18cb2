// Regions against a plain flood fill.
#include "support/terrains.h"

#include "terrain/regions.h"

#include "terrain/cuts.h"
#include <string.h>

enum {
    WIDTH = 75,
    HEIGHT = 66,
    CELLS = WIDTH * HEIGHT
};

// Labels each node with one more than the first cell of its region.
static void flood_fill(const struct terrain *terrain, int size_class, int labels[CELLS]) {
    static int queue[CELLS];
    memset(labels, 0, CELLS * sizeof *labels);
    for (int start = 0; start < CELLS; start++) {
        if (labels[start] != 0 || terrain->square[start] < size_class)
            continue;
        int count = 1;
        queue[0] = start;
        labels[start] = start + 1;
        for (int next = 0; next < 4 * count; next++) {
            int x = queue[next / 4] % WIDTH + (next % 4 == 0) - (next % 4 == 1);
            int y = queue[next / 4] / WIDTH + (next % 4 == 2) - (next % 4 == 3);
            if (terrain_has_node(terrain, size_class, x, y) && labels[y * WIDTH + x] == 0) {
                labels[y * WIDTH + x] = start + 1;
                queue[count++] = y * WIDTH + x;
            }
        }
    }
}

static void check_against_flood_fill(const struct terrain *terrain, int size_class) {
    static int labels[CELLS], firsts[CELLS];
    flood_fill(terrain, size_class, labels);
    memset(firsts, 0, sizeof firsts);
    for (int cell = 0; cell < CELLS; cell++) {
        int region = region_of_node(terrain, size_class, cell % WIDTH, cell / WIDTH);
        require(region >= 0 && region < CELLS);
        if (region != NO_REGION && firsts[region] == 0)
            firsts[region] = cell + 1;
        require(firsts[region] == labels[cell]);
    }
}

static void toggle_fence(struct terrain *terrain, uint64_t *seed) {
    throng_rect fence = random_fence(seed, terrain, 40);
    terrain_set_cost(terrain, fence, random_below(seed, 3) == 0 ? THRONG_BLOCKED : 0);
}

static void regions_follow_edits(void **state) {
    (void)state;
    struct memory memory = {0};
    uint64_t seed = 1;
    struct terrain *terrain = random_terrain(&memory, &seed, WIDTH, HEIGHT, 10);
    for (int round = 0; round < 1500; round++) {
        for (int edits = random_below(&seed, 3); edits >= 0; edits--)
            toggle_fence(terrain, &seed);
        require(terrain_refresh(terrain));
        for (int size_class = 1; size_class <= 3; size_class++) {
            require(regions_prepare(terrain, size_class));
            check_against_flood_fill(terrain, size_class);
        }
    }
    assert_true(terrain_validate(terrain));
    terrain_destroy(terrain);
    assert_int_equal(memory.bytes, 0);
}

static void regions_recover_from_any_failed_allocation(void **state) {
    (void)state;
    atomic_int countdown = 0;
    for (int failing = 1; countdown <= 0; failing++) {
        struct memory memory = {.allocator = {.allocate = allocate_until_countdown, .context = &countdown}};
        uint64_t seed = 2;
        countdown = 0;
        struct terrain *terrain = random_terrain(&memory, &seed, WIDTH, HEIGHT, 4);
        countdown = failing;
        require(regions_prepare(terrain, 1) || regions_prepare(terrain, 1));
        for (int round = 0; round < 40; round++) {
            throng_building_id building;
            uint64_t digest = terrain_digest(terrain);
            if (terrain_build(terrain, random_fence(&seed, terrain, 40), &building) != THRONG_OK)
                assert_true(terrain_digest(terrain) == digest);
            require(terrain_refresh(terrain) || terrain_refresh(terrain));
        }
        check_against_flood_fill(terrain, 1);
        terrain_destroy(terrain);
        assert_int_equal(memory.bytes, 0);
    }
}

static bool would_cut(const struct terrain *terrain, throng_rect rect, throng_route route) {
    struct tried_route tried = {{route.from, 0}, {route.to, 0}, .radius = route.radius};
    bool cuts;
    require(building_would_cut(terrain, &(struct building){.shape.bounds = rect}, &tried, 1, &cuts));
    return cuts;
}

static void a_foreseen_cut_is_what_building_does(void **state) {
    (void)state;
    struct memory memory = {0};
    uint64_t seed = 3;
    struct terrain *terrain = random_terrain(&memory, &seed, WIDTH, HEIGHT, 20);
    int cut_count = 0;
    for (int round = 0; round < 4000; round++) {
        int size_class = 1 + round % 2;
        throng_rect from = random_rect(&seed, terrain, 1), to = random_rect(&seed, terrain, 1);
        throng_rect rect = random_fence(&seed, terrain, 30);
        throng_route route = {node_position(size_class, from.x, from.y),
                              node_position(size_class, to.x, to.y), 0.5f * (float)size_class};
        throng_building_id building;
        bool cuts = would_cut(terrain, rect, route);
        if (regions_judge_route(terrain, route) != THRONG_PATH_FOUND)
            continue;
        require(terrain_build(terrain, rect, &building) == THRONG_OK && terrain_refresh(terrain));
        throng_path_status after = regions_judge_route(terrain, route);
        assert_true(after == THRONG_PATH_START_BLOCKED || cuts == (after != THRONG_PATH_FOUND));
        cut_count += after == THRONG_PATH_CUT_OFF;
        require(terrain_demolish(terrain, building) == THRONG_OK && terrain_refresh(terrain));
    }
    assert_true(cut_count > 10);
    terrain_destroy(terrain);
}

static void a_start_under_the_building_must_stay_joined_on_every_side(void **state) {
    (void)state;
    struct memory memory = {0};
    uint64_t seed = 0;
    struct terrain *terrain = random_terrain(&memory, &seed, 40, 4, 0);
    throng_route route = {{20.5f, 1.5f}, {38.5f, 1.5f}, 0.5f};
    bool cuts = would_cut(terrain, (throng_rect){19, 0, 3, 3}, route);
    assert_false(cuts);
    cuts = would_cut(terrain, (throng_rect){19, 0, 3, 4}, route);
    assert_true(cuts);
    terrain_destroy(terrain);
}

static void the_nearest_place_is_in_the_region_and_no_node_is_nearer(void **state) {
    (void)state;
    struct memory memory = {0};
    uint64_t seed = 4;
    struct terrain *terrain = random_terrain(&memory, &seed, WIDTH, HEIGHT, 30);
    for (int round = 0; round < 400; round++) {
        float radius = random_between(&seed, 0.1f, 1.5f);
        int size_class = size_class_of(radius);
        require(regions_prepare(terrain, size_class));
        int region = region_of_disc(terrain, random_point(&seed, terrain), radius);
        if (region == NO_REGION)
            continue;
        throng_vec2 target = vec_sub(vec_scale(random_point(&seed, terrain), 1.5f), vec(20.0f, 20.0f));
        throng_vec2 nearest = nearest_in_region(terrain, radius, region, target);
        assert_int_equal(region_of_disc(terrain, nearest, radius), region);
        for (int cell = 0; cell < CELLS; cell++)
            if (region_of_node(terrain, size_class, cell % WIDTH, cell / WIDTH) == region)
                require(vec_distance(target, node_position(size_class, cell % WIDTH, cell / WIDTH)) >=
                        vec_distance(target, nearest));
    }
    terrain_destroy(terrain);
}

static void a_large_disc_beside_a_corner_has_a_node(void **state) {
    (void)state;
    struct memory memory = {0};
    struct terrain *terrain = terrain_create(&memory, WIDTH, HEIGHT, NULL);
    require(terrain);
    terrain_set_cost(terrain, (throng_rect){0, 0, 30, 30}, THRONG_BLOCKED);
    require(terrain_refresh(terrain));
    for (int size_class = 1; size_class <= MAX_SIZE_CLASS; size_class++) {
        float radius = 0.5f * (float)size_class, diagonal = 30.0f + 0.7072f * radius;
        require(regions_prepare(terrain, size_class));
        assert_int_not_equal(region_of_disc(terrain, vec(diagonal, diagonal), radius), NO_REGION);
        assert_int_equal(region_at(terrain, size_class, vec(29.5f, 29.5f)), NO_REGION);
    }
    terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_follow_edits),
        cmocka_unit_test(regions_recover_from_any_failed_allocation),
        cmocka_unit_test(a_foreseen_cut_is_what_building_does),
        cmocka_unit_test(a_start_under_the_building_must_stay_joined_on_every_side),
        cmocka_unit_test(the_nearest_place_is_in_the_region_and_no_node_is_nearer),
        cmocka_unit_test(a_large_disc_beside_a_corner_has_a_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
