// Units as sprites from near by, as dots from further off, and as density from afar.
#ifndef THRONG_RENDER_SCENE_UNITS_H
#define THRONG_RENDER_SCENE_UNITS_H

#include "render/scene/shot.h"

// Whether units are near enough to be drawn with DETAIL_LOOKS.
bool units_show_looks(const struct camera *camera);

void draw_units(const struct shot *shot);

#endif
