// macOS hides ru_maxrss from a program that asks for POSIX alone.
#ifdef __APPLE__
#define _DARWIN_C_SOURCE
#endif

#include "engine/cli/process.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <sys/resource.h>
#include <time.h>

static const int SIGNAL_STATUS_BASE = 128;

// Any thread may take the signal.
static atomic_int caught_signal;

double process_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

uint64_t process_peak_bytes(void) {
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) != 0)
        return 0;
#ifdef __APPLE__
    return (uint64_t)usage.ru_maxrss;
#else
    return (uint64_t)usage.ru_maxrss * 1024;
#endif
}

void process_survive_failed_writes(void) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void note_signal(int number) {
    caught_signal = number;
}

void process_catch_interrupts(void) {
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool process_interrupted(void) {
    return caught_signal != 0;
}

int process_interrupted_status(void) {
    return SIGNAL_STATUS_BASE + caught_signal;
}
