// Getting an idle friend out of a gap that it plugs. Making way takes it only a step along with whoever asks,
// which wedges one that is too large for the gap more tightly.
#ifndef THRONG_JOURNEY_CLEARING_H
#define THRONG_JOURNEY_CLEARING_H

#include "journey/journeys.h"

// Sends the idler to a place off the traveller's route. False if it plugs no gap, or has no such place.
// On open ground it is left to make way by itself, unless `anywhere`: heavy idlers can hem in a light unit.
bool clear_route(struct journeys *journeys, int traveller, int idler, bool anywhere);

#endif
