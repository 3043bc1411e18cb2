// What the program knows of a kind of unit or of a building, and the library does not.
#ifndef THRONG_ENGINE_COMBAT_STATS_H
#define THRONG_ENGINE_COMBAT_STATS_H

#include "engine/support/buffer.h"

// Health is counted in whole thousandths, so that blows add up the same in any order.
enum {
    HEALTH_STEPS = 1000,
    MAX_HEALTH = 1000000000,
    MAX_COOLDOWN = 3600 // seconds
};

#define MIN_HEALTH (1.0f / HEALTH_STEPS)

// All zero is something that neither hurts nor can be hurt.
struct combat_stats {
    float health;   // when whole; with 0 it cannot be hurt
    float damage;   // of one blow
    float cooldown; // seconds between blows
    bool has_team;  // for a building, since the library gives it none
    uint8_t team;
};

static inline bool stats_equal(struct combat_stats a, struct combat_stats b) {
    return a.health == b.health && a.damage == b.damage && a.cooldown == b.cooldown &&
           a.has_team == b.has_team && a.team == b.team;
}

static inline bool stats_given(struct combat_stats stats) {
    return !stats_equal(stats, (struct combat_stats){0});
}

// Health or damage, to the nearest thousandth.
static inline int64_t health_steps(float amount) {
    return (int64_t)((double)amount * HEALTH_STEPS + 0.5);
}

void stats_put(struct buffer *buffer, struct combat_stats stats);

// Fails the cursor on a value out of range.
struct combat_stats stats_take(struct cursor *cursor);

#endif
