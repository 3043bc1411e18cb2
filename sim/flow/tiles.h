// Solving one tile: against the borders of its neighbours, or for its interior alone.
#ifndef THRONG_FLOW_TILES_H
#define THRONG_FLOW_TILES_H

#include "flow/insides.h"

struct outcome {
    struct tile *tile;
    float keys[SIDE_COUNT]; // with which to wake each neighbour, or FLOW_FAR
    bool raised[SIDE_COUNT];
    bool solved; // false when out of memory
    uint64_t digest;
};

// Writes only to the outcome and its tile.
void tile_solve(const struct flow *flow, const struct field *field, struct outcome *outcome);

// Works out the interior of a hollow tile from its borders and the ground as it now is. Safe on many threads.
void tile_work_out(const struct flow *flow, const struct field *field, const struct tile *tile,
                   struct interior *interior);

#endif
