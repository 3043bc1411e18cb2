// What the program needs from the operating system: a clock, its memory use, and signals.
#ifndef THRONG_ENGINE_CLI_PROCESS_H
#define THRONG_ENGINE_CLI_PROCESS_H

#include <stdbool.h>
#include <stdint.h>

// From a clock that never goes back.
double process_seconds(void);

// The most that was ever resident.
uint64_t process_peak_bytes(void);

// Makes a closed pipe and a file size limit into failed writes, which can be reported.
void process_survive_failed_writes(void);

// Makes the first SIGINT or SIGTERM a request to stop. A second one ends the program at once.
void process_catch_interrupts(void);

bool process_interrupted(void);

// The status that a shell gives to a program that the caught signal has ended.
int process_interrupted_status(void);

#endif
