#include "fuzz/fuzz.h"

#include "inspect/unit_view.h"

#include <stdio.h>

static const size_t LARGEST_BLOCK = 4 << 20;
static const int TICKS_PLAYED = 12;

void fuzz_fail(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    abort();
}

static void *allocate_if_small(void *context, size_t size) {
    (void)context;
    return size <= LARGEST_BLOCK ? malloc(size) : NULL;
}

static void release(void *context, void *block, size_t size) {
    (void)context, (void)size;
    free(block);
}

throng_host fuzz_host(void) {
    throng_host host = throng_default_host();
    host.allocator = (throng_allocator){allocate_if_small, release, NULL};
    host.thread_count = 1;
    return host;
}

void insist_sound(const throng_world *world) {
    const char *unsound = inspect_validate(world);
    if (unsound)
        fuzz_fail(unsound, __FILE__, __LINE__);
}

void fuzz_play(struct game *game) {
    struct input_error error = {0};
    bool stepped = true;
    for (int i = 0; i < TICKS_PLAYED && stepped; i++)
        stepped = game_step(game, &error);
    insist(stepped != input_failed(&error));
}
