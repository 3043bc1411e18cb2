// Looking ahead on the traffic map, and choosing how far to turn aside. Armies that only heeded those they
// touch would meet front to front and lock.
#ifndef THRONG_CROWD_SWERVING_H
#define THRONG_CROWD_SWERVING_H

#include "crowd/traffic.h"

enum {
    MAX_SWERVE = 4, // steps of 16 degrees, positive to the right
    OUTLOOK_COUNT = 256,
};

// What lies along one ray.
struct ray {
    float conflict, oncoming;
    float unseen; // the share of the range that a wall hid
};

// The rays that one body has cast, which its group-mates close by take for their own.
struct outlook {
    struct lookout lookout;
    unsigned known; // a bit for each ray
    struct ray rays[2 * MAX_SWERVE + 1];
};

// Scratch for one band in one tick. An outlook serves a single pair of strips, and no band parts a pair, so
// it cannot matter where bands begin.
struct outlooks {
    int32_t squares[OUTLOOK_COUNT]; // whose each is
    struct outlook items[OUTLOOK_COUNT];
};

void outlooks_clear(struct outlooks *outlooks);

// The one that a body with this sort key shares, made its own if it holds nothing that the body can use.
struct outlook *outlooks_find(struct outlooks *outlooks, int32_t key, const struct lookout *lookout);

// The swerve that meets the least traffic for the least turning.
int swerve_choose(const struct traffic *traffic, const struct terrain *terrain, const struct lookout *lookout,
                  struct outlook *outlook);

throng_vec2 swerved(throng_vec2 heading, int swerve);

#endif
