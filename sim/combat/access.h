// What a front means for the units that share it: their way to a place in range, and whether to go or to
// wait.
#ifndef THRONG_COMBAT_ACCESS_H
#define THRONG_COMBAT_ACCESS_H

#include "combat/seekers.h"
#include "journey/journeys.h"

struct access_job {
    const struct view *view;
    const struct enemy_grid *grid;
    const struct seekers *seekers;
    const struct seeker_group *group;
    struct front *front;             // reserved for the group
    throng_vec2 *points;             // scratch, with room for its seekers
    int *list;                       // the same
    struct engagements *engagements; // it writes only theirs
};

// Safe in a task.
void access_find(const struct access_job *job);

// Changes a seeker's phase to suit what was found.
void access_act(struct journeys *journeys, int index);

#endif
