// Hard walls: a disc slides along them, and never through.
#ifndef THRONG_CROWD_WALLS_H
#define THRONG_CROWD_WALLS_H

#include "crowd/crowd.h"

// Cells that every centre keeps from the edge of the map, so that it is always over a cell.
static const float MAP_MARGIN = 0.01f;

// Moves a disc that reaches a little into walls out of them. False if that leaves it in one.
bool walls_push_out(const struct terrain *terrain, throng_vec2 *centre, float radius);

// Whether a walker that moves within `reach` of its centre may meet a wall or change its levels.
bool walls_may_matter(const struct crowd *crowd, int row, float reach);

// Moves a walker by `step`, or as much of it as the walls allow, and up or down the end of a deck.
void walls_move_body(struct crowd *crowd, int row, throng_vec2 step);

#endif
