#include "base/parallel.h"

#include "base/float_mode.h"
#include "base/maths.h"

#ifdef _OPENMP
#include <omp.h>
#include <stdatomic.h>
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

// Every thread must come to the end of a loop, so one that has lost its core holds up the rest for a whole
// time slice. By default, then, threads are used only while the tasks that they take over outweigh such
// stalls.
enum {
    STALL_COST = 1000,     // tasks: some milliseconds
    MOST_DEBT = 3000,      // tasks, so that a few stalls on a quiet machine are overlooked
    TASKS_TO_FORGIVE = 32, // done alone, for each one of debt: trying again then wastes a few per cent
    FIRST_TASKS = 512,     // done alone, since starting the threads can take as long as a stall
    STALL_SPINS = 200000,  // about half a millisecond; the library has no clock
};

struct loop {
    throng_task *task;
    void *context;
    int count;
    bool brief;
};

static void run_in_standard_mode(void *context, int index) {
    const struct loop *loop = context;
    uint64_t host_mode = float_mode_enter();
    loop->task(loop->context, index);
    float_mode_leave(host_mode);
}

static void run_alone(const struct loop *loop) {
    for (int i = 0; i < loop->count; i++)
        loop->task(loop->context, i);
}

bool thread_debt_allows(struct thread_debt *debt, int count) {
    debt->first_tasks = min_int(debt->first_tasks + count, FIRST_TASKS);
    if (debt->first_tasks < FIRST_TASKS)
        return false;
    if (debt->tasks <= MOST_DEBT)
        return true;
    debt->done_alone += count;
    debt->tasks -= debt->done_alone / TASKS_TO_FORGIVE;
    debt->done_alone %= TASKS_TO_FORGIVE;
    return false;
}

void thread_debt_note(struct thread_debt *debt, int taken_over, bool stalled) {
    debt->tasks = stalled ? debt->tasks + STALL_COST : max_int(debt->tasks - taken_over, 0);
}

#ifdef _OPENMP
struct team {
    _Alignas(64) atomic_int next;
    _Alignas(64) atomic_int begun, ended;
};

// Gives how many it took.
static int take_tasks(struct loop *loop, struct team *team) {
    int taken = 0;
    atomic_fetch_add(&team->begun, 1);
    for (int i; (i = atomic_fetch_add(&team->next, 1)) < loop->count; taken++)
        run_in_standard_mode(loop, i);
    atomic_fetch_add(&team->ended, 1);
    return taken;
}

// Whether a count is long in reaching the size of the team.
static bool lags(const atomic_int *count, int size) {
    for (volatile int spins = 0; spins < STALL_SPINS; spins++)
        if (atomic_load_explicit(count, memory_order_relaxed) == size)
            return false;
    return true;
}

static void run_on_openmp(const struct parallel *parallel, struct loop *loop) {
    int threads = parallel->thread_count > 0 ? parallel->thread_count : omp_get_max_threads();
    struct thread_debt *debt = parallel->thread_count > 0 ? NULL : parallel->debt;
    if (threads == 1 || (debt && !thread_debt_allows(debt, loop->count))) {
        run_alone(loop);
        return;
    }
    struct team team = {0};
#pragma omp parallel num_threads(threads)
    {
        // The caller has a head start, so if all the others have ended it must have lost its core.
        int size = omp_get_num_threads();
        bool late = size > 1 && atomic_load(&team.ended) == size - 1;
        int taken = take_tasks(loop, &team);
        if (debt && omp_get_thread_num() == 0)
            thread_debt_note(debt, loop->count - taken,
                             late || lags(loop->brief ? &team.ended : &team.begun, size));
    }
}
#else
static void run_on_openmp(const struct parallel *parallel, struct loop *loop) {
    (void)parallel;
    run_alone(loop);
}
#endif

static void run(const struct parallel *parallel, struct loop loop) {
    if (loop.count <= 1)
        run_alone(&loop);
    else if (parallel->host_loop)
        parallel->host_loop(parallel->host_context, loop.count, run_in_standard_mode, &loop);
    else
        run_on_openmp(parallel, &loop);
}

void parallel_for(const struct parallel *parallel, int count, throng_task *task, void *context) {
    run(parallel, (struct loop){task, context, count, .brief = false});
}

void parallel_for_brief(const struct parallel *parallel, int count, throng_task *task, void *context) {
    run(parallel, (struct loop){task, context, count, .brief = true});
}
