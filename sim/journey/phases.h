// Every change in what a unit is doing. Each lets go of what the unit no longer needs, and sets up the rest.
#ifndef THRONG_JOURNEY_PHASES_H
#define THRONG_JOURNEY_PHASES_H

#include "journey/journeys.h"

// It has a new order, and will look for a destination.
void phase_start(struct journeys *journeys, int index);

// It has its order still, but must find its destination anew.
void phase_restart(struct journeys *journeys, int index);

// It travels to a destination, which it joins. `region` is its own, or NO_REGION.
void phase_set_out(struct journeys *journeys, int index, int destination, int region);

// It is to stand at a place: in a slot of its destination, or with NONE in one of its own.
void phase_take_place(struct journeys *journeys, int index, int slot, throng_vec2 place);
void phase_give_up_place(struct journeys *journeys, int index);

// With no order, it sets off for its place.
void phase_return(struct journeys *journeys, int index);

// Its order is over. It keeps its destination and its place, and one of the transitions above or below
// follows.
void phase_finish(struct journeys *journeys, int index);

// It stops where it is, and keeps its place.
void phase_rest(struct journeys *journeys, int index);

// These leave its destination.
void phase_stand(struct journeys *journeys, int index);
void phase_hold(struct journeys *journeys, int index);
void phase_drive(struct journeys *journeys, int index,
                 throng_vec2 velocity);                  // in cells a second; zero lets go
void phase_uproot(struct journeys *journeys, int index); // it has been put somewhere else
void phase_remove(struct journeys *journeys, int index);

// Has a unit guided in the next tick, whatever it was waiting for.
void prompt_unit(struct crowd *crowd, int index);

// Has the blockers updated if the unit holds, since it is about to move or to stop holding.
void note_if_holding(struct overlay *overlay, const struct crowd *crowd, int index);

void drop_path(struct units *units, struct paths *paths, int index);

#endif
