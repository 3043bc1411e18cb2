// Why an input cannot be used: one line that names the file, the place in it and the cause.
#ifndef THRONG_ENGINE_INPUT_ERROR_H
#define THRONG_ENGINE_INPUT_ERROR_H

#include <stdbool.h>

#if defined(__GNUC__)
#define PRINTF_LIKE(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#else
#define PRINTF_LIKE(format_at, values_at)
#endif

// All zero is no error. The first cause sticks, and control characters in it become '?'.
struct input_error {
    char message[1024];
};

// Records "FILE:LINE: cause". A null file or a line of 0 is left out. Always gives false.
bool input_fail(struct input_error *error, const char *file, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);

// Adds to the message, such as a list of choices.
void input_explain(struct input_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool input_failed(const struct input_error *error) {
    return error->message[0] != '\0';
}

#endif
