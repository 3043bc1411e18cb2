// The words after a subcommand's name. A subcommand declares its options, each with the variable that
// it fills, and then reads them; its --help is made from the same declarations. A variable keeps its
// value unless the option is given.
#ifndef THRONG_ENGINE_CLI_OPTIONS_H
#define THRONG_ENGINE_CLI_OPTIONS_H

#include "engine/input/text.h"

#include <stdint.h>

enum exit_status {
    EXIT_DONE = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_UNUSABLE = 2 // wrong usage, unusable input or output that could not be written
};

enum option_kind {
    OPTION_FLAG,
    OPTION_INTEGER,
    OPTION_NUMBER,
    OPTION_TEXT,
    OPTION_TEXTS,
    OPTION_CHOICE
};

// The name of choice 0, 1, 2 and so on, then null.
typedef const char *choice_namer(int choice);

struct option_def {
    enum option_kind kind;
    const char *name, *value_name, *help;
    void *target;
    double low, high;
    choice_namer *namer;
    bool given;
};

enum {
    MAX_OPTIONS = 48,
    MAX_OPERANDS = 2
};

struct command_line {
    const char *name, *operand_names, *summary; // of the subcommand
    char **words;
    int word_count;
    struct option_def options[MAX_OPTIONS];
    int option_count;
    const char *operands[MAX_OPERANDS]; // null where none was given
};

// Names are written with their dashes: "--ticks".
void option_flag(struct command_line *line, const char *name, bool *target, const char *help);
void option_integer(struct command_line *line, const char *name, const char *value_name, int64_t *target,
                    int64_t low, int64_t high, const char *help);
void option_number(struct command_line *line, const char *name, const char *value_name, float *target,
                   float low, float high, const char *help);
void option_text(struct command_line *line, const char *name, const char *value_name, const char **target,
                 const char *help);
// May be given more than once.
void option_texts(struct command_line *line, const char *name, const char *value_name,
                  struct text_list *target, const char *help);
void option_choice(struct command_line *line, const char *name, int *target, choice_namer *namer,
                   const char *help);

// Fills the variables and the operands. Exits after --help and on wrong usage, so call it before
// acquiring anything.
void options_read(struct command_line *line, int fewest_operands, int most_operands);

bool option_given(const struct command_line *line, const char *name);

// Reports wrong usage, points to --help and exits.
_Noreturn void options_refuse(const struct command_line *line, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
