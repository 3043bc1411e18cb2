// Guidance: every few ticks each unit reads its route and tells its body where to head. That runs in
// parallel. A unit reads the whole world and writes only what is its own; whatever touches more is left as a
// request.
#ifndef THRONG_GUIDE_GUIDE_H
#define THRONG_GUIDE_GUIDE_H

#include "guide/requests.h"
#include "tables/view.h"

// All that guidance may write. Each unit is handed only its own entries, and a copy of its body's controls.
struct guide_output {
    struct crowd *crowd;
    struct courses *courses;
    struct engagements *engagements;
    struct path_cursor *cursors;
    struct destination_stamps *stamps;
};

void guide_units(const struct view *view, struct guide_output output);

// Guides again those who have just joined a destination, once their routes have been planned, so that they
// set off on the tick of their order. What they ask for now they will ask for again.
void guide_newcomers(const struct view *view, struct guide_output output);

#endif
