// Discs and straight lines against the blocked cells. Needs a refreshed terrain. Touching a wall is
// allowed; passing between two blocked cells that meet at a corner is not.
#ifndef THRONG_TERRAIN_SIGHT_H
#define THRONG_TERRAIN_SIGHT_H

#include "terrain/terrain.h"

#include <throng/paths.h>

// How far a disc may reach into a wall and still count as touching it: two float steps at 4096.
static const float WALL_TOLERANCE = 0.001f;

// The distance from a point to blocked ground, or `reach` if none is that near. 0 inside a wall.
float terrain_clearance(const struct terrain *terrain, throng_vec2 point, float reach);

bool terrain_disc_fits(const struct terrain *terrain, throng_vec2 centre, float radius);

// Whether a disc, or with radius 0 a point, slides straight from one place to the other. It strides
// over open ground by `clearance`, so a long clear line is cheap.
bool terrain_sees(const struct terrain *terrain, throng_vec2 from, throng_vec2 to, float radius);

throng_ray_hit terrain_raycast(const struct terrain *terrain, throng_vec2 from, throng_vec2 to);

// Whether a line crosses any cell whose cost is not 0. Quick across chunks that have none.
bool terrain_crosses_cost(const struct terrain *terrain, throng_vec2 from, throng_vec2 to);

#endif
