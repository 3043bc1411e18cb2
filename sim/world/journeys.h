// The life of a unit's order: beginning it, joining a destination, and ending it with its one event.
// None of this may run in a task.
#ifndef THRONG_WORLD_JOURNEYS_H
#define THRONG_WORLD_JOURNEYS_H

#include "world/state.h"

// How many events ending all of a unit's orders would raise. Reserve them before any call below
// that ends or begins one.
int journey_event_bound(const struct state *state, int index);

// An event about a unit and its order, with the rest to fill in. Needs an events_reserve.
throng_event *journey_report(struct state *state, int index, throng_event_kind kind);

// Sets an idle unit on an errand, whose reference it takes over.
void journey_begin(struct state *state, int index, struct errand errand);

// Ends the unit's order, and begins the next in its queue.
void journey_end(struct state *state, int index, throng_end_reason reason);

void journey_cancel_queue(struct state *state, int index);
void journey_cancel_all(struct state *state, int index);

// Makes a unit with an order a traveller to that order's present stage. False when out of memory.
bool journey_join(struct state *state, int index);

// Has the unit find its destination anew, as after its stage has changed.
void journey_rejoin(struct state *state, int index);

void journey_leave_destination(struct state *state, int index);
void journey_give_up_place(struct state *state, int index);

// The place nearest to `point` in a region, or with NO_REGION, as for a flyer, anywhere over the map.
throng_vec2 nearest_standing_place(const struct terrain *terrain, float radius, int region,
                                   throng_vec2 point);

// Has the unit guided in the next tick, whatever it was waiting for.
void journey_prompt(struct state *state, int index);

#endif
