// Throng: deterministic pathfinding and crowd movement for RTS games.
//
// Lengths are in cells and times in seconds. Cell (x, y) covers [x, x+1) by [y, y+1), and (0, 0)
// is the top left of the map. Start every definition struct from its throng_default_* function,
// or from throng_default_command if it has none, and leave its `reserved` words zero: later
// releases turn them into fields.
//
// A function that takes a `const throng_world *` is a query. It changes nothing that a step can
// see, and any number of threads may run queries at once. A function that takes a plain
// `throng_world *` needs the world to itself. Worlds share nothing with each other.
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include <throng/base.h>
#include <throng/commands.h>
#include <throng/debug.h>
#include <throng/ground.h>
#include <throng/paths.h>
#include <throng/state.h>
#include <throng/units.h>
#include <throng/world.h>

#endif
