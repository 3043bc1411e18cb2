// Numbers as text that reads back to the same bits.
#ifndef THRONG_ENGINE_SUPPORT_NUMBERS_H
#define THRONG_ENGINE_SUPPORT_NUMBERS_H

#include <jansson.h>
#include <stdint.h>

enum {
    MAX_NUMBER_TEXT = 24, // bytes that one number may take
    FLOAT_DIGITS = 9      // significant digits that tell any two floats apart
};

// These write no closing zero, and give the end of what they wrote.
char *format_unsigned(char *text, uint64_t value);

// As printf's "%.9g" writes it, many times faster.
char *format_float(char *text, float value);

// The fewest digits that give the float back. Dump it with JSON_REAL_PRECISION(FLOAT_DIGITS).
json_t *json_of_float(float value);

#endif
