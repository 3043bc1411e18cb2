// Sharing out the slots of a gathering. Two members swap whenever that shortens their summed squared
// distances, which untangles their ways: without it a crowd never settles.
#ifndef THRONG_WORLD_ARRIVAL_H
#define THRONG_WORLD_ARRIVAL_H

#include "world/state.h"

// Gives a traveller a slot, if any is free. False when out of memory.
bool arrival_take_slot(struct state *state, int index);

// Whether a traveller is where it needs no route, as when it is sent again to where it rests.
bool arrival_is_at_hand(const struct state *state, int index);

// Where a field leads from a point, as far as it is solved.
throng_vec2 arrival_trace_field(const struct state *state, int field, throng_vec2 point);

void arrival_swap_slots(struct state *state);

// Has two members of a formation swap their posts, if that helps.
void arrival_trade_posts(struct state *state, int index, int other_index);

// Takes away the slots that new walls have covered.
void arrival_check_slots(struct state *state, struct destination *destination);

#endif
