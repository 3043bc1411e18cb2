// Stands in for the window and the pictures in a build without SDL2, and says why they are missing.
#include "engine/cli/shared_options.h"
#include "engine/cli/subcommands.h"

static bool refuse(struct input_error *error, const char *what) {
    return input_fail(error, NULL, 0,
                      "%s needs the viewer, and this build has none; install SDL2, SDL2_ttf and cglm, and "
                      "configure with -Dviewer=enabled",
                      what);
}

bool pictures_open(struct pictures **pictures, const struct picture_options *options,
                   struct input_error *error) {
    *pictures = NULL;
    return (!options->png && !options->frames) || refuse(error, options->png ? "--png" : "--frames");
}

bool pictures_after_step(struct pictures *pictures, const struct game *game, struct input_error *error) {
    (void)pictures, (void)game, (void)error;
    return true;
}

bool pictures_finish(struct pictures *pictures, const struct game *game, struct input_error *error) {
    (void)pictures, (void)game, (void)error;
    return true;
}

void pictures_close(struct pictures *pictures) {
    (void)pictures;
}

enum exit_status subcommand_view(struct command_line *line) {
    struct input_error error = {0};
    refuse(&error, line->name);
    return report_error(&error);
}
