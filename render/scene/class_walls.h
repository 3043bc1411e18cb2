// The ground as the class in focus meets it.
#ifndef THRONG_RENDER_SCENE_CLASS_WALLS_H
#define THRONG_RENDER_SCENE_CLASS_WALLS_H

#include "render/scene/shot.h"

// Darkens and rings in red what is a wall to the shot's walker on the floor of its level.
void draw_class_walls(const struct shot *shot);

#endif
