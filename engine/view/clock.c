#include "engine/view/clock.h"

static const double LONGEST_FRAME = 0.25; // seconds; a longer gap was a stall, such as a suspended laptop
static const double STEPPING_BUDGET = 1.0 / 30; // seconds of a frame, so that the window stays lively

void step_clock_advance(struct step_clock *clock, double seconds, double steps_a_second) {
    clock->due += (seconds < LONGEST_FRAME ? seconds : LONGEST_FRAME) * steps_a_second;
    clock->lagging = false;
}

bool step_clock_take(struct step_clock *clock, double spent) {
    if (clock->due < 1.0)
        return false;
    clock->lagging = spent >= STEPPING_BUDGET;
    clock->due = clock->lagging ? 1.0 : clock->due - 1.0;
    return !clock->lagging;
}

void step_clock_hold(struct step_clock *clock) {
    *clock = (struct step_clock){.due = 1.0};
}

float step_clock_blend(const struct step_clock *clock) {
    return clock->due < 1.0 ? (float)clock->due : 1.0f;
}
