// A progress bar on standard error, if that is a terminal and the run is not over at once.
#ifndef THRONG_ENGINE_RUN_PROGRESS_H
#define THRONG_ENGINE_RUN_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

struct progress {
    bool wanted, showing;
    int64_t first_tick, last_tick;
    double started_at, drawn_at;
};

struct progress progress_begin(int64_t first_tick, int64_t last_tick);
void progress_update(struct progress *progress, int64_t tick);

// Makes way for a message. The next update draws it again.
void progress_clear(struct progress *progress);

#endif
