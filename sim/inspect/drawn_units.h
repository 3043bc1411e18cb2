// The units as the overlays need them.
#ifndef THRONG_INSPECT_DRAWN_UNITS_H
#define THRONG_INSPECT_DRAWN_UNITS_H

#include "inspect/canvas.h"

struct drawn_units {
    int count;
    throng_vec2 *positions; // blended
    float *radii;
    throng_unit_id *ids;
    uint8_t *activities;
};

// False when out of memory.
typedef bool units_drawer(const struct canvas *canvas, const struct drawn_units *units);

// Reads the units for the length of one call. Without `details`, which cost most, `ids` and `activities` are
// null.
bool draw_with_units(const struct canvas *canvas, bool details, units_drawer *draw);

#endif
