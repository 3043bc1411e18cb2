// Finding units by place, against brute force, between any commands and steps.
#include "support/check.h"

#include "support/busy_world.h"

struct all_units {
    int count;
    throng_unit_id ids[BUSY_MOST_UNITS];
    throng_vec2 positions[BUSY_MOST_UNITS];
    float radii[BUSY_MOST_UNITS];
    uint8_t teams[BUSY_MOST_UNITS];
    bool flying[BUSY_MOST_UNITS];
};

static bool passes(const struct all_units *all, int i, const throng_unit_filter *filter) {
    return (filter->teams >> all->teams[i] & 1) && (all->flying[i] ? filter->flyers : filter->walkers);
}

static void check_touching(const throng_world *world, const struct all_units *all, throng_area area,
                           float radius, const throng_unit_filter *filter) {
    enum {
        CAPACITY = 16
    };
    bool touches[BUSY_MOST_UNITS] = {false};
    int expected = 0;
    for (int i = 0; i < all->count; i++)
        expected += touches[all->ids[i].index] =
            passes(all, i, filter) &&
            vec_distance_squared(all->positions[i], nearest_in_area(all->positions[i], area)) <=
                square(radius + all->radii[i]);
    throng_unit_id found[CAPACITY];
    int count = radius > 0.0f
                    ? throng_units_in_circle(world, vec(area.x, area.y), radius, filter, found, CAPACITY)
                    : throng_units_in_area(world, area, filter, found, CAPACITY);
    assert_int_equal(count, expected);
    for (int index = 0, at = 0; at < min_int(count, CAPACITY); index++)
        if (touches[index])
            assert_int_equal(found[at++].index, index);
}

static void check_nearest(const throng_world *world, const struct all_units *all, throng_vec2 point,
                          float reach, const throng_unit_filter *filter) {
    throng_unit_id expected = {UINT32_MAX, 0}, found;
    float least = square(reach);
    for (int i = 0; i < all->count; i++) {
        float squared = vec_distance_squared(all->positions[i], point);
        if (passes(all, i, filter) &&
            (squared < least || (squared == least && all->ids[i].index < expected.index))) {
            least = squared;
            expected = all->ids[i];
        }
    }
    assert_ok(throng_nearest_units(world, &point, 1, reach, filter, &found));
    assert_int_equal(found.generation, expected.generation);
    assert_int_equal(found.index, expected.generation ? expected.index : 0);
}

static void searches_agree_with_brute_force(void **state) {
    (void)state;
    static struct all_units all;
    throng_world *world;
    uint64_t seed = 3;
    assert_ok(busy_create(&(throng_host){.thread_count = 1}, seed, &world));
    for (int round = 0; round < 600; round++) {
        assert_ok(round % 2 ? throng_step(world) : busy_commands(world, 400));
        all.count = throng_read_units(world, &(throng_unit_arrays){BUSY_MOST_UNITS, all.ids, all.positions,
                                                                   .radii = all.radii, .teams = all.teams,
                                                                   .flying = all.flying});
        for (int i = 0; i < 6; i++) {
            throng_unit_filter filter = {
                .teams = 1 + (uint64_t)random_below(&seed, 3), .walkers = i != 0, .flyers = i != 1};
            float x = random_between(&seed, -10.0f, BUSY_SIDE + 10.0f),
                  y = random_between(&seed, -10.0f, BUSY_SIDE + 10.0f),
                  size = random_between(&seed, 0.1f, 20.0f);
            check_touching(world, &all, (throng_area){x, y, 0.0f, 0.0f}, size, &filter);
            check_touching(world, &all, (throng_area){x, y, size, 20.0f - size}, 0.0f, &filter);
            check_nearest(world, &all, vec(x, y), i % 2 ? size : INFINITY, &filter);
        }
    }
    throng_destroy_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(searches_agree_with_brute_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
