// A course is where one unit should head now. This is the inside of guidance.
#ifndef THRONG_WORLD_COURSES_H
#define THRONG_WORLD_COURSES_H

#include "world/guidance.h"

// One unit being guided.
struct traveller {
    struct state *state;
    struct unit *unit;
    struct destination *destination;
    const struct order *order;
    int index, row;
    throng_vec2 position;
    float radius, stride;
    float room; // cells that are surely free beyond its edge
    bool flying;
    bool reviewing;
};

struct course {
    throng_vec2 heading;
    float remaining;
    float pace_share; // of its stride
    bool direct;      // it goes to a place of its own, and must brake for it
    enum request request;
};

struct course course_straight_to(const struct traveller *traveller, throng_vec2 point);

// By field or path, to the destination's point or to a place that the unit cannot see.
struct course course_along_route(const struct traveller *traveller);

// All that a destination of its kind asks: the route, and the last stretch.
struct course course_to_destination(const struct traveller *traveller);

// Whether it could walk straight to a point. A graze does not count: walls are slid along.
bool traveller_sees(const struct traveller *traveller, throng_vec2 point);

// Whether it is on a place, for all that anyone could tell.
bool traveller_is_at(const struct traveller *traveller, throng_vec2 place);

#endif
