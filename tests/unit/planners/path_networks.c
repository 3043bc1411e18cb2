// Path networks: each way to place nodes, the widths of edges, and breadcrumbs.
#include "yard.h"

#include "terrain/sight.h"

// A block in the middle, with a gap of 2 above it and one of 6 below.
static void open_ring(struct yard *yard, throng_network_def def) {
    yard_open(yard, 40, 24, NULL);
    yard_paint(yard, (throng_rect){10, 2, 20, 16}, THRONG_BLOCKED);
    assert_ok(planners_set_network(yard->planners, &def));
}

static throng_path across_ring(struct yard *yard, float radius) {
    return yard_find(yard, THRONG_PLANNER_NETWORK, vec(5, 6), vec(35, 6), radius);
}

static void a_network_by_hand_takes_only_edges_that_are_wide_enough(void **state) {
    (void)state;
    const throng_vec2 nodes[] = {{5, 1}, {35, 1}, {5, 21}, {35, 21}, {20, 10}, {-3, 4}};
    struct yard yard = {0};
    open_ring(&yard, (throng_network_def){THRONG_NETWORK_BY_HAND, nodes, .node_count = COUNT_OF(nodes)});
    assert_near(across_ring(&yard, 1.0f).length, 5 + 30 + 5, 1e-4);
    assert_near(across_ring(&yard, 1.1f).length, 15 + 30 + 15, 1e-4);
    yard_paint(&yard, (throng_rect){20, 21, 1, 1}, THRONG_BLOCKED);
    assert_int_equal(across_ring(&yard, 1.1f).status, THRONG_PATH_CUT_OFF);
    assert_int_equal(yard_find(&yard, THRONG_PLANNER_POLYANYA, vec(5, 6), vec(35, 6), 1.1f).status,
                     THRONG_PATH_FOUND);
    yard_close(&yard);
}

static void a_unit_enters_at_the_nearest_node_that_it_can_see(void **state) {
    (void)state;
    const throng_vec2 nodes[] = {{12, 1}, {2, 21}, {35, 21}, {9, 20}};
    struct yard yard = {0};
    open_ring(&yard, (throng_network_def){THRONG_NETWORK_BY_HAND, nodes, .node_count = COUNT_OF(nodes)});
    throng_path path = across_ring(&yard, 0);
    assert_true(vec_equal(yard.search->raw.items[1], nodes[3]));
    assert_int_equal(path.point_count, 4);
    yard_close(&yard);
}

static void assert_true_widths(const struct yard *yard, const struct waypoint_graph *graph, int from) {
    const struct waypoint *all = graph->waypoints.items;
    for (int i = 0; i < all[from].edge_count; i++) {
        struct waypoint_edge edge = graph->edges.items[all[from].first_edge + i];
        assert_true(terrain_sees(yard->terrain, all[from].at, all[edge.to].at, edge.width / 2));
        assert_true(edge.width == 2 * THRONG_MAX_RADIUS ||
                    !terrain_sees(yard->terrain, all[from].at, all[edge.to].at, edge.width / 2 + 0.01f));
    }
}

static void each_edge_knows_the_widest_unit_that_it_takes(void **state) {
    (void)state;
    uint64_t seed = 2;
    struct yard yard = {0};
    yard_open_random(&yard, &seed, 80, 60, 5);
    assert_ok(planners_set_network(yard.planners, &(throng_network_def){THRONG_NETWORK_FLOOD, .spacing = 6}));
    assert_ok(use_waypoint_graph(yard.search, yard.planners, THRONG_PLANNER_NETWORK, 0));
    struct waypoint_graph *graph = yard.search->graphs;
    assert_true(waypoint_graph_link_all(graph, &yard.memory, yard.terrain));
    assert_between(graph->waypoints.count, 130, 140);
    assert_between(graph->edges.count, 1000, 140 * 24);
    for (int i = 0; i < graph->waypoints.count; i++)
        assert_true_widths(&yard, graph, i);
    yard_close(&yard);
}

static void a_flood_serves_nearly_every_query_itself(void **state) {
    (void)state;
    int found = 0, fell_back = 0;
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        struct yard yard = {0};
        yard_open_random(&yard, &seed, 48, 48, 6);
        assert_ok(
            planners_set_network(yard.planners, &(throng_network_def){THRONG_NETWORK_FLOOD, .spacing = 3}));
        throng_path_query query = random_query(&yard, &seed, round % 2 ? 0.4f : 0.9f);
        throng_path shortest = yard_find(&yard, THRONG_PLANNER_POLYANYA, query.from, query.to, query.radius);
        assert_int_equal(yard_find(&yard, THRONG_PLANNER_NETWORK, query.from, query.to, query.radius).status,
                         shortest.status);
        found += shortest.status == THRONG_PATH_FOUND;
        fell_back += yard.search->fell_back;
        yard_close(&yard);
    }
    assert_between(found, 70, 100);
    assert_between(fell_back, 0, 10);
}

// Hugs the block, as a unit on a taut path does.
static void walk_round_ring(struct yard *yard, throng_vec2 *anchor, int corners) {
    const throng_vec2 track[] = {{9.5f, 6}, {9.5f, 18.5f}, {30.5f, 18.5f}, {30.5f, 1.5f}, {9.5f, 1.5f}};
    throng_vec2 at = track[0];
    for (int i = 1; i <= corners; i++) {
        throng_vec2 goal = track[i % COUNT_OF(track)];
        while (vec_distance(at, goal) > 1e-3f) {
            throng_vec2 next = vec_add(at, vec_limit(vec_sub(goal, at), 0.2f));
            assert_true(planners_drop_breadcrumb(yard->planners, anchor, at, next, 0.5f));
            at = next;
        }
    }
}

static void breadcrumbs_lead_the_way_that_was_walked(void **state) {
    (void)state;
    struct yard yard = {0};
    open_ring(&yard, (throng_network_def){.placement = THRONG_NETWORK_BREADCRUMBS});
    assert_int_equal(across_ring(&yard, 0.5f).status, THRONG_PATH_CUT_OFF);
    walk_round_ring(&yard, &(throng_vec2){9.5f, 6}, 3);
    assert_between(across_ring(&yard, 0.5f).length, 46, 52);
    yard_close(&yard);
}

static void breadcrumbs_close_a_loop_and_stop_growing(void **state) {
    (void)state;
    struct yard yard = {0};
    open_ring(&yard, (throng_network_def){.placement = THRONG_NETWORK_BREADCRUMBS});
    throng_vec2 anchor = {9.5f, 6};
    walk_round_ring(&yard, &anchor, 10);
    int after_two_laps = yard.planners->network.nodes.count;
    assert_between(after_two_laps, 8, 20);
    assert_between(across_ring(&yard, 0.5f).length, 32, 36);
    walk_round_ring(&yard, &anchor, 100);
    assert_int_equal(yard.planners->network.nodes.count, after_two_laps);
    yard_close(&yard);
}

static void a_full_network_forgets_its_oldest_breadcrumbs(void **state) {
    (void)state;
    struct yard yard = {0};
    open_ring(&yard, (throng_network_def){THRONG_NETWORK_BREADCRUMBS, .spacing = 2, .max_nodes = 5});
    walk_round_ring(&yard, &(throng_vec2){9.5f, 6}, 3);
    const struct point_list *crumbs = &yard.planners->network.nodes;
    assert_int_equal(crumbs->count, 5);
    for (int i = 0; i < crumbs->count; i++)
        assert_between(vec_distance(crumbs->items[i], vec(30.5f, 1.5f)), 0, 12);
    yard_close(&yard);
}

static void a_network_is_saved_and_hashed(void **state) {
    (void)state;
    struct yard yard = {0}, copy = {0};
    open_ring(&yard, (throng_network_def){THRONG_NETWORK_BREADCRUMBS, .spacing = 5});
    open_ring(&copy, (throng_network_def){0});
    uint64_t without_crumbs = planners_digest(yard.planners);
    walk_round_ring(&yard, &(throng_vec2){9.5f, 6}, 3);
    assert_int_not_equal(planners_digest(yard.planners), without_crumbs);
    uint8_t bytes[1024];
    struct archive writer = archive_writer(bytes, sizeof bytes);
    planners_archive(yard.planners, &writer);
    struct archive reader = archive_reader(bytes, writer.at);
    planners_archive(copy.planners, &reader);
    assert_ok(reader.result);
    assert_int_equal(planners_digest(copy.planners), planners_digest(yard.planners));
    assert_near(across_ring(&copy, 0.5f).length, across_ring(&yard, 0.5f).length, 0);
    yard_close(&yard);
    yard_close(&copy);
}

static void too_many_corners_are_refused(void **state) {
    (void)state;
    enum {
        SIDE = 150
    };
    uint8_t costs[SIDE * SIDE];
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        costs[cell] = cell % 2 && cell / SIDE % 2 ? THRONG_BLOCKED : 0;
    struct yard yard = {0};
    yard_open(&yard, SIDE, SIDE, costs);
    throng_path path;
    for (throng_planner planner = THRONG_PLANNER_VISIBILITY; planner <= THRONG_PLANNER_NETWORK; planner++) {
        throng_path_query query = {{0.5f, 0.5f}, {8.5f, 8.5f}, .planner = planner};
        assert_int_equal(planners_find(yard.planners, yard.search, &query, &path), THRONG_OVER_LIMIT);
    }
    yard_close(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_network_by_hand_takes_only_edges_that_are_wide_enough),
        cmocka_unit_test(a_unit_enters_at_the_nearest_node_that_it_can_see),
        cmocka_unit_test(each_edge_knows_the_widest_unit_that_it_takes),
        cmocka_unit_test(a_flood_serves_nearly_every_query_itself),
        cmocka_unit_test(breadcrumbs_lead_the_way_that_was_walked),
        cmocka_unit_test(breadcrumbs_close_a_loop_and_stop_growing),
        cmocka_unit_test(a_full_network_forgets_its_oldest_breadcrumbs),
        cmocka_unit_test(a_network_is_saved_and_hashed),
        cmocka_unit_test(too_many_corners_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
