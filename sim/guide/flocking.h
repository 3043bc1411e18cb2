// Boids at long range. The crowd's kernels apply the three rules among bodies that nearly touch, which at
// weight 1 is all that a march needs. What a weight has above 1 acts here, on group-mates several cells off.
#ifndef THRONG_GUIDE_FLOCKING_H
#define THRONG_GUIDE_FLOCKING_H

#include "guide/agent.h"

// Whether any unit may have a weight above 1.
static inline bool anyone_flocks(const struct view *view) {
    const throng_settings *settings = view->settings;
    return crowd_uses(view->crowd, COLUMN_FLOCKING) || settings->separation > 1.0f ||
           settings->alignment > 1.0f || settings->cohesion > 1.0f;
}

// Bends and slows an intent that follows the unit's route.
void flock(const struct agent *agent, struct intent *intent);

#endif
