// Steps a busy world and compares its hashes with the ones that every machine must give.
//
//     golden auto|scalar|sse2|avx2|avx512|neon|wasm THREADS [ftz]
//
// If a change of behaviour is meant, raise RULES_VERSION in sim/world/snapshot.c and add a row here.
#include "support/busy_world.h"

#include "base/float_mode.h"
#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

enum {
    TICKS = 160,
    POPULATION = 1300,
    SKIPPED = 77
};

// For each rules version, the hashes of all ticks, chained. Rows are only ever added.
static const uint64_t GOLDEN[] = {
    [1] = 0x6c687d82649636e1u,
    [2] = 0xc0c0ff1d7c885de2u,
};

static void flush_to_zero(void) {
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    float_mode_leave(1 << 24);
#endif
}

static bool play(const throng_host *host, uint64_t *chain) {
    throng_world *world;
    bool well = busy_create(host, 7, &world) == THRONG_OK;
    for (int tick = 0; well && tick < TICKS; tick++) {
        well = busy_commands(world, POPULATION) == THRONG_OK && throng_step(world) == THRONG_OK;
        *chain = hash_number(*chain, throng_hash(world));
        throng_events events = throng_get_events(world);
        for (int i = 0; i < events.count; i++)
            *chain = hash_number(*chain, (uint64_t)events.items[i].unit.index << 8 | events.items[i].reason);
    }
    throng_destroy_world(world);
    return well;
}

int main(int count, char **arguments) {
    static const char *const simd_names[] = {"auto", "scalar", "sse2", "avx2", "avx512", "neon", "wasm"};
    throng_host host = throng_default_host();
    while (count > 1 && host.simd < THRONG_SIMD_WASM && strcmp(arguments[1], simd_names[host.simd]) != 0)
        host.simd++;
    if (count < 3 || strcmp(arguments[1], simd_names[host.simd]) != 0) {
        fputs("usage: golden auto|scalar|sse2|avx2|avx512|neon|wasm THREADS [ftz]\n", stderr);
        return 2;
    }
    if (!throng_simd_available(host.simd))
        return SKIPPED;
    host.thread_count = (int32_t)strtol(arguments[2], NULL, 10);
    if (count > 3)
        flush_to_zero();
    uint64_t chain = 0, mode_before = float_mode_enter();
    float_mode_leave(mode_before);
    bool played = play(&host, &chain), mode_kept = float_mode_enter() == mode_before;
    uint32_t rules = throng_rules_version();
    bool golden = rules < COUNT_OF(GOLDEN) && chain == GOLDEN[rules];
    printf("rules %" PRIu32 ": 0x%016" PRIx64 " %s\n", rules, chain,
           golden ? "is golden" : "is NOT the golden hash");
    if (!played || !mode_kept)
        puts(played ? "the host's floating-point mode was not put back" : "the world ran out of memory");
    return played && mode_kept && golden ? 0 : 1;
}
