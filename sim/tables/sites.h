// Finds the discs that lie near a point, among many that are named by index. It is derived, and what it
// finds does not depend on the order in which they came.
#ifndef THRONG_TABLES_SITES_H
#define THRONG_TABLES_SITES_H

#include "base/pool.h"

struct site {
    throng_vec2 centre;
    float radius;       // 0 while it is not listed
    int previous, next; // in its bucket
};

struct sites {
    ARRAY(struct site) all;
    struct int_list buckets; // by square of the map, and a last one for discs that are wider than a square
};

void sites_destroy(struct sites *sites, struct memory *memory);

// Makes room for indices below `limit`. False when out of memory.
bool sites_reserve(struct sites *sites, struct memory *memory, int limit);

// Lists a disc in place of any that the index had. A radius of 0 takes it off.
void sites_set(struct sites *sites, int index, throng_vec2 centre, float radius);

// Appends the indices of the discs that come within `reach` of a point, in any order. False when out of
// memory.
bool sites_find(const struct sites *sites, struct memory *memory, throng_vec2 point, float reach,
                struct heap *found);

#endif
