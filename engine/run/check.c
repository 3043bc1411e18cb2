// `throng check`: every fault that can be found in a file without running it.
#include "engine/cli/shared_options.h"
#include "engine/cli/subcommands.h"
#include "engine/run/describe_file.h"

#include <stdio.h>

static void note_late_commands(const struct game *game) {
    const struct scenario *scenario = game_scenario(game);
    for (int i = 0; i < scenario->cues.count; i++) {
        struct cue cue = scenario->cues.items[i];
        if (cue.tick >= scenario->ticks) {
            fprintf(
                stderr, "throng: %s: note: commands[%d] comes at tick %d, and a run ends after %d steps\n",
                game_info(game).name, scenario->actions.items[cue.action].index, cue.tick, scenario->ticks);
            return;
        }
    }
}

static bool load_each_keyframe(struct game *game, struct input_error *error) {
    const struct recording *recording = game_recording(game);
    for (int i = 0; i < recording->keyframes.count; i++)
        if (!game_seek(game, (int64_t)recording->keyframes.items[i].block.tick, error))
            return false;
    return true;
}

enum exit_status subcommand_check(struct command_line *line) {
    struct game_choices choices = {0};
    bool json = false;
    option_flag(line, "--json", &json, "print what the file holds as one JSON object");
    options_for_maps(line, &choices);
    options_read(line, 1, 1);
    struct input_error error = {0};
    struct game *game = open_game(line->operands[0], &choices, &error);
    if (!game)
        return report_error(&error);
    bool sound = load_each_keyframe(game, &error) && game_rehearse(game, &error);
    if (sound) {
        note_late_commands(game);
        print_facts(describe_file(game), json);
    }
    enum exit_status status = game_info(game).damage ? EXIT_CHECK_FAILED : EXIT_DONE;
    if (sound && status == EXIT_DONE && !json)
        puts("No faults found.");
    game_close(game);
    return sound ? status : report_error(&error);
}
