// Reads --overlays, --size and --area, which pictures and the window share.
#ifndef THRONG_ENGINE_VIEW_DRAWING_OPTIONS_H
#define THRONG_ENGINE_VIEW_DRAWING_OPTIONS_H

#include "engine/view/pictures.h"
#include "render/picture.h"

bool drawing_options_read(const struct picture_options *options, struct picture_def *def,
                          struct input_error *error);

#endif
