// Checking a scenario's "expect" entries as it runs.
#ifndef THRONG_ENGINE_RUN_EXPECTATIONS_H
#define THRONG_ENGINE_RUN_EXPECTATIONS_H

#include "engine/game/game.h"

// Start from all zero.
struct verdicts {
    int met, failed;
    LIST(char *) failures; // a message or null for each expectation, up to the list's capacity
};

// Call it on the first tick and after each step. Each expectation fails at most once.
void expectations_check(struct verdicts *verdicts, const struct game *game);
void verdicts_free(struct verdicts *verdicts);

#endif
