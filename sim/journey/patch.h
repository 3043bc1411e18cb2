// A square of ground round a jam, on which to look for a way that keeps clear of some of the units there.
// Fields know only those who will never move, and paths know none.
#ifndef THRONG_JOURNEY_PATCH_H
#define THRONG_JOURNEY_PATCH_H

#include "terrain/terrain.h"

enum {
    PATCH_SIDE = 96, // nodes
    MOST_PATCH_BENDS = 24,
    PATCH_UNREACHED = UINT8_MAX - 1,
};

struct patch {
    int left, top, size_class;
    float radius;
    throng_vec2 goal;
    uint8_t steps[PATCH_SIDE * PATCH_SIDE]; // from the goal; PATCH_UNREACHED, or more where it is closed
};

struct patch_way {
    throng_vec2 points[MOST_PATCH_BENDS + 2]; // from the start to the goal
    int count;
    float length;
};

void patch_open(struct patch *patch, const struct terrain *terrain, throng_vec2 centre, float radius,
                bool flying);
throng_area patch_area(const struct patch *patch);

// Closes the nodes where the body would touch a disc.
void patch_close(struct patch *patch, throng_vec2 centre, float radius);

// Whether the node nearest to a point lies in the patch and is not closed.
bool patch_is_open(const struct patch *patch, throng_vec2 point);

// Once, from a point that is open.
void patch_flood(struct patch *patch, throng_vec2 goal);

// Steps to the goal from the node nearest to a point, or PATCH_UNREACHED.
int patch_steps(const struct patch *patch, throng_vec2 point);

// The way from a point where the body stands, pulled taut. False if there is none.
bool patch_find_way(const struct patch *patch, const struct terrain *terrain, throng_vec2 from, bool flying,
                    struct patch_way *way);

#endif
