// What a window needs from the program round it, and what the player asks of that program. The
// window never changes the world but through `apply`.
#ifndef THRONG_RENDER_WINDOW_HOST_H
#define THRONG_RENDER_WINDOW_HOST_H

#include "render/scene/combat_source.h"
#include "render/scene/name_source.h"

// The host's part of a new unit. With no health it cannot be hurt.
struct strength {
    float health, damage, cooldown;
};

// What it points to outlives the window.
struct window_host {
    const throng_world *world;
    const char *title, *description;
    const throng_route *keep_open; // the walks that buildings must leave open
    int keep_open_count;
    bool replay; // it takes no commands, and has a timeline
    int64_t first_tick, last_tick;
    struct combat_source combat;
    struct name_source names;
    // `strength` is for a spawn.
    throng_result (*apply)(void *context, const throng_command *command, struct strength strength,
                           throng_receipt *receipt);
    void *context;
};

enum {
    SLOWEST_SPEED = -3,
    FASTEST_SPEED = 6
};

struct playback {
    bool paused;
    int speed;    // time runs at two to this power
    bool lagging; // set by the host: steps take too long for that
    bool quit;

    // Requests, which the host clears.
    int steps; // to take at once, though paused
    bool seek;
    int64_t seek_tick;
    bool save_state, save_scenario;
};

#endif
