#include "engine/run/progress.h"

#include "engine/cli/process.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

static const double SECONDS_BETWEEN_DRAWINGS = 0.1;
static const char FULL_BAR[] = "##############################";
static const int BAR_WIDTH = sizeof FULL_BAR - 1;
static const int LINE_WIDTH = 78;

struct progress progress_begin(int64_t first_tick, int64_t last_tick) {
    double now = process_seconds();
    return (struct progress){isatty(STDERR_FILENO), false, first_tick, last_tick, now, now};
}

void progress_update(struct progress *progress, int64_t tick) {
    double now = process_seconds();
    if (!progress->wanted || now - progress->drawn_at < SECONDS_BETWEEN_DRAWINGS)
        return;
    double done =
        (double)(tick - progress->first_tick) / (double)(progress->last_tick - progress->first_tick);
    fprintf(stderr, "\r[%-*.*s] tick %" PRId64 " of %" PRId64 ", %.0f s left  ", BAR_WIDTH,
            (int)(done * BAR_WIDTH), FULL_BAR, tick, progress->last_tick,
            (now - progress->started_at) * (1.0 - done) / done);
    progress->drawn_at = now;
    progress->showing = true;
}

void progress_clear(struct progress *progress) {
    if (progress->showing)
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    progress->showing = false;
}
