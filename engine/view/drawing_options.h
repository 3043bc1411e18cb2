// Reads --overlays, --size, --area and the --show options, which pictures and the window share.
#ifndef THRONG_ENGINE_VIEW_DRAWING_OPTIONS_H
#define THRONG_ENGINE_VIEW_DRAWING_OPTIONS_H

#include "engine/view/pictures.h"
#include "render/picture.h"

bool drawing_options_read(const struct picture_options *options, struct picture_def *def,
                          struct input_error *error);

// Reads the --show options. A class is known only to its game: with a null `game`, its name is not checked.
bool drawing_options_focus(const struct picture_options *options, const struct game *game,
                           struct focus *focus, struct input_error *error);

#endif
