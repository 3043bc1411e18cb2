// Builds the one line of an input error, cut to fit and safe to print on a terminal.
#include "engine/input/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void end_with_ellipsis(struct input_error *error) {
    size_t at = sizeof error->message - sizeof "...";
    while (at > 0 && ((unsigned char)error->message[at] & 0xc0) == 0x80)
        at--;
    memcpy(error->message + at, "...", sizeof "...");
}

static PRINTF_LIKE(2, 0) void append(struct input_error *error, const char *format, va_list values) {
    size_t used = strlen(error->message), room = sizeof error->message - used;
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): every caller starts the list
    if (vsnprintf(error->message + used, room, format, values) >= (int)room)
        end_with_ellipsis(error);
    for (char *at = error->message + used; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = *at == '\t' ? ' ' : '?';
}

void input_explain(struct input_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    append(error, format, values);
    va_end(values);
}

bool input_fail(struct input_error *error, const char *file, int line, const char *format, ...) {
    if (input_failed(error))
        return false;
    if (file && line > 0)
        input_explain(error, "%s:%d: ", file, line);
    else if (file)
        input_explain(error, "%s: ", file);
    va_list values;
    va_start(values, format);
    append(error, format, values);
    va_end(values);
    return false;
}
