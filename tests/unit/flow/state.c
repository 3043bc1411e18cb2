// The flow as state: the same bits on every host and across a save, a bounded cache, and failures.
#include "rig.h"

#include <string.h>

enum {
    GROUPS = 6,
    GROUP_SIZE = 4,
    ARCHIVE_ROOM = 1 << 23,
};

// Groups that wander under changing orders, buildings and blockers, on a budget too small for them.
struct story {
    struct rig rig;
    uint64_t seed;
    int fields[GROUPS];
    throng_vec2 units[GROUPS][GROUP_SIZE];
    int failures;
};

static void begin_story(struct story *story, int side, throng_simd simd) {
    *story = (struct story){.seed = 11};
    rig_open(&story->rig, side, side - 9, side * side / 1000, 12, simd);
    story->rig.work = (struct flow_work){.budget = side / 3, .cache_chunks = 100};
    for (int group = 0; group < GROUPS; group++) {
        story->fields[group] = NO_FIELD;
        for (int i = 0; i < GROUP_SIZE; i++)
            story->units[group][i] = rig_place(&story->rig, &story->seed, 2);
    }
}

static void give_order(struct story *story, int group) {
    uint64_t goal_seed = (uint64_t)random_below(&story->seed, 4);
    throng_area goal = area_round(random_point(&goal_seed, story->rig.terrain), 5.0f * (float)(group % 2));
    if (story->fields[group] != NO_FIELD)
        flow_release(story->rig.flow, story->fields[group]);
    story->fields[group] = flow_acquire(
        story->rig.flow, &(struct field_key){&goal, 1, 1 + group % 2, group % 4, .team = group % 3});
    story->failures += story->fields[group] == NO_FIELD;
}

static void move_blockers(struct story *story) {
    struct flow_blocker line[30];
    throng_rect fence = random_fence(&story->seed, story->rig.terrain, COUNT_OF(line));
    for (int i = 0; i < fence.width * fence.height; i++)
        line[i] = (struct flow_blocker){
            (fence.y + i / fence.width) * story->rig.terrain->width + fence.x + i % fence.width, fence.x % 4};
    story->failures += !flow_set_blockers(story->rig.flow, line, fence.width * fence.height);
}

static void move_group(struct story *story, int group) {
    for (int i = 0; i < GROUP_SIZE && story->fields[group] != NO_FIELD; i++) {
        throng_vec2 *unit = &story->units[group][i];
        struct flow_sample sample;
        enum flow_reading reading = flow_sample(story->rig.flow, story->fields[group], *unit, &sample);
        if (reading == FLOW_UNCOVERED || reading == FLOW_OUTDATED)
            story->failures += !flow_cover(story->rig.flow, story->fields[group], *unit);
        assert_near(vec_length(sample.direction), 1.0, 1e-3);
        *unit = vec_add_scaled(*unit, sample.direction, 0.5f);
    }
}

static void tell_tick(struct story *story, bool with_edits) {
    int event = random_below(&story->seed, 12);
    if (event < 2)
        give_order(story, random_below(&story->seed, GROUPS));
    else if (event < 4 && with_edits)
        rig_paint(&story->rig, random_fence(&story->seed, story->rig.terrain, 50),
                  event == 2 ? THRONG_BLOCKED : 0);
    else if (event == 4)
        move_blockers(story);
    for (int group = 0; group < GROUPS; group++)
        move_group(story, group);
    story->failures += !flow_solve(story->rig.flow, &story->rig.work);
}

static size_t save(struct flow *flow, uint8_t *bytes) {
    struct archive writer = archive_writer(bytes, ARCHIVE_ROOM);
    flow_archive(flow, &writer);
    require(archive_ok(&writer) && writer.at <= ARCHIVE_ROOM);
    return writer.at;
}

static throng_result load(struct rig *rig, const uint8_t *bytes, size_t size) {
    struct flow *flow = flow_create(rig->graph);
    if (!flow)
        return THRONG_OUT_OF_MEMORY;
    struct archive reader = archive_reader(bytes, size);
    flow_archive(flow, &reader);
    flow_destroy(archive_ok(&reader) ? rig->flow : flow);
    rig->flow = archive_ok(&reader) ? flow : rig->flow;
    return reader.result;
}

static uint8_t saved[ARCHIVE_ROOM], other_saved[ARCHIVE_ROOM];

static void check_same_state(struct story *one, struct story *other) {
    size_t size = save(one->rig.flow, saved);
    require(save(other->rig.flow, other_saved) == size && memcmp(saved, other_saved, size) == 0);
    assert_memory_equal(one->units, other->units, sizeof one->units);
    assert_true(flow_digest(one->rig.flow) == flow_digest(other->rig.flow));
}

static void loading_on_every_tick_changes_nothing(void **state) {
    (void)state;
    struct story plain, reloaded;
    begin_story(&plain, 150, THRONG_SIMD_AUTO);
    begin_story(&reloaded, 150, THRONG_SIMD_AUTO);
    for (int tick = 0; tick < 500; tick++) {
        tell_tick(&plain, true);
        tell_tick(&reloaded, true);
        assert_ok(load(&reloaded.rig, saved, save(reloaded.rig.flow, saved)));
        check_same_state(&plain, &reloaded);
    }
    rig_close(&plain.rig);
    rig_close(&reloaded.rig);
}

// The last ticks cover a whole map, which makes a field large enough for threads to share.
static void tell_on_host(struct story *story, throng_simd simd, int thread_count) {
    begin_story(story, 530, simd);
    story->rig.parallel.thread_count = thread_count;
    story->rig.work.budget = FLOW_DEFAULT_BUDGET;
    for (int tick = 0; tick < 60; tick++)
        tell_tick(story, true);
    rig_settle_everywhere(&story->rig, rig_field(&story->rig, story->units[0][0], 1, 1));
}

static void every_vector_width_and_thread_count_gives_the_same_bits(void **state) {
    (void)state;
    struct story first, other;
    tell_on_host(&first, THRONG_SIMD_SCALAR, 1);
    for (throng_simd simd = THRONG_SIMD_SSE2; simd <= THRONG_SIMD_NEON; simd++) {
        if (throng_simd_available(simd)) {
            tell_on_host(&other, simd, (int)simd);
            check_same_state(&first, &other);
            rig_close(&other.rig);
        }
    }
    rig_close(&first.rig);
}

static void any_failed_allocation_is_reported_and_leaves_the_flow_valid(void **state) {
    (void)state;
    atomic_int countdown = 0;
    for (int failing = 1; countdown <= 0; failing++) {
        struct story story;
        begin_story(&story, 48, THRONG_SIMD_AUTO);
        countdown = failing;
        story.rig.memory.allocator =
            (throng_allocator){.allocate = allocate_until_countdown, .context = &countdown};
        for (int tick = 0; tick < 40; tick++)
            tell_tick(&story, false);
        story.failures += load(&story.rig, saved, save(story.rig.flow, saved)) == THRONG_OUT_OF_MEMORY;
        assert_int_equal(story.failures, countdown <= 0);
        story.rig.memory.allocator = (throng_allocator){0};
        rig_close(&story.rig);
    }
}

static void damaged_bytes_are_refused_or_give_a_flow_that_runs(void **state) {
    (void)state;
    struct story story;
    begin_story(&story, 40, THRONG_SIMD_AUTO);
    for (int tick = 0; tick < 30; tick++)
        tell_tick(&story, true);
    size_t size = save(story.rig.flow, saved);
    for (int trial = 0; trial < 3000; trial++) {
        size_t at = (size_t)random_below(&story.seed, trial % 2 ? (int)size : 300);
        assert_int_equal(load(&story.rig, saved, at), THRONG_CORRUPT_DATA);
        memcpy(other_saved, saved, size);
        other_saved[at] ^= (uint8_t)(1 << trial % 8);
        if (load(&story.rig, other_saved, size) == THRONG_OK)
            assert_true(flow_solve(story.rig.flow, &story.rig.work) && flow_validate(story.rig.flow));
    }
    rig_close(&story.rig);
}

static void the_cache_is_shared_bounded_and_drops_the_oldest(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 200, 200, 0, 0, THRONG_SIMD_AUTO);
    rig.work.cache_chunks = 200;
    throng_vec2 start = {10.5f, 100.5f};
    size_t steady_bytes = 0;
    for (int order = 0; order < 100; order++) {
        int field = rig_field(&rig, vec(190.5f, 100.0f + 0.01f * (float)order), 1, 0);
        rig_settle(&rig, field, &start, 1);
        assert_between(flow_get_stats(rig.flow).field_chunks - rig_tile_count(&rig, field), 0, 200);
        flow_release(rig.flow, field);
        steady_bytes = order == 20 ? rig.memory.bytes : steady_bytes;
    }
    assert_int_equal(rig.memory.bytes, steady_bytes);
    int recent = rig_field(&rig, vec(190.5f, 100.0f + 0.01f * 98.0f), 1, 0);
    assert_true(rig_tick(&rig, recent, &start, 1));
    assert_int_equal(rig_field(&rig, vec(190.5f, 100.0f + 0.01f * 98.0f), 1, 0), recent);
    assert_int_equal(flow_references(rig.flow, recent), 2);
    assert_false(rig_tick(&rig, rig_field(&rig, vec(190.5f, 100.0f), 1, 0), &start, 1));
    rig_close(&rig);
}

static void solving_keeps_to_the_budget(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 900, 60, 0, 0, THRONG_SIMD_AUTO);
    rig.work.budget = 20;
    throng_vec2 start = {5.5f, 30.5f};
    int field = rig_field(&rig, vec(890.5f, 30.5f), 1, 0), ticks = 0;
    for (; !rig_tick(&rig, field, &start, 1); ticks++)
        assert_between(flow_get_stats(rig.flow).chunk_solves, 1, 20 * (ticks + 3));
    assert_between(ticks, 5, 20);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loading_on_every_tick_changes_nothing),
        cmocka_unit_test(every_vector_width_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(any_failed_allocation_is_reported_and_leaves_the_flow_valid),
        cmocka_unit_test(damaged_bytes_are_refused_or_give_a_flow_that_runs),
        cmocka_unit_test(the_cache_is_shared_bounded_and_drops_the_oldest),
        cmocka_unit_test(solving_keeps_to_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
