// One unit's look at its target: whom it goes for, and what it should do about it. Looks run in parallel,
// each writing only the unit's own engagement.
#ifndef THRONG_COMBAT_TARGETING_H
#define THRONG_COMBAT_TARGETING_H

#include "combat/enemy_grid.h"

enum verdict {
    VERDICT_NOTHING,
    VERDICT_FIGHT,     // stand, and fight this target
    VERDICT_TURN,      // it fights on, but must be woken to turn after its target
    VERDICT_ARRIVE,    // it was only to get near
    VERDICT_MAKE_DO,   // and can get no nearer
    VERDICT_ENGAGE,    // go for this target
    VERDICT_SEEK,      // its front is due to be solved
    VERDICT_DISENGAGE, // go on with its order
    VERDICT_TARGET_LOST,
};

struct look {
    int unit;
    enum verdict verdict;
    struct target_id target;
    bool chosen_for_it; // by an order or by the game, so that no other enemy will do
    bool clear_run;     // for VERDICT_SEEK
    int wait;           // ticks until the next look; 0 for none until its phase changes
    throng_vec2 facing; // zero to leave it
};

// The commonest look, made short: the unit that this one fights, if nothing has changed but the way to face.
// Otherwise NONE.
int fights_on(const struct view *view, int row, throng_vec2 *facing);

// Fills in a look that has only its `unit`.
void take_look(const struct view *view, const struct enemy_grid *grid, int row, struct engagement *engagement,
               struct look *look);

#endif
