// Sight against brute force, and its rules for touching.
#include "support/terrains.h"

#include "terrain/sight.h"

static const float SAMPLE_STEP = 0.02f; // cells between the samples of a line

static float clearance_by_brute_force(const struct terrain *terrain, throng_vec2 point, int reach) {
    float nearest = (float)reach;
    for (int y = (int)point.y - reach - 1; y <= (int)point.y + reach; y++)
        for (int x = (int)point.x - reach - 1; x <= (int)point.x + reach; x++)
            if (terrain_blocked(terrain, x, y))
                nearest = min_float(
                    nearest,
                    vec_distance(point, nearest_in_area(point, area_of_rect((throng_rect){x, y, 1, 1}))));
    return nearest;
}

static throng_vec2 between(throng_vec2 from, throng_vec2 to, float share) {
    return vec_add_scaled(from, vec_sub(to, from), share);
}

static float least_clearance(const struct terrain *terrain, throng_vec2 from, throng_vec2 to) {
    int steps = 1 + (int)(vec_distance(from, to) / SAMPLE_STEP);
    float least = 2.0f;
    for (int i = 0; i <= steps && least > 0.0f; i++)
        least = min_float(least,
                          clearance_by_brute_force(terrain, between(from, to, (float)i / (float)steps), 2));
    return least;
}

static void clearance_and_sight_match_brute_force(void **state) {
    (void)state;
    struct memory memory = {0};
    uint64_t seed = 1;
    struct terrain *terrain = random_terrain(&memory, &seed, 90, 70, 5);
    for (int round = 0; round < 1000; round++) {
        throng_vec2 from = random_point(&seed, terrain), to = random_point(&seed, terrain);
        int reach = 1 + round % 25;
        assert_near(terrain_clearance(terrain, from, (float)reach),
                    clearance_by_brute_force(terrain, from, reach), 1e-4);
        float least = least_clearance(terrain, from, to);
        if (least > SAMPLE_STEP)
            assert_true(terrain_sees(terrain, from, to, least - SAMPLE_STEP) &&
                        terrain_sees(terrain, from, to, 0.0f));
        if (least < 2.0f)
            assert_false(terrain_sees(terrain, from, to, least + SAMPLE_STEP));
    }
    terrain_destroy(terrain);
}

static void a_ray_stops_on_the_first_face(void **state) {
    (void)state;
    struct memory memory = {0};
    uint64_t seed = 2;
    struct terrain *terrain = random_terrain(&memory, &seed, 90, 70, 8);
    for (int round = 0; round < 500; round++) {
        throng_vec2 from = random_point(&seed, terrain), to = vec_scale(random_point(&seed, terrain), 1.2f);
        throng_ray_hit hit = terrain_raycast(terrain, from, to);
        assert_true(hit.hit != terrain_sees(terrain, from, to, 0.0f));
        assert_near(vec_distance(hit.point, between(from, to, hit.fraction)), 0.0, 1e-3);
        if (!hit.hit || hit.fraction == 0.0f)
            continue;
        throng_vec2 inside = vec_add_scaled(hit.point, hit.normal, -0.01f);
        assert_near(clearance_by_brute_force(terrain, hit.point, 1), 0.0, 2e-3);
        assert_true(terrain_blocked(terrain, floor_to_int(inside.x), floor_to_int(inside.y)));
        assert_true(terrain_sees(terrain, from, hit.point, 0.0f));
    }
    terrain_destroy(terrain);
}

static void touching_is_allowed_but_seams_and_pinches_are_shut(void **state) {
    (void)state;
    enum {
        W = THRONG_BLOCKED
    };
    static const uint8_t cells[] = {0, 0, 0, 0, 0, 0, //
                                    0, W, 0, 0, W, 0, //
                                    0, 0, W, 0, W, 0, //
                                    0, W, 0, 0, 0, 0, //
                                    0, 0, 0, 0, 0, 0};
    struct memory memory = {0};
    struct terrain *terrain = terrain_create(&memory, 6, 5, cells);
    require(terrain && terrain_refresh(terrain));
    assert_true(terrain_sees(terrain, vec(0.0f, 1.0f), vec(6.0f, 1.0f), 0.0f));
    assert_true(terrain_sees(terrain, vec(0.0f, 0.0f), vec(0.0f, 5.0f), 0.0f));
    assert_true(terrain_sees(terrain, vec(3.5f, 0.5f), vec(3.5f, 4.5f), 0.5f));
    assert_false(terrain_sees(terrain, vec(3.5f, 0.6f), vec(3.5f, 4.4f), 0.51f));
    assert_false(terrain_sees(terrain, vec(3.5f, 2.0f), vec(5.5f, 2.0f), 0.0f));
    assert_false(terrain_sees(terrain, vec(2.5f, 1.5f), vec(1.5f, 2.5f), 0.0f));
    assert_false(terrain_sees(terrain, vec(1.5f, 2.5f), vec(2.5f, 3.5f), 0.0f));
    assert_false(terrain_sees(terrain, vec(2.0f, 0.5f), vec(2.0f, 2.5f), 0.0f));
    assert_false(terrain_sees(terrain, vec(0.5f, 0.5f), vec(-1.0e6f, 0.5f), 0.0f));
    assert_false(terrain_disc_fits(terrain, vec(4.5f, 2.0f), 0.0f));
    terrain_destroy(terrain);
}

static void a_line_crosses_cost_only_where_there_is_some(void **state) {
    (void)state;
    struct memory memory = {0};
    struct terrain *terrain = terrain_create(&memory, 100, 100, NULL);
    require(terrain);
    terrain_set_cost(terrain, (throng_rect){48, 48, 1, 1}, 1);
    require(terrain_refresh(terrain));
    assert_true(terrain_crosses_cost(terrain, vec(1.0f, 1.2f), vec(99.0f, 99.2f)));
    assert_false(terrain_crosses_cost(terrain, vec(1.0f, 2.2f), vec(98.0f, 99.2f)));
    assert_false(terrain_crosses_cost(terrain, vec(1.0f, 1.0f), vec(47.5f, 47.5f)));
    terrain_destroy(terrain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clearance_and_sight_match_brute_force),
        cmocka_unit_test(a_ray_stops_on_the_first_face),
        cmocka_unit_test(touching_is_allowed_but_seams_and_pinches_are_shut),
        cmocka_unit_test(a_line_crosses_cost_only_where_there_is_some),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
