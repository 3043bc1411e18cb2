// The gate: spawning, and each way in which a call is refused.
#include "arena.h"

#include "base/hash.h"

static void assert_refused(struct arena *arena, throng_command command, throng_result expected) {
    throng_receipt receipt;
    uint64_t hash = throng_hash(arena->world);
    assert_int_equal(throng_apply(arena->world, &command, &receipt), expected);
    assert_non_null(receipt.problem);
    assert_int_equal(throng_hash(arena->world), hash);
}

static void bad_commands_are_refused_and_change_nothing(void **state) {
    (void)state;
    struct arena *arena = arena_open(40, 40, 0);
    const throng_unit_id *live = arena_put(arena, SOLDIER, 5.0f, 5.0f).units,
                         *gone = arena_put(arena, SOLDIER, 9.0f, 5.0f).units;
    throng_building_id fallen = arena_build(arena, 1, 30, 2, 2);
    assert_ok(throng_demolish(arena->world, fallen));
    assert_ok(throng_remove(arena->world, gone, 1));
    assert_int_equal(arena_put(arena, SOLDIER, 9.0f, 9.0f).units->index, gone->index);
    arena_move(arena, (struct squad){live, 1}, 35.0f, 5.0f);

    assert_refused(arena, (throng_command){THRONG_COMMAND_ORDER, 1, gone, .order = {.to = {1.0f, 1.0f}}},
                   THRONG_STALE_ID);
    assert_refused(
        arena,
        (throng_command){THRONG_COMMAND_ORDER, 1, live, .order = {THRONG_ORDER_FOLLOW, .target_unit = *gone}},
        THRONG_STALE_ID);
    assert_refused(arena, (throng_command){THRONG_COMMAND_DEMOLISH, .building = fallen}, THRONG_STALE_ID);
    assert_refused(arena, (throng_command){THRONG_COMMAND_ORDER, 1, live, .order = {.to = {NAN, 1.0f}}},
                   THRONG_INVALID_ARGUMENT);
    assert_refused(arena, (throng_command){THRONG_COMMAND_TELEPORT, 1, live, .vector = {41.0f, 1.0f}},
                   THRONG_INVALID_ARGUMENT);
    assert_refused(arena, (throng_command){THRONG_COMMAND_BUILD, .build = {.rect = {38, 0, 3, 3}}},
                   THRONG_INVALID_ARGUMENT);
    assert_refused(
        arena,
        (throng_command){THRONG_COMMAND_BUILD, .build = {{20, 0, 1, 40}, .keep_units_connected = true}},
        THRONG_WOULD_CUT_OFF);
    assert_refused(
        arena,
        (throng_command){THRONG_COMMAND_SPAWN, .spawn = {SOLDIER, THRONG_MAX_UNITS, .area = {0, 0, 9, 9}}},
        THRONG_OVER_LIMIT);
    assert_int_equal(throng_get_unit(arena->world, *gone, &(throng_unit_state){0}), THRONG_STALE_ID);
    assert_int_equal(throng_apply(NULL, NULL, NULL), THRONG_INVALID_ARGUMENT);
    arena_close(arena);
}

static void worlds_and_snapshots_report_their_errors(void **state) {
    (void)state;
    throng_world *world;
    throng_world_def def = throng_default_world_def();
    def.width = THRONG_MAX_MAP_SIDE + 1;
    assert_int_equal(throng_create_world(&def, &world), THRONG_OVER_LIMIT);
    def.width = def.height = 1;
    def.host.reserved[1] = 1;
    assert_int_equal(throng_create_world(&def, &world), THRONG_INVALID_ARGUMENT);
    def.host.reserved[1] = 0;
    def.host.simd = throng_simd_available(THRONG_SIMD_NEON) ? THRONG_SIMD_AVX2 : THRONG_SIMD_NEON;
    assert_int_equal(throng_create_world(&def, &world), THRONG_UNSUPPORTED);
    assert_null(world);
    def.host.simd = THRONG_SIMD_AUTO;
    assert_ok(throng_create_world(&def, &world));
    assert_ok(throng_step(world));

    uint8_t bytes[4096];
    size_t size, needed;
    assert_int_equal(throng_snapshot(world, NULL, 0, &needed), THRONG_BUFFER_TOO_SMALL);
    assert_ok(throng_snapshot(world, bytes, sizeof bytes, &size));
    assert_int_equal(size, needed);
    bytes[4]++;
    uint64_t checksum = hash_bytes(0, bytes, size - sizeof checksum);
    memcpy(bytes + size - sizeof checksum, &checksum, sizeof checksum);
    assert_int_equal(throng_restore(world, bytes, size), THRONG_NEWER_FORMAT);
    throng_destroy_world(world);
}

static void a_spawn_that_does_not_fit_says_how_many_would(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        struct arena *arena = arena_open(40, 40, round % TURNS);
        arena_build(arena, random_below(&seed, 20), 12, 4, 3);
        arena_spawn(arena, walker(1.0f, 4.0f, 0), 5, AREA(5, 5, 20, 20));
        throng_command command = {
            THRONG_COMMAND_SPAWN,
            .spawn = {walker(random_between(&seed, 0.4f, 2.0f), 4.0f, 0), 5000,
                      .area = area_of_rect(arena_rect(arena, 5, 5, 22, 10 + round / 3))}};
        throng_receipt receipt;
        assert_int_equal(throng_apply(arena->world, &command, &receipt), THRONG_NO_ROOM);
        command.spawn.count = receipt.unit_count + 1;
        assert_refused(arena, command, THRONG_NO_ROOM);
        command.spawn.count--;
        assert_ok(throng_apply(arena->world, &command, NULL));
        arena_run(arena, 8);
        assert_near(arena->worst_overlap, 0.0, 0.0);
        assert_int_equal(arena->evictions, 0);
        arena_close(arena);
    }
}

static void a_narrow_area_is_filled_in_rows(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(30, 30, turn);
        arena_build(arena, 4, 0, 1, 30);
        arena_build(arena, 7, 0, 1, 30);
        throng_command command = {
            THRONG_COMMAND_SPAWN,
            .spawn = {SOLDIER, 41, .area = area_of_rect(arena_rect(arena, 5, 5, 2, 20))}};
        throng_receipt receipt;
        assert_int_equal(throng_apply(arena->world, &command, &receipt), THRONG_NO_ROOM);
        assert_int_equal(receipt.unit_count, 40);
        arena_spawn(arena, SOLDIER, turn % 2 ? 40 : 30, AREA(5, 5, 2, 20));
        arena_run(arena, 8);
        assert_near(arena->worst_overlap, 0.0, 0.0);
        assert_int_equal(arena->evictions, 0);
        arena_close(arena);
    }
}

static void results_phases_and_parts_have_names_and_an_edit_changes_one_part(void **state) {
    (void)state;
    for (int result = THRONG_INVALID_ARGUMENT; result <= THRONG_UNSUPPORTED; result++)
        assert_string_not_equal(throng_result_message((throng_result)result),
                                throng_result_message((throng_result)(THRONG_UNSUPPORTED + 1)));
    assert_string_equal(throng_version(), THRONG_VERSION);
    assert_string_equal(throng_phase_name(THRONG_PHASE_PLAN), "plan");
    assert_string_equal(throng_part_name(THRONG_PART_ROUTES), "routes");
    assert_true(!throng_phase_name(THRONG_PHASE_COUNT) && !throng_part_name(THRONG_PART_COUNT));

    struct arena *arena = arena_open(20, 20, 0);
    throng_hashes before = throng_hash_parts(arena->world);
    throng_rect rect;
    assert_ok(throng_get_building(arena->world, arena_build(arena, 3, 4, 5, 6), &rect));
    assert_memory_equal(&rect, &AREA(3, 4, 5, 6), sizeof rect);
    for (int part = 0; part < THRONG_PART_CAPACITY; part++)
        assert_int_equal(throng_hash_parts(arena->world).parts[part] != before.parts[part],
                         part == THRONG_PART_TERRAIN);
    arena_close(arena);
}

static void count_command(void *count, const throng_command *command) {
    *(int *)count += 1 + (int)command->kind;
}

static void the_observer_sees_what_succeeds_and_user_data_follows_its_unit(void **state) {
    (void)state;
    struct arena *arena = arena_open(20, 20, 0);
    int seen = 0;
    throng_observe_commands(arena->world, count_command, &seen);
    struct squad unit = arena_put(arena, SOLDIER, 5.0f, 5.0f);
    arena_control(arena, unit, (throng_command){THRONG_COMMAND_SET_USER_DATA, .user_data = 77});
    assert_int_equal(throng_demolish(arena->world, (throng_building_id){3, 1}), THRONG_STALE_ID);
    assert_int_equal(seen, 2 + THRONG_COMMAND_SPAWN + THRONG_COMMAND_SET_USER_DATA);
    arena_move(arena, unit, 8.0f, 5.0f);
    arena_finish(arena, 2.0f);
    assert_int_equal(arena->last_end.user_data, 77);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_commands_are_refused_and_change_nothing),
        cmocka_unit_test(worlds_and_snapshots_report_their_errors),
        cmocka_unit_test(a_spawn_that_does_not_fit_says_how_many_would),
        cmocka_unit_test(a_narrow_area_is_filled_in_rows),
        cmocka_unit_test(results_phases_and_parts_have_names_and_an_edit_changes_one_part),
        cmocka_unit_test(the_observer_sees_what_succeeds_and_user_data_follows_its_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
