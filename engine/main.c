// The program's entry: finds the subcommand, runs it, and makes sure that its output arrived.
#include "engine/cli/process.h"
#include "engine/cli/subcommands.h"
#include "engine/input/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <throng/throng.h>

static const struct subcommand {
    const char *name, *operand_names, *summary;
    enum exit_status (*run)(struct command_line *line);
} SUBCOMMANDS[] = {
    {"run", "SCENARIO|SAVE", "Step to the last tick without a window, and print a summary", subcommand_run},
    {"view", "[SCENARIO|MAP|REPLAY|SAVE]", "Open a window, to watch and play", subcommand_view},
    {"stress", "", "Time a generated battle", subcommand_stress},
    {"check", "FILE", "Look for faults in a scenario, map, replay or save", subcommand_check},
    {"replay", "REPLAY", "Run a recording again and check its hashes", subcommand_replay},
    {"diff", "A B", "Find where two replays or saves first differ", subcommand_diff},
    {"path", "SCENARIO|MAP", "Find paths, and print each as a line of JSON", subcommand_path},
    {"compare", "SCENARIO|MAP", "Measure every planner on the same queries", subcommand_compare},
    {"mesh", "SCENARIO|MAP", "Print the walkable triangles as OBJ", subcommand_mesh},
};

enum {
    SUBCOMMAND_COUNT = sizeof SUBCOMMANDS / sizeof *SUBCOMMANDS
};

static void print_help(FILE *stream) {
    fputs("Usage: throng COMMAND [FILE] [OPTION...]\n\n"
          "Throng moves RTS armies across maps, with the same result on every machine.\n\n"
          "Commands:\n",
          stream);
    for (int i = 0; i < SUBCOMMAND_COUNT; i++)
        fprintf(stream, "  %-9s%s\n", SUBCOMMANDS[i].name, SUBCOMMANDS[i].summary);
    fputs("\nOptions:\n"
          "  --help     show this help; after a command, show that command's\n"
          "  --version  show the release and the version of its rules\n\n"
          "Exit status: 0 done, 1 a check failed, 2 wrong usage or unusable input.\n",
          stream);
}

static enum exit_status run_subcommand(const char *name, char **words, int word_count) {
    const char *names[SUBCOMMAND_COUNT + 1] = {0};
    for (int i = 0; i < SUBCOMMAND_COUNT; i++) {
        const struct subcommand *entry = &SUBCOMMANDS[i];
        if (strcmp(name, entry->name) == 0)
            return entry->run(&(struct command_line){name, entry->operand_names, entry->summary,
                                                     .words = words, .word_count = word_count});
        names[i] = entry->name;
    }
    struct input_error error = {0};
    input_fail(&error, NULL, 0, "there is no command '%s'", name);
    explain_choices(&error, name, names);
    fprintf(stderr, "throng: %s\nTry 'throng --help'.\n", error.message);
    return EXIT_UNUSABLE;
}

static enum exit_status dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_UNUSABLE;
    }
    bool wants_help = strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    if (strcmp(argv[1], "help") == 0 && argc > 2)
        return run_subcommand(argv[2], (char *[]){"--help"}, 1);
    if (wants_help || strcmp(argv[1], "help") == 0)
        print_help(stdout);
    else if (strcmp(argv[1], "--version") == 0)
        printf("throng %s (rules version %" PRIu32 ")\n", throng_version(), throng_rules_version());
    else
        return run_subcommand(argv[1], argv + 2, argc - 2);
    return EXIT_DONE;
}

int main(int argc, char **argv) {
    process_survive_failed_writes();
    enum exit_status status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != EXIT_UNUSABLE) {
        fprintf(stderr, "throng: cannot write to standard output: %s\n", strerror(errno));
        status = EXIT_UNUSABLE;
    }
    return status == EXIT_DONE && process_interrupted() ? process_interrupted_status() : (int)status;
}
