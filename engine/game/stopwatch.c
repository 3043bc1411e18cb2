#include "engine/game/stopwatch.h"

#include <time.h>

static double wall_time(const struct stopwatch *watch) {
    return watch->clock ? watch->clock() : 0.0;
}

static double cpu_time(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

void stopwatch_restart(struct stopwatch *watch) {
    watch->seconds = watch->cpu_seconds = 0.0;
    stopwatch_resume(watch);
}

void stopwatch_pause(struct stopwatch *watch) {
    watch->seconds += wall_time(watch) - watch->resumed_at;
    watch->cpu_seconds += cpu_time() - watch->cpu_resumed_at;
}

void stopwatch_resume(struct stopwatch *watch) {
    watch->resumed_at = wall_time(watch);
    watch->cpu_resumed_at = cpu_time();
}
