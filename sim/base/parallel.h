// The one parallel loop. A task reads shared state and writes only what is its own; the caller
// merges in index order. Nothing may depend on the number of threads, so tasks are never told it.
#ifndef THRONG_BASE_PARALLEL_H
#define THRONG_BASE_PARALLEL_H

#include <throng/world.h>

// The time that threads have lately lost to a busy machine, less what they saved. It is no part of the state.
struct thread_debt {
    int tasks, done_alone, first_tasks;
};

// Whether a loop of so many tasks should use threads. If not, some of the debt is forgiven.
bool thread_debt_allows(struct thread_debt *debt, int count);
void thread_debt_note(struct thread_debt *debt, int taken_over, bool stalled);

// All zero is OpenMP on every core.
struct parallel {
    throng_parallel_for *host_loop;
    void *host_context;
    int thread_count;
    struct thread_debt *debt; // heeded if `thread_count` is 0; may be null
};

// Calls `task(context, i)` for each i below `count`. Never call it from inside a task.
void parallel_for(const struct parallel *parallel, int count, throng_task *task, void *context);

// The same for tasks that each take well under a millisecond, so that a long wait for one shows a stall.
void parallel_for_brief(const struct parallel *parallel, int count, throng_task *task, void *context);

#endif
