// `throng replay`: verifying a recording, or describing it, or turning it into a scenario.
#include "engine/cli/subcommands.h"
#include "engine/run/describe_file.h"
#include "engine/run/run.h"
#include "engine/support/output.h"

#include <inttypes.h>
#include <string.h>

struct replay_options {
    struct run_options run;
    int64_t from;
    bool info;
    const char *export;
};

static void refuse_others(const struct command_line *line, const char *option) {
    static const char *const HARMLESS[] = {"--json", "--threads", "--simd"};
    for (int i = 0; option_given(line, option) && i < line->option_count; i++) {
        const char *other = line->options[i].name;
        bool allowed = !line->options[i].given || strcmp(other, option) == 0;
        for (int k = 0; k < LENGTH_OF(HARMLESS); k++)
            allowed |= strcmp(other, HARMLESS[k]) == 0;
        if (!allowed)
            options_refuse(line, "%s does not go with %s", other, option);
    }
}

static void read_options(struct command_line *line, struct replay_options *options) {
    option_integer(line, "--from", "N", &options->from, 0, MAX_TICK, "start at tick N, by way of a keyframe");
    option_flag(line, "--info", &options->info, "say what the file holds, without running it");
    option_text(line, "--export", "FILE", &options->export, "write it as a scenario; - is standard output");
    options_for_run(line, &options->run);
    options_read(line, 1, 1);
    check_run_options(line, &options->run, line->operands[0]);
    refuse_others(line, "--info");
    refuse_others(line, "--export");
    if (options->export && same_file(options->export, line->operands[0]))
        options_refuse(line, "--export would write over %s, which is being read", options->export);
}

static bool seek_to_start(struct game *game, int64_t from, struct input_error *error) {
    struct game_info info = game_info(game);
    if (from != NOT_GIVEN && (from < info.first_tick || from > info.last_tick))
        return input_fail(error, info.name, 0,
                          "--from %" PRId64 " is outside its ticks, %" PRId64 " to %" PRId64, from,
                          info.first_tick, info.last_tick);
    return from == NOT_GIVEN || game_seek(game, from, error);
}

static bool export(const struct game *game, const char *path, struct input_error *error) {
    struct game_info info = game_info(game);
    if (info.first_tick > 0)
        fprintf(stderr,
                "throng: note: %s starts at tick %" PRId64 "; the scenario has the units where they stood, "
                "without the orders that they had\n",
                info.name, info.first_tick);
    return game_write_scenario(game, path, error);
}

// Does all but the run itself.
static bool prepare(struct game *game, const struct replay_options *options, struct input_error *error) {
    struct game_info info = game_info(game);
    if (info.source != GAME_REPLAY && !(info.source == GAME_SAVE && options->info))
        return input_fail(error, info.name, 0, "this is a %s, not a replay; use 'throng run'",
                          source_name(info.source));
    if (options->info)
        print_facts(describe_file(game), options->run.json);
    return options->export ? export(game, options->export, error) : seek_to_start(game, options->from, error);
}

enum exit_status subcommand_replay(struct command_line *line) {
    struct replay_options options = {.from = NOT_GIVEN};
    read_options(line, &options);
    struct input_error error = {0};
    struct game *game = open_game(line->operands[0], &options.run.game, &error);
    if (!game)
        return report_error(&error);
    bool prepared = prepare(game, &options, &error);
    if (prepared && !options.info && !options.export)
        return run_game(game, &options.run);
    struct game_info info = game_info(game);
    game_close(game);
    if (!prepared)
        report_error(&error);
    if (!prepared && !info.diverged)
        return EXIT_UNUSABLE;
    return info.damage || info.diverged ? EXIT_CHECK_FAILED : EXIT_DONE;
}
