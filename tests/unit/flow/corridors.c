// Which way a corridor goes: against a whole-map field, and under edits, blockers and traffic.
#include "rig.h"

#include "flow/detour.h"

static const throng_vec2 WEST = {12.5f, 24.5f}, EAST = {180.5f, 24.5f};
static const throng_rect NEAR_GATE = {96, 20, 2, 8}, FAR_GATE = {96, 150, 2, 10};

// A wall between WEST and EAST, with both gates open. The far one lies well outside a straight corridor.
static void open_walled_map(struct rig *rig) {
    rig_open(rig, 192, 176, 0, 0, THRONG_SIMD_AUTO);
    rig_paint(rig, (throng_rect){96, 0, 2, 176}, THRONG_BLOCKED);
    rig_paint(rig, NEAR_GATE, 0);
    rig_paint(rig, FAR_GATE, 0);
}

static bool goes_by_far_gate(struct rig *rig, int field) {
    throng_area span = rig_walk(rig, field, WEST).span;
    return span.y + span.height > (float)FAR_GATE.y;
}

static void a_corridor_is_within_two_per_cent_of_the_whole_map_for_a_fraction_of_it(void **state) {
    (void)state;
    for (int size_class = 1; size_class <= 2; size_class++) {
        struct rig whole, part;
        rig_open(&whole, 400, 400, 220, 7, THRONG_SIMD_AUTO);
        rig_open(&part, 400, 400, 220, 7, THRONG_SIMD_AUTO);
        uint64_t seed = 8;
        for (int trial = 0; trial < 60; trial++) {
            uint64_t goal_seed = (uint64_t)(trial / 20);
            throng_vec2 goal = rig_place(&whole, &goal_seed, size_class),
                        start = rig_place(&whole, &seed, size_class);
            int everywhere = rig_field(&whole, goal, size_class, 0),
                corridor = rig_field(&part, goal, size_class, 0);
            if (trial % 20 == 0)
                rig_settle_everywhere(&whole, everywhere);
            float best = rig_read(&whole, everywhere, start).remaining;
            assert_between(rig_read(&part, corridor, start).remaining, best - 0.1f, best * 1.02f);
            assert_true(rig_tile_count(&part, corridor) < terrain_chunk_count(part.terrain) / 4);
            flow_release(part.flow, corridor);
            require(flow_solve(part.flow, &part.work));
        }
        rig_close(&whole);
        rig_close(&part);
    }
}

static void a_route_follows_a_gate_that_shuts_and_opens(void **state) {
    (void)state;
    for (int width_class = 0; width_class <= MAX_WIDTH_CLASS; width_class++) {
        struct rig rig;
        open_walled_map(&rig);
        int field = rig_field(&rig, EAST, 1, width_class);
        assert_false(goes_by_far_gate(&rig, field));
        rig_paint(&rig, NEAR_GATE, THRONG_BLOCKED);
        for (int tick = 0; tick < 10; tick++) {
            struct flow_sample sample;
            assert_int_not_equal(flow_sample(rig.flow, field, WEST, &sample), FLOW_UNCOVERED);
            rig_tick(&rig, field, &WEST, 1);
        }
        assert_true(flow_is_settled(rig.flow, field) && goes_by_far_gate(&rig, field));
        rig_paint(&rig, NEAR_GATE, 0);
        assert_false(goes_by_far_gate(&rig, field));
        rig_close(&rig);
    }
}

static void a_route_is_not_pulled_through_a_slanted_gap_too_narrow_for_the_body(void **state) {
    (void)state;
    for (int size_class = 2; size_class <= 6; size_class++) {
        struct rig rig;
        rig_open(&rig, 192, 240, 0, 0, THRONG_SIMD_AUTO);
        rig_paint(&rig, (throng_rect){96, 0, 1, 80}, THRONG_BLOCKED);
        rig_paint(&rig, (throng_rect){96 + size_class, 79 + size_class, 1, 130}, THRONG_BLOCKED);
        throng_vec2 start = node_position(size_class, 96, 80);
        for (int width_class = 0; width_class <= MAX_WIDTH_CLASS; width_class++) {
            int field = rig_field(&rig, vec_add(start, vec(60.0f, -60.0f)), size_class, width_class);
            assert_true(rig_read(&rig, field, start).remaining > 300.0f);
        }
        rig_close(&rig);
    }
}

static void an_edit_is_a_gate_only_if_there_is_no_way_round_it(void **state) {
    (void)state;
    struct rig rig;
    open_walled_map(&rig);
    throng_rect in_the_open = {30, 30, 4, 4}, most_of_the_gate = {96, 20, 2, 6}, in_a_fence = {40, 100, 1, 2};
    rig_paint(&rig, (throng_rect){40, 94, 1, 14}, THRONG_BLOCKED);
    assert_between(detour_round(rig.terrain, in_the_open, 1), 0.0, 4.0);
    assert_between(detour_round(rig.terrain, in_a_fence, 1), 10.0, 20.0);
    assert_between(detour_round(rig.terrain, most_of_the_gate, 2), 1.0, 16.0);
    assert_true(detour_round(rig.terrain, most_of_the_gate, 3) == FLOW_FAR);
    assert_true(detour_round(rig.terrain, NEAR_GATE, 1) == FLOW_FAR);
    rig_close(&rig);
}

static void a_route_follows_a_wall_that_is_built_and_razed_a_cell_at_a_time(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 192, 176, 0, 0, THRONG_SIMD_AUTO);
    int field = rig_field(&rig, EAST, 1, 0);
    for (int step = 0; step < 320; step++) {
        int end = step < 160 ? step + 1 : 319 - step;
        rig_paint(&rig, (throng_rect){96, step < 160 ? step : end, 1, 1}, step < 160 ? THRONG_BLOCKED : 0);
        rig_settle(&rig, field, &WEST, 1);
        struct flow_sample sample;
        flow_sample(rig.flow, field, WEST, &sample);
        float shortest = 2.0f * vec_distance(WEST, vec(96.5f, max_float((float)end, WEST.y)));
        assert_between(sample.remaining, shortest - 0.1f, 1.15f * shortest);
    }
    rig_close(&rig);
}

static void a_start_with_no_way_costs_nothing_until_there_is_one(void **state) {
    (void)state;
    struct rig rig;
    open_walled_map(&rig);
    rig_paint(&rig, NEAR_GATE, THRONG_BLOCKED);
    rig_paint(&rig, FAR_GATE, THRONG_BLOCKED);
    int field = rig_field(&rig, EAST, 1, 0);
    assert_false(rig_tick(&rig, field, &WEST, 1));
    uint64_t finding_out = flow_get_stats(rig.flow).chunk_solves;
    assert_between(finding_out, 1, terrain_chunk_count(rig.terrain) / 10.0);
    for (int tick = 0; tick < 50; tick++)
        assert_false(rig_tick(&rig, field, &WEST, 1));
    assert_int_equal(flow_get_stats(rig.flow).chunk_solves, finding_out);
    rig_paint(&rig, FAR_GATE, 0);
    assert_true(goes_by_far_gate(&rig, field));
    rig_close(&rig);
}

static void block_near_gate(struct rig *rig, int team) {
    struct flow_blocker line[8];
    for (int i = 0; i < COUNT_OF(line); i++)
        line[i] = (struct flow_blocker){(NEAR_GATE.y + i) * rig->terrain->width + NEAR_GATE.x, team};
    require(flow_set_blockers(rig->flow, line, COUNT_OF(line)));
}

static void blockers_are_walked_round_if_there_is_a_way(void **state) {
    (void)state;
    struct rig rig;
    open_walled_map(&rig);
    int field = rig_field(&rig, EAST, 1, 1);
    assert_false(goes_by_far_gate(&rig, field));
    block_near_gate(&rig, BLOCKS_ALL_TEAMS);
    assert_true(goes_by_far_gate(&rig, field));
    block_near_gate(&rig, 0);
    assert_false(goes_by_far_gate(&rig, field));
    block_near_gate(&rig, 1);
    assert_true(goes_by_far_gate(&rig, field));
    rig_paint(&rig, FAR_GATE, THRONG_BLOCKED);
    assert_true(rig_read(&rig, field, WEST).remaining > 1000.0f);
    assert_false(goes_by_far_gate(&rig, field));
    rig_close(&rig);
}

static void an_army_shuns_a_slit_that_a_squad_takes(void **state) {
    (void)state;
    struct rig rig;
    rig_open(&rig, 192, 176, 0, 0, THRONG_SIMD_AUTO);
    rig_paint(&rig, (throng_rect){96, 0, 3, 23}, THRONG_BLOCKED);
    rig_paint(&rig, (throng_rect){96, 25, 3, 35}, THRONG_BLOCKED);
    struct walk squad = rig_walk(&rig, rig_field(&rig, EAST, 1, flow_width_class(20, 0.5f)), WEST);
    struct walk army = rig_walk(&rig, rig_field(&rig, EAST, 1, flow_width_class(1000, 0.5f)), WEST);
    assert_true(squad.span.height < 2.0f);
    assert_true(army.span.height > 36.0f && army.least_clearance > 3.0f);
    rig_close(&rig);
}

// Two lanes round an island, the upper one a little shorter. Gives whether the route takes it.
static bool takes_upper_lane(struct flow_traffic in_lane, struct flow_traffic at_start, float strength) {
    enum {
        COLUMNS = 16,
        ROWS = 10
    };
    struct flow_traffic traffic[ROWS][COLUMNS] = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 6; column < 9; column++)
            traffic[row][column] = in_lane;
    traffic[4][1] = at_start;
    struct rig rig;
    rig_open(&rig, COLUMNS * CHUNK_SIDE, ROWS * CHUNK_SIDE, 0, 0, THRONG_SIMD_AUTO);
    rig_paint(&rig, (throng_rect){80, 32, 96, 96}, THRONG_BLOCKED);
    rig.work.traffic = traffic[0];
    rig.work.traffic_strength = strength;
    bool upper = rig_walk(&rig, rig_field(&rig, vec(232.5f, 70.5f), 1, 0), vec(24.5f, 70.5f)).span.y < 40.0f;
    rig_close(&rig);
    return upper;
}

static void routes_avoid_jams_and_oncoming_columns_as_far_as_the_setting_says(void **state) {
    (void)state;
    struct flow_traffic none = {0}, jam = {.density = 0.6f}, modest = {.density = 0.1f};
    struct flow_traffic along = {0.4f, {0.4f, 0.0f}}, against = {0.4f, {-0.4f, 0.0f}};
    assert_true(takes_upper_lane(none, jam, 10.0f));
    assert_true(takes_upper_lane(along, none, 10.0f));
    assert_true(takes_upper_lane(modest, none, 1.0f));
    assert_true(takes_upper_lane(jam, none, 0.0f));
    assert_false(takes_upper_lane(modest, none, 10.0f));
    assert_false(takes_upper_lane(jam, none, 1.0f));
    assert_false(takes_upper_lane(against, none, 1.0f));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_corridor_is_within_two_per_cent_of_the_whole_map_for_a_fraction_of_it),
        cmocka_unit_test(a_route_follows_a_gate_that_shuts_and_opens),
        cmocka_unit_test(a_route_is_not_pulled_through_a_slanted_gap_too_narrow_for_the_body),
        cmocka_unit_test(an_edit_is_a_gate_only_if_there_is_no_way_round_it),
        cmocka_unit_test(a_route_follows_a_wall_that_is_built_and_razed_a_cell_at_a_time),
        cmocka_unit_test(a_start_with_no_way_costs_nothing_until_there_is_one),
        cmocka_unit_test(blockers_are_walked_round_if_there_is_a_way),
        cmocka_unit_test(an_army_shuns_a_slit_that_a_squad_takes),
        cmocka_unit_test(routes_avoid_jams_and_oncoming_columns_as_far_as_the_setting_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
