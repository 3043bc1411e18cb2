// Nothing but the commands decides the state: not threads, vector width, saving, rolling back or asking.
#include "support/check.h"

#include "base/hash.h"
#include "inspect/unit_view.h"
#include "support/busy_world.h"
#include "world/world.h"

#include <pthread.h>

enum {
    TICKS = 120,
    POPULATION = 300,
    SNAPSHOT_ROOM = 1 << 21
};

static const throng_host ONE_THREAD = {.thread_count = 1};

struct snapshot {
    size_t size;
    uint8_t bytes[SNAPSHOT_ROOM];
};

static void take(const throng_world *world, struct snapshot *snapshot) {
    assert_ok(throng_snapshot(world, snapshot->bytes, SNAPSHOT_ROOM, &snapshot->size));
}

static void advance(throng_world *world, int population) {
    assert_ok(busy_commands(world, population));
    assert_ok(throng_step(world));
}

// The whole snapshot is hashed, so that no part of the state can differ unseen.
static uint64_t finish(throng_world *world) {
    static struct snapshot snapshot;
    take(world, &snapshot);
    uint64_t hash = hash_bytes(throng_hash(world), snapshot.bytes, snapshot.size);
    assert_null(inspect_validate(world));
    throng_destroy_world(world);
    return hash;
}

static uint64_t play(const throng_host *host, uint64_t seed, int population) {
    throng_world *world;
    assert_ok(busy_create(host, seed, &world));
    for (int tick = 0; tick < TICKS; tick++)
        advance(world, population);
    return finish(world);
}

struct host_loop {
    int count;
    throng_task *task;
    void *context;
};

static void *run_odd_tasks(void *argument) {
    const struct host_loop *loop = argument;
    for (int i = 1; i < loop->count; i += 2)
        loop->task(loop->context, i);
    return NULL;
}

static void on_own_threads(void *calls, int count, throng_task *task, void *context) {
    pthread_t thread;
    struct host_loop loop = {count, task, context};
    require(pthread_create(&thread, NULL, run_odd_tasks, &loop) == 0);
    for (int i = (count - 1) / 2 * 2; i >= 0; i -= 2)
        task(context, i);
    pthread_join(thread, NULL);
    ++*(int *)calls;
}

static void threads_and_vector_widths_agree(void **state) {
    (void)state;
    enum {
        MANY = 2300
    };
    uint64_t expected = play(&ONE_THREAD, 1, MANY);
    assert_int_not_equal(play(&ONE_THREAD, 2, MANY), expected);
    for (int threads = 2; threads <= 5; threads += 3)
        assert_int_equal(play(&(throng_host){.thread_count = threads}, 1, MANY), expected);
    for (throng_simd simd = THRONG_SIMD_SCALAR; simd <= THRONG_SIMD_NEON; simd++)
        if (throng_simd_available(simd))
            assert_int_equal(play(&(throng_host){.thread_count = 1, .simd = simd}, 1, MANY), expected);
    int calls = 0;
    assert_int_equal(
        play(&(throng_host){.parallel_for = on_own_threads, .parallel_context = &calls}, 1, MANY), expected);
    assert_true(calls > TICKS);
}

static void a_world_made_anew_from_a_snapshot_on_every_tick_agrees(void **state) {
    (void)state;
    static struct snapshot snapshot;
    for (uint64_t seed = 0; seed < 4; seed++) {
        throng_world *world;
        assert_ok(busy_create(&ONE_THREAD, seed, &world));
        for (int half = 0; half < 2 * TICKS; half++) {
            assert_ok(half % 2 ? throng_step(world) : busy_commands(world, POPULATION));
            // Odd seeds are saved between the commands and their step.
            if (half % 2 == (int)(seed % 2))
                continue;
            uint64_t hash = throng_hash(world);
            take(world, &snapshot);
            throng_destroy_world(world);
            assert_ok(throng_create_world_from_snapshot(&ONE_THREAD, snapshot.bytes, snapshot.size, &world));
            assert_int_equal(throng_hash(world), hash);
        }
        assert_int_equal(finish(world), play(&ONE_THREAD, seed, POPULATION));
    }
}

static void rolling_back_eight_ticks_and_stepping_again_agrees(void **state) {
    (void)state;
    static struct snapshot snapshot;
    throng_world *world;
    assert_ok(busy_create(&ONE_THREAD, 5, &world));
    for (int tick = 0; tick < TICKS; tick += 3) {
        take(world, &snapshot);
        for (int i = 0; i < 8; i++)
            advance(world, POPULATION + 50);
        assert_ok(throng_restore(world, snapshot.bytes, snapshot.size));
        for (int i = 0; i < 3; i++)
            advance(world, POPULATION);
    }
    assert_int_equal(finish(world), play(&ONE_THREAD, 5, POPULATION));
}

// A point is kept before every tick, as in a game, and the wrong ticks have other commands.
static void rolling_back_to_restore_points_agrees(void **state) {
    (void)state;
    throng_restore_point points[TICKS + 1];
    throng_world *world;
    assert_ok(busy_create(&(throng_host){.thread_count = 2}, 5, &world));
    assert_ok(throng_keep_restore_point(world, &points[0]));
    for (int right = 0, tick = 0; right < TICKS; tick = right) {
        for (right += 8; tick < min_int(right + 4, TICKS); tick++) {
            advance(world, tick < right ? POPULATION : POPULATION + 50);
            assert_ok(throng_keep_restore_point(world, &points[tick + 1]));
        }
        assert_ok(throng_roll_back(world, points[right]));
        for (tick = right - 8; tick < right; tick++)
            assert_ok(throng_drop_restore_point(world, points[tick]));
    }
    assert_int_equal(finish(world), play(&ONE_THREAD, 5, POPULATION));
}

struct asker {
    const throng_world *world;
    uint64_t seed, answer;
};

static void *ask(void *argument) {
    struct asker *asker = argument;
    asker->answer = busy_queries(asker->world, asker->seed);
    return NULL;
}

static void queries_on_many_threads_change_nothing(void **state) {
    (void)state;
    throng_world *world;
    assert_ok(busy_create(&ONE_THREAD, 6, &world));
    for (int tick = 0; tick < TICKS; tick++) {
        assert_ok(busy_commands(world, POPULATION));
        pthread_t threads[3];
        struct asker askers[COUNT_OF(threads)];
        for (int i = 0; i < COUNT_OF(threads); i++) {
            askers[i] = (struct asker){world, (uint64_t)(tick * 2 + i / 2), 0};
            require(pthread_create(&threads[i], NULL, ask, &askers[i]) == 0);
        }
        for (int i = 0; i < COUNT_OF(threads); i++)
            pthread_join(threads[i], NULL);
        assert_int_equal(askers[0].answer, askers[1].answer);
        assert_ok(throng_step(world));
    }
    assert_int_equal(finish(world), play(&ONE_THREAD, 6, POPULATION));
}

static void *play_alone(void *argument) {
    throng_world **world = argument;
    for (int tick = 0; tick < TICKS && busy_commands(*world, POPULATION) == THRONG_OK; tick++)
        throng_step(*world);
    return NULL;
}

static void worlds_on_many_threads_share_nothing(void **state) {
    (void)state;
    pthread_t threads[3];
    throng_world *worlds[COUNT_OF(threads)];
    for (int i = 0; i < COUNT_OF(threads); i++) {
        assert_ok(busy_create(&ONE_THREAD, (uint64_t)i, &worlds[i]));
        require(pthread_create(&threads[i], NULL, play_alone, &worlds[i]) == 0);
    }
    for (int i = 0; i < COUNT_OF(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(finish(worlds[i]), play(&ONE_THREAD, (uint64_t)i, POPULATION));
    }
}

static void *allocate_dirty(void *context, size_t size) {
    void *block = malloc(size);
    return block ? memset(block, *(int *)context += 85, size) : NULL;
}

static void release(void *context, void *block, size_t size) {
    (void)context, (void)size;
    free(block);
}

static void dirty_memory_changes_nothing(void **state) {
    (void)state;
    for (int dirt = 0; dirt < 3; dirt++)
        assert_int_equal(play(&(throng_host){{allocate_dirty, release, &(int){dirt * 85}}, .thread_count = 1},
                              4, POPULATION),
                         play(&ONE_THREAD, 4, POPULATION));
}

// Damage that keeps the checksum right gets past it, and must then be refused or be safe to step.
static void damaged_snapshots_are_refused_or_harmless(void **state) {
    (void)state;
    static struct snapshot whole, damaged;
    throng_world *world;
    uint64_t seed = 9;
    assert_ok(busy_create(&ONE_THREAD, seed, &world));
    for (int tick = 0; tick < 40; tick++)
        advance(world, 60);
    take(world, &whole);
    size_t body = whole.size - sizeof(uint64_t);
    for (int round = 0; round < 600; round++) {
        uint64_t hash = throng_hash(world);
        memcpy(damaged.bytes, whole.bytes, whole.size);
        damaged.bytes[body - 1 - (size_t)random_below(&seed, round % 2 ? (int)body : 25000)] ^=
            (uint8_t)(1 << random_below(&seed, 8));
        assert_int_equal(throng_restore(world, damaged.bytes, whole.size), THRONG_CORRUPT_DATA);
        assert_int_equal(throng_restore(world, whole.bytes, (size_t)random_below(&seed, (int)whole.size)),
                         THRONG_CORRUPT_DATA);
        uint64_t checksum = hash_bytes(0, damaged.bytes, body);
        memcpy(damaged.bytes + body, &checksum, sizeof checksum);
        if (throng_restore(world, damaged.bytes, whole.size) != THRONG_OK)
            assert_int_equal(throng_hash(world), hash);
        for (int tick = 0; tick < 3; tick++)
            advance(world, 60);
    }
    throng_destroy_world(world);
}

static void a_vehicle_whose_body_was_saved_as_a_plain_one_can_change_sides(void **state) {
    (void)state;
    static struct snapshot damaged;
    throng_world_def def = throng_default_world_def();
    throng_world *world;
    assert_ok(throng_create_world(&def, &world));
    throng_spawn_def spawn = {throng_default_unit_def(), 1, .area = {8.0f, 8.0f, 8.0f, 8.0f}};
    spawn.unit.acceleration = 4.0f;
    throng_unit_id unit;
    assert_ok(throng_spawn(world, &spawn, &unit));
    body_change_flags(&world->state.crowd, 0, 0, BODY_HANDLED);
    take(world, &damaged);
    assert_ok(throng_restore(world, damaged.bytes, damaged.size));
    throng_command command = {THRONG_COMMAND_SET_TEAM, .units = &unit, .unit_count = 1, .team = 1};
    assert_ok(throng_apply(world, &command, NULL));
    assert_near(body_acceleration(&world->state.crowd, 0), 4.0, 0.0);
    throng_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_vector_widths_agree),
        cmocka_unit_test(a_world_made_anew_from_a_snapshot_on_every_tick_agrees),
        cmocka_unit_test(rolling_back_eight_ticks_and_stepping_again_agrees),
        cmocka_unit_test(rolling_back_to_restore_points_agrees),
        cmocka_unit_test(queries_on_many_threads_change_nothing),
        cmocka_unit_test(worlds_on_many_threads_share_nothing),
        cmocka_unit_test(dirty_memory_changes_nothing),
        cmocka_unit_test(damaged_snapshots_are_refused_or_harmless),
        cmocka_unit_test(a_vehicle_whose_body_was_saved_as_a_plain_one_can_change_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
