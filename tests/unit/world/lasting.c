// What outlasts the rules, and what the hash sees of it.
#include "arena.h"

#include "base/hash.h"
#include "inspect/unit_view.h"
#include "support/busy_world.h"

enum {
    SNAPSHOT_ROOM = 1 << 21,
    RULES_OFFSET = 8
};

static const throng_host ONE_THREAD = {.thread_count = 1};

struct snapshot {
    size_t size;
    uint8_t bytes[SNAPSHOT_ROOM];
};

static void take_under_other_rules(const throng_world *world, struct snapshot *snapshot) {
    assert_ok(throng_snapshot(world, snapshot->bytes, SNAPSHOT_ROOM, &snapshot->size));
    snapshot->bytes[RULES_OFFSET]++;
    uint64_t checksum = hash_bytes(0, snapshot->bytes, snapshot->size - sizeof checksum);
    memcpy(snapshot->bytes + snapshot->size - sizeof checksum, &checksum, sizeof checksum);
}

// The working sections, whose tags are in lower case, come last.
static size_t lasting_size(const struct snapshot *snapshot) {
    size_t at = RULES_OFFSET + sizeof(uint32_t);
    for (uint64_t length; snapshot->bytes[at] < 'a'; at += sizeof(uint32_t) + sizeof length + length)
        memcpy(&length, snapshot->bytes + at + sizeof(uint32_t), sizeof length);
    return at;
}

static void other_rules_keep_all_that_lasts_and_plan_afresh(void **state) {
    (void)state;
    static struct snapshot before, after;
    for (uint64_t seed = 0; seed < 3; seed++) {
        throng_world *world;
        assert_ok(busy_create(&ONE_THREAD, seed, &world));
        for (int tick = 0; tick < 150; tick++) {
            assert_ok(busy_commands(world, 200));
            if (tick % 10 == 9) {
                take_under_other_rules(world, &before);
                assert_ok(throng_restore(world, before.bytes, before.size));
                take_under_other_rules(world, &after);
                assert_memory_equal(after.bytes, before.bytes, lasting_size(&before));
                assert_int_equal(throng_get_world_stats(world).field_count, 0);
                assert_null(inspect_validate(world));
            }
            assert_ok(throng_step(world));
        }
        throng_destroy_world(world);
    }
}

static throng_hashes hash_with_order(throng_order_def order, bool queued) {
    struct arena *arena = arena_open(60, 30, 0);
    struct squad pair = arena_spawn(arena, SOLDIER, 2, AREA(2, 2, 6, 6));
    arena_move(arena, pair, 50.0f, 20.0f);
    order.queue = queued;
    arena_order(arena, pair, &order);
    throng_hashes hashes = throng_hash_parts(arena->world);
    arena_close(arena);
    return hashes;
}

static void the_hash_tells_any_two_orders_apart_at_once(void **state) {
    (void)state;
    static const throng_vec2 points[] = {{9.0f, 9.0f}, {9.0f, 12.0f}, {9.0f, 13.0f}};
    static const throng_area areas[] = {{9.0f, 9.0f, 1.0f, 1.0f}, {9.0f, 9.0f, 1.0f, 2.0f}};
    static const throng_order_def orders[] = {
        {.to = {9.0f, 9.0f}},
        {.to = {9.0f, 9.5f}},
        {.to = {9.0f, 9.0f}, points, .point_count = 1},
        {.to = {9.0f, 9.0f}, points + 1, .point_count = 1},
        {.to = {9.0f, 9.0f}, .match_speed = true},
        {.to = {9.0f, 9.0f}, .planner = THRONG_PLANNER_THETA},
        {.to = {9.0f, 9.0f}, .formation = THRONG_FORMATION_KEEP},
        {.to = {9.0f, 9.0f}, .formation = THRONG_FORMATION_KEEP, .facing = {0.0f, 1.0f}},
        {THRONG_ORDER_PATROL, .to = {9.0f, 9.0f}},
        {THRONG_ORDER_MOVE_EACH, .points = points, .point_count = 2},
        {THRONG_ORDER_MOVE_EACH, .points = points + 1, .point_count = 2},
        {THRONG_ORDER_NEAREST, .areas = areas, .area_count = 1},
        {THRONG_ORDER_NEAREST, .areas = areas + 1, .area_count = 1},
        {THRONG_ORDER_FOLLOW, .target_unit = {0, 1}},
        {THRONG_ORDER_FOLLOW, .target_unit = {1, 1}},
        {THRONG_ORDER_FOLLOW, .target_unit = {1, 1}, .range = 2.0f},
        {THRONG_ORDER_APPROACH, .target_unit = {1, 1}},
        {.kind = THRONG_ORDER_HOLD},
        {.kind = THRONG_ORDER_STOP},
    };
    uint64_t seen[2 * COUNT_OF(orders)];
    for (int i = 0; i < COUNT_OF(seen); i++) {
        seen[i] = hash_with_order(orders[i / 2], i % 2).parts[THRONG_PART_ORDERS];
        for (int earlier = 0; earlier < i; earlier++)
            assert_int_not_equal(seen[i], seen[earlier]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_rules_keep_all_that_lasts_and_plan_afresh),
        cmocka_unit_test(the_hash_tells_any_two_orders_apart_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
