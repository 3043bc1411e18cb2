// Pictures of a running game, drawn without a display: one of the last tick, and numbered frames.
#ifndef THRONG_ENGINE_VIEW_PICTURES_H
#define THRONG_ENGINE_VIEW_PICTURES_H

#include "engine/game/game.h"

// As the user typed them. Null or 0 is the default.
struct picture_options {
    const char *png;      // the file for the last tick
    const char *frames;   // the folder for numbered frames
    int frame_every;      // ticks
    const char *overlays; // names, with commas between
    const char *size;     // WIDTHxHEIGHT, in pixels
    const char *area;     // X,Y,WIDTH,HEIGHT of the ground to show, in cells
    const char *show_class, *show_team, *show_level;
};

struct pictures;

// Checks the options before any time is spent on a run. If they ask for no picture, `*pictures` is
// null, which the other functions take. A build without SDL2 refuses any picture.
bool pictures_open(struct pictures **pictures, const struct picture_options *options,
                   struct input_error *error);

// Call it after each step.
bool pictures_after_step(struct pictures *pictures, const struct game *game, struct input_error *error);

// Call it after the last step.
bool pictures_finish(struct pictures *pictures, const struct game *game, struct input_error *error);

void pictures_close(struct pictures *pictures);

#endif
