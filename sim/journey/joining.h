// Finding a unit the destination for its order's present stage, and a route there.
#ifndef THRONG_JOURNEY_JOINING_H
#define THRONG_JOURNEY_JOINING_H

#include "journey/journeys.h"

// Each is false when out of memory.
bool join_destination(struct journeys *journeys, int index);
bool provide_route(struct journeys *journeys, int index);

// Has a traveller's field keep the interiors of the chunks that it reads. False when out of memory.
bool keep_field_ahead(struct journeys *journeys, int index);

// As leg_review.
bool review_way(struct journeys *journeys, int index);

// Where a unit with no order belongs, as it outlasts the rules.
struct resting_place {
    throng_vec2 place, goal; // its own, and that of its gathering
    float radius;            // of that gathering's slots
    bool in_slot;
};

// Makes an idle unit a resting member of a gathering. False when out of memory.
bool join_at_rest(struct journeys *journeys, int index, const struct resting_place *resting);

// Whether walls have come between a traveller and its destination.
bool is_cut_off(const struct view *view, int index);

// Whether a traveller is where it needs no route, as when it is sent again to where it rests.
bool is_at_hand(const struct view *view, int index);

#endif
