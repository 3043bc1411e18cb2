// The parts of a world that queries and views read, without the rest of its insides. A restore may
// replace any of them, so ask again each time.
#ifndef THRONG_WORLD_PARTS_H
#define THRONG_WORLD_PARTS_H

#include "world/ground.h"

struct memory *world_memory(const throng_world *world);

// Call ground_refresh before reading anything derived.
const struct ground *world_ground(const throng_world *world);

const struct planners *world_planners(const throng_world *world);
const struct flow *world_flow(const throng_world *world);

#endif
