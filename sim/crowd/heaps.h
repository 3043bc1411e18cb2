// Finding bodies that have been put down on top of each other. Each would meet all the rest in every pass,
// for as long as contacts took to spread them out.
#ifndef THRONG_CROWD_HEAPS_H
#define THRONG_CROWD_HEAPS_H

#include "crowd/crowd.h"
#include "crowd/layout.h"

// Leaves their rows in the layout's `spot_order`, as the items of its entries. False when out of memory.
bool heaps_find(struct layout *layout, const struct crowd *crowd);

#endif
