// Coarse searches that take many ticks.
#include "rig.h"

#include "flow/tuning.h"
#include "support/fast_marching.h"
#include "support/mazes.h"

enum {
    SIDE = 256,
    BUDGET = 30,
    ARCHIVE_ROOM = 1 << 20,
};

static const throng_vec2 START = {3.5f, 3.5f}, GOAL = {SIDE - 4.5f, SIDE - 4.5f};

static int open_maze(struct rig *rig, int side, uint64_t seed) {
    rig_open(rig, side, side, 0, 0, THRONG_SIMD_AUTO);
    uint8_t *costs = make_maze(side, seed);
    for (int y = 0; y < side; y++)
        for (int x = 0, end; x < side; x = end + 1) {
            for (end = x; end < side && costs[y * side + end] == THRONG_BLOCKED;)
                end++;
            if (end > x)
                terrain_set_cost(rig->terrain, (throng_rect){x, y, end - x, 1}, THRONG_BLOCKED);
        }
    free(costs);
    require(terrain_refresh(rig->terrain));
    rig->work.budget = BUDGET;
    return rig_field(rig, vec((float)side - 4.5f, (float)side - 4.5f), 1, 0);
}

static void check_against_fast_marching(const struct rig *rig, int field) {
    static float values[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        values[cell] = cell == terrain_cell_at(rig->terrain, GOAL) ? 0.0f : FLOW_FAR;
    require(fast_march(rig->terrain, values));
    assert_near(rig_value(rig, field, (int)START.x, (int)START.y) /
                    values[terrain_cell_at(rig->terrain, START)],
                1.0, 0.02);
}

static void *count_allocation(void *count, size_t size) {
    ++*(int *)count;
    return malloc(size);
}

// The graph allocates for each chunk that it measures, which tells the work apart from what is charged for
// it.
static void a_long_search_keeps_to_the_budget_and_finds_the_way(void **state) {
    (void)state;
    struct rig rig;
    int field = open_maze(&rig, SIDE, 1), allocations = 0, ticks = 0, overruns = 0;
    rig.memory.allocator = (throng_allocator){.allocate = count_allocation, .context = &allocations};
    for (; rig_tile_count(&rig, field) == 0; ticks++) {
        uint64_t before = flow_get_stats(rig.flow).chunk_solves;
        allocations = 0;
        rig_tick(&rig, field, &START, 1);
        // The route is laid in one step of about a budget, which may begin just as the turn ends.
        uint64_t work = flow_get_stats(rig.flow).chunk_solves - before;
        overruns += work > 2 * BUDGET;
        assert_between(work, 0, 3 * BUDGET);
        assert_between(allocations, 0, 2 * BUDGET);
    }
    assert_between(ticks, 10, 60);
    assert_between(overruns, 0, 1);
    rig_settle(&rig, field, &START, 1);
    check_against_fast_marching(&rig, field);
    rig_close(&rig);
}

static void measured_ground_is_paid_for_once(void **state) {
    (void)state;
    struct rig rig;
    int first = open_maze(&rig, SIDE, 1), ticks[2] = {0};
    for (int i = 0; i < 2; i++) {
        int field = i == 0 ? first : rig_field(&rig, vec_add(GOAL, vec(1.0f, 0.0f)), 1, 0);
        for (; rig_tile_count(&rig, field) == 0; ticks[i]++)
            rig_tick(&rig, field, &START, 1);
        rig_settle(&rig, field, &START, 1);
    }
    assert_between(ticks[1], 1, ticks[0] / 3.0);
    rig_close(&rig);
}

static void a_short_search_does_not_wait_for_a_long_one(void **state) {
    (void)state;
    struct rig rig;
    int far = open_maze(&rig, SIDE, 1), near = rig_field(&rig, vec(5.5f, 5.5f), 1, 0), ticks = 0;
    require(flow_cover(rig.flow, far, START));
    while (!rig_tick(&rig, near, &START, 1))
        assert_between(++ticks, 1, PATIENT_TURNS + 4);
    assert_int_equal(rig_tile_count(&rig, far), 0);
    flow_release(rig.flow, far);
    rig_close(&rig);
}

static size_t save(struct flow *flow, uint8_t *bytes) {
    struct archive writer = archive_writer(bytes, ARCHIVE_ROOM);
    flow_archive(flow, &writer);
    require(archive_ok(&writer) && writer.at <= ARCHIVE_ROOM);
    return writer.at;
}

static bool load(struct rig *rig, const uint8_t *bytes, size_t size) {
    struct flow *flow = flow_create(rig->graph);
    require(flow);
    struct archive reader = archive_reader(bytes, size);
    flow_archive(flow, &reader);
    flow_destroy(archive_ok(&reader) ? rig->flow : flow);
    rig->flow = archive_ok(&reader) ? flow : rig->flow;
    return archive_ok(&reader);
}

static uint8_t saved[ARCHIVE_ROOM], other_saved[ARCHIVE_ROOM];

// A pillar on the side of a chunk moves its portals, and closes no passage.
static void disturb(struct rig *rig, uint64_t seed) {
    throng_rect pillar = {random_below(&seed, SIDE / CHUNK_SIDE) * CHUNK_SIDE,
                          random_below(&seed, SIDE / MAZE_PITCH) * MAZE_PITCH + 1 + random_below(&seed, 2), 1,
                          1};
    rig_paint(rig, pillar, THRONG_BLOCKED);
    struct flow_blocker blocker = {random_below(&seed, SIDE * SIDE), BLOCKS_ALL_TEAMS};
    require(flow_set_blockers(rig->flow, &blocker, 1));
}

static void a_paused_search_outlasts_edits_and_restores(void **state) {
    (void)state;
    struct rig rigs[2];
    int field = open_maze(&rigs[0], SIDE, 2);
    open_maze(&rigs[1], SIDE, 2);
    for (int tick = 0; rig_tile_count(&rigs[0], field) == 0; tick++) {
        require(tick < 100);
        for (int i = 0; i < 2; i++) {
            disturb(&rigs[i], (uint64_t)tick);
            rig_tick(&rigs[i], field, &START, 1);
        }
        size_t size = save(rigs[1].flow, saved);
        assert_true(load(&rigs[1], saved, size));
        require(save(rigs[0].flow, other_saved) == size && memcmp(saved, other_saved, size) == 0);
        assert_true(flow_digest(rigs[0].flow) == flow_digest(rigs[1].flow));
    }
    require(flow_set_blockers(rigs[1].flow, NULL, 0));
    rig_settle(&rigs[1], field, &START, 1);
    check_against_fast_marching(&rigs[1], field);
    rig_close(&rigs[0]);
    rig_close(&rigs[1]);
}

// The search has come by the near gap when that is shut.
static void a_route_that_is_cut_during_a_pause_is_found_again(void **state) {
    (void)state;
    for (int pause = 1; pause < 8; pause++) {
        struct rig rig;
        rig_open(&rig, SIDE, SIDE, 0, 0, THRONG_SIMD_AUTO);
        rig_paint(&rig, (throng_rect){216, 8, 2, SIDE - 16}, THRONG_BLOCKED);
        rig.work.budget = 5;
        int field = rig_field(&rig, GOAL, 1, 0);
        for (int tick = 0; tick < pause; tick++)
            rig_tick(&rig, field, &START, 1);
        rig_paint(&rig, (throng_rect){216, SIDE - 8, 2, 8}, THRONG_BLOCKED);
        rig.work.budget = BUDGET;
        rig_settle(&rig, field, &START, 1);
        check_against_fast_marching(&rig, field);
        rig_close(&rig);
    }
}

static void a_damaged_search_is_refused_or_runs(void **state) {
    (void)state;
    struct rig rig;
    uint64_t seed = 1;
    int field = open_maze(&rig, 64, 3);
    rig.work.budget = 8;
    for (int tick = 0; tick < 3; tick++)
        rig_tick(&rig, field, &START, 1);
    assert_int_equal(rig_tile_count(&rig, field), 0);
    size_t size = save(rig.flow, saved);
    rig.work.budget = 50;
    for (int trial = 0; trial < 2000; trial++) {
        memcpy(other_saved, saved, size);
        other_saved[size - 1 - (size_t)random_below(&seed, (int)size * 2 / 3)] ^= (uint8_t)(1 << trial % 8);
        if (load(&rig, other_saved, size))
            assert_true(flow_solve(rig.flow, &rig.work) && flow_validate(rig.flow));
    }
    rig_close(&rig);
}

// Over open ground, until the corridor is laid. The first start may be built over after the first tick.
static uint64_t work_of_search(const throng_vec2 *starts, int count, bool buried) {
    struct rig rig;
    rig_open(&rig, 4 * SIDE, 4 * SIDE, 0, 0, THRONG_SIMD_AUTO);
    rig.work.budget = 2;
    int field = rig_field(&rig, vec(2.0f * SIDE, 2.0f * SIDE), 1, MAX_WIDTH_CLASS);
    rig_tick(&rig, field, starts, count);
    require(rig_tile_count(&rig, field) == 0);
    if (buried)
        rig_paint(&rig, (throng_rect){(int)starts[0].x - 1, (int)starts[0].y - 1, 3, 3}, THRONG_BLOCKED);
    while (rig_tile_count(&rig, field) == 0)
        require(flow_solve(rig.flow, &rig.work));
    uint64_t work = flow_get_stats(rig.flow).chunk_solves;
    rig_close(&rig);
    return work;
}

static void starts_far_apart_cost_no_more_than_a_search_for_each(void **state) {
    (void)state;
    const throng_vec2 starts[] = {{20.5f, 300.5f}, {1000.5f, 700.5f}, {600.5f, 20.5f}};
    double apart = 0.0;
    for (int i = 0; i < COUNT_OF(starts); i++)
        apart += (double)work_of_search(starts + i, 1, false);
    assert_between(work_of_search(starts, COUNT_OF(starts), false), 0.5 * apart, 1.2 * apart);
}

static void a_start_that_is_built_over_is_not_looked_for_all_over_the_map(void **state) {
    (void)state;
    const throng_vec2 starts[] = {{20.5f, 300.5f}, {20.5f, 330.5f}};
    assert_between(work_of_search(starts, 2, true), 1, 1.2 * (double)work_of_search(starts, 2, false));
}

static void a_search_from_every_chunk_keeps_to_the_budget(void **state) {
    (void)state;
    struct rig rig;
    int field = open_maze(&rig, SIDE, 2);
    for (int y = 0; y < SIDE; y += CHUNK_SIDE)
        for (int x = 0; x < SIDE; x += CHUNK_SIDE)
            require(flow_cover(rig.flow, field, vec_add(START, vec((float)x, (float)y))));
    require(flow_solve(rig.flow, &rig.work));
    assert_between(flow_get_stats(rig.flow).chunk_solves, 1, 2 * BUDGET);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_search_keeps_to_the_budget_and_finds_the_way),
        cmocka_unit_test(measured_ground_is_paid_for_once),
        cmocka_unit_test(a_short_search_does_not_wait_for_a_long_one),
        cmocka_unit_test(a_paused_search_outlasts_edits_and_restores),
        cmocka_unit_test(a_route_that_is_cut_during_a_pause_is_found_again),
        cmocka_unit_test(a_damaged_search_is_refused_or_runs),
        cmocka_unit_test(a_search_from_every_chunk_keeps_to_the_budget),
        cmocka_unit_test(starts_far_apart_cost_no_more_than_a_search_for_each),
        cmocka_unit_test(a_start_that_is_built_over_is_not_looked_for_all_over_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
