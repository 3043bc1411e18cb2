// A flood over the cells, nearest first, by steps to the eight neighbours that cut no corner.
#ifndef THRONG_CROWD_FLOOD_H
#define THRONG_CROWD_FLOOD_H

#include "crowd/marks.h"
#include "terrain/terrain.h"

struct flood_cell {
    int x, y;
    float walk; // cells from the nearest source
    int source; // the index of that cell
};

typedef bool flood_filter(const void *context, int x, int y);

// The filter for free ground, whose context is the terrain.
bool is_free_cell(const void *terrain, int x, int y);

struct flood_step {
    uint16_t x, y;
    float walk;
    unsigned source : 31, slanted : 1;
};

struct flood {
    struct memory *memory;
    bool failed; // memory ran out, which ended it early
    int width, height;
    flood_filter *is_open; // or null, if all cells are
    const void *context;
    ARRAY(struct flood_step) steps;
    int next[2];        // the first straight and the first slanted step that may not have been taken
    struct marks cells; // how far each has got
};

void flood_destroy(struct flood *flood);

void flood_begin(struct flood *flood, const struct terrain *terrain, flood_filter *is_open,
                 const void *context);

// Add all before the first flood_next. A source need not be open.
void flood_add_source(struct flood *flood, int cell);

// False when there are no more.
bool flood_next(struct flood *flood, struct flood_cell *cell);

bool flood_has_reached(const struct flood *flood, int cell);

#endif
