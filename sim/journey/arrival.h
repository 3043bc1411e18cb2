// Sharing out the slots of a gathering. Two members swap whenever that shortens their summed squared
// distances, which untangles their ways: without it a crowd never settles.
#ifndef THRONG_JOURNEY_ARRIVAL_H
#define THRONG_JOURNEY_ARRIVAL_H

#include "journey/journeys.h"

// Gives a traveller a slot, if any is free and the tick has work to spare. False when out of memory.
bool arrival_take_slot(struct journeys *journeys, int index);

void arrival_swap_slots(struct journeys *journeys);

// Takes away the slots of a destination that new walls have covered.
void arrival_check_slots(struct journeys *journeys, int destination);

#endif
