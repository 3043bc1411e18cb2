// What stands at a point of the ground.
#ifndef THRONG_RENDER_WINDOW_PICKING_H
#define THRONG_RENDER_WINDOW_PICKING_H

#include <throng/throng.h>

// The unit whose disc is nearest to a point, if it is within `slack` cells.
bool unit_under(const throng_world *world, throng_vec2 at, float slack, throng_unit_id *unit);

// Of several buildings on a point, the smallest.
bool building_under(const throng_world *world, throng_vec2 at, throng_building_id *building,
                    throng_rect *rect);

#endif
