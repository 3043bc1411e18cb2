// Adds up the time of a step, by the wall and by the processor, leaving out its pauses.
#ifndef THRONG_ENGINE_GAME_STOPWATCH_H
#define THRONG_ENGINE_GAME_STOPWATCH_H

struct stopwatch {
    double (*clock)(void); // seconds; may be null
    double seconds, cpu_seconds;
    double resumed_at, cpu_resumed_at;
};

// Starts it from zero.
void stopwatch_restart(struct stopwatch *watch);

void stopwatch_pause(struct stopwatch *watch);
void stopwatch_resume(struct stopwatch *watch);

#endif
