// Memory: every allocation may fail, none is made in a steady step, and none builds up.
//
// `test_memory TICKS` soaks for that long, instead of the default.
#include "support/check.h"

#include "base/hash.h"
#include "inspect/unit_view.h"
#include "support/busy_world.h"

#include <limits.h>

struct budget {
    long calls, failing_call, bytes;
};

static void *allocate(void *context, size_t size) {
    struct budget *budget = context;
    if (++budget->calls == budget->failing_call)
        return NULL;
    budget->bytes += (long)size;
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    ((struct budget *)context)->bytes -= (long)size;
    free(block);
}

static throng_host host_on(struct budget *budget) {
    return (throng_host){{allocate, release, budget}, .thread_count = 1};
}

static void assert_ok_or_out_of_memory(throng_result result, int *failures) {
    assert_true(result == THRONG_OK || result == THRONG_OUT_OF_MEMORY);
    *failures += result == THRONG_OUT_OF_MEMORY;
}

static int play_through(struct budget *budget) {
    static uint8_t bytes[1 << 20];
    throng_host host = host_on(budget);
    throng_world *world, *copy;
    int failures = 0;
    size_t size;
    assert_ok_or_out_of_memory(busy_create(&host, 11, &world), &failures);
    if (!world)
        return failures;
    for (int tick = 0; tick < 12; tick++) {
        assert_ok_or_out_of_memory(busy_commands(world, 30), &failures);
        assert_ok_or_out_of_memory(throng_step(world), &failures);
    }
    assert_ok(throng_snapshot(world, bytes, sizeof bytes, &size));
    assert_ok_or_out_of_memory(throng_restore(world, bytes, size), &failures);
    assert_ok_or_out_of_memory(throng_create_world_from_snapshot(&host, bytes, size, &copy), &failures);
    throng_destroy_world(copy);
    busy_queries(world, 1);
    long calls = budget->calls;
    budget->failing_call = 0;
    assert_ok(throng_step(world));
    assert_null(inspect_validate(world));
    budget->calls = calls;
    throng_destroy_world(world);
    return failures;
}

static void each_allocation_fails_in_turn(void **state) {
    (void)state;
    struct budget plenty = {0};
    assert_int_equal(play_through(&plenty), 0);
    long reported = 0;
    for (long failing = 1; failing <= plenty.calls; failing++) {
        struct budget budget = {.failing_call = failing};
        reported += play_through(&budget) > 0;
        assert_int_equal(budget.bytes, 0);
    }
    print_message("%ld allocations, %ld reported by commands, steps and restores\n", plenty.calls, reported);
    assert_between(reported, 0.5 * (double)plenty.calls, plenty.calls);
}

static void a_failed_command_changes_nothing(void **state) {
    (void)state;
    struct budget budget = {0};
    throng_host host = host_on(&budget);
    throng_world *world;
    throng_unit_id units[100];
    assert_ok(busy_create(&host, 1, &world));
    uint64_t first_hash = throng_hash(world);
    throng_restore_point point;
    assert_ok(throng_keep_restore_point(world, &point));
    const throng_vec2 triangle[] = {{60.0f, 30.0f}, {90.0f, 40.0f}, {70.0f, 50.0f}};
    const throng_command commands[] = {
        {THRONG_COMMAND_SPAWN,
         .spawn = {{1.0f, 4.0f, .mass = 1.0f}, 100, .area = {2.0f, 30.0f, 40.0f, 40.0f}}},
        {THRONG_COMMAND_ORDER, 100, units,
         .order = {THRONG_ORDER_MOVE, {80.0f, 20.0f}, .formation = THRONG_FORMATION_BOX}},
        {THRONG_COMMAND_ORDER, 100, units, .order = {THRONG_ORDER_PATROL, {10.0f, 20.0f}, .queue = true}},
        {THRONG_COMMAND_BUILD, .build = {{20, 40, 5, 5}, .keep_units_connected = true}},
        {THRONG_COMMAND_BUILD,
         .build = {.polygon = triangle, .polygon_count = 3, .open_to = 2, .keep_units_connected = true}},
        {THRONG_COMMAND_ADD_DECK, .add_deck = {{12, 66, 20, 8}, 1, .ends = THRONG_SIDE_LEFT}},
        {THRONG_COMMAND_ADD_LINK, .add_link = {{60.5f, 60.5f}, {25.5f, 70.5f}, .to_level = 1, .classes = 1}},
        {THRONG_COMMAND_SET_COST, .paint = {{2, 2, 20, 20}, .value = 9}},
        {THRONG_COMMAND_REMOVE, 100, .units = units},
    };
    for (int i = 0; i < COUNT_OF(commands); i++) {
        uint64_t hash = throng_hash(world);
        throng_result result;
        int failures = 0;
        for (budget.failing_call = budget.calls + 1;
             (result = throng_apply(world, &commands[i], NULL)) != THRONG_OK;
             budget.failing_call = budget.calls + 1 + ++failures) {
            assert_int_equal(result, THRONG_OUT_OF_MEMORY);
            assert_int_equal(throng_hash(world), hash);
        }
        assert_true(failures > 0);
        throng_read_units(world, &(throng_unit_arrays){100, .ids = units});
    }
    budget.failing_call = 0;
    assert_ok(throng_roll_back(world, point));
    assert_int_equal(throng_hash(world), first_hash);
    throng_destroy_world(world);
}

enum return_kind {
    KEEPING,
    ROLLING_BACK,
    RESTORING,
};

struct past {
    throng_restore_point point;
    uint8_t bytes[1 << 20];
    size_t size;
};

static throng_result attempt(throng_world *world, enum return_kind kind, const struct past *past) {
    return kind == KEEPING        ? throng_keep_restore_point(world, &(throng_restore_point){0})
           : kind == ROLLING_BACK ? throng_roll_back(world, past->point)
                                  : throng_restore(world, past->bytes, past->size);
}

static uint64_t digest_of_snapshot(const throng_world *world) {
    static struct past now;
    assert_ok(throng_snapshot(world, now.bytes, sizeof now.bytes, &now.size));
    return hash_bytes(0, now.bytes, now.size);
}

static void fail_until_done(throng_world *world, struct budget *budget, enum return_kind kind,
                            const struct past *past) {
    uint64_t digest = digest_of_snapshot(world);
    throng_result result;
    int failures = 0;
    for (budget->failing_call = budget->calls + 1; (result = attempt(world, kind, past)) != THRONG_OK;
         budget->failing_call = budget->calls + 1 + ++failures) {
        assert_int_equal(result, THRONG_OUT_OF_MEMORY);
        assert_int_equal(digest_of_snapshot(world), digest);
    }
    assert_true(failures > 0);
    budget->failing_call = 0;
    assert_null(inspect_validate(world));
}

static void play_busily(throng_world *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(busy_commands(world, 150));
        assert_ok(throng_step(world));
    }
}

static void failing_to_keep_or_go_back_changes_nothing(void **state) {
    (void)state;
    static struct past past;
    struct budget budget = {0};
    throng_host host = host_on(&budget);
    throng_world *world;
    assert_ok(busy_create(&host, 11, &world));
    play_busily(world, 12);
    assert_ok(throng_snapshot(world, past.bytes, sizeof past.bytes, &past.size));
    assert_ok(throng_keep_restore_point(world, &past.point));
    for (enum return_kind kind = ROLLING_BACK; kind <= RESTORING; kind++) {
        play_busily(world, 30);
        fail_until_done(world, &budget, KEEPING, &past);
        fail_until_done(world, &budget, kind, &past);
        assert_int_equal(digest_of_snapshot(world), hash_bytes(0, past.bytes, past.size));
    }
    fail_until_done(world, &budget, KEEPING, &past);
    throng_destroy_world(world);
    assert_int_equal(budget.bytes, 0);
}

static void a_steady_step_allocates_nothing(void **state) {
    (void)state;
    static throng_unit_id units[3000];
    struct budget budget = {0};
    throng_world_def def = throng_default_world_def();
    def.width = 600;
    def.height = 200;
    def.host = host_on(&budget);
    throng_world *world;
    assert_ok(throng_create_world(&def, &world));
    assert_ok(throng_build(world, (throng_rect){130, 80, 10, 30}, NULL));
    assert_ok(throng_spawn(
        world,
        &(throng_spawn_def){throng_default_unit_def(), COUNT_OF(units), .area = {10.0f, 60.0f, 80.0f, 80.0f}},
        units));
    assert_ok(throng_move(world, units, COUNT_OF(units) - 1, vec(550.0f, 100.0f)));
    assert_ok(throng_move(world, units + COUNT_OF(units) - 1, 1, vec(550.0f, 10.0f)));
    long calls = 0;
    for (int tick = 0; tick < 400; tick++) {
        calls = tick == 40 ? budget.calls : calls;
        assert_ok(throng_step(world));
    }
    assert_int_equal(budget.calls, calls);
    throng_destroy_world(world);
}

// Dijkstra's search reaches every cell of the map, at some 40 bytes each.
static void a_great_search_gives_its_memory_back(void **state) {
    (void)state;
    struct budget budget = {0};
    throng_world_def def = throng_default_world_def();
    def.width = def.height = 256;
    def.host = host_on(&budget);
    throng_world *world;
    throng_unit_id unit;
    assert_ok(throng_create_world(&def, &world));
    assert_ok(throng_spawn(
        world, &(throng_spawn_def){throng_default_unit_def(), 1, .area = {1.0f, 1.0f, 2.0f, 2.0f}}, &unit));
    assert_ok(throng_step(world));
    long before = budget.bytes;
    throng_command command = throng_default_command(THRONG_COMMAND_ORDER);
    command.units = &unit;
    command.unit_count = 1;
    command.order.to = vec(254.0f, 254.0f);
    command.order.planner = THRONG_PLANNER_DIJKSTRA;
    assert_ok(throng_apply(world, &command, NULL));
    assert_ok(throng_step(world));
    assert_true((long)throng_get_world_stats(world).peak_memory_bytes - before > 2000000);
    assert_between(budget.bytes - before, 0, 200000);
    throng_destroy_world(world);
}

// Small buffers keep the greatest size that they have needed, so memory creeps up to a ceiling, ever more
// slowly. It is read at its lowest over the last ticks of each half, when no great search is under way.
static void a_soak_keeps_memory_flat_and_the_validators_quiet(void **state) {
    long ticks = *(const long *)*state, half = ticks / 2, lowest[2] = {LONG_MAX, LONG_MAX};
    struct budget budget = {0};
    throng_host host = host_on(&budget);
    throng_world *world;
    assert_ok(busy_create(&host, 12, &world));
    for (long tick = 0; tick < 2 * half; tick++) {
        assert_ok(busy_commands(world, 150));
        assert_ok(throng_step(world));
        if (tick % 100 == 0)
            assert_null(inspect_validate(world));
        if (tick % half >= half - 200 && budget.bytes < lowest[tick / half])
            lowest[tick / half] = budget.bytes;
    }
    print_message("%ld bytes half way, %ld after %ld ticks\n", lowest[0], lowest[1], ticks);
    assert_between(lowest[1], 0, 1.25 * (double)lowest[0]);
    throng_destroy_world(world);
    assert_int_equal(budget.bytes, 0);
}

// Eight teams each send a squad and a scout of four kinds across a large map with a lake and some walls.
static double memory_of_a_war(bool varied) {
    enum {
        SIDE = 1024,
        TEAMS = 8,
        KINDS = 4,
        GATES = 20
    };
    throng_world_def def = throng_default_world_def();
    throng_world *world;
    uint64_t seed = 3;
    def.width = def.height = SIDE;
    def.host.thread_count = 1;
    assert_ok(throng_create_world(&def, &world));
    assert_ok(throng_apply(
        world,
        &(throng_command){THRONG_COMMAND_SET_SURFACE, .paint = {{400, 400, 200, 200}, .value = varied}},
        NULL));
    for (int kind = 1; varied && kind < KINDS; kind++)
        assert_ok(throng_apply(world,
                               &(throng_command){THRONG_COMMAND_SET_CLASS,
                                                 .movement_class = {kind, .costs = {0, (uint8_t)(8 * kind)}}},
                               NULL));
    for (int i = 0; i < TEAMS * GATES; i++) {
        throng_rect gate = {100 + random_below(&seed, 800), 100 + 5 * i, 2, 6};
        assert_ok(throng_apply(world,
                               &(throng_command){THRONG_COMMAND_BUILD,
                                                 .build = {gate, .open_to = (uint64_t)varied << i % TEAMS}},
                               NULL));
    }
    for (int i = 0; i < TEAMS * KINDS; i++) {
        throng_unit_id units[11];
        throng_spawn_def spawn = {
            {0.5f, 4.0f, 1.0f, .team = i % TEAMS, .movement_class = (uint8_t)(varied * i / TEAMS)},
            COUNT_OF(units),
            .area = {20.0f, 30.0f * (float)i, 8.0f, 8.0f}};
        assert_ok(throng_spawn(world, &spawn, units));
        assert_ok(throng_move(world, units, 1, vec(1000.0f, random_between(&seed, 0.0f, SIDE))));
        assert_ok(throng_move(world, units + 1, COUNT_OF(units) - 1,
                              vec(1000.0f, random_between(&seed, 0.0f, SIDE))));
    }
    for (int tick = 0; tick < 10; tick++)
        assert_ok(throng_step(world));
    double bytes = (double)throng_get_world_stats(world).peak_memory_bytes;
    throng_destroy_world(world);
    return bytes;
}

static void classes_and_gates_share_their_memory(void **state) {
    (void)state;
    double ratio = memory_of_a_war(true) / memory_of_a_war(false);
    print_message("four classes and 160 gates take %.2f times the memory of one class\n", ratio);
    assert_between(ratio, 1.0, 3.0);
}

int main(int count, char **arguments) {
    long soak_ticks = count > 1 ? strtol(arguments[1], NULL, 10) : 10000;
    if (count > 1)
        cmocka_set_test_filter("a_soak*");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_fails_in_turn),
        cmocka_unit_test(a_failed_command_changes_nothing),
        cmocka_unit_test(failing_to_keep_or_go_back_changes_nothing),
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(a_great_search_gives_its_memory_back),
        cmocka_unit_test_prestate(a_soak_keeps_memory_flat_and_the_validators_quiet, &soak_ticks),
        cmocka_unit_test(classes_and_gates_share_their_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
