// The units that are on their way over links. Read-only.
#ifndef THRONG_INSPECT_CROSSING_VIEW_H
#define THRONG_INSPECT_CROSSING_VIEW_H

#include <throng/throng.h>

struct crossing_view {
    throng_unit_id unit;
    throng_vec2 exit;
    int ticks_left;
    int ticks; // of the whole crossing, at least 1; once the link is gone, only those left are known
};

// They are numbered from 0. False beyond the last.
bool inspect_crossing(const throng_world *world, int number, struct crossing_view *view);

#endif
