#include "engine/run/run.h"

#include "engine/cli/process.h"
#include "engine/cli/subcommands.h"
#include "engine/run/progress.h"
#include "engine/run/summary.h"
#include "engine/run/trace.h"
#include "engine/support/output.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

void options_for_run(struct command_line *line, struct run_options *options) {
    *options = (struct run_options){.ticks = NOT_GIVEN, .trace_every = 1};
    option_integer(line, "--ticks", "N", &options->ticks, 0, MAX_TICK, "stop when the world's tick is N");
    option_flag(line, "--json", &options->json, "print the summary as one JSON object");
    options_for_host(line, &options->game);
    option_text(line, "--trace", "FILE", &options->trace,
                "write every position as CSV; - is standard output");
    option_integer(line, "--trace-every", "K", &options->trace_every, 1, MAX_TICK,
                   "trace only the ticks that K divides");
    option_text(line, "--trace-with", "LIST", &options->trace_with,
                "more columns for the trace: facing, level");
    option_text(line, "--record", "FILE", &options->record, "write a replay");
    option_integer(line, "--keyframe-every", "K", &options->keyframe_every, 1, MAX_TICK,
                   "ticks between the replay's keyframes (default: 600)");
    option_text(line, "--save", "FILE", &options->save,
                "write the last state, with the commands still to come");
    option_text(line, "--png", "FILE", &options->pictures.png, "draw the last tick");
    option_text(line, "--frames", "FOLDER", &options->pictures.frames, "draw numbered frames for a film");
    option_integer(line, "--frame-every", "K", &options->frame_every, 1, MAX_TICK, "ticks between frames");
    options_for_drawing(line, &options->pictures);
}

static void require_with(const struct command_line *line, const char *option, const char *needed) {
    if (option_given(line, option) && !option_given(line, needed))
        options_refuse(line, "%s does nothing without %s", option, needed);
}

static bool is_standard_output(const char *path) {
    return path && strcmp(path, "-") == 0;
}

void check_run_options(const struct command_line *line, const struct run_options *options,
                       const char *input) {
    require_with(line, "--trace-every", "--trace");
    require_with(line, "--trace-with", "--trace");
    require_with(line, "--keyframe-every", "--record");
    require_with(line, "--frame-every", "--frames");
    // --save may replace its input if that is a save, which is known only once it is open.
    const char *names[] = {"--trace", "--record", "--png", "--save"};
    const char *paths[] = {options->trace, options->record, options->pictures.png, options->save};
    for (int i = 0; i < LENGTH_OF(paths); i++) {
        if (i > 0 && is_standard_output(paths[i]))
            options_refuse(line, "%s needs a file, and cannot write to standard output", names[i]);
        if (!paths[i] || is_standard_output(paths[i]))
            continue;
        if (input && i < LENGTH_OF(paths) - 1 && same_file(paths[i], input))
            options_refuse(line, "%s would write over %s, which is being read", names[i], input);
        for (int k = 0; k < i; k++)
            if (paths[k] && same_file(paths[i], paths[k]))
                options_refuse(line, "%s and %s name the same file", names[k], names[i]);
    }
}

struct run {
    struct game *game;
    const struct run_options *options;
    int64_t end;
    struct trace *trace;
    struct pictures *pictures;
    struct measurements measurements;
    struct input_error error, divergence;
};

static bool choose_end(struct run *run) {
    struct game_info info = game_info(run->game);
    run->end = run->options->ticks == NOT_GIVEN ? info.last_tick : run->options->ticks;
    if (run->end < info.tick)
        return input_fail(&run->error, info.name, 0,
                          "--ticks %" PRId64 " is before tick %" PRId64 ", where it starts", run->end,
                          info.tick);
    if (info.source != GAME_REPLAY || run->end <= info.last_tick)
        return true;
    run->end = info.last_tick;
    return info.damage ||
           input_fail(&run->error, info.name, 0,
                      "the replay ends at tick %" PRId64 "; to go further, --save it and run the save",
                      info.last_tick);
}

static bool can_save(struct run *run) {
    struct game_info info = game_info(run->game);
    const char *path = run->options->save;
    if (path && info.source != GAME_SAVE && same_file(path, info.name))
        return input_fail(&run->error, NULL, 0, "--save would write over %s, which is being read", path);
    return !path || output_possible(path, &run->error);
}

static bool exists(const char *path) {
    return path && !is_standard_output(path) && access(path, F_OK) == 0;
}

// A trace and a replay are written in place, so a faulty command must be found before an older one is lost.
static bool can_write_over(struct run *run) {
    const struct run_options *options = run->options;
    if (options->record && !output_possible(options->record, &run->error))
        return false;
    return !(exists(options->trace) || exists(options->record)) || game_rehearse(run->game, &run->error);
}

static bool open_outputs(struct run *run) {
    const struct run_options *options = run->options;
    struct picture_options pictures = options->pictures;
    pictures.frame_every = (int)options->frame_every;
    if (!can_save(run) || !can_write_over(run) || !pictures_open(&run->pictures, &pictures, &run->error))
        return false;
    if (options->trace && !(run->trace = trace_open(options->trace, options->trace_with, &run->error)))
        return false;
    return !options->record || game_record(run->game, options->record, options->keyframe_every, &run->error);
}

static bool step(struct run *run) {
    struct input_error cause = {0};
    bool stepped = game_step(run->game, &cause);
    struct game_info info = game_info(run->game);
    if (!stepped)
        *(info.diverged ? &run->divergence : &run->error) = cause;
    if (input_failed(&run->error))
        return false;
    measurements_take(&run->measurements, run->game);
    bool traced = run->trace && info.tick % run->options->trace_every == 0;
    return (!traced || trace_write(run->trace, run->game, &run->error)) &&
           pictures_after_step(run->pictures, run->game, &run->error) && stepped;
}

static void step_to_end(struct run *run) {
    int64_t tick = game_info(run->game).tick;
    struct progress progress = progress_begin(tick, run->end);
    progress.wanted &= !is_standard_output(run->options->trace);
    expectations_check(&run->measurements.verdicts, run->game);
    while (tick < run->end && !process_interrupted() && step(run))
        progress_update(&progress, ++tick);
    progress_clear(&progress);
    // A player may have given commands after the last step.
    struct game_info info = game_info(run->game);
    if (info.source == GAME_REPLAY && info.tick == info.last_tick && !info.diverged)
        game_apply_due(run->game, &run->error);
}

// Tick 0 has no units yet, and whoever draws it wants to see how they are laid out.
static void draw_last_tick(struct run *run) {
    if (!run->pictures || game_info(run->game).tick > 0) {
        pictures_finish(run->pictures, run->game, &run->error);
        return;
    }
    struct game *opening = game_copy(run->game, &run->error);
    if (opening && game_apply_due(opening, &run->error))
        pictures_finish(run->pictures, opening, &run->error);
    game_close(opening);
}

// A failure to write one output does not cost the others.
static void close_outputs(struct run *run) {
    bool reached_end = !input_failed(&run->error);
    game_finish_recording(run->game, &run->error);
    trace_close(run->trace, &run->error);
    if (reached_end && run->options->save)
        game_save(run->game, run->options->save, &run->error);
    if (reached_end)
        draw_last_tick(run);
    pictures_close(run->pictures);
}

static enum exit_status report(struct run *run) {
    if (input_failed(&run->error))
        return report_error(&run->error);
    struct game_info info = game_info(run->game);
    const struct verdicts *verdicts = &run->measurements.verdicts;
    summary_print(is_standard_output(run->options->trace) ? stderr : stdout, &run->measurements, run->game,
                  run->options->json);
    for (int i = 0; i < verdicts->failures.capacity; i++)
        if (verdicts->failures.items[i])
            fprintf(stderr, "throng: %s: %s\n", info.name, verdicts->failures.items[i]);
    if (info.source == GAME_MAP && !run->options->pictures.png)
        fprintf(stderr, "throng: note: %s is a map, with no units; try 'view', 'path' or 'stress --map'\n",
                info.name);
    if (info.diverged)
        report_error(&run->divergence);
    if (process_interrupted())
        fprintf(stderr, "throng: interrupted at tick %" PRId64 "; what was written is whole\n", info.tick);
    return verdicts->failed > 0 || info.diverged || info.damage ? EXIT_CHECK_FAILED : EXIT_DONE;
}

enum exit_status run_game(struct game *game, const struct run_options *options) {
    struct run run = {.game = game, .options = options};
    process_catch_interrupts();
    if (choose_end(&run) && open_outputs(&run))
        step_to_end(&run);
    close_outputs(&run);
    enum exit_status status = report(&run);
    measurements_free(&run.measurements);
    game_close(game);
    return status;
}

enum exit_status subcommand_run(struct command_line *line) {
    struct run_options options;
    options_for_run(line, &options);
    options_for_maps(line, &options.game);
    options_read(line, 1, 1);
    check_run_options(line, &options, line->operands[0]);
    struct input_error error = {0};
    struct game *game = open_game(line->operands[0], &options.game, &error);
    return game ? run_game(game, &options) : report_error(&error);
}
