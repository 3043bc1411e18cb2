// The map as it always looks: floor, costly ground, walls and buildings.
#ifndef THRONG_RENDER_SCENE_GROUND_H
#define THRONG_RENDER_SCENE_GROUND_H

#include "render/scene/shot.h"

void draw_ground(const struct shot *shot);

// The pixel for the `stride` by `stride` cells whose middle one is (x, y).
Uint32 ground_pixel(const struct shot *shot, int x, int y, int stride);

// An array from malloc. When out of memory there are none.
throng_building_id *list_buildings(const throng_world *world, int *count);

#endif
