// The `view` command: opens a game in a window, and keeps its time.
#include "engine/cli/process.h"
#include "engine/cli/shared_options.h"
#include "engine/cli/subcommands.h"
#include "engine/support/output.h"
#include "engine/view/clock.h"
#include "engine/view/conditions.h"
#include "engine/view/drawing_options.h"
#include "engine/view/names.h"
#include "render/window/window.h"

#include <SDL_timer.h>
#include <stdio.h>
#include <unistd.h>

enum {
    SANDBOX_WIDTH = 256, // cells
    SANDBOX_HEIGHT = 160,
    SANDBOX_SEED = 1
};

static const double SHORTEST_FRAME = 1.0 / 144; // seconds, where the display does not pace the frames

struct view_options {
    struct game_choices game;
    struct picture_options drawing;
    const char *record, *save, *export;
    bool paused;
};

struct viewing {
    struct game *game;
    struct window window;
    struct step_clock clock;
    struct focus first_focus;
};

static throng_result apply_command(void *game, const throng_command *command, struct strength strength,
                                   throng_receipt *receipt) {
    struct combat_stats stats = {
        .health = strength.health, .damage = strength.damage, .cooldown = strength.cooldown};
    return game_apply(game, command, stats, receipt);
}

static struct window_host host_for(struct game *game) {
    struct game_info info = game_info(game);
    return (struct window_host){
        .world = game_world(game),
        .title = info.name,
        .description = info.description,
        .keep_open = info.keep_open,
        .keep_open_count = info.keep_open_count,
        .replay = info.source == GAME_REPLAY,
        .first_tick = info.first_tick,
        .last_tick = info.last_tick,
        .combat = conditions_of(game),
        .names = names_of(game),
        .apply = apply_command,
        .context = game,
    };
}

// The game stays open, so that the player can look at what went wrong.
static void stop_for(struct controls *controls, const struct input_error *error) {
    report_error(error);
    link_say(&controls->link, true, "%s", error->message);
    controls->playback.paused = true;
}

static bool take_step(struct viewing *viewing) {
    struct controls *controls = &viewing->window.controls;
    struct game_info info = game_info(viewing->game);
    struct input_error error = {0};
    if (info.source == GAME_REPLAY && info.tick >= info.last_tick) {
        link_say(&controls->link, false, "The replay ends here.");
        controls->playback.paused = true;
        return false;
    }
    if (!game_step(viewing->game, &error)) {
        stop_for(controls, &error);
        return false;
    }
    scene_follow(&controls->scene, game_world(viewing->game));
    timings_note_step(&controls->timings, game_world(viewing->game));
    return true;
}

static void seek(struct viewing *viewing, int64_t tick) {
    struct game_info info = game_info(viewing->game);
    struct input_error error = {0};
    viewing->window.controls.playground.stale = true; // a keyframe replaces all that its search points to
    if (!game_seek(viewing->game, SDL_clamp(tick, info.first_tick, info.last_tick), &error) ||
        !game_apply_due(viewing->game, &error))
        stop_for(&viewing->window.controls, &error);
}

static void keep_time(struct viewing *viewing, double seconds) {
    struct playback *playback = &viewing->window.controls.playback;
    if (playback->seek)
        seek(viewing, playback->seek_tick);
    for (; playback->steps > 0; playback->steps--)
        take_step(viewing);
    if (playback->paused || playback->seek) {
        step_clock_hold(&viewing->clock);
    } else {
        double start = process_seconds();
        step_clock_advance(
            &viewing->clock, seconds,
            ldexp(throng_get_world_info(game_world(viewing->game)).tick_rate, playback->speed));
        while (step_clock_take(&viewing->clock, process_seconds() - start) && take_step(viewing))
            continue;
    }
    playback->seek = false;
    playback->lagging = viewing->clock.lagging;
}

// Writes to the first of throng-1, throng-2 and so on that is free, so that nothing is overwritten.
static void save_on_request(struct viewing *viewing, bool as_scenario) {
    struct controls *controls = &viewing->window.controls;
    struct input_error error = {0};
    char path[32];
    int number = 0;
    do
        snprintf(path, sizeof path, "throng-%d.%s", ++number, as_scenario ? "json" : "save");
    while (access(path, F_OK) == 0);
    if (as_scenario ? game_write_scenario(viewing->game, path, &error)
                    : game_save(viewing->game, path, &error))
        link_say(&controls->link, false, "Saved as %s", path);
    else
        stop_for(controls, &error);
}

static bool play(struct viewing *viewing) {
    struct playback *playback = &viewing->window.controls.playback;
    for (double last = process_seconds(); !playback->quit && !process_interrupted();) {
        double now = process_seconds();
        window_take_input(&viewing->window, (float)(now - last));
        keep_time(viewing, now - last);
        if (playback->save_state)
            save_on_request(viewing, false);
        if (playback->save_scenario)
            save_on_request(viewing, true);
        playback->save_state = playback->save_scenario = false;
        if (!window_draw(&viewing->window, step_clock_blend(&viewing->clock)))
            return false;
        SDL_Delay((Uint32)(1000.0 * SDL_max(now + SHORTEST_FRAME - process_seconds(), 0.0)));
        last = now;
    }
    return true;
}

// Each is tried whatever became of the others, so that one bad path does not lose the game.
static bool write_results(struct game *game, const struct view_options *options, struct input_error *error) {
    bool recorded = game_finish_recording(game, error);
    bool saved = !options->save || game_save(game, options->save, error);
    return (!options->export || game_write_scenario(game, options->export, error)) && saved && recorded;
}

static bool show(struct viewing *viewing, const struct view_options *options, const struct picture_def *look,
                 struct input_error *error) {
    struct window_host host = host_for(viewing->game);
    struct controls *controls = &viewing->window.controls;

    if (!window_open(&viewing->window, &host, look->width, look->height))
        return input_fail(error, NULL, 0, "cannot open the window: %s", SDL_GetError());
    if ((options->record && !game_record(viewing->game, options->record, DEFAULT_KEYFRAME_EVERY, error)) ||
        !game_apply_due(viewing->game, error))
        return false;
    controls->scene.overlays = look->overlays;
    controls->scene.focus = viewing->first_focus;
    controls->playback.paused = options->paused;
    if (look->area.width > 0.0f)
        camera_fit(&controls->camera, look->area,
                   (SDL_FRect){0, 0, controls->camera.screen.x, controls->camera.screen.y});
    bool played = play(viewing) || input_fail(error, NULL, 0, "cannot draw: %s", SDL_GetError());
    return write_results(viewing->game, options, error) && played;
}

static struct game *open_sandbox(const struct game_choices *choices, struct input_error *error) {
    struct game_options options;
    struct map map = {0};
    struct game *game = NULL;
    if (!map_generate(&map, SANDBOX_WIDTH, SANDBOX_HEIGHT, SANDBOX_SEED))
        input_fail(error, NULL, 0, "out of memory");
    else if (game_options_from(choices, &options, error))
        game = game_on_map("sandbox", &map, &options, error);
    map_free(&map);
    return game;
}

static struct view_options read_options(struct command_line *line) {
    struct view_options options = {.game.keep_history = true};
    option_flag(line, "--paused", &options.paused, "start with time stopped");
    option_text(line, "--record", "FILE", &options.record, "write a replay of the game");
    option_text(line, "--save", "FILE", &options.save, "write the state on quitting");
    option_text(line, "--export", "FILE", &options.export, "write the game as a scenario on quitting");
    options_for_drawing(line, &options.drawing);
    options_for_host(line, &options.game);
    options_for_maps(line, &options.game);
    options_read(line, 0, 1);
    return options;
}

// Before the game is played, so that none is lost to a bad path. Only a save may replace its own source.
static bool check_outputs(const struct view_options *options, struct game_info game,
                          struct input_error *error) {
    const char *names[] = {"--save", "--record", "--export"},
               *paths[] = {options->save, options->record, options->export};
    if (options->record && game.source == GAME_REPLAY)
        return input_fail(error, game.name, 0, "it is a replay already; leave out --record");
    for (size_t i = 0; i < SDL_arraysize(paths); i++) {
        if (!paths[i])
            continue;
        if (strcmp(paths[i], "-") == 0)
            return input_fail(error, NULL, 0, "%s needs a file, and cannot write to standard output",
                              names[i]);
        if (same_file(paths[i], game.name) && (i > 0 || game.source != GAME_SAVE))
            return input_fail(error, NULL, 0, "%s would write over %s, which is being read", names[i],
                              game.name);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (paths[earlier] && same_file(paths[i], paths[earlier]))
                return input_fail(error, NULL, 0, "%s and %s name the same file", names[earlier], names[i]);
        if (!output_possible(paths[i], error))
            return false;
    }
    return true;
}

static bool find_display(struct input_error *error) {
    return window_find_display() ||
           input_fail(error, NULL, 0,
                      "there is no display to open a window on; for a picture use 'throng run FILE --png "
                      "OUT.png', and for a film --frames FOLDER");
}

enum exit_status subcommand_view(struct command_line *line) {
    struct view_options options = read_options(line);
    struct input_error error = {0};
    struct picture_def look;
    struct viewing viewing = {0};
    const char *path = line->operands[0];
    process_catch_interrupts();
    bool done = drawing_options_read(&options.drawing, &look, &error) &&

                (viewing.game =
                     path ? open_game(path, &options.game, &error) : open_sandbox(&options.game, &error)) &&
                drawing_options_focus(&options.drawing, viewing.game, &viewing.first_focus, &error) &&
                check_outputs(&options, game_info(viewing.game), &error) && find_display(&error) &&
                show(&viewing, &options, &look, &error);
    bool diverged = done && game_info(viewing.game).diverged;
    window_close(&viewing.window);
    game_close(viewing.game);
    if (!done)
        return report_error(&error);
    return diverged ? EXIT_CHECK_FAILED : EXIT_DONE;
}
