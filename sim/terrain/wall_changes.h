// Which of the base's stale chunks have other walls than at the last refresh. An edit of costs alone, which
// may cover the map, leaves all that follows from the walls as it was.
#ifndef THRONG_TERRAIN_WALL_CHANGES_H
#define THRONG_TERRAIN_WALL_CHANGES_H

#include "terrain/terrain.h"

// For each stale chunk, before any `square` is measured again.
void wall_changes_find(struct terrain *terrain, int chunk);

// In the chunk or the eight round it.
bool wall_changes_near(const struct terrain *terrain, int chunk);

#endif
