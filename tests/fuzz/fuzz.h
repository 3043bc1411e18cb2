// What the fuzz targets share. Each defines the entry point, which libFuzzer or run_cases.c calls.
#ifndef THRONG_TESTS_FUZZ_H
#define THRONG_TESTS_FUZZ_H

#include "engine/game/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define insist(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))

_Noreturn void fuzz_fail(const char *what, const char *file, int line);

// One thread, and an allocator that refuses huge blocks, so that large but lawful inputs stay quick.
throng_host fuzz_host(void);

void insist_sound(const throng_world *world);

// Steps a few ticks, and insists that a failure has a message.
void fuzz_play(struct game *game);

#endif
