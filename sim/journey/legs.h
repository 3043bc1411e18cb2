// Which leg of its way a unit walks next, in a world with links or decks. A search gives the first few hops,
// and each leg's destination hands the rest on to the next. So a group searches once, and no unit changes its
// mind.
#ifndef THRONG_JOURNEY_LEGS_H
#define THRONG_JOURNEY_LEGS_H

#include "journey/journeys.h"
#include "journey/tuning.h"

// What those who stand near a unit and go where it goes can take over, in the same tick.
struct recent_search {
    struct destination_key key;
    float radius, length;
    throng_vec2 from;
    struct onward onward;
};

// Scratch. All zero is ready.
struct legs {
    struct itinerary itinerary;
    struct recent_search recent[RECENT_SEARCHES];
    int searches; // in this tick
};

enum leg_outcome {
    LEG_CHOSEN,
    LEG_PUT_OFF, // this tick's planning is spent
    LEG_OUT_OF_MEMORY,
};

// Takes the definition of the last leg's destination, on the level where the unit stands, and makes it the
// next leg's.
enum leg_outcome leg_choose(struct journeys *journeys, int index, struct destination_def *def);

// After an edit: has a traveller's destination dissolved if its way now takes another passage, or none. False
// when out of memory.
bool leg_review(struct journeys *journeys, int index, struct destination_def def);

#endif
