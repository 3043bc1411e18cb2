#include "support/check.h"

#include "base/archive.h"
#include "base/heap.h"
#include "base/parallel.h"
#include "base/sort.h"

#include <sys/wait.h>
#include <unistd.h>

static int compare_u64(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void sort_and_heap_agree_with_qsort(void **state) {
    (void)state;
    enum {
        MOST = 700
    };
    uint64_t seed = 1, items[MOST], expected[MOST];
    struct memory memory = {0};
    struct heap heap = {0};
    for (int round = 0; round < 200; round++) {
        int count = random_below(&seed, MOST), spread = 1 << random_below(&seed, 30);
        for (int i = 0; i < count; i++) {
            uint64_t trend = round % 2 ? (uint64_t)i : 0;
            items[i] = expected[i] = (trend + (uint64_t)random_below(&seed, spread)) << (round % 33);
            require(heap_push(&memory, &heap, items[i]));
        }
        qsort(expected, (size_t)count, sizeof *expected, compare_u64);
        sort_u64(items, count);
        for (int i = 0; i < count; i++) {
            assert_int_equal(items[i], expected[i]);
            assert_int_equal(heap_pop(&heap), expected[i]);
        }
    }
    array_free(&memory, &heap);
    assert_int_equal(memory.bytes, 0);
}

static void turns_match_libm(void **state) {
    (void)state;
    for (int i = -100; i <= 100; i++) {
        float angle = PI * (float)i / 100.0f;
        assert_near(turn_of_angle(angle).x, cos((double)angle), 1e-5);
        assert_near(turn_of_angle(angle).y, sin((double)angle), 1e-5);
    }
}

static void archive_is_little_endian_and_checks_what_it_reads(void **state) {
    (void)state;
    uint8_t bytes[8];
    int number = 0x01020304;
    float not_a_number = NAN;
    struct archive writer = archive_writer(bytes, sizeof bytes);
    archive_int(&writer, &number, 0, INT32_MAX);
    archive_float(&writer, &not_a_number, 0.0f, 1.0f);
    assert_memory_equal(bytes, "\4\3\2\1", 4);

    struct archive reader = archive_reader(bytes, sizeof bytes);
    archive_int(&reader, &number, 0, INT32_MAX);
    assert_true(archive_ok(&reader));
    archive_float(&reader, &not_a_number, 0.5f, 1.0f);
    assert_int_equal(reader.result, THRONG_CORRUPT_DATA);
    assert_near(not_a_number, 0.5, 0.0);

    reader = archive_reader(bytes, sizeof bytes);
    archive_count(&reader, &number, INT32_MAX, 1);
    assert_int_equal(reader.result, THRONG_CORRUPT_DATA);
    assert_int_equal(number, 0);
}

static void double_index(void *values, int index) {
    ((int *)values)[index] = 2 * index;
}

static bool loops_on_threads(void) {
    int values[64] = {0};
    parallel_for(&(struct parallel){.thread_count = 3}, COUNT_OF(values), double_index, values);
    for (int i = 0; i < COUNT_OF(values); i++)
        if (values[i] != 2 * i)
            return false;
    return true;
}

// As under Python's multiprocessing.
static void a_child_process_and_its_parent_both_loop_after_a_fork(void **state) {
    (void)state;
    assert_true(loops_on_threads());
    pid_t child = fork();
    if (child == 0) {
        alarm(30); // ends a hang
        _exit(loops_on_threads() ? 0 : 1);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_true(loops_on_threads());
}

// A stall is taken to waste the time of 1,000 tasks.
static double share_wasted(int loops_between_stalls, int *loops_on_threads) {
    enum {
        LOOPS = 1000000,
        TASKS = 10
    };
    struct thread_debt debt = {0};
    double wasted = 0.0;
    *loops_on_threads = 0;
    for (int loop = 0; loop < LOOPS; loop++) {
        if (!thread_debt_allows(&debt, TASKS))
            continue;
        bool stalled = ++*loops_on_threads % loops_between_stalls == 0;
        thread_debt_note(&debt, TASKS / 2, stalled);
        wasted += stalled ? 1000.0 : -0.5 * TASKS;
    }
    return wasted / (LOOPS * TASKS);
}

static void threads_are_given_up_only_while_they_lose_time(void **state) {
    (void)state;
    int threaded;
    for (int between = 1; between <= 128; between *= 2) {
        assert_between(share_wasted(between, &threaded), 0.0, 0.04);
        assert_true(threaded > 100);
    }
    assert_between(share_wasted(500, &threaded), -0.3, -0.29);
    assert_in_range(threaded, 999900, 999990); // all but the first few
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sort_and_heap_agree_with_qsort),
        cmocka_unit_test(turns_match_libm),
        cmocka_unit_test(archive_is_little_endian_and_checks_what_it_reads),
        cmocka_unit_test(a_child_process_and_its_parent_both_loop_after_a_fork),
        cmocka_unit_test(threads_are_given_up_only_while_they_lose_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
