// The world's time, and schedules that depend on nothing else.
#ifndef THRONG_TABLES_TICK_CLOCK_H
#define THRONG_TABLES_TICK_CLOCK_H

#include <stdbool.h>
#include <stdint.h>

struct tick_clock {
    uint64_t tick;
    int rate; // ticks a second
};

// Times are kept as the low bits of a tick: only differences are taken.
static inline uint32_t clock_now(struct tick_clock clock) {
    return (uint32_t)clock.tick;
}

static inline float seconds_since(struct tick_clock clock, uint32_t tick) {
    return (float)(clock_now(clock) - tick) / (float)clock.rate;
}

// The greatest power of two that is no more than the ticks in so many seconds, and at least 1.
static inline uint32_t period_of(struct tick_clock clock, float seconds) {
    uint32_t period = 1;
    while ((float)(2 * period) <= seconds * (float)clock.rate)
        period *= 2;
    return period;
}

// True once in each period. Jobs with different offsets fall on different ticks.
static inline bool is_time_for(struct tick_clock clock, float seconds, uint32_t offset) {
    return ((clock_now(clock) + offset) & (period_of(clock, seconds) - 1)) == 0;
}

#endif
