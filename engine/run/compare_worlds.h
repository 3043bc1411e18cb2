// The first field in which two worlds differ, as far as the public queries can see.
#ifndef THRONG_ENGINE_RUN_COMPARE_WORLDS_H
#define THRONG_ENGINE_RUN_COMPARE_WORLDS_H

#include "engine/game/game.h"

// Gives an object with "field" and its values "a" and "b", and with the "unit" and its "group" or the
// "cell" that it belongs to; or null. It looks at the map's size, the units, the rules and the ground, in
// that order.
json_t *first_difference(const struct game *a, const struct game *b);

#endif
