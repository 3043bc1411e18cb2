// The terrains of other footings than the base's. Each is made on first use and kept current by the base's
// refresh, before which it must not be read. They are a pure function of the base, so they are never saved.
//
// One with gates open has as its parent the one with them shut, and holds only what those gates change.
#ifndef THRONG_TERRAIN_DERIVED_H
#define THRONG_TERRAIN_DERIVED_H

#include "terrain/features.h"

// Needs a refreshed base, and is safe on many threads. Null when out of memory.
const struct terrain *terrain_derive(const struct terrain *base, struct footing footing);

// The same for each level up to the highest deck's or the footing's own, with the regions of a size class.
bool terrain_prepare_levels(const struct terrain *base, struct footing footing, int size_class);

// Null unless it has been derived.
const struct terrain *derived_find(const struct terrain *base, struct footing footing);

// Leads from the base through all the others, parents first, and ends with null.
const struct terrain *derived_after(const struct terrain *terrain);

// Level 0 with only its walls and buildings. A refresh derives it.
const struct terrain *terrain_of_fire(const struct terrain *base);

// It must have been derived.
static inline const struct terrain *terrain_for(const struct terrain *base, struct footing footing) {
    return footing_pack(footing) == 0 ? base : derived_find(base, footing);
}

#endif
