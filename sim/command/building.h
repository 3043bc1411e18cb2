// Whether a building may go up.
#ifndef THRONG_COMMAND_BUILDING_H
#define THRONG_COMMAND_BUILDING_H

#include "tables/ground.h"
#include "tables/view.h"
#include "terrain/buildings.h"

// Whatever the result, the caller must destroy or hand on the polygon of `*building`, which starts all zero.
throng_result check_build(const struct view *view, const struct ground *ground,
                          const throng_building_def *def, struct building *building, throng_receipt *receipt);

#endif
