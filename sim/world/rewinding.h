// Taking the ground back and forth along a journal. Like edits, these cannot fail and leave it unrefreshed.
#ifndef THRONG_WORLD_REWINDING_H
#define THRONG_WORLD_REWINDING_H

#include "tables/ground.h"
#include "terrain/journal.h"

// Each takes the changes from `first` on. The first is for those that have just been made.
void ground_follow(struct ground *ground, const struct journal *journal, int first);
void ground_undo(struct ground *ground, struct journal *journal, int first);
void ground_redo(struct ground *ground, struct journal *journal, int first);

#endif
