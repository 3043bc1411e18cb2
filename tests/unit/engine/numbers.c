// The number formatters, against printf and strtof.
#include "engine/support/numbers.h"
#include "support/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static void check_as_printf(float value) {
    char ours[MAX_NUMBER_TEXT + 1], theirs[MAX_NUMBER_TEXT];
    *format_float(ours, value) = '\0';
    snprintf(theirs, sizeof theirs, "%.9g", (double)value);
    assert_string_equal(ours, theirs);
}

static void floats_are_written_as_printf_writes_them(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        check_as_printf(random_between(&seed, 0.0f, THRONG_MAX_MAP_SIDE));
        check_as_printf((float)random_below(&seed, 1 << 22) / 1024.0f); // these end in exact halves
        check_as_printf(float_of_bits((uint32_t)seed));
    }
    check_as_printf(0.0f);
    for (int exponent = -6; exponent <= 10; exponent++) {
        float power = (float)pow(10.0, exponent);
        check_as_printf(nextafterf(power, 0.0f));
        check_as_printf(-power);
        check_as_printf(nextafterf(power, INFINITY));
    }
}

static void whole_numbers_are_written_as_printf_writes_them(void **state) {
    (void)state;
    for (int shift = 0; shift < 64; shift++) {
        char ours[MAX_NUMBER_TEXT + 1], theirs[MAX_NUMBER_TEXT];
        uint64_t value = (UINT64_MAX >> shift) - 1;
        *format_unsigned(ours, value) = '\0';
        snprintf(theirs, sizeof theirs, "%" PRIu64, value);
        assert_string_equal(ours, theirs);
    }
}

static char *dumped(float value) {
    json_t *number = json_of_float(value);
    char *text = json_dumps(number, JSON_ENCODE_ANY | JSON_REAL_PRECISION(FLOAT_DIGITS));
    json_decref(number);
    require(text);
    return text;
}

static void json_gives_back_the_same_float_in_few_digits(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 10000; i++) {
        float value = i == 0 ? -0.0f : random_between(&seed, -1.0f, 1.0f) * (float)(1 << i % 24);
        char *text = dumped(value);
        float read = (float)strtod(text, NULL);
        assert_memory_equal(&read, &value, sizeof value);
        free(text);
    }
    char *tenth = dumped(0.1f);
    assert_string_equal(tenth, "0.1");
    free(tenth);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_are_written_as_printf_writes_them),
        cmocka_unit_test(whole_numbers_are_written_as_printf_writes_them),
        cmocka_unit_test(json_gives_back_the_same_float_in_few_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
