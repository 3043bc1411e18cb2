// Commands of every kind, drawn from bytes: a fuzzer's, or seeded noise. They are mostly sensible for the
// world given, with some stale ids, places off the map and values out of range among them.
#ifndef THRONG_TESTS_DICE_H
#define THRONG_TESTS_DICE_H

#include <throng/throng.h>

enum {
    DICE_MOST_ITEMS = 24,
    DICE_LAST_KIND = THRONG_COMMAND_REMOVE_DECK,
};

// Once the bytes run out, every roll is 0.
struct dice {
    const uint8_t *bytes;
    size_t left;
    // What the last command points to.
    throng_unit_id units[DICE_MOST_ITEMS];
    throng_vec2 points[DICE_MOST_ITEMS];
    throng_area areas[DICE_MOST_ITEMS];
    throng_route route;
};

// From 0 to one less than `sides`, which is at most 256.
int dice_roll(struct dice *dice, int sides);

throng_command dice_command(struct dice *dice, const throng_world *world);

void dice_fill(uint8_t *bytes, size_t size, uint64_t seed);

#endif
