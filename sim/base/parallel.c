#include "base/parallel.h"

#include "base/float_mode.h"

#ifdef _OPENMP
#include <omp.h>
#endif

// A child of fork inherits gcc's record of its OpenMP threads but not the threads, and would wait for them
// for ever. So they are ended before each fork, and either process starts new ones when it next needs them.
// clang's runtime sees to this itself.
#if defined(_OPENMP) && !defined(__clang__) && !defined(_WIN32)
#if __GNUC__ < 9
#error "With gcc below 9, OpenMP hangs in a child of fork. Upgrade it, or build with -Dopenmp=disabled."
#endif
#include <pthread.h>

static void end_threads(void) {
    omp_pause_resource_all(omp_pause_soft);
}

__attribute__((constructor)) static void prepare_for_forks(void) {
    pthread_atfork(end_threads, NULL, NULL);
}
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
