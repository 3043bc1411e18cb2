// The fixed timestep: turns the time that frames take into whole steps, and a blend for drawing
// between the last two. Time that the steps cannot keep up with is dropped, never owed, so a slow
// step slows the game down and cannot make the next frame slower still.
#ifndef THRONG_ENGINE_VIEW_CLOCK_H
#define THRONG_ENGINE_VIEW_CLOCK_H

#include <stdbool.h>

struct step_clock {
    double due;   // steps, whole and in part
    bool lagging; // whether this frame dropped any
};

// Starts a frame, `seconds` after the last.
void step_clock_advance(struct step_clock *clock, double seconds, double steps_a_second);

// Whether to take another step in this frame, whose steps have taken `spent` seconds so far.
bool step_clock_take(struct step_clock *clock, double spent);

// Shows the world as it is, and takes the next step as soon as time moves again.
void step_clock_hold(struct step_clock *clock);

// How far through the last step to draw, from 0 to 1.
float step_clock_blend(const struct step_clock *clock);

#endif
