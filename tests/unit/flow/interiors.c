// A field that keeps only the borders of its chunks reads like one that keeps everything.
#include "rig.h"

enum {
    WIDTH = 300,
    HEIGHT = 200
};

static int hollow_count(const struct rig *rig, int field) {
    struct flow_tile_view view;
    int count = 0;
    for (int chunk = 0; chunk < terrain_chunk_count(rig->terrain); chunk++)
        count += flow_view_tile(rig->flow, field, chunk, &view) && view.hollow;
    return count;
}

// Across a random map with some costly ground, for a random size and width.
static int open_far_field(struct rig *rig, uint64_t seed) {
    rig_open(rig, WIDTH, HEIGHT, 150, seed, THRONG_SIMD_AUTO);
    for (int i = 0; i < 20; i++)
        rig_paint(rig, random_rect(&seed, rig->terrain, 30), (uint8_t)random_below(&seed, 40));
    int size_class = 1 + random_below(&seed, 2);
    throng_vec2 start, goal;
    do {
        start = rig_place(rig, &seed, size_class);
        goal = rig_place(rig, &seed, size_class);
    } while (vec_distance(start, goal) < HEIGHT);
    int field = rig_field(rig, goal, size_class, random_below(&seed, MAX_WIDTH_CLASS + 1));
    rig_settle(rig, field, &start, 1);
    return field;
}

static void read_all(const struct rig *rig, int field, float *values) {
    struct flow_reader reader = {0};
    for (int x = 0; x < WIDTH; x += CHUNK_SIDE)
        for (int i = 0; i < CHUNK_SIDE * HEIGHT; i++)
            if (x + i % CHUNK_SIDE < WIDTH)
                values[i / CHUNK_SIDE * WIDTH + x + i % CHUNK_SIDE] =
                    flow_read_node(rig->flow, &reader, field, x + i % CHUNK_SIDE, i / CHUNK_SIDE);
}

static void keep_all(struct rig *rig, int field) {
    for (int y = 0; y < HEIGHT; y += CHUNK_SIDE / 2)
        for (int x = 0; x < WIDTH; x += CHUNK_SIDE / 2)
            require(flow_keep(rig->flow, field, vec((float)x + 2.0f, (float)y + 2.0f), 0.0f));
}

// Every tile is solved from nothing against its neighbours, interior and all.
static void solve_afresh(struct rig *rig, int field) {
    flow_ground_changed(rig->flow, (throng_rect){0, 0, WIDTH, HEIGHT}, false);
    while (!flow_is_settled(rig->flow, field))
        require(flow_solve(rig->flow, &rig->work));
}

static void a_worked_out_interior_is_that_of_a_solve(void **state) {
    (void)state;
    static float hollow[WIDTH * HEIGHT], whole[WIDTH * HEIGHT];
    for (uint64_t seed = 1; seed <= 12; seed++) {
        struct rig rig;
        int field = open_far_field(&rig, seed);
        assert_int_equal(hollow_count(&rig, field), rig_tile_count(&rig, field) - 1);
        read_all(&rig, field, hollow);
        keep_all(&rig, field);
        assert_between(hollow_count(&rig, field), 0, 0.1 * rig_tile_count(&rig, field));
        solve_afresh(&rig, field);
        read_all(&rig, field, whole);
        for (int cell = 0; cell < WIDTH * HEIGHT; cell++)
            assert_near(hollow[cell], whole[cell], 0.25);
        rig_close(&rig);
    }
}

static void a_sample_is_the_same_whatever_is_remembered_or_kept(void **state) {
    (void)state;
    uint64_t seed = 3;
    struct rig rig;
    int field = open_far_field(&rig, seed), kept = 0;
    struct flow_reader used = {0};
    for (int i = 0; i < 3000; i++) {
        throng_vec2 point = vec(random_between(&seed, 0.0f, WIDTH), random_between(&seed, 0.0f, HEIGHT));
        struct flow_reader fresh = {0};
        struct flow_sample first, second, third;
        enum flow_reading reading = flow_read(rig.flow, &fresh, field, point, &first);
        assert_int_equal(flow_read(rig.flow, &used, field, point, &second), reading);
        assert_memory_equal(&first, &second, sizeof first);
        if (i % 10 != 0)
            continue;
        kept += fresh.met_hollow;
        require(flow_keep(rig.flow, field, point, 0.0f));
        used = (struct flow_reader){0};
        assert_int_equal(flow_read(rig.flow, &used, field, point, &third), reading);
        assert_memory_equal(&first, &third, sizeof first);
        assert_false(used.met_hollow);
    }
    assert_between(kept, 20, 300);
    rig_close(&rig);
}

static void a_chunk_that_nobody_has_come_to_takes_under_half_a_kilobyte(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 1000, 100, 0, 0, THRONG_SIMD_AUTO);
    throng_vec2 start = {5.5f, 50.5f};
    rig_settle(&rig, rig_field(&rig, vec(990.5f, 50.5f), 1, 0), &start, 1);
    size_t bytes = rig.memory.bytes;
    int chunks = flow_get_stats(rig.flow).field_chunks;
    for (int i = 1; i <= 20; i++)
        rig_settle(&rig, rig_field(&rig, vec(990.5f, 50.5f + 0.1f * (float)i), 1, 0), &start, 1);
    assert_between((double)(rig.memory.bytes - bytes) / (flow_get_stats(rig.flow).field_chunks - chunks), 256,
                   512);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worked_out_interior_is_that_of_a_solve),
        cmocka_unit_test(a_sample_is_the_same_whatever_is_remembered_or_kept),
        cmocka_unit_test(a_chunk_that_nobody_has_come_to_takes_under_half_a_kilobyte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
