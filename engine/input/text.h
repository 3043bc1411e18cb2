// Files and text as people save them, turned into one clean form: UTF-8 with LF line ends.
#ifndef THRONG_ENGINE_INPUT_TEXT_H
#define THRONG_ENGINE_INPUT_TEXT_H

#include "engine/input/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_INPUT_BYTES = 256 << 20, // of a scenario, a map or a list of queries
    MAX_LISTED_TEXTS = 256
};

// From malloc, with a zero byte after the last.
struct bytes {
    uint8_t *data;
    size_t size;
};

// The values of an option or a key that takes several. All zero is empty.
struct text_list {
    const char *items[MAX_LISTED_TEXTS];
    int count;
};

// Reads a whole file or pipe; "-" is standard input. Refuses more than `limit` bytes.
bool read_file(const char *path, size_t limit, struct bytes *bytes, struct input_error *error);

// For a file that another names: someone else's file must not leave the program waiting on a pipe or a
// device.
bool read_regular_file(const char *path, struct bytes *bytes, struct input_error *error);

// The path, from malloc, of a file that the file `holder` names absolutely or relative to itself.
char *path_beside(const char *holder, const char *file);

// Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, and CRLF or CR line ends. Gives a
// string from malloc, or null. `name` is for messages.
char *text_decode(const char *name, const void *data, size_t size, struct input_error *error);

// Walks a text, cutting it up in place. Start from `{.rest = text}`.
struct line_reader {
    char *rest;
    int number; // of the line last given, from 1
};

// The next line that is not blank, without the spaces round it, or null.
char *next_line(struct line_reader *reader);

// Cuts the next word off `*rest`, or gives null. Runs of `separators` part the words.
char *next_word(char **rest, const char *separators);

// Whether all of `text` is a finite decimal number. The decimal mark is a point in any locale.
bool parse_number(const char *text, double *number);

// The same for a whole number from `low` to `high`, which may be written as 4.0.
bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *integer);

// Whether `text` is exactly `count` numbers, none further from zero than `limit`.
bool parse_numbers(const char *text, const char *separators, double *numbers, int count, double limit);

bool equal_ignoring_case(const char *a, const char *b);

// Whether a path ends in `extension`, such as ".map", in any case.
bool has_extension(const char *path, const char *extension);

// The name that `word` is most likely a misspelling of, or null. `names` ends with a null.
const char *closest_name(const char *word, const char *const *names);

// Adds "; did you mean ...?" to a message, or else the list of `names`.
void explain_choices(struct input_error *error, const char *word, const char *const *names);

#endif
