#include "engine/cli/options.h"

#include "engine/input/text.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const int HELP_COLUMN = 26;

static void declare(struct command_line *line, struct option_def option) {
    assert(line->option_count < MAX_OPTIONS);
    line->options[line->option_count++] = option;
}

void option_flag(struct command_line *line, const char *name, bool *target, const char *help) {
    declare(line, (struct option_def){OPTION_FLAG, name, "", help, .target = target});
}

void option_integer(struct command_line *line, const char *name, const char *value_name, int64_t *target,
                    int64_t low, int64_t high, const char *help) {
    declare(line, (struct option_def){OPTION_INTEGER, name, value_name, help, target, .low = (double)low,
                                      .high = (double)high});
}

void option_number(struct command_line *line, const char *name, const char *value_name, float *target,
                   float low, float high, const char *help) {
    declare(line,
            (struct option_def){OPTION_NUMBER, name, value_name, help, target, .low = low, .high = high});
}

void option_text(struct command_line *line, const char *name, const char *value_name, const char **target,
                 const char *help) {
    declare(line, (struct option_def){OPTION_TEXT, name, value_name, help, .target = target});
}

void option_texts(struct command_line *line, const char *name, const char *value_name,
                  struct text_list *target, const char *help) {
    declare(line, (struct option_def){OPTION_TEXTS, name, value_name, help, .target = target});
}

void option_choice(struct command_line *line, const char *name, int *target, choice_namer *namer,
                   const char *help) {
    declare(line, (struct option_def){OPTION_CHOICE, name, "NAME", help, target, .namer = namer});
}

void options_refuse(const struct command_line *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "throng %s: ", line->name);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nTry 'throng %s --help'.\n", line->name);
    exit(EXIT_UNUSABLE);
}

struct choice_list {
    char text[512];
};

static struct choice_list list_choices(choice_namer *namer) {
    struct choice_list list = {""};
    for (int i = 0; namer(i); i++) {
        size_t used = strlen(list.text);
        snprintf(list.text + used, sizeof list.text - used, "%s%s", i > 0 ? ", " : "", namer(i));
    }
    return list;
}

static _Noreturn void print_help(const struct command_line *line) {
    printf("Usage: throng %s %s [OPTION...]\n\n%s.\n\nOptions:\n", line->name, line->operand_names,
           line->summary);
    for (int i = 0; i < line->option_count; i++) {
        const struct option_def *option = &line->options[i];
        int used = printf("  %s %s ", option->name, option->value_name);
        printf("%*s%s\n", used < HELP_COLUMN ? HELP_COLUMN - used : 1, "", option->help);
        if (option->namer)
            printf("%*sone of: %s\n", HELP_COLUMN, "", list_choices(option->namer).text);
    }
    printf("%-*s%s\n", HELP_COLUMN, "  --help", "show this help");
    exit(fflush(stdout) == 0 ? EXIT_DONE : EXIT_UNUSABLE);
}

static double read_number(const struct command_line *line, const struct option_def *option,
                          const char *text) {
    bool whole = option->kind == OPTION_INTEGER;
    double value;
    if (parse_number(text, &value) && fabs(value) < FLT_MAX) {
        value = whole ? value : (double)(float)value;
        if (value >= option->low && value <= option->high && (!whole || value == floor(value)))
            return value;
    }
    int digits = whole ? DBL_DIG : FLT_DIG;
    options_refuse(line, "%s takes a %snumber from %.*g to %.*g, not '%s'", option->name,
                   whole ? "whole " : "", digits, option->low, digits, option->high, text);
}

static int read_choice(const struct command_line *line, const struct option_def *option, const char *text) {
    for (int i = 0; option->namer(i); i++)
        if (strcasecmp(text, option->namer(i)) == 0)
            return i;
    options_refuse(line, "%s does not take '%s'; the choices are %s", option->name, text,
                   list_choices(option->namer).text);
}

static void add_text(const struct command_line *line, const struct option_def *option, const char *text) {
    struct text_list *list = option->target;
    if (list->count == MAX_LISTED_TEXTS)
        options_refuse(line, "%s may be given at most %d times", option->name, MAX_LISTED_TEXTS);
    list->items[list->count++] = text;
}

static void store(const struct command_line *line, const struct option_def *option, const char *text) {
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)option->target = true;
        break;
    case OPTION_INTEGER:
        *(int64_t *)option->target = (int64_t)read_number(line, option, text);
        break;
    case OPTION_NUMBER:
        *(float *)option->target = (float)read_number(line, option, text);
        break;
    case OPTION_TEXT:
        *(const char **)option->target = text;
        break;
    case OPTION_TEXTS:
        add_text(line, option, text);
        break;
    case OPTION_CHOICE:
        *(int *)option->target = read_choice(line, option, text);
        break;
    }
}

static struct option_def *find_option(struct command_line *line, const char *word) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    const char *names[MAX_OPTIONS + 1] = {0};
    for (int i = 0; i < line->option_count; i++) {
        if (strcmp(name, line->options[i].name) == 0)
            return &line->options[i];
        names[i] = line->options[i].name;
    }
    const char *meant = closest_name(name, names);
    if (meant)
        options_refuse(line, "there is no option %s; did you mean %s?", name, meant);
    options_refuse(line, "there is no option %s", name);
}

// Gives how many of the following words the option took.
static int read_option(struct command_line *line, int at) {
    const char *word = line->words[at], *equals = strchr(word, '=');
    struct option_def *option = find_option(line, word);
    bool takes_next = option->kind != OPTION_FLAG && !equals;
    if (option->kind == OPTION_FLAG && equals)
        options_refuse(line, "%s takes no value", option->name);
    if (takes_next && (at + 1 == line->word_count || strncmp(line->words[at + 1], "--", 2) == 0))
        options_refuse(line, "%s needs a value: %s %s", option->name, option->name, option->value_name);
    store(line, option, takes_next ? line->words[at + 1] : equals ? equals + 1 : "");
    option->given = true;
    return takes_next;
}

void options_read(struct command_line *line, int fewest_operands, int most_operands) {
    int operand_count = 0;
    bool options_ended = false;
    for (int at = 0; at < line->word_count; at++) {
        const char *word = line->words[at];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            if (operand_count == most_operands)
                options_refuse(line, "did not expect '%s'", word);
            line->operands[operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            print_help(line);
        } else {
            at += read_option(line, at);
        }
    }
    if (operand_count < fewest_operands)
        options_refuse(line, "needs %s", line->operand_names);
}

bool option_given(const struct command_line *line, const char *name) {
    for (int i = 0; i < line->option_count; i++)
        if (strcmp(name, line->options[i].name) == 0)
            return line->options[i].given;
    return false;
}
