// cmocka, a float check that NaN fails, and seeded chance for property tests.
#ifndef THRONG_TESTS_CHECK_H
#define THRONG_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>

#include "base/maths.h"

// cmocka's own assertions jump out unseen by the static analyser, which then warns of what follows.
#define require(condition) ((condition) ? (void)0 : (mock_assert(0, #condition, __FILE__, __LINE__), abort()))

#define assert_between(value, low, high)                                                                     \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                              \
    assert_between(value, (double)(expected) - (tolerance), (double)(expected) + (tolerance))
#define assert_ok(result) assert_int_equal(result, THRONG_OK)

static inline void check_between(double value, double low, double high, const char *text, const char *file,
                                 int line) {
    if (value >= low && value <= high)
        return;
    print_error("%s is %.9g, not from %.9g to %.9g\n", text, value, low, high);
    _fail(file, line);
}

static inline int random_below(uint64_t *seed, int limit) {
    *seed = scramble(*seed);
    return (int)(*seed % (uint64_t)limit);
}

static inline float random_between(uint64_t *seed, float low, float high) {
    *seed = scramble(*seed);
    return low + (high - low) * fraction_of_bits(*seed);
}

#endif
