// The map as it always looks: floor, surfaces, costly ground, walls and buildings.
#ifndef THRONG_RENDER_SCENE_GROUND_H
#define THRONG_RENDER_SCENE_GROUND_H

#include "render/scene/shot.h"

void draw_ground(const struct shot *shot);

// The pixel for the `stride` by `stride` cells whose middle one is (x, y).
Uint32 ground_pixel(const struct shot *shot, int x, int y, int stride);

#endif
