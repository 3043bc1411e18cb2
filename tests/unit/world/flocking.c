// What each of the Boids rules changes.
#include "arena.h"

#include "inspect/unit_view.h"

struct flock {
    double spacing;      // mean distance to the nearest other
    double disagreement; // mean difference in velocity from that one
};

static void sample(const struct arena *arena, struct squad squad, struct flock *sum) {
    throng_unit_state units[150];
    for (int i = 0; i < squad.count; i++)
        units[i] = arena_unit(arena, squad.units[i]);
    for (int i = 0; i < squad.count; i++) {
        int nearest = i == 0;
        for (int j = 0; j < squad.count; j++)
            if (j != i && vec_distance(units[i].position, units[j].position) <
                              vec_distance(units[i].position, units[nearest].position))
                nearest = j;
        sum->spacing += vec_distance(units[i].position, units[nearest].position) / (float)squad.count;
        sum->disagreement += vec_distance(units[i].velocity, units[nearest].velocity) / (float)squad.count;
    }
}

// A column rounds the end of a wall and marches on.
static struct flock march(float separation, float alignment, float cohesion) {
    enum {
        SAMPLES = 12
    };
    struct flock sum = {0};
    for (int turn = 0; turn < TURNS; turn++) {
        struct arena *arena = arena_open(160, 70, turn);
        throng_settings settings = throng_default_settings();
        settings.separation *= separation;
        settings.alignment *= alignment;
        settings.cohesion *= cohesion;
        arena_set(arena, settings);
        arena_build(arena, 40, 0, 2, 40);
        struct squad army = arena_spawn(arena, SOLDIER, 150, AREA(10, 10, 18, 18));
        arena_move(arena, army, 150.0f, 10.0f);
        arena_run(arena, 6 * ARENA_TICK_RATE);
        for (int i = 0; i < SAMPLES; i++) {
            arena_run(arena, ARENA_TICK_RATE);
            sample(arena, army, &sum);
        }
        arena_close(arena);
    }
    return (struct flock){sum.spacing / (SAMPLES * TURNS), sum.disagreement / (SAMPLES * TURNS)};
}

static void each_rule_has_its_effect(void **state) {
    (void)state;
    struct flock all = march(1, 1, 1), unseparated = march(0, 1, 1), unaligned = march(1, 0, 1),
                 incoherent = march(1, 1, 0);
    print_message("spacing %.3f, without separation %.3f, without cohesion %.3f; disagreement %.3f, without "
                  "alignment %.3f\n",
                  all.spacing, unseparated.spacing, incoherent.spacing, all.disagreement,
                  unaligned.disagreement);
    assert_between(unseparated.spacing, 0.0, all.spacing - 0.05);
    assert_between(incoherent.spacing, all.spacing + 0.005, INFINITY);
    assert_between(unaligned.disagreement, all.disagreement * 1.1, INFINITY);
}

struct measures {
    double spacing; // mean distance to the nearest other
    double spread;  // mean distance of a heading from the mean heading
    double radius;  // mean distance from the middle
};

static void measure(const struct arena *arena, struct squad squad, struct measures *sum) {
    struct flock nearest = {0};
    sample(arena, squad, &nearest);
    sum->spacing += nearest.spacing;
    throng_vec2 middle = vec(0.0f, 0.0f), heading = middle;
    for (int i = 0; i < squad.count; i++) {
        middle =
            vec_add_scaled(middle, arena_unit(arena, squad.units[i]).position, 1.0f / (float)squad.count);
        heading =
            vec_add_scaled(heading, arena_unit(arena, squad.units[i]).facing, 1.0f / (float)squad.count);
    }
    for (int i = 0; i < squad.count; i++) {
        sum->radius += vec_distance(arena_unit(arena, squad.units[i]).position, middle) / (float)squad.count;
        sum->spread += vec_distance(arena_unit(arena, squad.units[i]).facing, heading) / (float)squad.count;
    }
}

// A group of one kind crosses open ground, or first rounds a corner, without which all headings would agree.
static struct measures cross(throng_flocking flocking, int turn, bool walled) {
    struct measures sum = {0};
    struct arena *arena = arena_open(160, 70, turn);
    throng_unit_def def = SOLDIER;
    def.flocking = flocking;
    struct squad group = arena_spawn(arena, def, 60, AREA(8, 16, 18, 18));
    if (walled)
        arena_build(arena, 36, 0, 2, 32);
    arena_move(arena, group, 140.0f, 15.0f);
    arena_run(arena, 4 * ARENA_TICK_RATE);
    for (int second = 0; second < 16; second++) {
        arena_run(arena, ARENA_TICK_RATE);
        measure(arena, group, &sum);
    }
    arena_assert_all_home(arena, 30.0f);
    arena_close(arena);
    return sum;
}

static void a_kind_s_weights_each_change_their_measure_by_a_quarter(void **state) {
    (void)state;
    const uint8_t none = THRONG_WEIGHT(0), strong = THRONG_WEIGHT(3);
    for (int turn = 0; turn < TURNS; turn++) {
        double spacing = cross((throng_flocking){.separation = strong}, turn, false).spacing /
                         cross((throng_flocking){.separation = none}, turn, false).spacing;
        double spread = cross((throng_flocking){.alignment = strong}, turn, true).spread /
                        cross((throng_flocking){.alignment = none}, turn, true).spread;
        double radius = cross((throng_flocking){.cohesion = strong}, turn, false).radius /
                        cross((throng_flocking){.cohesion = none}, turn, false).radius;
        print_message("from weight 0 to 3: spacing times %.2f, spread of headings %.2f, radius %.2f\n",
                      spacing, spread, radius);
        assert_between(spacing, 1.25, INFINITY);
        assert_between(spread, 0.0, 0.75);
        assert_between(radius, 0.0, 0.75);
    }
}

static void the_inspector_shows_the_terms_that_the_step_takes(void **state) {
    (void)state;
    struct arena *arena = arena_open(100, 40, 0);
    struct squad pair = {arena->units, 2};
    arena_put(arena, SOLDIER, 10.0f, 19.45f);
    arena_put(arena, SOLDIER, 10.0f, 20.55f);
    arena_move(arena, pair, 95.0f, 20.0f);
    arena_run(arena, 4);
    struct unit_view upper, lower;
    require(inspect_unit(arena->world, pair.units[0], true, &upper) &&
            inspect_unit(arena->world, pair.units[1], true, &lower));
    assert_between(upper.steering.separation.y, -4.0, -0.1);
    assert_between(lower.steering.separation.y, 0.1, 4.0);
    assert_between(upper.steering.cohesion.y, 1e-4, 1.0);
    assert_near(vec_length(upper.steering.route), 4.0, 1e-3);
    arena_close(arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_has_its_effect),
        cmocka_unit_test(a_kind_s_weights_each_change_their_measure_by_a_quarter),
        cmocka_unit_test(the_inspector_shows_the_terms_that_the_step_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
