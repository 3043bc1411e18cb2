// Lines, words, numbers and names within decoded text. Nothing here depends on the locale.
#include "engine/input/text.h"

#include "engine/support/list.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_NUMBER = 63, // characters
    LONGEST_NAME = 47,   // that a suggestion is looked for
};

static const char SPACES[] = " \t\f\v";

char *next_line(struct line_reader *reader) {
    while (*reader->rest) {
        char *line = reader->rest + strspn(reader->rest, SPACES);
        char *end = line + strcspn(line, "\n");
        reader->rest = *end ? end + 1 : end;
        reader->number++;
        while (end > line && strchr(SPACES, end[-1]))
            end--;
        *end = '\0';
        if (end > line)
            return line;
    }
    return NULL;
}

char *next_word(char **rest, const char *separators) {
    char *word = *rest + strspn(*rest, separators);
    char *end = word + strcspn(word, separators);
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return end > word ? word : NULL;
}

bool parse_number(const char *text, double *number) {
    size_t length = strlen(text);
    if (length == 0 || length > LONGEST_NUMBER || strspn(text, "0123456789+-.eE") != length)
        return false;
    char local[LONGEST_NUMBER + 1], *end;
    memcpy(local, text, length + 1);
    char *mark = strchr(local, '.');
    if (mark)
        *mark = localeconv()->decimal_point[0];
    *number = strtod(local, &end);
    return *end == '\0' && isfinite(*number);
}

bool parse_integer(const char *text, int64_t low, int64_t high, int64_t *integer) {
    const double exact_below = 0x1p53;
    double number;
    if (!parse_number(text, &number) || number != floor(number))
        return false;
    if (fabs(number) < exact_below)
        *integer = (int64_t)number;
    else if (fabs(number) < (double)INT64_MAX && !strpbrk(text, ".eE"))
        *integer = strtoll(text, NULL, 10);
    else
        return false;
    return *integer >= low && *integer <= high;
}

bool parse_numbers(const char *text, const char *separators, double *numbers, int count, double limit) {
    char *copy = copy_text(text), *rest = copy;
    bool parsed = true;
    for (int i = 0; parsed && i < count; i++) {
        const char *word = next_word(&rest, separators);
        parsed = word && parse_number(word, &numbers[i]) && fabs(numbers[i]) <= limit;
    }
    parsed = parsed && !next_word(&rest, separators);
    free(copy);
    return parsed;
}

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool equal_ignoring_case(const char *a, const char *b) {
    for (; *a && lower(*a) == lower(*b); a++)
        b++;
    return *a == *b;
}

bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && equal_ignoring_case(path + length - tail, extension);
}

static size_t lesser(size_t a, size_t b) {
    return a < b ? a : b;
}

// The fewest letters to add, drop, change or swap with their neighbour, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t table[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++)
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0)
                best = lesser(lesser(table[i - 1][j], table[i][j - 1]) + 1,
                              table[i - 1][j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = lesser(best, table[i - 2][j - 2] + 1);
            table[i][j] = best;
        }
    return table[a_length][b_length];
}

const char *closest_name(const char *word, const char *const *names) {
    size_t length = strlen(word), to_beat = 2 + length / 4;
    const char *closest = NULL;
    for (; *names && length <= LONGEST_NAME; names++) {
        size_t name_length = strlen(*names);
        if (name_length > LONGEST_NAME)
            continue;
        size_t distance = edit_distance(word, length, *names, name_length);
        if (distance < to_beat && distance < name_length) {
            to_beat = distance;
            closest = *names;
        }
    }
    return closest;
}

void explain_choices(struct input_error *error, const char *word, const char *const *names) {
    const char *meant = closest_name(word, names);
    if (meant)
        input_explain(error, "; did you mean \"%s\"?", meant);
    for (int i = 0; !meant && names[i]; i++)
        input_explain(error, "%s\"%s\"", i == 0 ? "; the choices are " : ", ", names[i]);
}
