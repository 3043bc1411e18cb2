// The time that steps and frames take, smoothed so that it can be read. All zero is none yet.
#ifndef THRONG_RENDER_WINDOW_TIMINGS_H
#define THRONG_RENDER_WINDOW_TIMINGS_H

#include "render/paint/ui.h"

#include <throng/throng.h>

enum {
    TIMED_STEPS = 110
};

struct timings {
    float phase_ms[THRONG_PHASE_COUNT];
    float step_ms[TIMED_STEPS]; // a ring
    int next_step;
    float drawing_ms;
    throng_world_stats stats;
};

void timings_note_step(struct timings *timings, const throng_world *world);
void timings_note_drawing(struct timings *timings, float milliseconds);

// A ui_content for a `struct timings`.
void timings_lay_out(struct ui *ui, void *timings);

#endif
