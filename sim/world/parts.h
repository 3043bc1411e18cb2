// All that queries and views may have of a world. A restore may replace any of it, so ask again each time.
#ifndef THRONG_WORLD_PARTS_H
#define THRONG_WORLD_PARTS_H

#include "tables/ground.h"
#include "tables/view.h"

struct memory *world_memory(const throng_world *world);
struct view world_view(const throng_world *world);

// Call ground_refresh before reading anything derived.
const struct ground *world_ground(const throng_world *world);

const struct planners *world_planners(const throng_world *world);

// Gives null, or the name of the first table that is not sound.
const char *world_validate(const throng_world *world);

#endif
