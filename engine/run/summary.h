// What a run measured, and its summary for people or as JSON.
#ifndef THRONG_ENGINE_RUN_SUMMARY_H
#define THRONG_ENGINE_RUN_SUMMARY_H

#include "engine/run/expectations.h"
#include "engine/run/quality.h"

#include <stdio.h>

// Start from all zero.
struct measurements {
    LIST(float) step_seconds;
    double cpu_seconds, phase_seconds[THRONG_PHASE_COUNT];
    int64_t unit_steps;
    struct quality_meter quality;
    struct verdicts verdicts;
};

// Call it after each step.
void measurements_take(struct measurements *measurements, const struct game *game);
void measurements_free(struct measurements *measurements);

// This sorts the step times.
void summary_print(FILE *stream, struct measurements *measurements, const struct game *game, bool as_json);

// Prints an object on one line, and frees it.
void print_json(FILE *stream, json_t *object);

#endif
