// The fixed timestep, on made-up time.
#include "engine/view/clock.h"
#include "support/check.h"

static const double RATE = 20.0;

// Gives the steps taken, each of which costs `step_seconds`.
static int run_frame(struct step_clock *clock, double seconds, double step_seconds) {
    int steps = 0;
    step_clock_advance(clock, seconds, RATE);
    while (step_clock_take(clock, steps * step_seconds))
        steps++;
    return steps;
}

static void steps_and_blend_add_up_to_the_time_at_any_frame_rate(void **state) {
    (void)state;
    struct step_clock clock = {0};
    uint64_t seed = 1;
    double time = 0.0;
    for (int frame = 0, steps = 0; frame < 1000; frame++) {
        double seconds = random_between(&seed, 0.001f, 0.2f);
        time += seconds;
        steps += run_frame(&clock, seconds, 0.001);
        assert_near(steps + (double)step_clock_blend(&clock), time * RATE, 1e-4);
        assert_false(clock.lagging);
    }
}

static void slow_steps_do_not_spiral_or_leave_a_debt(void **state) {
    (void)state;
    const double slow_step = 0.15;
    struct step_clock clock = {0};
    double seconds = 0.1;
    for (int frame = 0; frame < 100; frame++) {
        int steps = run_frame(&clock, seconds, slow_step);
        assert_int_equal(steps, 1);
        assert_true(clock.lagging);
        seconds = steps * slow_step;
    }
    assert_int_equal(run_frame(&clock, 0.01, 0.001), 1);
    assert_int_equal(run_frame(&clock, 0.01, 0.001), 0);
}

static void a_pause_resumes_without_a_jump(void **state) {
    (void)state;
    struct step_clock clock = {0};
    step_clock_hold(&clock);
    assert_near(step_clock_blend(&clock), 1, 0);
    assert_int_equal(run_frame(&clock, 0.005, 0.001), 1);
    assert_near(step_clock_blend(&clock), 0.1, 1e-6);
    assert_between(run_frame(&clock, 3600.0, 0.0), 1, 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_blend_add_up_to_the_time_at_any_frame_rate),
        cmocka_unit_test(slow_steps_do_not_spiral_or_leave_a_debt),
        cmocka_unit_test(a_pause_resumes_without_a_jump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
