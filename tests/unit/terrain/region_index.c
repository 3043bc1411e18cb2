// The index of regions against a scan of every node.
#include "support/terrains.h"

#include "terrain/region_index.h"
#include "terrain/regions.h"

static float distance_to_nodes(const struct terrain *terrain, int size_class, int region, throng_vec2 point) {
    float least = INFINITY;
    for (int y = 0; y < terrain->height; y++)
        for (int x = 0; x < terrain->width; x++)
            if (region_of_node(terrain, size_class, x, y) == region)
                least = min_float(least, vec_distance(point, node_position(size_class, x, y)));
    return least;
}

static void check_some_region(struct region_index *index, const struct terrain *terrain, int size_class,
                              uint64_t *seed) {
    float radius = 0.5f * (float)size_class;
    int region = region_at(terrain, size_class, random_point(seed, terrain));
    throng_vec2 point = vec(random_between(seed, -100.0f, 250.0f), random_between(seed, -100.0f, 250.0f));
    if (region == NO_REGION)
        return;
    throng_vec2 found = region_index_nearest(index, terrain, radius, region, point);
    struct region_index none = {0};
    assert_true(vec_equal(found, region_index_nearest(&none, terrain, radius, region, point)));
    assert_int_equal(region_of_disc(terrain, found, radius), region);
    float least = distance_to_nodes(terrain, size_class, region, point);
    assert_between(vec_distance(found, point), 0.0, least + 1e-4f);
    assert_true(region_index_has_node_within(index, terrain, radius, region, point, least + 1e-3f));
    assert_false(region_index_has_node_within(index, terrain, radius, region, point, least - 1e-3f));
    assert_near(vec_distance(found, point),
                vec_distance(nearest_in_region(terrain, radius, region, point), point), 0.01);
}

static void the_nearest_place_is_the_same_with_trees_and_without(void **state) {
    (void)state;
    struct memory memory = {0};
    uint64_t seed = 5;
    struct terrain *terrain = random_terrain(&memory, &seed, 130, 90, 70);
    struct region_index index = {0};
    require(regions_prepare(terrain, 1) && regions_prepare(terrain, 2));
    for (int round = 0; round < 4; round++) {
        for (int trial = 0; trial < 250; trial++)
            check_some_region(&index, terrain, 1 + trial % 2, &seed);
        assert_true(index.lattices[2 * round % INDEXED_LATTICES].leaves.count > 0);
        terrain_set_cost(terrain, (throng_rect){20 + 30 * round, 0, 1, 90}, THRONG_BLOCKED);
        region_index_forget(&index);
        require(terrain_refresh(terrain));
    }
    region_index_free(&index, &memory);
    terrain_destroy(terrain);
    assert_int_equal(memory.bytes, 0);
}

static void far_goals_scan_the_map_only_a_few_times_and_need_no_memory(void **state) {
    (void)state;
    for (int failing = 0; failing < 30; failing += 1 + failing) {
        struct memory memory = {0};
        uint64_t seed = 1;
        struct terrain *terrain = random_terrain(&memory, &seed, 256, 256, 0);
        terrain_set_cost(terrain, (throng_rect){40, 0, 1, 256}, THRONG_BLOCKED);
        require(terrain_refresh(terrain) && regions_prepare(terrain, 1));
        atomic_int countdown = failing;
        memory.allocator = (throng_allocator){.allocate = allocate_until_countdown, .context = &countdown};
        struct region_index index = {0};
        for (int y = 1; y < 256; y++) {
            throng_vec2 found = region_index_nearest(&index, terrain, 0.5f, region_of_node(terrain, 1, 0, 0),
                                                     vec(250.0f, (float)y));
            assert_true(vec_equal(found, vec(39.5f, (float)y)));
            assert_between(index.lattices[0].chunks_seen, 0,
                           y < 50 ? (SCANS_PER_BUILD + 1) * terrain_chunk_count(terrain) : 0);
        }
        region_index_free(&index, &memory);
        terrain_destroy(terrain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_place_is_the_same_with_trees_and_without),
        cmocka_unit_test(far_goals_scan_the_map_only_a_few_times_and_need_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
