// A formation or a patrol as one body. It has no route of its own: it is where its units are, and faces the
// way that their routes lead, so it cannot get stuck or leave anyone behind. Its ranks are formed anew as it
// goes, from where the units stand, which wheels it, narrows it between walls and widens it again.
#ifndef THRONG_JOURNEY_MARCH_H
#define THRONG_JOURNEY_MARCH_H

#include "journey/journeys.h"

// False when out of memory.
bool marches_advance(struct journeys *journeys);

// Forms the ranks for the last time, to fit the ground at the goal, when the first unit gets near it. False
// when out of memory.
bool march_deploy(struct journeys *journeys, int index);

#endif
