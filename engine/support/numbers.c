#include "engine/support/numbers.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// A float has 24 bits and 5^12 has 28, so a float times any of these is exact in a double.
static const double POWERS_OF_TEN[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

// Between these, "%.9g" writes no exponent and needs at most twelve decimals.
static const double SMALLEST_PLAIN = 1e-4, LARGEST_PLAIN = 1e8;

static const float LARGEST_EXACT_INTEGER = 16777216.0f;

char *format_unsigned(char *text, uint64_t value) {
    int length = 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        length++;
    for (int i = length - 1; i >= 0; i--, value /= 10)
        text[i] = (char)('0' + value % 10);
    return text + length;
}

// Writes digits / 10^decimals, without trailing zeros.
static char *format_scaled(char *text, uint32_t digits, int decimals) {
    for (; decimals > 0 && digits % 10 == 0; decimals--)
        digits /= 10;
    char reversed[MAX_NUMBER_TEXT];
    int length = 0;
    for (; decimals > 0; decimals--, digits /= 10)
        reversed[length++] = (char)('0' + digits % 10);
    text = format_unsigned(text, digits);
    if (length > 0)
        *text++ = '.';
    while (length > 0)
        *text++ = reversed[--length];
    return text;
}

char *format_float(char *text, float value) {
    double size = fabs((double)value);
    if (!(size >= SMALLEST_PLAIN && size < LARGEST_PLAIN))
        return text + snprintf(text, MAX_NUMBER_TEXT, "%.9g", (double)value);
    int decimals = 1;
    while (size * POWERS_OF_TEN[decimals] < POWERS_OF_TEN[FLOAT_DIGITS - 1])
        decimals++;
    if (value < 0.0f)
        *text++ = '-';
    return format_scaled(text, (uint32_t)lrint(size * POWERS_OF_TEN[decimals]), decimals);
}

json_t *json_of_float(float value) {
    bool negative_zero = value == 0.0f && signbit(value);
    if (value == floorf(value) && fabsf(value) <= LARGEST_EXACT_INTEGER && !negative_zero)
        return json_integer((json_int_t)value);
    for (int digits = 1; digits < FLOAT_DIGITS; digits++) {
        char text[MAX_NUMBER_TEXT];
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
        double shorter = strtod(text, NULL);
        if ((float)shorter == value)
            return json_real(shorter);
    }
    return json_real((double)value);
}
