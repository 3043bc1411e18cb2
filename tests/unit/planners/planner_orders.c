// The planners through the public API: as queries, and as the planner of a unit's order.
#include "support/check.h"

#include <throng/throng.h>

static const throng_vec2 START = {5.5f, 6.5f}, GOAL = {42.5f, 6.5f};

// A wall parts the start from the goal. It has a door at the top, and a way round at the bottom.
static throng_world *open_world(void) {
    throng_world_def def = throng_default_world_def();
    def.width = 48;
    def.height = 48;
    def.host.thread_count = 1;
    throng_world *world = NULL;
    assert_ok(throng_create_world(&def, &world));
    assert_ok(throng_build(world, (throng_rect){22, 4, 4, 36}, NULL));
    return world;
}

static const throng_rect DOOR = {22, 0, 4, 4};

static throng_unit_id send(throng_world *world, throng_planner planner, float radius) {
    throng_spawn_def spawn = throng_default_spawn_def();
    spawn.unit.radius = radius;
    spawn.points = &START;
    throng_unit_id unit;
    assert_ok(throng_spawn(world, &spawn, &unit));
    throng_order_def order = throng_default_order_def(THRONG_ORDER_MOVE);
    order.to = GOAL;
    order.planner = planner;
    assert_ok(throng_order(world, &unit, 1, &order));
    return unit;
}

// Steps until the unit rests or the ticks are up, and gives the distance that it walked.
static float walk(throng_world *world, throng_unit_id unit, int ticks) {
    float walked = 0.0f;
    throng_unit_state now = {.activity = THRONG_ACTIVITY_MOVING};
    for (int i = 0; i < ticks && now.activity != THRONG_ACTIVITY_IDLE; i++) {
        assert_ok(throng_step(world));
        assert_ok(throng_get_unit(world, unit, &now));
        walked += vec_distance(now.previous, now.position);
    }
    return walked;
}

static throng_path find(const throng_world *world, throng_planner planner, throng_vec2 from, float radius) {
    throng_pathfinder *pathfinder = NULL;
    assert_ok(throng_create_pathfinder(world, &pathfinder));
    throng_path_query query = {.from = from, .to = GOAL, .radius = radius, .planner = planner};
    throng_path path;
    assert_ok(throng_find_path(pathfinder, &query, &path));
    throng_destroy_pathfinder(pathfinder);
    path.points = NULL;
    return path;
}

// From where it is now, by a way about as long as the planner's.
static void assert_arrives(throng_world *world, throng_unit_id unit, throng_planner planner) {
    throng_unit_state now;
    assert_ok(throng_get_unit(world, unit, &now));
    float planned = find(world, planner, now.position, now.def.radius).length;
    assert_between(walk(world, unit, 1000), 0.88f * planned, 1.15f * planned);
    assert_ok(throng_get_unit(world, unit, &now));
    assert_int_equal(now.activity, THRONG_ACTIVITY_IDLE);
    assert_between(vec_distance(now.position, GOAL), 0, 1);
}

static void a_unit_follows_each_planner_round_a_new_building_and_through_a_new_gap(void **state) {
    (void)state;
    for (int round = 0; round < 4 * THRONG_PLANNER_COUNT; round++) {
        throng_world *world = open_world();
        throng_building_id door = {0};
        bool opens = round % 2;
        if (opens)
            assert_ok(throng_build(world, DOOR, &door));
        throng_planner planner = (throng_planner)(round / 4);
        throng_unit_id unit = send(world, planner, round % 4 < 2 ? 0.4f : 1.3f);
        assert_between(walk(world, unit, 30), 4, 6.1);
        assert_ok(opens ? throng_demolish(world, door) : throng_build(world, DOOR, NULL));
        assert_arrives(world, unit, planner);
        throng_destroy_world(world);
    }
}

static void a_unit_that_is_knocked_off_its_path_still_arrives(void **state) {
    (void)state;
    for (throng_planner planner = 0; planner < THRONG_PLANNER_COUNT; planner++) {
        throng_world *world = open_world();
        throng_unit_id unit = send(world, planner, 0.5f);
        walk(world, unit, 70);
        throng_command shove = {THRONG_COMMAND_IMPULSE, 1, &unit, .vector = {0, 60}};
        assert_ok(throng_apply(world, &shove, NULL));
        assert_between(walk(world, unit, 15), 6, 40);
        assert_arrives(world, unit, planner);
        throng_destroy_world(world);
    }
}

static void set_network(throng_world *world, throng_network_def def) {
    assert_ok(throng_apply(world, &(throng_command){THRONG_COMMAND_SET_NETWORK, .network = def}, NULL));
}

static void a_unit_keeps_to_a_network_placed_by_hand(void **state) {
    (void)state;
    const throng_vec2 long_way[] = {{18, 44}, {30, 44}};
    throng_world *world = open_world();
    set_network(world, (throng_network_def){THRONG_NETWORK_BY_HAND, long_way, .node_count = 2});
    assert_between(walk(world, send(world, THRONG_PLANNER_NETWORK, 0.5f), 1000), 78, 92);
    throng_destroy_world(world);
}

static void a_unit_lays_breadcrumbs_that_queries_then_use(void **state) {
    (void)state;
    throng_world *world = open_world();
    assert_ok(throng_build(world, DOOR, NULL));
    set_network(world, (throng_network_def){.placement = THRONG_NETWORK_BREADCRUMBS});
    assert_int_equal(find(world, THRONG_PLANNER_NETWORK, START, 0.5f).status, THRONG_PATH_CUT_OFF);
    assert_arrives(world, send(world, THRONG_PLANNER_NETWORK, 0.5f), THRONG_PLANNER_POLYANYA);
    assert_between(find(world, THRONG_PLANNER_NETWORK, START, 0.5f).length, 78, 86);
    throng_destroy_world(world);
}

static void a_query_out_of_range_is_an_error(void **state) {
    (void)state;
    throng_world *world = open_world();
    throng_pathfinder *pathfinder = NULL;
    assert_int_equal(throng_create_pathfinder(NULL, &pathfinder), THRONG_INVALID_ARGUMENT);
    assert_ok(throng_create_pathfinder(world, &pathfinder));
    const throng_path_query wrong[] = {{.from = {NAN, 0}},
                                       {.to = {0, 1e30f}},
                                       {.radius = -1},
                                       {.radius = NAN},
                                       {.planner = THRONG_PLANNER_COUNT},
                                       {.reserved = {1}}};
    throng_path path;
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(throng_find_path(pathfinder, &wrong[i], &path), THRONG_INVALID_ARGUMENT);
    assert_int_equal(throng_find_path(pathfinder, NULL, &path), THRONG_INVALID_ARGUMENT);
    assert_null(throng_planner_name(THRONG_PLANNER_COUNT));
    throng_destroy_pathfinder(pathfinder);
    throng_destroy_world(world);
}

static void a_pathfinder_follows_a_restore(void **state) {
    (void)state;
    static uint8_t snapshot[1 << 16];
    size_t size;
    throng_world *world = open_world();
    throng_pathfinder *pathfinder = NULL;
    assert_ok(throng_create_pathfinder(world, &pathfinder));
    assert_ok(throng_snapshot(world, snapshot, sizeof snapshot, &size));
    for (throng_planner planner = 0; planner < THRONG_PLANNER_COUNT; planner++) {
        throng_path_query query = {.from = START, .to = GOAL, .planner = planner};
        throng_path path;
        assert_ok(throng_build(world, DOOR, NULL));
        assert_ok(throng_find_path(pathfinder, &query, &path));
        assert_between(path.length, 78, 90);
        assert_ok(throng_restore(world, snapshot, size));
        assert_ok(throng_find_path(pathfinder, &query, &path));
        assert_between(path.length, 37, 42);
    }
    throng_destroy_pathfinder(pathfinder);
    throng_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_unit_follows_each_planner_round_a_new_building_and_through_a_new_gap),
        cmocka_unit_test(a_unit_that_is_knocked_off_its_path_still_arrives),
        cmocka_unit_test(a_unit_keeps_to_a_network_placed_by_hand),
        cmocka_unit_test(a_unit_lays_breadcrumbs_that_queries_then_use),
        cmocka_unit_test(a_query_out_of_range_is_an_error),
        cmocka_unit_test(a_pathfinder_follows_a_restore),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
