// Buildings that are more than a rectangle: those with a polygon, and gates.
#ifndef THRONG_TERRAIN_BUILDINGS_H
#define THRONG_TERRAIN_BUILDINGS_H

#include "terrain/footprint.h"

struct building {
    struct shape shape;
    uint64_t open_to; // a bit for each team
};

// Takes over the polygon if it succeeds.
throng_result terrain_raise(struct terrain *terrain, const struct building *def,
                            throng_building_id *building);

// The building must stand.
void terrain_set_gate(struct terrain *terrain, throng_building_id building, uint64_t open_to);

// False for a stale id.
bool terrain_get_building(const struct terrain *terrain, throng_building_id id, struct building *building);

// The cell must be on the map.
bool terrain_is_built_on(const struct terrain *terrain, int x, int y);

// The nearest side, within `reach`, of a polygon that is a wall in this terrain. With none, the normal is
// zero.
struct slant terrain_nearest_slant(const struct terrain *terrain, throng_vec2 point, float reach);

// `gates` is that of a footing.
static inline bool is_open_to(uint64_t open_to, int gates) {
    return gates == GATES_OPEN ? open_to != 0 : gates != GATES_SHUT && open_to >> (gates - 1) & 1;
}

#endif
