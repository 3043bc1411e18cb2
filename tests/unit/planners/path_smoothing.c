// Gateways and splines.
#include "yard.h"

static bool crosses(throng_vec2 from, throng_vec2 to, struct gate gate) {
    const float slack = 1e-3f;
    throng_vec2 walk = vec_sub(to, from), across = vec_sub(gate.right, gate.left);
    return vec_cross(walk, vec_sub(gate.left, from)) <= slack &&
           vec_cross(walk, vec_sub(gate.right, from)) >= -slack &&
           vec_cross(across, vec_sub(from, gate.left)) >= -slack &&
           vec_cross(across, vec_sub(to, gate.left)) <= slack;
}

static bool same_gate(struct gate a, struct gate b) {
    return vec_equal(a.left, b.left) && vec_equal(a.right, b.right);
}

// Walks from a random point of each gateway to one of the next.
static void assert_gateways_imply_gates(const struct path_search *search, throng_path_query query,
                                        uint64_t *seed) {
    throng_vec2 from = query.from;
    for (int next = 0, gate = 0; next <= search->gateways.count; next++, gate++) {
        struct gate ahead =
            next < search->gateways.count ? search->gateways.items[next] : (struct gate){query.to, query.to};
        throng_vec2 to =
            vec_add_scaled(ahead.left, vec_sub(ahead.right, ahead.left), random_between(seed, 0, 1));
        for (; gate < search->gates.count && !same_gate(search->gates.items[gate], ahead); gate++)
            assert_true(crosses(from, to, search->gates.items[gate]));
        from = to;
    }
}

static void any_walk_through_the_gateways_passes_every_gate(void **state) {
    (void)state;
    int gates = 0, gateways = 0;
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        struct yard yard = {0};
        yard_open_random(&yard, &seed, 40, 40, 6);
        throng_path_query query = random_query(&yard, &seed, 0.25f);
        yard_find(&yard, THRONG_PLANNER_TA, query.from, query.to, query.radius);
        assert_gateways_imply_gates(yard.search, query, &seed);
        gates += yard.search->gates.count;
        gateways += yard.search->gateways.count;
        yard_close(&yard);
    }
    assert_between(gateways, 100, 0.67 * gates);
}

static float sharpest_turn(const throng_path *path) {
    float sharpest = 0.0f;
    for (int i = 2; i < path->point_count; i++) {
        throng_vec2 in = vec_sub(path->points[i - 1], path->points[i - 2]);
        throng_vec2 out = vec_sub(path->points[i], path->points[i - 1]);
        sharpest = max_float(sharpest, fabsf(atan2f(vec_cross(in, out), vec_dot(in, out))));
    }
    return sharpest;
}

static void a_spline_rounds_the_bends(void **state) {
    (void)state;
    struct yard yard = {0};
    yard_open(&yard, 40, 40, NULL);
    yard_paint(&yard, (throng_rect){0, 0, 20, 20}, THRONG_BLOCKED);
    throng_path_query query = {{4, 22}, {22, 4}, .planner = THRONG_PLANNER_TA};
    throng_path path = yard_find(&yard, query.planner, query.from, query.to, 0);
    float taut = path.length;
    assert_between(sharpest_turn(&path), 1.3, 1.4);
    query.spline = true;
    assert_ok(planners_find(yard.planners, yard.search, &query, &path));
    assert_walkable(&yard, &query, &path);
    assert_between(sharpest_turn(&path), 0.0, 0.35);
    assert_between(path.length, taut, 1.05f * taut);
    yard_close(&yard);
}

static void assert_inside_gateways(const struct gate_list *gateways, const throng_path *path) {
    for (int i = 0, leg = 1; i < gateways->count; i++) {
        while (leg < path->point_count &&
               !crosses(path->points[leg - 1], path->points[leg], gateways->items[i]))
            leg++;
        assert_true(leg < path->point_count);
    }
}

static void a_spline_stays_clear_and_inside_the_gateways(void **state) {
    (void)state;
    for (uint64_t round = 0; round < 360; round++) {
        uint64_t seed = round;
        struct yard yard = {0};
        yard_open_random(&yard, &seed, 32, 32, 5);
        throng_path_query query = random_query(&yard, &seed, 0.4f * (float)random_below(&seed, 3));
        query.planner = (throng_planner)(round % THRONG_PLANNER_COUNT);
        query.spline = true;
        throng_path path;
        assert_ok(planners_find(yard.planners, yard.search, &query, &path));
        if (path.status == THRONG_PATH_FOUND)
            assert_walkable(&yard, &query, &path);
        assert_inside_gateways(&yard.search->gateways, &path);
        yard_close(&yard);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_walk_through_the_gateways_passes_every_gate),
        cmocka_unit_test(a_spline_rounds_the_bends),
        cmocka_unit_test(a_spline_stays_clear_and_inside_the_gateways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
