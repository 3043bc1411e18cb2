// The one parallel loop. A task reads shared state and writes only what is its own; the caller
// merges in index order. Nothing may depend on the number of threads, so tasks are never told it.
#ifndef THRONG_BASE_PARALLEL_H
#define THRONG_BASE_PARALLEL_H

#include <throng/world.h>

// All zero is OpenMP on every core.
struct parallel {
    throng_parallel_for *host_loop;
    void *host_context;
    int thread_count;
};

// Calls `task(context, i)` for each i below `count`. Never call it from inside a task.
void parallel_for(const struct parallel *parallel, int count, throng_task *task, void *context);

#endif
