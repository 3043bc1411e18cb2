// The examples' whole handling of errors: say what went wrong, and stop.
#ifndef EXAMPLES_MUST_H
#define EXAMPLES_MUST_H

#include <stdio.h>
#include <stdlib.h>
#include <throng/throng.h>

static inline void require(bool condition, const char *complaint) {
    if (condition)
        return;
    fprintf(stderr, "%s\n", complaint);
    exit(EXIT_FAILURE);
}

static inline void must(throng_result result) {
    require(result == THRONG_OK, throng_result_message(result));
}

#endif
