// Roofs, and the stripes of gates.
#ifndef THRONG_RENDER_SCENE_BUILDINGS_H
#define THRONG_RENDER_SCENE_BUILDINGS_H

#include "render/scene/shot.h"

// An array from malloc. When out of memory there are none.
throng_building_id *list_buildings(const throng_world *world, int *count);

// All zero for one that is gone.
throng_building_state building_state(const throng_world *world, throng_building_id building);

bool has_polygons(const throng_world *world);

// `rim` is in points.
void draw_roofs(const struct shot *shot, float rim);

// For ground that has not drawn them cell by cell.
void draw_building_shadows(const struct shot *shot, float length);

void draw_gates(const struct shot *shot);

#endif
