#include "base/parallel.h"

#include "base/float_mode.h"

#ifdef _OPENMP
#include <omp.h>
#endif

struct loop {
    throng_task *task;
    void *context;
};

static void run_in_standard_mode(void *context, int index) {
    const struct loop *loop = context;
    uint64_t host_mode = float_mode_enter();
    loop->task(loop->context, index);
    float_mode_leave(host_mode);
}

static bool run_on_openmp(int thread_count, int count, struct loop *loop) {
#ifdef _OPENMP
    int threads = thread_count > 0 ? thread_count : omp_get_max_threads();
    if (threads == 1)
        return false;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int i = 0; i < count; i++)
        run_in_standard_mode(loop, i);
    return true;
#else
    (void)thread_count, (void)count, (void)loop;
    return false;
#endif
}

void parallel_for(const struct parallel *parallel, int count, throng_task *task, void *context) {
    struct loop loop = {task, context};
    if (count > 1 && parallel->host_loop)
        parallel->host_loop(parallel->host_context, count, run_in_standard_mode, &loop);
    else if (count <= 1 || !run_on_openmp(parallel->thread_count, count, &loop))
        for (int i = 0; i < count; i++)
            task(context, i);
}
